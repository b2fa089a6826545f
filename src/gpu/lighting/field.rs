//! The texels that lighting is worked out on: `lighting/field.wgsl`.
//!
//! They are fixed to the world, not to the picture, so nothing shimmers as the camera moves; and a
//! wall's cell is a power of two of them, so none straddles a wall's face.

use glam::{DAffine2, DVec2, UVec2, Vec2, Vec4};

use super::device::Context;
use super::margin::Margin;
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
/// The most texels for each probe across a texture of the cascades.
const CASCADE_WIDTH: u32 = 5;
/// The most cells that light is carried through, into a wall whose cells are smaller than its tiles.
const MAX_FACE_CELLS: f64 = 16.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Field {
    /// The world point from which texels are counted.
    origin: DVec2,
    /// A texel's size in world units.
    pub texel: DVec2,
    /// The number of the top left texel: a whole number of probes.
    pub first: DVec2,
    pub probes: UVec2,
    /// The probes past each side of those, which only give light. There are no texels there.
    pub outer_probes: UVec2,
    /// The picture's margin, with no more reach than those probes have.
    margin: Option<Margin>,
    /// Log2 of the texels across a cell of the walls.
    pub wall_shift: UVec2,
    /// How many texels deep a wall is lit.
    pub face_texels: DVec2,
    /// The number of the top level of cascades.
    pub top_level: u32,
}

impl Field {
    pub fn new(picture: &Picture, quality: Quality, solids: Option<&Solids>) -> Self {
        let top_level = (quality.most_texels() / 16).ilog2();
        let (origin, cell) = solids.map_or((Vec2::ZERO, Vec2::ONE), |solids| (solids.origin, solids.cell));
        let (origin, cell) = (origin.as_dvec2(), cell.as_dvec2());
        let view = picture.camera.size.as_dvec2() / f64::from(picture.camera.zoom);
        let finest = view.max_element() / f64::from(quality.most_texels());
        let doublings = (finest / cell).map(|ratio| ratio.log2().ceil());
        let texel = cell * doublings.map(f64::exp2);
        let wall_shift = (-doublings).clamp(DVec2::ZERO, DVec2::splat(top_level.into())).as_uvec2();

        let wall_texels = (UVec2::ONE << wall_shift).as_dvec2();
        let face_texels = match solids.filter(|solids| solids.face_depth != solids.cell) {
            Some(solids) => {
                let deepest = (wall_texels * MAX_FACE_CELLS).min(DVec2::splat((1 << top_level).into()));
                (solids.face_depth.as_dvec2() / texel).round().clamp(wall_texels, deepest)
            }
            None => wall_texels,
        };
        // A wall at the picture's edge is lit from that far outside it.
        let margin =
            solids.map_or(UVec2::ONE, |_| face_texels.as_uvec2().map(|texels| texels.div_ceil(PROBE_TEXELS)));
        let (sin, cos) = f64::from(picture.camera.rotation).to_radians().sin_cos();
        let extent = view * cos.abs() + DVec2::new(view.y, view.x) * sin.abs();
        let middle =
            picture.pixels_from(Space::World).inverse().transform_point2(picture.size.as_dvec2() / 2.0);
        let probe = texel * f64::from(PROBE_TEXELS);
        let first = ((middle - extent / 2.0 - origin) / probe).floor() - margin.as_dvec2();
        // Rounded up, so that a camera that shakes or zooms seldom needs new textures.
        let probes = ((extent / probe).as_uvec2() + 2 * margin + 2).map(|count| count.next_multiple_of(4));
        let (first, outer_probes) = (first * f64::from(PROBE_TEXELS), UVec2::ZERO);
        Self { origin, texel, first, probes, outer_probes, margin: None, wall_shift, face_texels, top_level }
    }

    /// Adds the probes of a margin, as far as the cascades then fit the device's textures.
    pub fn reaching(self, context: &Context, mut margin: Margin) -> Self {
        let texels_from_picture =
            self.texels_from_world() * margin.picture.pixels_from(Space::World).inverse();
        let wanted = texels_from_picture.matrix2.abs() * margin.reach / f64::from(PROBE_TEXELS);
        let room = UVec2::splat(context.limits.max_texture_dimension_2d / CASCADE_WIDTH)
            .saturating_sub(self.probes)
            / 2;
        let share = (room.as_dvec2() / wanted).min_element().min(1.0);
        let outer_probes =
            (wanted * share).ceil().as_uvec2().map(|count| count.next_multiple_of(2)).min(room);
        margin.reach *= share;
        Self { outer_probes, margin: Some(margin), ..self }
    }

    /// Adds just the probes through which light passes on its way along the picture's edge. Without them, that edge
    /// would brighten as soon as anything entered the margin.
    pub fn with_rim(self) -> Self {
        Self { outer_probes: UVec2::splat(2), ..self }
    }

    /// The probes that light is carried between.
    pub fn all_probes(&self) -> UVec2 {
        self.probes + 2 * self.outer_probes
    }

    /// The size in texels.
    pub fn size(&self) -> UVec2 {
        self.probes * PROBE_TEXELS
    }

    /// A probe's size in world units.
    pub fn probe_size(&self) -> Vec2 {
        self.texel.as_vec2() * PROBE_TEXELS as f32
    }

    /// The top left and the bottom right of all its probes, in world units from its own top left.
    pub fn bounds(&self) -> [Vec2; 2] {
        let outer = self.outer_probes.as_vec2();
        [-outer, self.probes.as_vec2() + outer].map(|probes| probes * self.probe_size())
    }

    /// The texels across a cell of the walls.
    pub fn wall_texels(&self) -> DVec2 {
        (UVec2::ONE << self.wall_shift).as_dvec2()
    }

    /// How many of those cells deep a wall is lit.
    pub fn face_cells(&self) -> i32 {
        (self.face_texels / self.wall_texels()).ceil().max_element() as i32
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
        let margin_from_probes = self.margin.map_or(DAffine2::IDENTITY, |margin| {
            margin.texels_from_world()
                * self.texels_from_world().inverse()
                * DAffine2::from_scale(DVec2::splat(PROBE_TEXELS.into()))
        });
        let scale = DVec2::new(margin_from_probes.x_axis.x, margin_from_probes.y_axis.y);
        FieldUniform {
            margin_from_probes: Vec4::from((scale.as_vec2(), margin_from_probes.translation.as_vec2())),
            margin_reach: self.margin.map_or(Vec2::ZERO, |margin| (margin.reach / side).as_vec2()),
            outer_probes: self.outer_probes.as_ivec2(),
            light_from_probes: columns(probes_from_light.inverse()),
            probes_from_light: columns(probes_from_light),
            picture_corner: probes_from_light.translation.as_vec2(),
            picture_size: (picture.size.as_dvec2() / side).as_vec2(),
            probes: self.probes.as_ivec2(),
            first_probe: (self.first / f64::from(PROBE_TEXELS)).rem_euclid(DVec2::splat(1024.0)).as_ivec2(),
            wall_offset: wall_offset.as_ivec2(),
            wall_shift: self.wall_shift,
            face_texels: self.face_texels.as_ivec2(),
            probe_size: self.probe_size(),
            extinction: EXTINCTION / lighting.reach,
            spill: lighting.spill,
            source_gains: Vec2::new(1.0, EMISSION_SHARE) / BOOST,
            picture_shares: Vec2::new(1.0, f32::from(!self.margin.is_some_and(|it| it.has_all_emission))),
        }
    }
}
