//! Short ways to make pipelines, and to bind what they read.

use super::compiler::{ComputePipeline, Pipeline, RenderPipeline, ShaderModule};
use super::context::{Context, LIGHT_FORMAT};
use super::wgpu;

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
    pub module: &'a ShaderModule,
    pub groups: &'a [&'a wgpu::BindGroupLayout],
    /// The values of its `override` constants.
    pub overrides: &'a [(&'static str, bool)],
}

/// A [`Program`] that is kept until its pipeline is compiled.
struct OwnedProgram {
    module: ShaderModule,
    groups: Vec<wgpu::BindGroupLayout>,
    constants: Vec<(&'static str, f64)>,
}

impl OwnedProgram {
    fn new(Program { module, groups, overrides }: Program<'_>) -> Self {
        Self {
            module: module.clone(),
            groups: groups.iter().copied().cloned().collect(),
            constants: overrides.iter().map(|&(name, on)| (name, f64::from(u8::from(on)))).collect(),
        }
    }

    fn layout(&self, device: &wgpu::Device) -> wgpu::PipelineLayout {
        let bind_group_layouts = &Vec::from_iter(self.groups.iter().map(Some));
        device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts,
            ..Default::default()
        })
    }

    fn options(&self) -> wgpu::PipelineCompilationOptions<'_> {
        // Each shader fills its own workgroup memory. DX12's FXC takes many seconds over the code that would zero it.
        wgpu::PipelineCompilationOptions {
            constants: &self.constants,
            zero_initialize_workgroup_memory: false,
        }
    }
}

/// The fixed stages of a render pipeline. The default draws a triangle from `shared/fullscreen.wgsl`.
#[derive(Clone)]
pub(crate) struct Raster<'a> {
    pub vertex: &'static str,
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

    pub fn compute_pipeline(&self, program: Program<'_>, entry: &'static str) -> ComputePipeline {
        let program = OwnedProgram::new(program);
        Pipeline::new(&self.compiler, move |device: &wgpu::Device| {
            device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(entry),
                layout: Some(&program.layout(device)),
                module: program.module.get(device),
                entry_point: Some(entry),
                compilation_options: program.options(),
                cache: None,
            })
        })
    }

    pub fn render_pipeline(
        &self,
        program: Program<'_>,
        fragment: &'static str,
        raster: Raster<'_>,
    ) -> RenderPipeline {
        let Raster { vertex, topology, blend, samples, depth, .. } = raster;
        let program = OwnedProgram::new(program);
        let target = |&format| Some(wgpu::ColorTargetState { blend, ..wgpu::ColorTargetState::from(format) });
        let targets = Vec::from_iter(raster.targets.iter().map(target));
        let instances = Vec::from_iter(
            raster.buffers.iter().map(|it| (it.array_stride, it.step_mode, it.attributes.to_vec())),
        );
        Pipeline::new(&self.compiler, move |device: &wgpu::Device| {
            let module = program.module.get(device);
            let buffers = instances.iter().map(|&(array_stride, step_mode, ref attributes)| {
                super::compat::vertex_buffer(wgpu::VertexBufferLayout { array_stride, step_mode, attributes })
            });
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(fragment),
                layout: Some(&program.layout(device)),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some(vertex),
                    compilation_options: program.options(),
                    buffers: &Vec::from_iter(buffers),
                },
                primitive: wgpu::PrimitiveState { topology, ..Default::default() },
                depth_stencil: depth.map(|format| wgpu::DepthStencilState {
                    format,
                    depth_write_enabled: format.has_depth_aspect().then_some(false),
                    depth_compare: format.has_depth_aspect().then_some(wgpu::CompareFunction::Always),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: Some(fragment),
                    compilation_options: program.options(),
                    targets: &targets,
                }),
                multiview_mask: None,
                cache: None,
            })
        })
    }
}

pub(crate) fn texture_binding(view: &wgpu::TextureView) -> wgpu::BindingResource<'_> {
    wgpu::BindingResource::TextureView(view)
}
