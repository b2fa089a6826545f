//! The index buffers that make billboards of a run of records.

use super::device::{Context, Memo};
use super::wgpu;
use crate::shaders::constants::{BILLBOARD_VERTICES, OCTAGON_INDICES, QUAD_VERTICES};

/// What is rasterised for each billboard. An octagon saves the empty corners of a large one, but a small one
/// would lose more along the edges of its six triangles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Polygon {
    Quad,
    Octagon,
}

const QUAD: [u32; QUAD_VERTICES as usize] = [0, 1, 2, 0, 2, 3];
/// A square with a small triangle on each side has the shortest inner edges.
const OCTAGON: [u32; OCTAGON_INDICES as usize] =
    [8, 10, 12, 8, 12, 14, 8, 9, 10, 10, 11, 12, 12, 13, 14, 14, 15, 8];

impl Polygon {
    /// Its triangles, as the vertex numbers of `blended/outline.wgsl`.
    pub fn indices(self) -> &'static [u32] {
        if self == Self::Quad { &QUAD } else { &OCTAGON }
    }
}

/// One for each polygon. They only grow.
#[derive(Debug, Default)]
pub(super) struct Indices([(u32, Memo<u32, wgpu::Buffer>); 2]);

impl Indices {
    pub fn reserve(&mut self, context: &Context, polygon: Polygon, billboards: u32) {
        let (room, buffer) = &mut self.0[polygon as usize];
        *room = billboards.next_power_of_two().max(*room);
        buffer.get(*room, |&room| {
            let of = |billboard: u32| {
                polygon.indices().iter().map(move |vertex| billboard * BILLBOARD_VERTICES + vertex)
            };
            let indices = Vec::from_iter((0..room).flat_map(of));
            let buffer = context.buffer(
                "billboard indices",
                size_of_val(&indices[..]) as u64,
                wgpu::BufferUsages::INDEX,
            );
            context.write(&buffer, &indices);
            buffer
        });
    }

    pub fn bind(&self, render: &mut wgpu::RenderPass<'_>, polygon: Polygon) {
        if let Some(buffer) = self.0[polygon as usize].1.last() {
            render.set_index_buffer(buffer.slice(..), wgpu::IndexFormat::Uint32);
        }
    }
}
