//! Tiled light culling: sorts lamps into tiles of the field, and adds their light: `lighting/lamps.wgsl`.

use std::ops::Range;

use glam::{UVec2, UVec4, Vec2, Vec4};

use super::blended::Images;
use super::device::{
    ADD, Context, LIGHT_FORMAT, Memo, Program, Raster, Recorder, RenderPipeline, Table, binding,
    texture_binding,
};
use super::field::Field;
use super::lamp_textures::LampTextures;
use super::occluders::Occluders;
use super::placed_lamp::{PlacedLamp, lamps_of, tile_count};
use super::planes::Planes;
use super::shadows::{Shadow, Shadows, ShadowsPass};
use super::walls::Walls;
use super::wgpu;
use crate::error::Result;
use crate::frame::Frame;
use crate::light::Lamp;
use crate::shaders::Module;
use crate::shaders::constants::{LAMP_TEXELS, LAMPS_IN_A_ROW, QUAD_VERTICES};

/// The lamps that one fragment sums.
const BATCH: usize = u32::BITS as usize;
/// The most texels that a frame's lamps light, which takes a weak integrated GPU about a third of a second.
const MAX_TEXELS: f32 = (1 << 28) as f32;

/// What the lamps of one draw need of the shader.
#[derive(Clone, Copy, Debug, Default)]
struct Variant {
    walls: bool,
    masks: bool,
    cones: bool,
    texture: bool,
    directions: bool,
}

impl Variant {
    const COUNT: usize = 1 << 5;

    fn number(self) -> usize {
        let Self { walls, masks, cones, texture, directions } = self;
        [walls, masks, cones, texture, directions].iter().rfold(0, |sum, &it| 2 * sum + usize::from(it))
    }

    fn from_number(number: usize) -> Self {
        let [walls, masks, cones, texture, directions] = std::array::from_fn(|bit| number >> bit & 1 == 1);
        Self { walls, masks, cones, texture, directions }
    }
}

#[derive(Debug)]
pub(super) struct LampsPass {
    layout: wgpu::BindGroupLayout,
    pipelines: [RenderPipeline; Variant::COUNT],
    shadows: ShadowsPass,
}

impl LampsPass {
    pub fn new(context: &Context, field: &wgpu::BindGroupLayout) -> Self {
        let kinds = [binding::LOADED, binding::LOADED, binding::FILTERED];
        let layout = context.layout("lamps", wgpu::ShaderStages::FRAGMENT, &kinds);
        let module = &Module::new("lighting/lamps").into();
        let buffers = &[wgpu::VertexBufferLayout {
            array_stride: size_of::<UVec4>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Uint32x4],
        }];
        let pipelines = std::array::from_fn(|number| {
            let Variant { walls, masks, cones, texture, directions } = Variant::from_number(number);
            let overrides = &[
                ("AMONG_WALLS", walls),
                ("HAS_MASKS", masks),
                ("HAS_CONES", cones),
                ("HAS_TEXTURE", texture),
            ];
            let (fragment, planes) =
                if directions { ("fs_lamps_with_directions", 3) } else { ("fs_lamps", 1) };
            let targets = &[LIGHT_FORMAT; 3][..planes];
            let raster =
                Raster { vertex: "vs_tile", buffers, targets, blend: Some(ADD), ..Raster::default() };
            context.render_pipeline(
                Program { module, groups: &[field, &layout], overrides },
                fragment,
                raster,
            )
        });
        Self { layout, pipelines, shadows: ShadowsPass::new(context, field) }
    }

    /// Compiles each variant that has no more than those in use have together, with these shadows.
    pub fn warm_up(&self, walls: bool, masks: bool) {
        let used = (0..Variant::COUNT).filter(|&number| self.pipelines[number].is_used());
        let Some(used) = used.reduce(|all, number| all | number).map(Variant::from_number) else { return };
        let most = Variant { walls, masks, ..used }.number();
        for (number, pipeline) in self.pipelines.iter().enumerate() {
            if number & !most == 0 && Variant::from_number(number).directions == used.directions {
                pipeline.compile();
            }
        }
        if masks {
            self.shadows.warm_up();
        }
    }
}

/// Lamps that have one texture, and whose masks are in the atlas together.
#[derive(Debug)]
struct Draw {
    round: usize,
    texture: Option<wgpu::TextureView>,
    variant: Variant,
    lamps: Range<usize>,
    tiles: Range<usize>,
}

/// The lamps that reach one view's field.
#[derive(Debug)]
pub(super) struct Lamps {
    placed: Vec<(PlacedLamp, Shadow)>,
    records: Vec<[Vec4; LAMP_TEXELS as usize]>,
    draws: Vec<Draw>,
    /// One for each draw.
    groups: Vec<Memo<[wgpu::TextureView; 3], wgpu::BindGroup>>,
    /// For each tile, the lamps of the batch being sorted that reach it.
    bits: Vec<u32>,
    /// A tile's column and row, the first lamp of a batch, and a bit for each of the batch that reaches the tile.
    tiles: Vec<UVec4>,
    buffer: wgpu::Buffer,
    table: Table,
    textures: LampTextures,
    shadows: Shadows,
    /// Those past the limits.
    pub left_out: u64,
}

impl Lamps {
    pub fn new(context: &Context) -> Self {
        Self {
            placed: Vec::new(),
            records: Vec::new(),
            draws: Vec::new(),
            groups: Vec::new(),
            bits: Vec::new(),
            tiles: Vec::new(),
            buffer: context.buffer("lamp tiles", 0, wgpu::BufferUsages::VERTEX),
            table: Table::new("lamps", LAMP_TEXELS * LAMPS_IN_A_ROW, wgpu::TextureFormat::Rgba32Float),
            textures: LampTextures::default(),
            shadows: Shadows::new(context),
            left_out: 0,
        }
    }

    /// Takes the frame's lamps that reach the field, in their order, up to the limit on their number.
    pub fn find(&mut self, frame: &Frame<'_>, field: &Field, walls: Option<&Walls>) {
        let mut lamps =
            lamps_of(frame).filter_map(|(lamp, texture)| PlacedLamp::new(lamp, texture, field, walls));
        self.placed.clear();
        self.placed.extend(lamps.by_ref().take(Lamp::MAX_IN_VIEW).map(|lamp| (lamp, Shadow::default())));
        self.left_out = lamps.count() as u64;
    }

    /// Where those that were [found](Self::find) are, in texels.
    pub fn centers(&self) -> impl Iterator<Item = Vec2> {
        self.placed.iter().map(|(lamp, _)| lamp.center)
    }

    /// Finds their shadows, and leaves out the lamps from the one whose work passes the limit.
    pub fn shade(&mut self, field: &Field, walls: Option<&Walls>, occluders: &Occluders) {
        self.shadows.begin(occluders, field);
        let mut budget = MAX_TEXELS;
        let past = self.placed.iter_mut().position(|(lamp, shadow)| {
            budget -= lamp.cost(field, walls);
            *shadow = self.shadows.find(lamp, occluders, field, budget);
            budget -= shadow.cost;
            budget < 0.0
        });
        self.left_out += past.map_or(0, |past| self.placed.drain(past..).len() as u64);
    }

    /// Gathers them into draws, and uploads all that those read.
    pub fn upload(
        &mut self,
        pass: &LampsPass,
        recorder: &mut Recorder<'_>,
        images: &Images,
        field: &Field,
    ) -> Result<()> {
        let context = recorder.context;
        self.plan_draws(recorder, images, field)?;
        self.tiles.clear();
        (0..self.draws.len()).for_each(|draw| self.sort_into_tiles(draw, field));
        if self.is_empty() {
            return Ok(());
        }
        let (table, masks) = (
            self.table.write(context, self.records.as_flattened()),
            self.shadows.upload(&pass.shadows, recorder),
        );
        self.groups.resize_with(self.draws.len(), Memo::default);
        for (group, draw) in self.groups.iter_mut().zip(&self.draws) {
            let textures = [Some(&table), masks.as_ref(), draw.texture.as_ref()];
            group.get(textures.map(|it| it.unwrap_or(&context.blank).clone()), |textures| {
                context.bind(&pass.layout, &textures.each_ref().map(texture_binding))
            });
        }
        context.write_growing(&mut self.buffer, "lamp tiles", &self.tiles);
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.tiles.is_empty()
    }

    pub fn draw(
        &mut self,
        pass: &LampsPass,
        recorder: &mut Recorder<'_>,
        field: &wgpu::BindGroup,
        target: &Planes,
        mut load: wgpu::LoadOp<wgpu::Color>,
    ) {
        let mut groups = self.groups.iter();
        for draws in self.draws.chunk_by(|a, b| a.round == b.round) {
            if draws.iter().any(|draw| draw.variant.masks) {
                self.shadows.draw(&pass.shadows, recorder, field, draws[0].round);
            }
            let mut render =
                target.render(recorder, "lamps", std::mem::replace(&mut load, wgpu::LoadOp::Load));
            render.set_bind_group(0, field, &[]);
            for (draw, group) in draws.iter().zip(&mut groups).filter(|(draw, _)| !draw.tiles.is_empty()) {
                let variant = Variant { directions: target.directions.is_some(), ..draw.variant };
                render.set_pipeline(&pass.pipelines[variant.number()]);
                render.set_bind_group(1, group.last(), &[]);
                render.set_vertex_buffer(
                    0,
                    self.buffer.slice((draw.tiles.start * size_of::<UVec4>()) as u64..),
                );
                render.draw(0..QUAD_VERTICES, 0..draw.tiles.len() as u32);
            }
        }
    }

    fn plan_draws(&mut self, recorder: &mut Recorder<'_>, images: &Images, field: &Field) -> Result<()> {
        let level_of = |lamp: &PlacedLamp| {
            let (texture, texels) =
                (lamp.texture.as_ref()?, 2.0 * lamp.lamp.radius / field.texel.max_element() as f32);
            Some((texture.image.id, LampTextures::level_for(texture, texels)))
        };
        if self.placed.iter().any(|(lamp, _)| lamp.texture.is_some()) {
            self.placed.sort_by_key(|(lamp, _)| level_of(lamp));
        }
        self.textures.begin_frame();
        self.records.clear();
        self.draws.clear();
        for (index, (lamp, shadow)) in self.placed.iter().enumerate() {
            let texture = (lamp.texture.as_ref().zip(level_of(lamp)))
                .map(|(texture, (_, level))| self.textures.level(recorder, images, texture, level))
                .transpose()?;
            let mask = self.shadows.place(lamp, shadow, field);
            self.records.push(lamp.record(mask));
            let round = self.shadows.round();
            if self.draws.last().is_none_or(|last| (last.round, &last.texture) != (round, &texture)) {
                let variant = Variant { texture: texture.is_some(), ..Variant::default() };
                self.draws.push(Draw { round, texture, variant, lamps: index..index, tiles: 0..0 });
            }
            if let Some(Draw { variant, lamps, .. }) = self.draws.last_mut() {
                lamps.end += 1;
                variant.walls |= lamp.is_stopped_by_walls();
                variant.masks |= mask.is_some();
                variant.cones |= lamp.has_cone();
            }
        }
        Ok(())
    }

    fn sort_into_tiles(&mut self, draw: usize, field: &Field) {
        let (count, start, Draw { lamps, tiles, .. }) =
            (tile_count(field), self.tiles.len(), &mut self.draws[draw]);
        for (first_lamp, batch) in
            (lamps.start as u32..).step_by(BATCH).zip(self.placed[lamps.clone()].chunks(BATCH))
        {
            self.bits.clear();
            self.bits.resize(count.element_product() as usize, 0);
            for (bit, (lamp, _)) in batch.iter().enumerate() {
                let [first, end] = lamp.tiles;
                for tile in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| UVec2::new(x, y))) {
                    self.bits[(tile.y * count.x + tile.x) as usize] |=
                        u32::from(lamp.reaches(tile, field)) << bit;
                }
            }
            let reached = (0..).zip(&self.bits).filter(|&(_, &bits)| bits != 0);
            self.tiles
                .extend(reached.map(|(i, &bits)| UVec4::new(i % count.x, i / count.x, first_lamp, bits)));
        }
        *tiles = start..self.tiles.len();
    }
}
