//! The shadows of occluders, drawn for each lamp into a mask of its own: `lighting/shadows.wgsl`.
//!
//! The masks share an atlas. When that is full, its lamps are drawn, and it is used again for another round.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};

use super::device::{
    ADD, CLEAR, Context, Memo, Program, Raster, Recorder, RenderPipeline, binding, texture_binding,
};
use super::field::Field;
use super::interiors::{Interior, Interiors, InteriorsPass};
use super::mask_atlas::{FORMAT, MaskAtlas};
use super::occluders::{Occluders, Polygon, distance_of};
use super::placed_lamp::PlacedLamp;
use super::wgpu;
use crate::shaders::Module;

/// The work of setting up an edge's quad, in texels.
const EDGE_COST: f32 = 256.0;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Edge {
    ends: [Vec2; 2],
    lamp: [f32; 4],
    mask: [Vec2; 2],
    interior: [Vec2; 2],
    to_interior: Vec2,
}

#[derive(Debug)]
pub(super) struct ShadowsPass {
    layout: wgpu::BindGroupLayout,
    /// Without interiors, and with them.
    pipelines: [RenderPipeline; 2],
    interiors: InteriorsPass,
}

impl ShadowsPass {
    pub fn new(context: &Context, field: &wgpu::BindGroupLayout) -> Self {
        let layout = context.layout("shadows", wgpu::ShaderStages::FRAGMENT, &[binding::LOADED]);
        let raster = Raster {
            vertex: "vs_shadow",
            buffers: &[wgpu::VertexBufferLayout {
                array_stride: size_of::<Edge>() as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &wgpu::vertex_attr_array![
                    0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x2,
                ],
            }],
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            targets: &[FORMAT],
            blend: Some(ADD),
            ..Raster::default()
        };
        let module = &Module::new("lighting/shadows").into();
        let pipelines = [false, true].map(|has_interiors| {
            let program =
                Program { module, groups: &[field, &layout], overrides: &[("HAS_INTERIORS", has_interiors)] };
            context.render_pipeline(program, "fs_shadow", raster.clone())
        });
        Self { layout, pipelines, interiors: InteriorsPass::new(context) }
    }

    pub fn warm_up(&self) {
        self.pipelines.iter().chain([&self.interiors.0]).for_each(RenderPipeline::compile);
    }
}

/// The edges that shade one lamp.
#[derive(Clone, Debug, Default)]
pub(super) struct Shadow {
    edges: Range<usize>,
    bulb: f32,
    /// The work of finding and drawing them, in texels.
    pub cost: f32,
}

#[derive(Debug)]
struct Mask {
    round: usize,
    corner: UVec2,
    size: UVec2,
    edges: Range<usize>,
}

#[derive(Debug)]
pub(super) struct Shadows {
    /// Their ends, from their lamps, and the insides of their occluders.
    found: Vec<([Vec2; 2], Interior)>,
    edges: Vec<Edge>,
    masks: Vec<Mask>,
    atlas: MaskAtlas,
    interiors: Interiors,
    group: Memo<wgpu::TextureView, wgpu::BindGroup>,
    buffer: wgpu::Buffer,
}

impl Shadows {
    pub fn new(context: &Context) -> Self {
        Self {
            found: Vec::new(),
            edges: Vec::new(),
            masks: Vec::new(),
            atlas: MaskAtlas::default(),
            interiors: Interiors::new(context),
            group: Memo::default(),
            buffer: context.buffer("shadow edges", 0, wgpu::BufferUsages::VERTEX),
        }
    }

    /// Starts a picture with these occluders.
    pub fn begin(&mut self, occluders: &Occluders, field: &Field) {
        self.found.clear();
        self.edges.clear();
        self.masks.clear();
        self.atlas.clear();
        self.interiors.place(occluders, field);
    }

    /// Finds the edges that shade a lamp. It gives up once their cost passes the `budget`.
    pub fn find(&mut self, lamp: &PlacedLamp, occluders: &Occluders, field: &Field, budget: f32) -> Shadow {
        if !lamp.lamp.shadows {
            return Shadow::default();
        }
        let (start, texel) = (self.found.len(), field.texel.as_vec2());
        let (center, area) = (lamp.center * texel, lamp.footprint()[1].as_vec2().element_product());
        let (mut bulb, mut cost) = (lamp.lamp.source_radius, occluders.iter().len() as f32);
        let slack = bulb + texel.max_element();
        let is_near =
            |it: &Polygon<'_>| center.clamp(it.bounds[0], it.bounds[1]).distance(center) < lamp.reach;
        for (polygon, &interior) in occluders.iter().zip(&self.interiors.places).filter(|(it, _)| is_near(it))
        {
            cost += polygon.corners.len() as f32;
            if cost > budget {
                break;
            } else if polygon.contains(center) {
                continue;
            }
            for [a, b] in polygon.edges().map(|edge| edge.map(|end| end - center)) {
                let ([a, b], distance) =
                    (if polygon.self_shadow { [b, a] } else { [a, b] }, distance_of([a, b]));
                // The bulb shrinks near an occluder, so that no part of it is on the far side of one.
                bulb = bulb.min(distance);
                let faces_away = a.perp_dot(b) > -slack * a.distance(b);
                if faces_away && distance < lamp.reach && a != b {
                    self.found.push(([a, b], interior));
                    let width = (a.distance(b) + 2.0 * slack) * lamp.reach / distance.max(slack);
                    cost += EDGE_COST + area.min(width * lamp.reach / 2.0 / texel.element_product());
                }
            }
        }
        Shadow { edges: start..self.found.len(), bulb, cost }
    }

    /// Gives a lamp its mask, in the current [round](Self::round) or in a new one. Returns its top left, or `None` if
    /// nothing shades the lamp.
    pub fn place(&mut self, lamp: &PlacedLamp, shadow: &Shadow, field: &Field) -> Option<UVec2> {
        let [first, size] = lamp.footprint();
        if shadow.edges.is_empty() || size.min_element() == 0 {
            return None;
        }
        let mut round = self.round();
        let corner = self.atlas.take(size).or_else(|| {
            round += 1;
            self.atlas.clear();
            self.atlas.take(size)
        })?;

        let (in_mask, texel) = (lamp.center - first.as_vec2(), field.texel.as_vec2());
        let farthest = (in_mask.max(size.as_vec2() - in_mask) * texel).length().min(lamp.reach);
        let (start, in_atlas) = (self.edges.len(), in_mask + corner.as_vec2());
        self.edges.extend(self.found[shadow.edges.clone()].iter().map(|&(ends, interior)| Edge {
            ends,
            lamp: [in_atlas.x, in_atlas.y, shadow.bulb, farthest],
            mask: [in_mask, size.as_vec2()],
            interior: interior.bounds,
            to_interior: interior.offset + first.as_vec2() - corner.as_vec2(),
        }));
        self.masks.push(Mask { round, corner, size, edges: start..self.edges.len() });
        Some(corner)
    }

    /// That of the last mask, counted from 0.
    pub fn round(&self) -> usize {
        self.masks.last().map_or(0, |mask| mask.round)
    }

    /// Makes all that the rounds read. Returns the atlas, if any lamp has a mask.
    pub fn upload(&mut self, pass: &ShadowsPass, recorder: &mut Recorder<'_>) -> Option<wgpu::TextureView> {
        self.masks.first()?;
        let context = recorder.context;
        let interiors = if self.interiors.is_empty() {
            context.blank.clone()
        } else {
            self.interiors.draw(&pass.interiors, recorder)
        };
        self.group.get(interiors, |interiors| context.bind(&pass.layout, &[texture_binding(interiors)]));
        context.write_growing(&mut self.buffer, "shadow edges", &self.edges);
        Some(self.atlas.texture(context))
    }

    pub fn draw(
        &mut self,
        pass: &ShadowsPass,
        recorder: &mut Recorder<'_>,
        field: &wgpu::BindGroup,
        round: usize,
    ) {
        let atlas = self.atlas.texture(recorder.context);
        let mut render = recorder.render("shadows", [&atlas], CLEAR);
        render.set_pipeline(&pass.pipelines[usize::from(!self.interiors.is_empty())]);
        render.set_bind_group(0, field, &[]);
        render.set_bind_group(1, self.group.last(), &[]);
        for Mask { corner, size, edges, .. } in self.masks.iter().filter(|mask| mask.round == round) {
            render.set_viewport(corner.x as f32, corner.y as f32, size.x as f32, size.y as f32, 0.0, 1.0);
            // WebGL2 cannot start a draw at any instance but 0.
            render.set_vertex_buffer(0, self.buffer.slice((edges.start * size_of::<Edge>()) as u64..));
            render.draw(0..4, 0..edges.len() as u32);
        }
    }
}
