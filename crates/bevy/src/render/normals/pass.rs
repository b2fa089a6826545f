//! The pass that draws normals: `normals.wgsl`.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_resource::{
    BindGroupEntries, BindGroupLayoutEntries, SamplerId, TextureViewId, binding_types,
};
use emberlight::wgpu29::Renderer;
use emberlight::{Result, Texture};
use wgpu::util::DeviceExt;

use super::quads::{Batch, Quad, Quads};
use crate::render::backdrop::lend;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
const FLAT: wgpu::Color = wgpu::Color { r: 0.5, g: 0.5, b: 1.0, a: 0.0 };

/// The pipelines for sprites without and with a normal map. They are compiled by the first frame that needs them.
#[derive(Default)]
pub(in crate::render) struct NormalsPass(Option<(wgpu::BindGroupLayout, [wgpu::RenderPipeline; 2])>);

/// One camera's normals.
#[derive(Default)]
pub(in crate::render) struct Normals {
    texture: Option<wgpu::TextureView>,
    handle: Option<Texture>,
    /// Those that the last frame used.
    groups: HashMap<[(TextureViewId, SamplerId); 2], wgpu::BindGroup>,
}

impl Normals {
    pub fn draw(
        &mut self,
        renderer: &mut Renderer,
        shared: &mut NormalsPass,
        (device, encoder): (&wgpu::Device, &mut wgpu::CommandEncoder),
        quads: &Quads,
    ) -> Result<&Texture> {
        let (layout, pipelines) = shared.0.get_or_insert_with(|| compile(device));
        let size = wgpu::Extent3d { width: quads.size.x, height: quads.size.y, ..default() };
        self.texture.take_if(|view| view.texture().size() != size);
        let view = self.texture.get_or_insert_with(|| attachment(device, size));
        let buffer = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some("emberlight normals"),
            contents: bytemuck::cast_slice(&quads.quads),
            usage: wgpu::BufferUsages::VERTEX,
        });

        let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(FLAT), store: wgpu::StoreOp::Store };
        let color = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("emberlight normals"),
            color_attachments: &[Some(color)],
            ..default()
        });
        pass.set_vertex_buffer(0, buffer.slice(..));
        let mut old_groups = std::mem::take(&mut self.groups);
        for Batch { image, normal_map, quads } in &quads.batches {
            let images = [image, normal_map.as_ref().unwrap_or(image)];
            let key = images.map(|image| (image.texture_view.id(), image.sampler.id()));
            let group = self.groups.entry(key).or_insert_with(|| {
                old_groups.remove(&key).unwrap_or_else(|| {
                    let [image, map] = images;
                    let entries = &BindGroupEntries::sequential((
                        &image.texture_view,
                        &image.sampler,
                        &map.texture_view,
                        &map.sampler,
                    ));
                    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
                })
            });
            pass.set_pipeline(&pipelines[usize::from(normal_map.is_some())]);
            pass.set_bind_group(0, &*group, &[]);
            pass.draw(0..4, quads.clone());
        }
        drop(pass);
        lend(renderer, &mut self.handle, view.texture())
    }
}

fn attachment(device: &wgpu::Device, size: wgpu::Extent3d) -> wgpu::TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: Some("emberlight normals"),
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    });
    texture.create_view(&default())
}

fn compile(device: &wgpu::Device) -> (wgpu::BindGroupLayout, [wgpu::RenderPipeline; 2]) {
    let module = &device.create_shader_module(wgpu::include_wgsl!("normals.wgsl"));
    let image = binding_types::texture_2d(wgpu::TextureSampleType::Float { filterable: true });
    let sampler = binding_types::sampler(wgpu::SamplerBindingType::Filtering);
    let entries =
        &BindGroupLayoutEntries::sequential(wgpu::ShaderStages::FRAGMENT, (image, sampler, image, sampler));
    let group = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries });
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts: &[Some(&group)],
        ..default()
    });
    let buffers = &[wgpu::VertexBufferLayout {
        array_stride: size_of::<Quad>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4],
    }];
    // The texture's alpha is how much relief there is, so a plain sprite takes away as much as it covers.
    let pipelines = [("fs_flat", wgpu::BlendFactor::Zero), ("fs_mapped", wgpu::BlendFactor::One)];
    let pipelines = pipelines.map(|(entry_point, src_factor)| {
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
            depth_stencil: None,
            multisample: default(),
            multiview_mask: None,
            cache: None,
        })
    });
    (group, pipelines)
}
