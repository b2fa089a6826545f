//! Blends matter over the art of its depth, so that the composite lights the two as one.

use glam::{UVec2, Vec2, Vec4};

use super::billboards::Billboards;
use super::device::{CLEAR, Memo, Recorder, Uniform, draw_fullscreen, texture_binding};
use super::output::Output;
use super::pass::BillboardPass;
use super::wgpu;
use crate::effect::Depth;

/// One depth of a picture, as premultiplied sRGB values.
#[derive(Debug, Default)]
pub(crate) struct Surface {
    pub color: Option<wgpu::TextureView>,
    /// The part of that colour which lighting leaves alone: that of unlit art, and its matter's own. In alpha, how
    /// much of the art the matter covers.
    pub own: Option<wgpu::TextureView>,
    /// The top left and the size of what both cover, if that is not just the picture.
    pub span: Option<Vec4>,
}

/// What the matter of every depth is drawn with.
#[derive(Clone, Copy)]
pub(crate) struct MatterInputs<'a> {
    pub pass: &'a BillboardPass,
    pub billboards: &'a Billboards,
    pub size: UVec2,
    pub has_lighting: bool,
    /// Whether the art glows or has relief, neither of which may show through matter.
    pub needs_cover: bool,
}

/// A view's textures for the matter of one depth. Each is allocated by the first frame that needs it.
#[derive(Debug, Default)]
pub(crate) struct Matter {
    color: Memo<UVec2, wgpu::TextureView>,
    byte_color: Memo<UVec2, wgpu::TextureView>,
    own: Memo<UVec2, wgpu::TextureView>,
    underlay: Memo<[wgpu::TextureView; 2], (Uniform<Vec4>, wgpu::BindGroup)>,
}

impl Matter {
    /// Puts the matter over a `surface` that has only art.
    pub fn draw(
        &mut self,
        recorder: &mut Recorder<'_>,
        inputs: MatterInputs<'_>,
        depth: Depth,
        surface: &mut Surface,
    ) {
        let MatterInputs { pass, billboards, size, has_lighting, needs_cover } = inputs;
        if !billboards.has(depth, Output::Color) {
            return;
        }
        let (context, unlit) = (recorder.context, surface.own.take());
        let needs_own = has_lighting
            && depth != Depth::Overlay
            && (needs_cover || unlit.is_some() || billboards.has(depth, Output::ColorAndOwn));
        let (output, color) = match (needs_own, !has_lighting && billboards.is_plain(depth)) {
            (true, _) => (Output::ColorAndOwn, &mut self.color),
            (false, false) => (Output::Color, &mut self.color),
            (false, true) => (Output::ByteColor, &mut self.byte_color),
        };
        let make = |&size: &UVec2| context.attachment("matter", size, output.targets()[0]);
        let color = &*color.get(size, make);
        surface.own = needs_own.then(|| self.own.get(size, make).clone());
        let mut render = match &surface.own {
            Some(own) => recorder.render("matter", [color, own], CLEAR),
            None => recorder.render("matter", [color], CLEAR),
        };
        if let Some(art) = surface.color.replace(color.clone()) {
            let textures = [art, unlit.unwrap_or_else(|| context.blank.clone())];
            let (span, group) = self.underlay.get(textures, |textures| {
                let (span, [art, unlit]) =
                    (Uniform::new(context, "span"), textures.each_ref().map(texture_binding));
                let group = context.bind(&pass.underlay_layout, &[art, unlit, span.binding()]);
                (span, group)
            });
            span.write(context, &surface.span.take().unwrap_or((Vec2::ZERO, size.as_vec2()).into()));
            draw_fullscreen(&mut render, &pass.underlays[output as usize], &[group]);
        }
        billboards.draw(&mut render, pass, depth, output);
    }
}
