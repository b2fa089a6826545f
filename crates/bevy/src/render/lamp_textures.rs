//! The images that lamps shine with, as the library's textures.

use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::{BindGroupEntries, TextureViewId};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::texture::GpuImage;
use bevy::sprite_render::SpriteAssetEvents;
use emberlight::wgpu29::Renderer;
use emberlight::{Error, Result, Texture};

use super::device::{Scratch, attachment, is_plain};
use crate::lamp::CookieKey;

const MIRROR_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;

#[derive(SystemParam)]
pub(super) struct Images<'w> {
    images: Res<'w, RenderAssets<GpuImage>>,
    events: Res<'w, SpriteAssetEvents>,
    device: Res<'w, RenderDevice>,
    queue: Res<'w, RenderQueue>,
}

/// Each is the import of one view of its image. There is no texture if the image was refused.
#[derive(Default)]
pub(super) struct LampTextures(HashMap<CookieKey, (TextureViewId, Option<Texture>)>);

impl LampTextures {
    /// Imports those that are `wanted` and new. Each is kept until its image changes or goes, as lamps blink and flip.
    pub fn update(
        &mut self,
        renderer: &mut Renderer,
        wanted: impl Iterator<Item = CookieKey>,
        images: &Images,
    ) {
        self.0.retain(|cookie, (view, _)| {
            images.images.get(cookie.image).is_some_and(|image| image.texture_view.id() == *view)
                && !images.events.images.iter().any(|event| event.is_modified(cookie.image))
        });
        for (cookie, image) in wanted.filter_map(|cookie| Some((cookie, images.images.get(cookie.image)?))) {
            self.0.entry(cookie).or_insert_with(|| {
                let texture = images.import(renderer, image, cookie.is_mirrored);
                (
                    image.texture_view.id(),
                    texture.inspect_err(|cause| error!("A `Lamp2d` stays dark: {cause}")).ok(),
                )
            });
        }
    }

    pub fn get(&self, cookie: CookieKey) -> Option<&Texture> {
        self.0.get(&cookie)?.1.as_ref()
    }
}

impl Images<'_> {
    /// The library's lamps only turn, so a mirrored one gets a copy that is upside down.
    fn import(&self, renderer: &mut Renderer, image: &GpuImage, is_mirrored: bool) -> Result<Texture> {
        if !is_plain(image) {
            return Err(Error::other(
                "its texture must be a 2D image with one layer, in a format that can be filtered",
            ));
        }
        if !is_mirrored {
            return renderer.import_texture(&image.texture);
        }
        let (device, mut copy) = (self.device.wgpu_device(), Scratch::default());
        let copy = copy.get(device, image.texture.size(), MIRROR_FORMAT, 1);
        let pipeline = mirror_pipeline(device);
        let (layout, entries) =
            (&pipeline.get_bind_group_layout(0), &BindGroupEntries::single(&image.texture_view));
        let mut encoder = device.create_command_encoder(&default());
        let color_attachments = &[Some(attachment(copy, default()))];
        let mut pass =
            encoder.begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments, ..default() });
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(
            0,
            &device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries }),
            &[],
        );
        pass.draw(0..3, 0..1);
        drop(pass);
        self.queue.submit([encoder.finish()]);
        renderer.import_texture(copy.texture())
    }
}

/// Draw it with three vertices.
fn mirror_pipeline(device: &wgpu::Device) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::include_wgsl!("mirror.wgsl"));
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("mirror"),
        layout: None,
        vertex: wgpu::VertexState { module, entry_point: None, compilation_options: default(), buffers: &[] },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: default(),
            targets: &[Some(MIRROR_FORMAT.into())],
        }),
        primitive: default(),
        depth_stencil: None,
        multisample: default(),
        multiview_mask: None,
        cache: None,
    })
}
