//! Lends what a camera has drawn to the library, and opens the pass that takes its place.

use bevy::prelude::*;
use bevy::render::view::ViewTarget;
use emberlight::wgpu29::Renderer;
use emberlight::{Error, Result, Texture};

/// A picture that fills its target is read where it is, and drawn to Bevy's other main texture. A smaller one is
/// copied out and drawn back, so that the pixels of other cameras stay as they are.
#[derive(Default)]
pub(super) struct Backdrop {
    handle: Option<Texture>,
    copy: Option<wgpu::Texture>,
    eraser: Option<wgpu::RenderPipeline>,
}

impl Backdrop {
    /// `format` is that of the main texture, or its sRGB twin if Bevy blends encoded values.
    pub fn lend(
        &mut self,
        renderer: &mut Renderer,
        (device, encoder): (&wgpu::Device, &mut wgpu::CommandEncoder),
        main: &wgpu::Texture,
        viewport: URect,
        format: wgpu::TextureFormat,
    ) -> Result<&Texture> {
        let size = wgpu::Extent3d { width: viewport.width(), height: viewport.height(), ..default() };
        let source = if (size, format) == (main.size(), main.format()) {
            self.copy = None;
            main
        } else {
            if !main.usage().contains(wgpu::TextureUsages::COPY_SRC) {
                return Err(Error::other("this camera needs `COPY_SRC` in its `CameraMainTextureUsages`"));
            }
            if viewport.max.cmpgt(uvec2(main.width(), main.height())).any() {
                return Err(Error::other("a camera's viewport must lie within its target"));
            }
            self.copy.take_if(|copy| copy.size() != size);
            let copy = self.copy.get_or_insert_with(|| {
                device.create_texture(&wgpu::TextureDescriptor {
                    label: Some("emberlight backdrop"),
                    size,
                    mip_level_count: 1,
                    sample_count: 1,
                    dimension: wgpu::TextureDimension::D2,
                    format,
                    usage: wgpu::TextureUsages::COPY_DST | wgpu::TextureUsages::TEXTURE_BINDING,
                    view_formats: &[],
                })
            });
            let origin = wgpu::Origin3d { x: viewport.min.x, y: viewport.min.y, z: 0 };
            let from = wgpu::TexelCopyTextureInfo { origin, ..main.as_image_copy() };
            encoder.copy_texture_to_texture(from, copy.as_image_copy(), size);
            copy
        };
        lend(renderer, &mut self.handle, source)
    }

    /// A pass over the viewport, which is transparent.
    pub fn begin_pass<'a>(
        &mut self,
        (device, encoder): (&wgpu::Device, &'a mut wgpu::CommandEncoder),
        target: &ViewTarget,
        viewport: URect,
    ) -> wgpu::RenderPass<'a> {
        let (view, load) = match self.copy {
            Some(_) => (target.main_texture_view(), wgpu::LoadOp::Load),
            None => (target.post_process_write().destination, wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT)),
        };
        let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
        let color = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("emberlight"),
            color_attachments: &[Some(color)],
            ..default()
        });
        if self.copy.is_some() {
            let Rect { min, max } = viewport.as_rect();
            pass.set_viewport(min.x, min.y, max.x - min.x, max.y - min.y, 0.0, 1.0);
            pass.set_pipeline(
                self.eraser.get_or_insert_with(|| eraser(device, target.main_texture_format())),
            );
            pass.draw(0..3, 0..1);
        }
        pass
    }
}

/// Makes `handle` name a texture that has been drawn to in this frame.
pub(super) fn lend<'a>(
    renderer: &mut Renderer,
    handle: &'a mut Option<Texture>,
    texture: &wgpu::Texture,
) -> Result<&'a Texture> {
    let lent = match handle.take().filter(|old| old.size() == [texture.width(), texture.height()]) {
        Some(old) => renderer.update_texture(&old, texture).map(|()| old),
        None => renderer.import_texture(texture),
    };
    Ok(handle.insert(lent?))
}

/// A pass can only clear all of its target.
fn eraser(device: &wgpu::Device, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::include_wgsl!("erase.wgsl"));
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("emberlight erase"),
        layout: None,
        vertex: wgpu::VertexState { module, entry_point: None, compilation_options: default(), buffers: &[] },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: default(),
            targets: &[Some(format.into())],
        }),
        primitive: default(),
        depth_stencil: None,
        multisample: default(),
        multiview_mask: None,
        cache: None,
    })
}
