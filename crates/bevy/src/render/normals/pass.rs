//! The pass that draws normals: `normals.wgsl`.

use bevy::core_pipeline::core_2d::CORE_2D_DEPTH_FORMAT;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_resource::{
    BindGroupEntries, BindGroupLayoutEntries, SamplerId, TextureViewId, binding_types,
};
use bevy::render::texture::GpuImage;
use bevy::render::view::ViewDepthTexture;
use emberlight::{Result, Texture};
use wgpu::util::DeviceExt;

use super::quads::{Batch, Quad, Quads};
use crate::render::device::{Scratch, attachment, set_viewport};
use crate::render::imported_texture::{ImportedTexture, Recorder};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
const FLAT: wgpu::Color = wgpu::Color { r: 0.5, g: 0.5, b: 1.0, a: 0.0 };

/// What all cameras share. Each part is made by the first frame that needs it.
#[derive(Default)]
pub(in crate::render) struct NormalsPass {
    layout: Option<wgpu::BindGroupLayout>,
    /// For sprites without and with a normal map, by the samples of the depth that they are tested against.
    pipelines: HashMap<Option<u32>, [wgpu::RenderPipeline; 2]>,
}

/// One camera's normals.
#[derive(Default)]
pub(in crate::render) struct Normals {
    texture: Scratch,
    multisampled: Scratch,
    imported: ImportedTexture,
    /// Those that the last frame used.
    groups: HashMap<[(TextureViewId, SamplerId); 2], wgpu::BindGroup>,
}

impl Normals {
    pub fn draw(
        &mut self,
        recorder: &mut Recorder,
        shared: &mut NormalsPass,
        quads: &Quads,
        depth: &ViewDepthTexture,
    ) -> Result<&Texture> {
        let (device, size) = (recorder.device, depth.texture.size());
        // Opaque meshes cover sprites by their depth. That has the camera's samples, so it is left out if it can be.
        let samples = quads.has_meshes.then(|| depth.texture.sample_count());
        let layout = shared.layout.get_or_insert_with(|| group_layout(device));
        let pipelines = shared.pipelines.entry(samples).or_insert_with(|| compile(device, layout, samples));
        let buffer = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some("emberlight normals"),
            contents: bytemuck::cast_slice(&quads.quads),
            usage: wgpu::BufferUsages::VERTEX,
        });

        let view = self.texture.get(device, size, FORMAT, 1);
        let mut color = attachment(view, wgpu::LoadOp::Clear(FLAT));
        if let Some(samples @ 2..) = samples {
            (color.view, color.resolve_target) =
                (self.multisampled.get(device, size, FORMAT, samples), Some(view));
            color.ops.store = wgpu::StoreOp::Discard;
        }
        let mut pass = recorder.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("emberlight normals"),
            color_attachments: &[Some(color)],
            depth_stencil_attachment: samples.map(|_| depth.get_attachment(wgpu::StoreOp::Store)),
            ..default()
        });
        set_viewport(&mut pass, recorder.viewport);
        pass.set_vertex_buffer(0, buffer.slice(..));
        let mut old_groups = std::mem::take(&mut self.groups);
        for &Batch { image, normal_map, ref quads } in &quads.batches {
            let images = [image, normal_map.unwrap_or(image)];
            let key = images.map(|image| (image.texture_view.id(), image.sampler.id()));
            let group = || old_groups.remove(&key).unwrap_or_else(|| bind(device, layout, images));
            pass.set_pipeline(&pipelines[usize::from(normal_map.is_some())]);
            pass.set_bind_group(0, &*self.groups.entry(key).or_insert_with(group), &[]);
            pass.draw(0..4, quads.clone());
        }
        drop(pass);
        self.imported.renew(recorder, view.texture(), FORMAT)
    }
}

fn group_layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let image = binding_types::texture_2d(wgpu::TextureSampleType::Float { filterable: true });
    let sampler = binding_types::sampler(wgpu::SamplerBindingType::Filtering);
    let entries =
        &BindGroupLayoutEntries::sequential(wgpu::ShaderStages::FRAGMENT, (image, sampler, image, sampler));
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
}

fn bind(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    [image, map]: [&GpuImage; 2],
) -> wgpu::BindGroup {
    let entries =
        &BindGroupEntries::sequential((&image.texture_view, &image.sampler, &map.texture_view, &map.sampler));
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
}

fn compile(
    device: &wgpu::Device,
    group: &wgpu::BindGroupLayout,
    samples: Option<u32>,
) -> [wgpu::RenderPipeline; 2] {
    let module = &device.create_shader_module(wgpu::include_wgsl!("normals.wgsl"));
    let layout = wgpu::PipelineLayoutDescriptor { bind_group_layouts: &[Some(group)], ..default() };
    let layout = device.create_pipeline_layout(&layout);
    let buffers = &[wgpu::VertexBufferLayout {
        array_stride: size_of::<Quad>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x3, 2 => Float32x2, 3 => Float32x4, 4 => Float32x4],
    }];
    // The texture's alpha is how much relief there is, so a plain sprite takes away as much as it covers.
    let variants = [("fs_flat", wgpu::BlendFactor::Zero), ("fs_mapped", wgpu::BlendFactor::One)];
    variants.map(|(entry_point, src_factor)| {
        let alpha = wgpu::BlendComponent { src_factor, ..wgpu::BlendComponent::OVER };
        let blend = Some(wgpu::BlendState { alpha, ..wgpu::BlendState::ALPHA_BLENDING });
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("emberlight normals"),
            layout: Some(&layout),
            vertex: wgpu::VertexState { module, entry_point: None, compilation_options: default(), buffers },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(entry_point),
                compilation_options: default(),
                targets: &[Some(wgpu::ColorTargetState { blend, ..FORMAT.into() })],
            }),
            primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..default() },
            depth_stencil: samples.map(|_| wgpu::DepthStencilState {
                format: CORE_2D_DEPTH_FORMAT,
                depth_write_enabled: Some(false),
                depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                stencil: default(),
                bias: default(),
            }),
            multisample: wgpu::MultisampleState { count: samples.unwrap_or(1), ..default() },
            multiview_mask: None,
            cache: None,
        })
    })
}
