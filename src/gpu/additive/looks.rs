//! A pool's table of looks on the device: a row for each kind of particle.

use glam::UVec2;

use super::device::{Context, Memo};
use super::wgpu;
use crate::art::Palette;
use crate::effect::Burst;
use crate::revision::Revision;
use crate::sim::Pool;

/// The revisions of a kind, of the palette that its colour came from, and of whatever else its row depends on.
type Baked = (Revision, Option<Revision>, Option<Revision>);

/// The texture, and what each of its rows holds.
#[derive(Debug, Default)]
pub(crate) struct LookTable(Memo<u32, (wgpu::TextureView, Vec<Option<Baked>>)>);

impl LookTable {
    /// Bakes the rows of the living kinds that have changed.
    pub fn update<const TEXELS: usize>(
        &mut self,
        context: &Context,
        pool: &Pool,
        palette: Option<&Palette>,
        other: Option<Revision>,
        bake: impl Fn(&Burst, Option<&Palette>) -> [[f32; 4]; TEXELS],
    ) -> &wgpu::TextureView {
        let (table, rows) = self.0.get(pool.kinds.len().next_power_of_two().max(16) as u32, |&rows| {
            let table =
                context.table("looks", UVec2::new(TEXELS as u32, rows), wgpu::TextureFormat::Rgba32Float);
            (table, vec![None; rows as usize])
        });
        for kind in pool.living_kinds() {
            let burst = &pool.kinds.bursts[kind];
            let palette = palette.filter(|_| burst.slot.is_some());
            let wanted = (pool.kinds.revisions[kind], palette.map(|palette| palette.revision), other);
            if rows[kind].replace(wanted) != Some(wanted) {
                let (corner, size) = (UVec2::new(0, kind as u32), UVec2::new(TEXELS as u32, 1));
                context.write_texels(table, corner, size, bytemuck::cast_slice(&bake(burst, palette)));
            }
        }
        table
    }
}
