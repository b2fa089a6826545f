//! What the bursts of one layer need of its pipeline.

use super::indices::Polygon;
use super::output::Output;
use super::pass::Variant;
use crate::effect::{Blend, Burst, Filter, Style};
use crate::shaders::billboard_look::Footprint;
use crate::shaders::sheet::Sheet;

/// Billboards that may cover more pixels than this, on average, are drawn as octagons.
const LARGE: f32 = 96.0 * 96.0;

/// For its billboards, or for its strokes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Needs {
    are_strokes: bool,
    /// The particles in a play of each, and about the pixels that those cover.
    particles: f32,
    pixels: f32,
    /// Whether any is more than a plain texture, or a stroke of one colour.
    is_rich: bool,
    pub has_shaders: bool,
    pub varies: bool,
    glows: bool,
    has_unlit: bool,
}

impl Needs {
    pub fn add(&mut self, burst: &Burst, sheet: Option<&Sheet>, unit: f32) {
        self.are_strokes = burst.style.is_stroke();
        let is_plain = if self.are_strokes {
            sheet.is_none() && burst.style != Style::Ribbon
        } else {
            let particles = burst.count.max.max(1) as f32;
            self.particles += particles;
            self.pixels += particles * Footprint::of(burst).area * unit * unit;
            self.varies |= burst.varies();
            let gain = burst.gain.most().max(if burst.varies_in_gain() { 1.0 } else { 0.0 });
            let is_denser = burst.blend == Blend::Alpha && gain * (1.0 + burst.twinkle) > 1.0;
            !is_denser && sheet.is_some_and(|sheet| sheet.fades_out || burst.filter == Filter::Nearest)
        };
        self.has_shaders |= burst.shader.is_some();
        self.is_rich |=
            !is_plain || !burst.dissolve.is_always(0.0) || burst.blend == Blend::Distort || self.has_shaders;
        self.glows |= !burst.glow.is_always(0.0);
        self.has_unlit |= !burst.lit;
    }

    /// On the coarse grids of emission and of the margin, few billboards are large.
    pub fn polygon(&self, is_coarse: bool) -> Polygon {
        if !is_coarse && self.pixels > LARGE * self.particles { Polygon::Octagon } else { Polygon::Quad }
    }

    pub fn variant(&self) -> Variant {
        match (self.are_strokes, self.is_rich) {
            (false, false) => Variant::Textures,
            (false, true) => Variant::Billboards,
            (true, false) => Variant::PlainStrokes,
            (true, true) => Variant::Strokes,
        }
    }

    /// Whether the layer has anything for this output of its blend.
    pub fn has(&self, output: Output) -> bool {
        match output {
            Output::Light | Output::Color | Output::ByteColor | Output::Distortion => true,
            Output::ColorAndOwn => self.glows || self.has_unlit,
            Output::Emission => self.glows,
        }
    }
}
