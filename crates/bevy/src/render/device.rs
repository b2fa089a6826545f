//! The wgpu objects that several passes make alike.

use bevy::prelude::*;
use bevy::render::texture::GpuImage;

/// A plain 2D texture, which is made again when another is asked for.
#[derive(Default)]
pub(super) struct Scratch(Option<wgpu::TextureView>);

impl Scratch {
    pub fn get(
        &mut self,
        device: &wgpu::Device,
        size: wgpu::Extent3d,
        format: wgpu::TextureFormat,
        sample_count: u32,
    ) -> &wgpu::TextureView {
        use wgpu::TextureUsages as Usages;
        let describe = |texture: &wgpu::Texture| (texture.size(), texture.format(), texture.sample_count());
        self.0.take_if(|view| describe(view.texture()) != (size, format, sample_count));
        self.0.get_or_insert_with(|| {
            let readable = Usages::TEXTURE_BINDING | Usages::COPY_SRC | Usages::COPY_DST;
            let texture = device.create_texture(&wgpu::TextureDescriptor {
                label: Some("emberlight"),
                size,
                mip_level_count: 1,
                sample_count,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: Usages::RENDER_ATTACHMENT | if sample_count == 1 { readable } else { Usages::empty() },
                view_formats: &[],
            });
            texture.create_view(&default())
        })
    }
}

pub(super) fn attachment(
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPassColorAttachment<'_> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops }
}

pub(super) fn set_viewport(pass: &mut wgpu::RenderPass, viewport: URect) {
    let Rect { min, max } = viewport.as_rect();
    pass.set_viewport(min.x, min.y, max.x - min.x, max.y - min.y, 0.0, 1.0);
}

/// Whether a shader can sample it as colours. Binding any other image is an error that ends the app.
pub(super) fn is_plain(GpuImage { texture, .. }: &GpuImage) -> bool {
    matches!(
        texture.format().sample_type(None, None),
        Some(wgpu::TextureSampleType::Float { filterable: true })
    ) && texture.usage().contains(wgpu::TextureUsages::TEXTURE_BINDING)
        && (texture.dimension(), texture.depth_or_array_layers()) == (wgpu::TextureDimension::D2, 1)
}
