//! The texels that lighting is worked out on: `lighting/field.wgsl`.
//!
//! They are fixed to the world, not to the picture, so nothing shimmers as the camera moves; and a
//! wall's cell is a power of two of them, so none straddles a wall's face.

use glam::{DAffine2, DVec2, UVec2, Vec2, Vec4};

use super::post::LowResLight;
use crate::camera::{Picture, Space};
use crate::light::{Lighting, Quality};
use crate::shaders::FieldUniform;
use crate::shaders::constants::{BOOST, PROBE_TEXELS};
use crate::solids::Solids;

/// Spill is down to e⁻⁴, a fiftieth, at its reach.
const EXTINCTION: f32 = 4.0;
/// Emissive art covers far more of a picture than sparks do, and would drown them at full weight.
const EMISSION_SHARE: f32 = 0.25;

#[derive(Clone, Copy, Debug)]
pub(super) struct Field {
    /// The world point from which texels are counted.
    origin: DVec2,
    /// A texel's size in world units.
    pub texel: DVec2,
    /// The number of the top left texel: a whole number of probes.
    pub first: DVec2,
    pub probes: UVec2,
    /// Log2 of the texels across a cell of the walls.
    pub wall_shift: UVec2,
    /// The number of the top level of cascades.
    pub top_level: u32,
}

impl Field {
    pub fn new(picture: &Picture, quality: Quality, solids: Option<&Solids>) -> Self {
        let top_level = match quality {
            Quality::Low => 4,
            Quality::Medium => 5,
            Quality::High => 6,
        };
        let (origin, cell) = solids.map_or((Vec2::ZERO, Vec2::ONE), |solids| (solids.origin, solids.cell));
        let (origin, cell) = (origin.as_dvec2(), cell.as_dvec2());
        let view = picture.camera.size.as_dvec2() / f64::from(picture.camera.zoom);
        let finest = view.max_element() / f64::from(16 << top_level);
        let doublings = (finest / cell).map(|ratio| ratio.log2().ceil());
        let texel = cell * doublings.map(f64::exp2);
        let wall_shift = (-doublings).clamp(DVec2::ZERO, DVec2::splat(top_level.into())).as_uvec2();

        // A wall at the picture's edge is lit from as far as a cell outside it.
        let margin =
            solids.map_or(UVec2::ONE, |_| (UVec2::ONE << wall_shift).map(|n| n.div_ceil(PROBE_TEXELS)));
        let (sin, cos) = f64::from(picture.camera.rotation).to_radians().sin_cos();
        let extent = view * cos.abs() + DVec2::new(view.y, view.x) * sin.abs();
        let middle =
            picture.pixels_from(Space::World).inverse().transform_point2(picture.size.as_dvec2() / 2.0);
        let probe = texel * f64::from(PROBE_TEXELS);
        let first = ((middle - extent / 2.0 - origin) / probe).floor() - margin.as_dvec2();
        // Rounded up, so that a camera that shakes or zooms seldom needs new textures.
        let probes = ((extent / probe).as_uvec2() + 2 * margin + 2).map(|count| count.next_multiple_of(4));
        Self { origin, texel, first: first * f64::from(PROBE_TEXELS), probes, wall_shift, top_level }
    }

    /// The size in texels.
    pub fn size(&self) -> UVec2 {
        self.probes * PROBE_TEXELS
    }

    /// The texels across a cell of the walls.
    pub fn wall_texels(&self) -> DVec2 {
        (UVec2::ONE << self.wall_shift).as_dvec2()
    }

    /// The map from the world to texels counted from the field's top left.
    pub fn texels_from_world(&self) -> DAffine2 {
        DAffine2::from_scale_angle_translation(
            self.texel.recip(),
            0.0,
            -self.origin / self.texel - self.first,
        )
    }

    pub fn uniform(
        &self,
        picture: &Picture,
        lighting: &Lighting,
        wall_offset: DVec2,
        low_res: Option<&LowResLight>,
    ) -> FieldUniform {
        let side = f64::from(low_res.map_or(1, |low_res| low_res.side));
        let probes_from_light = DAffine2::from_scale(DVec2::splat(f64::from(PROBE_TEXELS).recip()))
            * self.texels_from_world()
            * picture.pixels_from(Space::World).inverse()
            * DAffine2::from_scale(DVec2::splat(side));
        let columns = |map: DAffine2| Vec4::from(map.matrix2.as_mat2().to_cols_array());
        FieldUniform {
            light_from_probes: columns(probes_from_light.inverse()),
            probes_from_light: columns(probes_from_light),
            picture_corner: probes_from_light.translation.as_vec2(),
            picture_size: (picture.size.as_dvec2() / side).as_vec2(),
            probes: self.probes.as_ivec2(),
            first_probe: (self.first / f64::from(PROBE_TEXELS)).rem_euclid(DVec2::splat(1024.0)).as_ivec2(),
            wall_offset: wall_offset.as_ivec2(),
            wall_shift: self.wall_shift,
            probe_size: self.texel.as_vec2() * PROBE_TEXELS as f32,
            extinction: EXTINCTION / lighting.reach,
            spill: lighting.spill,
            source_gains: Vec2::new(1.0, EMISSION_SHARE) / BOOST,
        }
    }
}
