//! Strokes: beams, arcs, bolts and ribbons, from particles to the tiles that `blended/strokes.wgsl` draws.
//!
//! A stroke is a line of segments with round joints. They are binned into tiles of the picture, and a pixel takes the
//! greatest cover of its tile's segments. So a stroke shades each pixel once, however it bends or crosses itself.

mod bins;
mod bolt;
mod knot;
mod lines;
mod mesh;
mod paint;
mod ribbon;

pub(crate) use mesh::Mesh;
pub(crate) use paint::Canvas;
