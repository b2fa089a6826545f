//! The instances that a picture shows of a frame's art, in batches of one draw call each.

use std::ops::Range;

use glam::{Affine2, DVec2, UVec2, UVec4, Vec2, Vec4};

use super::device::Context;
use super::grid::Grid;
use super::sheets::width_bits;
use super::tables::Tables;
use crate::art::{Coloring, Depth, LayerStyle, Paint, Palette, Pixels, Quad};
use crate::camera::Space;
use crate::color::Color;
use crate::error::{Error, Result};
use crate::shaders::Instance;
use crate::shaders::constants::{GRID_SHIFT, UNLIT_BIT};

/// Bounds their memory on a device with large buffers.
const MAX_INSTANCES: u64 = 1 << 21;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Quad,
    Chunk,
}

#[derive(Debug)]
pub(super) struct Batch {
    pub kind: Kind,
    depth: Depth,
    pub pixels: Option<Pixels>,
    pub instances: Range<usize>,
    /// Whether any of its palettes has an emissive slot, or any of its lists a flash.
    pub glows: bool,
    /// Whether it is in screen space and glows. Then all of it is, and does.
    pub glows_on_screen: bool,
    /// The [`Grid::phase`] that all of it has.
    phase: Option<UVec2>,
    pub has_unlit: bool,
}

#[derive(Debug)]
pub(super) struct Plan {
    pub instances: Vec<Instance>,
    pub batches: Vec<Batch>,
    pub tables: Tables,
    /// As many as one buffer holds.
    most_instances: usize,
}

/// What the instances of one layer, or of one run of a draw list, have in common.
pub(super) struct Brush<'a> {
    pub pixels: Option<&'a Pixels>,
    depth: Depth,
    pub glows: bool,
    space: Space,
    phase: Option<UVec2>,
    /// The top left and bottom right of what shows, in the coordinates of its draws.
    pub visible: [DVec2; 2],
    /// From those coordinates to the shader's, in whole pixels and the rest.
    shift: (DVec2, Vec2),
    colors: UVec4,
    tint: Vec4,
}

impl Plan {
    pub fn new(context: &Context) -> Self {
        Self {
            instances: Vec::new(),
            batches: Vec::new(),
            tables: Tables::new(context),
            most_instances: (context.largest_buffer() / size_of::<Instance>() as u64).min(MAX_INSTANCES)
                as usize,
        }
    }

    pub fn begin(&mut self) {
        self.instances.clear();
        self.batches.clear();
        self.tables.begin();
    }

    pub fn at(&self, depth: Depth) -> impl Iterator<Item = &Batch> + use<'_> {
        self.batches.iter().filter(move |batch| batch.depth == depth)
    }

    /// The [`Grid::phase`] that all the art of a depth has.
    pub fn phase(&self, depth: Depth) -> Option<UVec2> {
        let phase = self.at(depth).next()?.phase;
        phase.filter(|_| self.at(depth).all(|batch| batch.phase == phase))
    }

    /// The back and then the front: what lighting can fall on.
    pub fn in_scene(&self) -> impl Iterator<Item = &Batch> + use<'_> {
        self.at(Depth::Back).chain(self.at(Depth::Front))
    }

    /// Adds a quad, unless it is out of sight or has no area.
    pub fn add_quad(&mut self, brush: &Brush<'_>, quad: &Quad) -> Result<()> {
        let ([low, high], [first, end]) = (quad.bounds().map(|point| point.as_dvec2()), brush.visible);
        if !(low.cmplt(end).all() && high.cmpgt(first).all() && quad.has_area()) {
            return Ok(());
        }
        let (source, coloring) = match quad.paint {
            Paint::Picture(cut, coloring) => {
                (UVec4::new(cut.start(), cut.stride, cut.size.x, cut.size.y), coloring)
            }
            Paint::Slot(slot) => (UVec4::new(0, slot.into(), 0, 0), Coloring::PLAIN),
        };
        let mut instance = brush.instance(quad.place, [quad.corner, quad.corner + quad.size], source);
        instance.colors.z += u32::from(coloring.palette_offset);
        instance.colors.w |= unlit_bit(coloring.lit);
        instance.tint.w *= coloring.opacity;
        instance.flash = shares(coloring.flash);
        self.add(Kind::Quad, brush, instance)
    }

    pub fn add(&mut self, kind: Kind, brush: &Brush<'_>, instance: Instance) -> Result<()> {
        let index = self.instances.len();
        if index == self.most_instances {
            return Err(Error::invalid(
                "camera",
                format!("sees more than {index} sprites, shapes and loose tiles"),
            ));
        }
        let has_unlit = instance.colors.w & UNLIT_BIT != 0;
        self.instances.push(instance);
        let Brush { pixels, depth, glows, space, phase, .. } = *brush;
        let glows_on_screen = glows && space == Space::Screen;
        let sheet = |pixels: Option<&Pixels>| pixels.map(|pixels| pixels.revision);
        match self.batches.last_mut() {
            Some(last)
                if (last.kind, last.depth, sheet(last.pixels.as_ref())) == (kind, depth, sheet(pixels))
                    && last.glows_on_screen == glows_on_screen =>
            {
                last.instances.end += 1;
                last.glows |= glows;
                last.phase = last.phase.filter(|_| last.phase == phase);
                last.has_unlit |= has_unlit;
            }
            _ => self.batches.push(Batch {
                kind,
                depth,
                pixels: pixels.cloned(),
                instances: index..index + 1,
                glows,
                glows_on_screen,
                phase,
                has_unlit,
            }),
        }
        Ok(())
    }

    pub fn brush<'a>(
        &mut self,
        grid: &Grid,
        offset: DVec2,
        pixels: Option<&'a Pixels>,
        palette: &Palette,
        style: &LayerStyle,
    ) -> Result<Brush<'a>> {
        let (address, length) = (self.tables.palette(palette)?, palette.slot_count() as u32);
        let tint = shares(style.tint);
        Ok(Brush {
            pixels,
            depth: style.depth,
            glows: palette.glows(),
            space: grid.space,
            phase: grid.phase(offset),
            visible: grid.visible(offset),
            shift: (offset.floor() - grid.anchor, offset.fract_gl().as_vec2()),
            colors: UVec4::new(
                address,
                length,
                style.palette_offset.into(),
                (grid.space as u32) << GRID_SHIFT | unlit_bit(style.lit),
            ),
            tint: tint.with_w(tint.w * style.opacity),
        })
    }
}

impl Brush<'_> {
    pub fn instance(&self, place: Affine2, area: [Vec2; 2], source: UVec4) -> Instance {
        let origin = (place.translation.as_dvec2() + self.shift.0).as_vec2();
        Instance {
            axes: place.matrix2.to_cols_array().into(),
            place: (origin, self.shift.1).into(),
            area: (area[0], area[1]).into(),
            source,
            colors: self.colors.with_w(self.colors.w | self.pixels.map_or(0, width_bits)),
            tint: self.tint,
            flash: Vec4::ZERO,
        }
    }
}

fn unlit_bit(lit: bool) -> u32 {
    if lit { 0 } else { UNLIT_BIT }
}

/// A colour's sRGB values and alpha, from 0 to 1.
fn shares(color: Color) -> Vec4 {
    Vec4::from(bytemuck::cast::<_, [u8; 4]>(color).map(f32::from)) / 255.0
}
