//! The margin around a picture from which light spills into it, and the coarse grid that it is drawn on.
//!
//! The grid is fixed to the world and never turns, so what it samples keeps still under a moving camera.

use glam::{DAffine2, DVec2, UVec2, Vec2};

use crate::camera::{Camera, Picture, Space};
use crate::light::Lighting;
use crate::shaders::SourceUniform;
use crate::shaders::constants::SPILL_BORDER;

/// The most samples of emissive art along the picture's longer side. With the widest margin, and turned by 45°,
/// that still fits the smallest device's textures.
const ART_SAMPLES: f64 = 640.0;
/// The texels by which a shape may be blurred as it is drawn.
const BLUR: f64 = 2.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Margin {
    pub picture: Picture,
    /// The picture's pixels past each edge within which anything spills, with the fade.
    pub reach: DVec2,
    /// The world point in the middle of the first texel.
    corner: DVec2,
    /// The world units across a texel: a power of two, and no more than across a probe.
    texel: f64,
    /// The size in texels.
    pub size: UVec2,
    /// From the picture's pixels to texels.
    shrink: DAffine2,
    /// Half the size, in the picture's pixels, of its middle part, in which nothing concerns the margin.
    hole: DVec2,
    /// Whether the grid gives all the emission that spills, and the picture none.
    pub has_all_emission: bool,
}

impl Margin {
    /// `None` if nothing spills from outside the picture.
    pub fn new(picture: &Picture, lighting: &Lighting) -> Option<Self> {
        if lighting.margin == 0.0 || lighting.spill == 0.0 {
            return None;
        }
        let pixels = picture.size.as_dvec2();
        let reach = pixels * f64::from(lighting.margin) + border(picture);
        let world_from_picture = picture.pixels_from(Space::World).inverse();
        let texel = power_of_two_from(2.0 * longer_side(picture) / f64::from(lighting.quality.most_texels()));
        let half = world_from_picture.matrix2.abs() * (pixels / 2.0 + reach);
        let corner = ((world_from_picture.transform_point2(pixels / 2.0) - half) / texel).floor() * texel;
        // Rounded up, so that a camera that turns or zooms seldom needs new textures.
        let size = ((2.0 * half / texel).as_uvec2() + 2).map(|count| count.next_multiple_of(8)) + 1;
        let shrink = texels_from_world(corner, texel) * world_from_picture;
        let hole = pixels / 2.0 - border(picture) - BLUR / shrink.x_axis.length();
        Some(Self { picture: *picture, reach, corner, texel, size, shrink, hole, has_all_emission: false })
    }

    pub fn texels_from_world(&self) -> DAffine2 {
        texels_from_world(self.corner, self.texel)
    }

    /// The map from the picture's pixels to texels.
    pub fn shrink(&self) -> DAffine2 {
        self.shrink
    }

    /// Whether a box, in the picture's pixels, may give the margin any light.
    pub fn meets(&self, low: Vec2, high: Vec2) -> bool {
        let half = self.picture.size.as_dvec2() / 2.0;
        let (low, high) = (low.as_dvec2() - half, high.as_dvec2() - half);
        let is_near = low.cmplt(half + self.reach).all() && high.cmpgt(-half - self.reach).all();
        is_near && (-low).max(high).cmpge(self.hole).any()
    }

    /// A source whose marks are made in the picture's pixels, and then [shrunk](Self::shrink) to texels.
    pub fn for_marks(&self, source: &SourceUniform) -> SourceUniform {
        SourceUniform {
            size: self.size.as_vec2(),
            shrink: self.shrink.x_axis.as_vec2(),
            shrink_offset: self.shrink.translation.as_vec2(),
            hole_center: self.shrink.transform_point2(self.picture.size.as_dvec2() / 2.0).as_vec2(),
            hole: (self.hole * self.shrink.x_axis.length()).as_vec2(),
            ..*source
        }
    }

    /// A source that draws on the grid in place of its picture.
    pub fn for_billboards(&self, source: &SourceUniform) -> SourceUniform {
        let (unit, shrunk) = (self.texel.recip() as f32, self.for_marks(source));
        SourceUniform {
            turn: Vec2::X * unit,
            offset: self.texels_from_world().transform_point2(source.anchor.as_dvec2()).as_vec2(),
            pixel: source.pixel * unit / source.unit,
            unit,
            hole: if self.has_all_emission { Vec2::ZERO } else { shrunk.hole },
            ..shrunk
        }
    }

    /// The picture in which emissive art is sampled, and its pixels across a texel.
    pub fn for_art(&self) -> (Picture, u32) {
        let sample = power_of_two_from(longer_side(&self.picture) / ART_SAMPLES).max(1.0).min(self.texel);
        let side = (self.texel / sample) as u32;
        let size = (self.size - 1) * side;
        let camera = Camera::new(size).with_position(self.corner.as_vec2());
        (Picture { camera, origin: UVec2::ZERO, size, scale: sample.recip() }, side)
    }
}

/// In the picture's pixels.
fn border(picture: &Picture) -> f64 {
    f64::from(SPILL_BORDER) * f64::from(picture.size.min_element())
}

/// In world units.
fn longer_side(picture: &Picture) -> f64 {
    f64::from(picture.camera.size.max_element()) / f64::from(picture.camera.zoom)
}

fn power_of_two_from(least: f64) -> f64 {
    least.log2().ceil().exp2()
}

fn texels_from_world(corner: DVec2, texel: f64) -> DAffine2 {
    DAffine2::from_scale_angle_translation(DVec2::splat(texel.recip()), 0.0, 0.5 - corner / texel)
}
