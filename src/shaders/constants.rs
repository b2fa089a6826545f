//! The constants and encodings that Rust and WGSL share. Shaders get them from `generated/constants`.

use super::billboard_look::{
    BILLBOARD_LEVELS, BILLBOARD_RAMPS, BILLBOARD_SHADER, BILLBOARD_SHEET, BILLBOARD_VARIANCE, LAYERS,
};
use super::declare::{constants, declare, enumerate, words};
use super::files::defining;
use super::layouts::SIZE_CLASSES;
use super::look::RAMP_SAMPLES;
use super::sheet::{FRAME_BORDER, MAX_LEVELS, SOFTEST_EDGE};
use super::{noise, sim_constants};
use crate::art::Chunk;
use crate::camera::NUDGE;
use crate::effect::Style;
use crate::error::LARGEST;
use crate::light::{PixelMode, Portal, ShapeName};

pub(crate) const WORKGROUP_SIZE: u32 = 64;
/// Two triangles.
pub(crate) const QUAD_VERTICES: u32 = 6;

/// The most light that a channel of a pixel holds: in fixed point, its top four bits.
const MAX_LIGHT: f32 = 480.0;
/// The widest rectangle, in device pixels, that is drawn as a line and not as a box.
pub(crate) const THIN_WIDTH: f32 = 2.5;
/// The rows of the accumulation buffer whose pixels alternate in memory.
pub(crate) const INTERLEAVED_ROWS: u32 = 4;
/// The cells along each side of the grid that says where the accumulation buffer has light. A row is the bits of a word.
pub(crate) const OCCUPANCY_CELLS: u32 = u32::BITS;
/// The same for the grid on which the box around a picture's halo is found.
pub(crate) const EXTENT_CELLS: u32 = 16;
/// The most discs in a frame that are drawn by tile, and the side of such a tile.
pub(crate) const MAX_DISCS: u32 = 4096;
pub(crate) const DISC_TILE_PIXELS: u32 = 32;
const _: () =
    assert!(WORKGROUP_SIZE == 8 * 8 && DISC_TILE_PIXELS == 8 * 4, "a thread takes 4×4 pixels of a tile");
/// The room for large marks that one workgroup draws, and as much again for the parts of larger ones.
pub(crate) const MAX_JOBS: u32 = 32_768;
/// The most pixels that a frame's large marks cover, and that its small ones may be estimated to. A weak
/// integrated GPU blends or adds about 10⁹ a second, and Windows resets a device after 2 s.
pub(crate) const MAX_LARGE_PIXELS: f32 = (1 << 28) as f32;
pub(crate) const MAX_SMALL_PIXELS: f32 = (1 << 29) as f32;
/// The low bits of a portal's record that count its motes. The number of their journey is above them.
pub(crate) const MOTE_BITS: u32 = 16;

/// A billboard's record is this many texels, and a row of the widest texture that every device has holds this many records.
pub(crate) const RECORD_TEXELS: u32 = 3;
pub(crate) const RECORDS_IN_A_ROW: u32 = 512;
/// The vertex numbers that a billboard takes: the first half for a quad, and the second for an octagon.
pub(crate) const BILLBOARD_VERTICES: u32 = 16;
/// Six triangles.
pub(crate) const OCTAGON_INDICES: u32 = 18;
/// The most pixels that anti-aliasing adds around a billboard.
pub(crate) const BILLBOARD_MARGIN: f32 = 2.0;
/// A larger billboard, in pixels, is drawn at this radius: its corners would have no digits left for the picture.
const MAX_BILLBOARD_RADIUS: f32 = 1e6;
/// The keys that one thread sorts, or merges.
pub(crate) const SORT_RUN: u32 = 16;

/// The texels of a stroke's header, and those in a row of the strokes' tables.
pub(crate) const STROKE_TEXELS: usize = 6;
pub(crate) const STROKE_TABLE_WIDTH: u32 = 2048;
/// The most pixels that one shape moves the picture by, so that their sum fits a half float.
const MAX_PUSH: f32 = 2048.0;

/// The polygon around a vortex, and the samples of its gradient.
pub(crate) const VORTEX_SIDES: u32 = 16;
pub(crate) const VORTEX_SHADES: u32 = 32;
/// Its light ends at the first of these radii, and its lens at the second.
pub(crate) const VORTEX_REACH: f32 = 1.36;
pub(crate) const LENS_REACH: f32 = 1.9;
/// A smaller radius, in pixels, would flicker. It is widened to this, and made fainter.
pub(crate) const VORTEX_LEAST_RADIUS: f32 = 3.0;
/// Its noise repeats after this many cells.
pub(crate) const NOISE_PERIOD: u32 = 64;

/// Downsampled light is stored this many times too bright, to keep faint halos clear of half floats' floor.
pub(crate) const BOOST: f32 = 64.0;
/// Over this share of the picture's shorter side, a source near its edge passes from the picture to its margin. Past
/// the margin, it fades out over as much again.
pub(crate) const SPILL_BORDER: f32 = 0.08;
/// The texels around each level of the bloom's pyramid.
pub(crate) const BLOOM_MARGIN: u32 = 2;

/// The texels of the lighting's field across a probe, and across a tile of lamps.
pub(crate) const PROBE_TEXELS: u32 = 4;
pub(crate) const LAMP_TILE_TEXELS: u32 = 16;
/// A lamp's record is this many texels, and a row of their table holds this many records.
pub(crate) const LAMP_TEXELS: u32 = 4;
pub(crate) const LAMPS_IN_A_ROW: u32 = 32;
/// The most that an atlas of masks grows to: the largest texture that every device has. It holds the largest field.
pub(crate) const MASK_ATLAS_SIDE: u32 = 2048;
/// The occluders' corners in a row of their table, and the depth in them at which a probe is dark.
pub(crate) const CORNERS_IN_A_ROW: u32 = 512;
const FULL_COVER: f32 = 1.6;
/// A level of cascades is a quad for each of four quadrants.
pub(crate) const CASCADE_VERTICES: u32 = 4 * QUAD_VERTICES;
/// A corner of the walls has a bit for each cell around it. That of the top left cell is 1, and a step
/// to the right or down multiplies it by these.
pub(crate) const CORNER_RIGHT: u8 = 2;
pub(crate) const CORNER_BELOW: u8 = 4;

/// The words in a row of the art's tables: one chunk, and the widest texture that every device has.
pub(crate) const TABLE_WIDTH: usize = Chunk::CELLS;
/// A cell's word: the way back from its pixels to those of its tile, and above that its frame plus 1.
pub(crate) const CELL_MIRROR_X: u32 = 1;
pub(crate) const CELL_MIRROR_Y: u32 = 2;
pub(crate) const CELL_TRANSPOSE: u32 = 4;
pub(crate) const CELL_FRAME_SHIFT: u32 = 3;
/// The bit that marks an instance of art as unlit.
pub(crate) const UNLIT_BIT: u32 = 128;
/// Where an instance of art keeps the number of its grid.
pub(crate) const GRID_SHIFT: u32 = 8;

/// The light that a screen's black has, as a share of its white. Without it, Oklab puts the faintest halo far from black.
pub(crate) const OKLAB_FLARE: f32 = 0.01;
/// How much more hue counts than lightness. At 1, a small palette rings a fire with its dark blue.
pub(crate) const CHROMA_WEIGHT: f32 = 1.7;

pub(super) fn wgsl() -> String {
    [
        constants!(WORKGROUP_SIZE, QUAD_VERTICES, LARGEST),
        sim_constants::wgsl(),
        // Marks.
        constants!(
            MAX_LIGHT,
            THIN_WIDTH,
            INTERLEAVED_ROWS,
            MAX_DISCS,
            DISC_TILE_PIXELS,
            MOTE_BITS,
            RAMP_SAMPLES
        ),
        constants!(MAX_JOBS, MAX_LARGE_PIXELS, MAX_SMALL_PIXELS, SIZE_CLASSES, BOOST, BLOOM_MARGIN),
        constants!(OCCUPANCY_CELLS, EXTENT_CELLS, SPILL_BORDER),
        declare("MOTE_GAIN", Portal::MOTE_GAIN),
        enumerate("STYLE", words(Style::WORDS)),
        enumerate("MARK", words(ShapeName::WORDS)),
        enumerate("SHAPE", defining("shapes", "coverage")),
        // Billboards.
        constants!(
            RECORD_TEXELS,
            RECORDS_IN_A_ROW,
            BILLBOARD_VERTICES,
            OCTAGON_INDICES,
            BILLBOARD_MARGIN,
            MAX_BILLBOARD_RADIUS,
            SOFTEST_EDGE
        ),
        constants!(
            SORT_RUN,
            LAYERS,
            MAX_LEVELS,
            FRAME_BORDER,
            BILLBOARD_SHEET,
            BILLBOARD_LEVELS,
            BILLBOARD_RAMPS
        ),
        constants!(BILLBOARD_SHADER, BILLBOARD_VARIANCE, STROKE_TEXELS, STROKE_TABLE_WIDTH, MAX_PUSH),
        constants!(VORTEX_SIDES, VORTEX_SHADES, VORTEX_REACH, LENS_REACH, VORTEX_LEAST_RADIUS, NOISE_PERIOD),
        declare("NOISE_TEXELS", noise::SIDE as f32),
        // Lighting.
        constants!(
            LAMP_TILE_TEXELS,
            LAMP_TEXELS,
            LAMPS_IN_A_ROW,
            CASCADE_VERTICES,
            CORNER_RIGHT,
            CORNER_BELOW
        ),
        constants!(MASK_ATLAS_SIDE, CORNERS_IN_A_ROW, FULL_COVER),
        declare("PROBE_TEXELS", PROBE_TEXELS as i32),
        // Pixel mode.
        constants!(OKLAB_FLARE, CHROMA_WEIGHT),
        declare("MAX_PIXEL_COLORS", PixelMode::MAX_COLORS),
        declare("PIXEL_NUDGE", NUDGE as f32),
        // Art.
        constants!(TABLE_WIDTH, CELL_MIRROR_X, CELL_MIRROR_Y, CELL_TRANSPOSE, CELL_FRAME_SHIFT),
        constants!(UNLIT_BIT, GRID_SHIFT),
        declare("CHUNK_WIDTH", Chunk::SIZE.x),
        declare("CHUNK_HEIGHT", Chunk::SIZE.y),
    ]
    .concat()
}
