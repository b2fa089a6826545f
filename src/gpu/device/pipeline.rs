//! Short ways to make pipelines, and to bind what they read.

use super::context::{Context, LIGHT_FORMAT};
use super::wgpu;
use crate::shaders::Module;

pub(crate) const ADD: wgpu::BlendState = blend(wgpu::BlendFactor::One, wgpu::BlendFactor::One);

pub(crate) const fn blend(src_factor: wgpu::BlendFactor, dst_factor: wgpu::BlendFactor) -> wgpu::BlendState {
    let sum = wgpu::BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add };
    wgpu::BlendState { color: sum, alpha: sum }
}

/// The kinds of entry in a bind group layout.
pub(crate) mod binding {
    use super::wgpu::{
        BindingType, BufferBindingType, SamplerBindingType, StorageTextureAccess, TextureFormat,
        TextureSampleType, TextureViewDimension,
    };

    pub const UNIFORM: BindingType = buffer(BufferBindingType::Uniform, false);
    pub const DYNAMIC_UNIFORM: BindingType = buffer(BufferBindingType::Uniform, true);
    pub const READ: BindingType = buffer(BufferBindingType::Storage { read_only: true }, false);
    pub const READ_WRITE: BindingType = buffer(BufferBindingType::Storage { read_only: false }, false);
    pub const FILTERED: BindingType = texture(TextureSampleType::Float { filterable: true });
    pub const LOADED: BindingType = texture(TextureSampleType::Float { filterable: false });
    pub const INTEGERS: BindingType = texture(TextureSampleType::Uint);
    pub const WRITTEN_INTEGERS: BindingType = BindingType::StorageTexture {
        access: StorageTextureAccess::WriteOnly,
        format: TextureFormat::Rgba32Uint,
        view_dimension: TextureViewDimension::D2,
    };
    pub const SAMPLER: BindingType = BindingType::Sampler(SamplerBindingType::Filtering);

    const fn buffer(ty: BufferBindingType, has_dynamic_offset: bool) -> BindingType {
        BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None }
    }

    const fn texture(sample_type: TextureSampleType) -> BindingType {
        BindingType::Texture { sample_type, view_dimension: TextureViewDimension::D2, multisampled: false }
    }
}

/// Where a pipeline's code and bindings come from.
#[derive(Clone, Copy)]
pub(crate) struct Program<'a> {
    pub module: &'a wgpu::ShaderModule,
    pub groups: &'a [&'a wgpu::BindGroupLayout],
    /// The values of its `override` constants.
    pub overrides: &'a [(&'a str, bool)],
}

/// The fixed stages of a render pipeline. The default draws a triangle from `shared/fullscreen.wgsl`.
#[derive(Clone)]
pub(crate) struct Raster<'a> {
    pub vertex: &'a str,
    pub buffers: &'a [wgpu::VertexBufferLayout<'a>],
    pub topology: wgpu::PrimitiveTopology,
    pub targets: &'a [wgpu::TextureFormat],
    pub blend: Option<wgpu::BlendState>,
    pub samples: u32,
    /// A depth or stencil attachment that the pass has, and the pipeline leaves alone.
    pub depth: Option<wgpu::TextureFormat>,
}

impl Default for Raster<'_> {
    fn default() -> Self {
        let (topology, targets) = (wgpu::PrimitiveTopology::TriangleList, &[LIGHT_FORMAT]);
        Self {
            vertex: "vs_fullscreen",
            buffers: &[],
            topology,
            targets,
            blend: None,
            samples: 1,
            depth: None,
        }
    }
}

impl Context {
    /// A layout whose bindings count from 0.
    pub fn layout(
        &self,
        label: &str,
        visibility: wgpu::ShaderStages,
        kinds: &[wgpu::BindingType],
    ) -> wgpu::BindGroupLayout {
        let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
        let entries: Vec<_> = (0..).zip(kinds).map(entry).collect();
        self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some(label),
            entries: &entries,
        })
    }

    pub fn bind(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: &[wgpu::BindingResource<'_>],
    ) -> wgpu::BindGroup {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let entries: Vec<_> = (0..).zip(resources.iter().cloned()).map(entry).collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }

    pub fn module(&self, shader: &Module) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(shader.source().into());
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(shader.name), source })
    }

    pub fn compute_pipeline(&self, program: Program<'_>, entry: &str) -> wgpu::ComputePipeline {
        let constants = &constants(program.overrides);
        self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(entry),
            layout: Some(&self.pipeline_layout(program.groups)),
            module: program.module,
            entry_point: Some(entry),
            compilation_options: wgpu::PipelineCompilationOptions { constants, ..Default::default() },
            cache: None,
        })
    }

    pub fn render_pipeline(
        &self,
        program: Program<'_>,
        fragment: &str,
        raster: Raster<'_>,
    ) -> wgpu::RenderPipeline {
        let constants = &constants(program.overrides);
        let compilation_options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        let target = |&format| {
            Some(wgpu::ColorTargetState { blend: raster.blend, ..wgpu::ColorTargetState::from(format) })
        };
        let targets: Vec<_> = raster.targets.iter().map(target).collect();
        let buffers: Vec<_> = raster.buffers.iter().cloned().map(super::compat::vertex_buffer).collect();
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: Some(&self.pipeline_layout(program.groups)),
            vertex: wgpu::VertexState {
                module: program.module,
                entry_point: Some(raster.vertex),
                compilation_options: compilation_options.clone(),
                buffers: &buffers,
            },
            primitive: wgpu::PrimitiveState { topology: raster.topology, ..Default::default() },
            depth_stencil: raster.depth.map(|format| wgpu::DepthStencilState {
                format,
                depth_write_enabled: format.has_depth_aspect().then_some(false),
                depth_compare: format.has_depth_aspect().then_some(wgpu::CompareFunction::Always),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: raster.samples, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module: program.module,
                entry_point: Some(fragment),
                compilation_options,
                targets: &targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }

    fn pipeline_layout(&self, groups: &[&wgpu::BindGroupLayout]) -> wgpu::PipelineLayout {
        let bind_group_layouts = &groups.iter().copied().map(Some).collect::<Vec<_>>();
        self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts,
            ..Default::default()
        })
    }
}

pub(crate) fn texture_binding(view: &wgpu::TextureView) -> wgpu::BindingResource<'_> {
    wgpu::BindingResource::TextureView(view)
}

fn constants<'a>(overrides: &[(&'a str, bool)]) -> Vec<(&'a str, f64)> {
    overrides.iter().map(|&(name, on)| (name, f64::from(u8::from(on)))).collect()
}
