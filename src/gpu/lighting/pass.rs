//! The order of the lighting: spill, then lamps, then the faces of walls.

use std::sync::Arc;

use glam::{DAffine2, DVec2, UVec2, Vec4};

use super::blended::Images;
use super::device::{CLEAR, Context, LIGHT_FORMAT, Memo, Recorder, Uniform, binding, texture_binding};
use super::field::Field;
use super::filter::{Filter, Inputs};
use super::lamps::{Lamps, LampsPass};
use super::occluders::Occluders;
use super::planes::Planes;
use super::post::{LowResLight, Shading};
use super::resolve::ResolvePass;
use super::spill::{LowResInputs, Spill, SpillPass, Spilling};
use super::walls::{self, Walls};
use super::wgpu;
use crate::camera::{NUDGE, Picture, Space};
use crate::error::Result;
use crate::frame::Frame;
use crate::light::{LeftOut, Lighting};
use crate::shaders::{FieldUniform, ShadingUniform};

#[derive(Debug)]
pub(crate) struct LightingPass {
    field_layout: wgpu::BindGroupLayout,
    no_walls: wgpu::TextureView,
    spill: SpillPass,
    lamps: LampsPass,
    faces: Filter,
    face_directions: Filter,
    deep_faces: Filter,
    glow: Filter,
    pub resolve: Arc<ResolvePass>,
}

impl LightingPass {
    #[allow(clippy::arc_with_non_send_sync, reason = "wgpu's objects are both, except on the web")]
    pub fn new(context: &Context) -> Self {
        let kinds = [binding::UNIFORM, binding::INTEGERS, binding::SAMPLER];
        let field = context.layout("field", wgpu::ShaderStages::VERTEX_FRAGMENT, &kinds);
        Self {
            no_walls: context.table("no walls", UVec2::ONE, walls::FORMAT),
            spill: SpillPass::new(context, &field),
            lamps: LampsPass::new(context, &field),
            faces: Filter::new(context, &field, "lighting/faces", "light_faces"),
            glow: Filter::new(context, &field, "lighting/glow", "glow"),
            face_directions: Filter::new(context, &field, "lighting/faces", "direct_faces"),
            deep_faces: Filter::new(context, &field, "lighting/deep_faces", "light_faces"),
            resolve: Arc::new(ResolvePass::new(context)),
            field_layout: field,
        }
    }

    /// After a warm-up, compiles what its lamps need once they stand elsewhere among the frame's walls and occluders.
    pub fn warm_up_shadows(&self, frame: &Frame<'_>) {
        let has_occluders = frame.all_occluders().next().is_some();
        self.lamps.warm_up(frame.solids.is_some(), has_occluders);
        if has_occluders {
            self.spill.warm_up_occluders();
        }
    }

    fn faces(&self, is_deep: bool, is_direction: bool) -> &Filter {
        match (is_deep, is_direction) {
            (false, false) => &self.faces,
            (false, true) => &self.face_directions,
            (true, _) => &self.deep_faces,
        }
    }
}

/// What a picture's lighting is worked out from, beside the light that spills.
#[derive(Clone, Copy)]
pub(crate) struct LightingInputs<'a> {
    pub frame: &'a Frame<'a>,
    pub lighting: &'a Lighting,
    pub picture: &'a Picture,
    pub images: &'a Images,
    /// Whether anything in the picture has a normal map.
    pub needs_directions: bool,
}

/// One view's lighting. Each texture is allocated by the first frame that needs it.
#[derive(Debug)]
pub(crate) struct LightField {
    uniform: Uniform<FieldUniform>,
    group: Memo<wgpu::TextureView, wgpu::BindGroup>,
    walls: Walls,
    occluders: Occluders,
    lamps: Lamps,
    spill: Spill,
    open: Memo<(UVec2, bool), Planes>,
    with_faces: Memo<(UVec2, bool), Planes>,
    with_glow: Memo<UVec2, wgpu::TextureView>,
    faces: [Inputs; 3],
    glow: Inputs,
}

impl LightField {
    pub fn new(context: &Context) -> Self {
        Self {
            uniform: Uniform::new(context, "field"),
            group: Memo::default(),
            walls: Walls::default(),
            occluders: Occluders::default(),
            lamps: Lamps::new(context),
            spill: Spill::default(),
            open: Memo::default(),
            with_faces: Memo::default(),
            with_glow: Memo::default(),
            faces: Default::default(),
            glow: Memo::default(),
        }
    }

    /// `inputs` is the light that spills.
    pub fn draw(
        &mut self,
        pass: &LightingPass,
        recorder: &mut Recorder<'_>,
        LightingInputs { frame, lighting, picture, images, needs_directions }: LightingInputs<'_>,
        inputs: &Spilling,
    ) -> Result<Shading> {
        let context = recorder.context;
        let solids = frame.solids.filter(|_| lighting.shadows);
        let field = inputs.extend(context, Field::new(picture, lighting.quality, solids));
        let walls = solids.and_then(|solids| self.walls.update(context, &field, solids));
        self.lamps.find(frame, &field, walls);
        // A shadow in the field is cast from between it and a lamp.
        let lamps = self.lamps.centers().map(|center| center * field.texel.as_vec2());
        let region = lamps.fold(field.bounds(), |[least, most], it| [least.min(it), most.max(it)]);
        self.occluders.update(frame.all_occluders().filter(|_| lighting.shadows), &field, region);
        self.lamps.shade(&field, walls, &self.occluders);
        self.lamps.upload(&pass.lamps, recorder, images, &field)?;

        let wall_offset = walls.map_or(DVec2::ZERO, |walls| walls.offset(&field));
        self.uniform.write(context, &field.uniform(picture, lighting, wall_offset, inputs.low_res()));
        let table = walls.and_then(Walls::table).unwrap_or(&pass.no_walls);
        let group = &bind_field(&mut self.group, pass, context, &self.uniform, table);
        let uniform = shading(&field, picture, lighting);
        if inputs.is_empty() && self.lamps.is_empty() {
            return Ok(Shading { texture: None, directions: None, uniform });
        }

        let (key, planes) = ((field.size(), needs_directions), |key: &_| Planes::new(context, key));
        let mut lit = &*self.open.get(key, planes);
        if !inputs.is_empty() {
            self.spill.draw(&pass.spill, recorder, (&field, group), inputs, &self.occluders, lit);
        }
        if !self.lamps.is_empty() {
            let load = if inputs.is_empty() { CLEAR } else { wgpu::LoadOp::Load };
            self.lamps.draw(&pass.lamps, recorder, group, lit, load);
        }
        if walls.is_some() {
            let open = std::mem::replace(&mut lit, self.with_faces.get(key, planes));
            for (plane, ((open, lit), inputs)) in open.iter().zip(lit.iter()).zip(&mut self.faces).enumerate()
            {
                let filter = pass.faces(field.face_cells() > 1, plane > 0);
                filter.run(recorder, [group, filter.bind(context, inputs, [Some(open), None])], lit);
            }
        }
        Ok(Shading { texture: Some(lit.light.clone()), directions: lit.directions.clone(), uniform })
    }

    /// The lamps and the occluders that the last [`draw`](Self::draw) had no room for.
    pub fn left_out(&self) -> LeftOut {
        LeftOut { lamps: self.lamps.left_out, occluders: self.occluders.left_out, ..LeftOut::default() }
    }

    /// All that blooms: the light and the emission together.
    pub fn glow(
        &mut self,
        pass: &LightingPass,
        recorder: &mut Recorder<'_>,
        inputs: &LowResInputs,
    ) -> Option<LowResLight> {
        let context = recorder.context;
        let (Some(_), Some(emission)) = (&inputs.light, &inputs.emission) else {
            return inputs.light.clone().or_else(|| inputs.emission.clone());
        };
        // The filter reads nothing of the field, which a frame without lighting has not bound.
        let group = &self
            .group
            .last()
            .cloned()
            .unwrap_or_else(|| bind_field(&mut self.group, pass, context, &self.uniform, &pass.no_walls));
        let sum = self.with_glow.get(emission.size, |&size| context.attachment("glow", size, LIGHT_FORMAT));
        let both = pass.glow.bind(context, &mut self.glow, inputs.textures());
        pass.glow.run(recorder, [group, both], sum);
        Some(LowResLight { texture: sum.clone(), ..*emission })
    }
}

fn bind_field(
    group: &mut Memo<wgpu::TextureView, wgpu::BindGroup>,
    pass: &LightingPass,
    context: &Context,
    uniform: &Uniform<FieldUniform>,
    walls: &wgpu::TextureView,
) -> wgpu::BindGroup {
    let sampler = wgpu::BindingResource::Sampler(&context.bilinear);
    let bind =
        |walls: &_| context.bind(&pass.field_layout, &[uniform.binding(), texture_binding(walls), sampler]);
    group.get(walls.clone(), bind).clone()
}

fn shading(field: &Field, picture: &Picture, lighting: &Lighting) -> ShadingUniform {
    let world_from_picture = picture.pixels_from(Space::World).inverse();
    // The art's pixels are counted from a whole one near the picture, so that far places stay exact.
    let anchor = DAffine2::from_translation(world_from_picture.translation.floor());
    let art_from_picture = anchor.inverse() * world_from_picture;
    let field_from_art =
        DAffine2::from_scale(field.size().as_dvec2().recip()) * field.texels_from_world() * anchor;
    let scale = DVec2::new(field_from_art.x_axis.x, field_from_art.y_axis.y);
    // A band must fall on the very pixel of the art that is shown.
    let nudge = if lighting.bands > 0 { NUDGE } else { 0.0 };
    ShadingUniform {
        art_from_picture: art_from_picture.matrix2.as_mat2().to_cols_array().into(),
        field_from_art: Vec4::from((scale.as_vec2(), field_from_art.translation.as_vec2())),
        ambient: lighting.ambient_color.light() * lighting.ambient,
        bands: lighting.bands as f32,
        art_corner: art_from_picture.transform_point2(DVec2::splat(nudge)).as_vec2(),
    }
}
