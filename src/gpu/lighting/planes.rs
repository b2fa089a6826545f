//! The textures of one stage of the lighting: its light, and for normal maps where that comes from.

use glam::UVec2;

use super::device::{Context, LIGHT_FORMAT, Recorder};
use super::wgpu;

#[derive(Clone, Debug)]
pub(super) struct Planes {
    pub light: wgpu::TextureView,
    /// The same light, weighted by the x and by the y of the way to each source. These add up as light does, and keep
    /// its colour, so a red lamp and a blue one light opposite slopes.
    pub directions: Option<[wgpu::TextureView; 2]>,
}

impl Planes {
    pub fn new(context: &Context, &(size, has_directions): &(UVec2, bool)) -> Self {
        let plane = || context.attachment("lighting", size, LIGHT_FORMAT);
        Self { light: plane(), directions: has_directions.then(|| [plane(), plane()]) }
    }

    /// The light first.
    pub fn iter(&self) -> impl Iterator<Item = &wgpu::TextureView> {
        [&self.light].into_iter().chain(self.directions.iter().flatten())
    }

    /// A pass that draws to all of them.
    pub fn render<'a>(
        &self,
        recorder: &'a mut Recorder<'_>,
        name: &'static str,
        load: wgpu::LoadOp<wgpu::Color>,
    ) -> wgpu::RenderPass<'a> {
        match &self.directions {
            Some([x, y]) => recorder.render(name, [&self.light, x, y], load),
            None => recorder.render(name, [&self.light], load),
        }
    }
}
