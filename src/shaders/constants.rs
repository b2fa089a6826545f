//! The constants and encodings that Rust and WGSL share. Shaders get them from `generated/constants`.

use super::files::shapes_with;
use super::layouts::Counters;
use super::look::RAMP_SAMPLES;
use crate::art::Chunk;
use crate::effect::pool::{MAX_ATTRACTORS, MAX_BANDS};
use crate::effect::{Burst, Heading, Style};
use crate::error::LARGEST;
use crate::light::ShapeName;
use crate::sim::burst_params::SHADES;
use crate::sim::cpu::{MAX_BOUNCES, MAX_CELLS, MAX_SUBSTEPS, SKIN_SHARE, SKIN_UNITS, SUBSTEP_SLACK};
use crate::sim::integrator::MAX_LOOK_BACK;
use crate::sim::params::contact;
use crate::sim::spawn::{IMMORTAL_ARRIVAL, MIN_DIVISOR, stream};
use crate::sim::state::{
    FOREVER, KIND_BITS, KIND_MASK, OLDEST, SCALE_BIAS, SCALE_SHIFT, SCALE_STEPS, SLACK, TICK,
};

pub(crate) const WORKGROUP_SIZE: u32 = 64;
/// Two triangles.
pub(crate) const QUAD_VERTICES: u32 = 6;

/// The most light that a channel of a pixel holds: in fixed point, its top four bits.
const MAX_LIGHT: f32 = 480.0;
/// The widest rectangle, in device pixels, that is drawn as a line and not as a box.
pub(crate) const THIN_WIDTH: f32 = 2.5;
/// The rows of the accumulation buffer whose pixels alternate in memory.
pub(crate) const INTERLEAVED_ROWS: u32 = 4;
/// The most discs in a frame that are drawn by tile, and the side of such a tile.
pub(crate) const MAX_DISCS: u32 = 4096;
pub(crate) const DISC_TILE_PIXELS: u32 = 32;
const _: () =
    assert!(WORKGROUP_SIZE == 8 * 8 && DISC_TILE_PIXELS == 8 * 4, "a thread takes 4×4 pixels of a tile");
/// The low bits of a portal's record that count its motes. The number of their journey is above them.
pub(crate) const MOTE_BITS: u32 = 16;

/// The texels of the lighting's field across a probe, and across a tile of lamps.
pub(crate) const PROBE_TEXELS: u32 = 4;
pub(crate) const LAMP_TILE_TEXELS: u32 = 16;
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
/// Where an instance of art keeps the number of its grid.
pub(crate) const GRID_SHIFT: u32 = 8;

/// A number as WGSL spells one of its type.
trait Literal {
    fn literal(self) -> String;
}

macro_rules! literals {
    ($($type:ty => $format:literal),*) => {$(
        impl Literal for $type {
            fn literal(self) -> String {
                format!($format, self)
            }
        }
    )*};
}

literals!(f32 => "{:?}", i32 => "{}", u8 => "{}u", u32 => "{}u", usize => "{}u");

fn declare(name: &str, value: impl Literal) -> String {
    format!("const {name} = {};\n", value.literal())
}

/// Declares `PREFIX_NAME` for each name, counting from 0.
fn enumerate<'a>(prefix: &str, names: impl Iterator<Item = &'a str>) -> String {
    names.enumerate().map(|(tag, name)| declare(&format!("{prefix}_{}", name.to_uppercase()), tag)).collect()
}

/// Declares constants under their Rust names, or those of a module as `MODULE_NAME`.
macro_rules! declare {
    ($module:ident::{$($name:ident),*}) => {
        [$(declare(&concat!(stringify!($module), "_", stringify!($name)).to_uppercase(), $module::$name)),*].concat()
    };
    ($($name:ident),*) => {
        [$(declare(stringify!($name), $name)),*].concat()
    };
}

pub(super) fn wgsl() -> String {
    let words = |words: &'static [(&str, &str)]| words.iter().map(|&(word, _)| word);
    [
        declare!(WORKGROUP_SIZE, QUAD_VERTICES, LARGEST),
        // The simulator.
        declare!(TICK, FOREVER, OLDEST, SLACK, KIND_BITS, KIND_MASK, SCALE_STEPS, SCALE_BIAS, SHADES),
        declare!(MAX_ATTRACTORS, MAX_BANDS, MAX_SUBSTEPS, MAX_BOUNCES, MAX_CELLS),
        declare!(
            SCALE_SHIFT,
            MAX_LOOK_BACK,
            IMMORTAL_ARRIVAL,
            MIN_DIVISOR,
            SUBSTEP_SLACK,
            SKIN_SHARE,
            SKIN_UNITS
        ),
        declare!(contact::{NONE, BOUNCE, WRAP, KILL}),
        declare!(stream::{LIFE, AREA_U, AREA_V, CONE, SPEED, SPRAY_X, SPRAY_Y, SIDEWAYS, IDENTITY}),
        declare("MAX_SUB_BURSTS", Burst::MAX_SUB_BURSTS),
        declare("LIVE_COUNT_WORD", std::mem::offset_of!(Counters, live) / size_of::<u32>()),
        enumerate("HEADING", words(Heading::WORDS)),
        // Marks.
        declare!(
            MAX_LIGHT,
            THIN_WIDTH,
            INTERLEAVED_ROWS,
            MAX_DISCS,
            DISC_TILE_PIXELS,
            MOTE_BITS,
            RAMP_SAMPLES
        ),
        enumerate("STYLE", words(Style::WORDS)),
        enumerate("MARK", words(ShapeName::WORDS)),
        enumerate("SHAPE", shapes_with("coverage")),
        // Lighting.
        declare!(LAMP_TILE_TEXELS, CASCADE_VERTICES, CORNER_RIGHT, CORNER_BELOW),
        declare("PROBE_TEXELS", PROBE_TEXELS as i32),
        // Art.
        declare!(TABLE_WIDTH, CELL_MIRROR_X, CELL_MIRROR_Y, CELL_TRANSPOSE, CELL_FRAME_SHIFT, GRID_SHIFT),
        declare("CHUNK_WIDTH", Chunk::SIZE.x),
        declare("CHUNK_HEIGHT", Chunk::SIZE.y),
    ]
    .concat()
}
