//! Sums all that bends a picture, for the composite to read.

use glam::UVec2;

use super::blended::{Billboards, Output};
use super::device::{CLEAR, Memo, Recorder};
use super::renderer::Renderer;
use super::vortex::Vortices;
use super::wgpu;
use crate::effect::Depth;

/// A view's texture for that. It is allocated by the first frame that has any.
#[derive(Debug, Default)]
pub(super) struct Distortion(Memo<UVec2, wgpu::TextureView>);

impl Distortion {
    /// The pixels by which each pixel has been moved. `None` if nothing bends.
    pub fn draw(
        &mut self,
        renderer: &Renderer,
        recorder: &mut Recorder<'_>,
        billboards: &Billboards,
        vortices: &Vortices,
        size: UVec2,
    ) -> Option<wgpu::TextureView> {
        let (context, output) = (recorder.context, Output::Distortion);
        let has_particles = billboards.has(Depth::Back, output);
        if !has_particles && !vortices.has_lens() {
            return None;
        }
        let texture = self.0.get(size, |&size| context.attachment("distortion", size, output.targets()[0]));
        let mut render = recorder.render("distortion", [texture], CLEAR);
        if vortices.has_lens() {
            vortices.draw(&mut render, &renderer.vortices, output);
        }
        if has_particles {
            billboards.draw(&mut render, renderer.billboards(), Depth::Back, output);
        }
        Some(texture.clone())
    }
}
