//! A texture as billboards read it: its mipmaps, and the outline of what it shows. Read by `blended/sheet.wgsl`.
//!
//! Each level is a rectangle of an atlas, with every frame filtered by itself. Levels are half an octave apart, so
//! that one tap of one level will do, and a growing particle shows no step from one to the next. An empty border
//! around each frame gives its edge to that tap too.

use glam::{UVec2, Vec2, Vec4, Vec4Swizzles};

use crate::color::Color;
use crate::effect::texture::Frames;
use crate::effect::{Blend, Burst, Texture};

/// The most levels that pass before a stretched side begins to shrink.
const MAX_LAG: u32 = 16;
pub(super) const MAX_LEVELS: usize = (2 * Texture::MAX_SIZE.ilog2() + MAX_LAG) as usize + 1;
pub(super) const HEADER_TEXELS: usize = 4;
/// The empty texels on each side of a frame in the atlas.
pub(crate) const FRAME_BORDER: u32 = 1;
/// An edge that is no stronger than this, in levels of 255, looks the same whether it ends sharply or fades.
const FAINT: u8 = 16;
/// A texture is blurred for this many values of softness.
const SOFTNESS_STEPS: f32 = 32.0;
/// The blur at a softness of 1, as a share of a radius. With more, a disc's middle would grow faint.
pub(super) const SOFTEST_EDGE: f32 = 0.913;
/// The same as a share of a frame's shorter side.
const SOFTEST: f32 = SOFTEST_EDGE / 2.0;
/// A texture is halved until its blur reaches no farther than this many texels.
const WIDEST_BLUR: f32 = 8.0;

/// All that decides a sheet's texels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SheetKey {
    image: u64,
    frames: Frames,
    softness: u32,
    /// A burst's stretch is fixed, so its levels can have that shape. This is anisotropic filtering at no cost.
    lag: UVec2,
}

impl SheetKey {
    pub fn of(burst: &Burst) -> Option<(Self, &Texture)> {
        let (texture, frames) = burst.sheet()?;
        // A stroke is soft and stretched by its outline, and its texture stays as it is.
        let (stretch, softness) =
            if burst.style.is_stroke() { ([1.0; 2], 0.0) } else { (burst.stretch, burst.softness) };
        let wider = (2.0 * (stretch[0] / stretch[1]).log2()).round();
        let lag = Vec2::new(wider, -wider).as_uvec2().min(UVec2::splat(MAX_LAG));
        let softness = (softness * SOFTNESS_STEPS).ceil() as u32;
        Some((Self { image: texture.image.id, frames, softness, lag }, texture))
    }
}

/// An image on the way from a texture to its levels. The first is the texture itself.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stage {
    /// The stage that it is made from.
    pub from: usize,
    /// The size of a frame.
    pub cell: UVec2,
    /// Half the width of its blur, in texels. The cell has room for that on every side.
    pub blur: Vec2,
    /// Its top left in the atlas, if it is there.
    pub corner: Option<UVec2>,
}

impl Stage {
    /// The size of a frame in the atlas.
    pub fn bordered(&self) -> UVec2 {
        self.cell + 2 * FRAME_BORDER
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    pub grid: UVec2,
    /// Whether nothing that shows touches the edge of a frame.
    pub fades_out: bool,
    pub stages: Vec<Stage>,
    /// The stage that is the finest level. The other levels follow it.
    first_level: usize,
    header: [Vec4; HEADER_TEXELS],
}

impl Sheet {
    /// No stage is more than `largest` texels on a side, if the texture is not.
    pub fn new(key: SheetKey, texture: &Texture, blend: Blend, largest: u32) -> Self {
        let SheetKey { frames, lag, .. } = key;
        let stage =
            |from, cell: UVec2| Stage { from, cell: cell.max(UVec2::ONE), blur: Vec2::ZERO, corner: None };
        let mut finest = stage(0, texture.image.size / frames.grid);
        let (mut stages, mut radii) = (vec![finest], radii(texture.image.size, frames));
        if key.softness > 0 {
            let share = key.softness as f32 / SOFTNESS_STEPS * SOFTEST * radii.min_element() / radii;
            let padded = |cell: UVec2| cell + 2 * (share * cell.as_vec2()).ceil().as_uvec2();
            while (share * finest.cell.as_vec2()).max_element() > WIDEST_BLUR
                || (padded(finest.cell) * frames.grid).max_element() > largest
            {
                finest = stage(stages.len() - 1, finest.cell / 2);
                stages.push(finest);
            }
            let (sharp, blur) = (finest.cell, share * finest.cell.as_vec2());
            finest = Stage { blur, ..stage(stages.len() - 1, padded(sharp)) };
            radii *= finest.cell.as_vec2() / sharp.as_vec2();
            stages.push(finest);
        }
        // Each comes from the level an octave above it, as filtering twice as often would blur it.
        let first_level = stages.len() - 1;
        for level in 1..MAX_LEVELS {
            let halvings = UVec2::splat(level as u32).saturating_sub(lag).as_dvec2() / 2.0;
            let cell = (finest.cell.as_dvec2() / halvings.map(f64::exp2)).as_uvec2();
            if stages[stages.len() - 1].cell != UVec2::ONE {
                stages.push(stage(first_level + level.saturating_sub(2), cell));
            }
        }
        let texels = texture.texels().filter(|_| key.softness == 0);
        let [bounds, cuts] =
            texels.map_or(WHOLE, |texels| outline(texels, texture.image.size, frames.grid, blend));
        let sizes = Vec4::from((finest.cell.as_vec2(), lag.as_vec2()));
        let header = [sizes, Vec4::from((radii, frames.grid.x as f32, frames.count as f32)), bounds, cuts];
        let fades_out = key.softness > 0
            || texels.is_some_and(|texels| edges_are_faint(texels, texture.image.size, frames.grid, blend));
        Self { grid: frames.grid, fades_out, stages, first_level, header }
    }

    /// From the finest to the coarsest.
    pub fn levels_mut(&mut self) -> &mut [Stage] {
        &mut self.stages[self.first_level..]
    }

    /// A frame's width over its height.
    pub fn aspect(&self) -> f32 {
        self.header[1].x / self.header[1].y
    }

    pub fn frame_count(&self) -> u32 {
        self.header[1].w as u32
    }

    /// The corner and the size in the atlas of the frame at this `share` of all, for a draw this many `pixels` across.
    pub fn cell(&self, share: f32, pixels: Vec2) -> Vec4 {
        let mut levels = self.texels().skip(HEADER_TEXELS);
        let is_coarse = |level: &Vec4| level.zw().cmple((pixels * 1.01).max(Vec2::ONE)).all();
        let level = levels.find(is_coarse).unwrap_or(Vec4::ONE);
        let frame = ((share * self.frame_count() as f32) as u32).min(self.frame_count() - 1);
        let (place, border) =
            (UVec2::new(frame % self.grid.x, frame / self.grid.x).as_vec2(), FRAME_BORDER as f32);
        Vec4::from((level.xy() + place * (level.zw() + 2.0 * border) + border, level.zw()))
    }

    /// The header, and then each level's corner and cell. One that the atlas lacks is the next that it has.
    pub(super) fn texels(&self) -> impl Iterator<Item = Vec4> {
        let level = |level: usize| {
            let coarser = &self.stages[(self.first_level + level).min(self.stages.len() - 1)..];
            coarser.iter().find_map(|it| Some(Vec4::from((it.corner?.as_vec2(), it.cell.as_vec2()))))
        };
        self.header.into_iter().chain((0..MAX_LEVELS).map(level).map(|texel| texel.unwrap_or(Vec4::ONE)))
    }
}

/// Half a frame's width and height, for a `size` of 1.
pub(super) fn radii(size: UVec2, frames: Frames) -> Vec2 {
    let cell = size.as_vec2() / frames.grid.as_vec2();
    cell / cell.x
}

/// About how strongly a texel shows.
fn strength(color: &Color, blend: Blend) -> u8 {
    if blend == Blend::Alpha { color.a } else { color.a.min(color.r.max(color.g).max(color.b)) }
}

fn edges_are_faint(texels: &[Color], size: UVec2, grid: UVec2, blend: Blend) -> bool {
    let edges = |axis: usize| {
        let starts = (0..grid[axis]).map(move |frame| frame * size[axis] / grid[axis]);
        starts.flat_map(move |start| [start, start + size[axis] / grid[axis] - 1])
    };
    let is_faint = |x: u32, y: u32| strength(&texels[(y * size.x + x) as usize], blend) <= FAINT;
    edges(0).all(|x| (0..size.y).all(|y| is_faint(x, y)))
        && edges(1).all(|y| (0..size.x).all(|x| is_faint(x, y)))
}

/// The outline of a frame that may have anything in it.
const WHOLE: [Vec4; 2] = [Vec4::new(-1.0, -1.0, 1.0, 1.0), Vec4::ZERO];

/// The box around the texels that show in any frame, and how far its corners can be cut back: an `Outline` of
/// `blended/outline.wgsl`.
fn outline(texels: &[Color], size: UVec2, grid: UVec2, blend: Blend) -> [Vec4; 2] {
    let shows = |color: &Color| strength(color, blend) > 0;
    let cell = size / grid;
    let half_texel = cell.as_vec2().recip();
    // How far they reach to the left, up, right and down, and toward each corner.
    let [mut sides, mut corners] = [Vec4::NEG_INFINITY; 2];
    for (y, row) in (0..).zip(texels.chunks(size.x as usize)) {
        let y = y - ((y + 1) * grid.y - 1) / size.y * size.y / grid.y;
        for column in 0..grid.x {
            let row = &row[(column * size.x / grid.x) as usize..][..cell.x as usize];
            for x in [row.iter().position(shows), row.iter().rposition(shows)].into_iter().flatten() {
                let middle = (Vec2::new(x as f32, y as f32) * 2.0 + 1.0) * half_texel - 1.0;
                let reach = Vec4::from((half_texel - middle, half_texel + middle));
                (sides, corners) = (sides.max(reach), corners.max(reach.xzzx() + reach.yyww()));
            }
        }
    }
    if !sides.is_finite() {
        return [Vec4::ZERO; 2];
    }
    let longest = (sides.xy() + sides.zw()).min_element() / 2.0;
    [
        sides * Vec4::new(-1.0, -1.0, 1.0, 1.0),
        (sides.xzzx() + sides.yyww() - corners).min(Vec4::splat(longest)),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sheet_of(burst: &Burst) -> Sheet {
        let (key, texture) = SheetKey::of(burst).unwrap();
        Sheet::new(key, texture, burst.blend, Texture::MAX_SIZE)
    }

    #[test]
    fn the_outline_of_a_diamond_is_that_diamond() {
        let inside = |i: i32| (2 * (i % 16) - 15).abs() + (2 * (i / 16) - 15).abs() <= 8;
        let texels = Vec::from_iter((0..256).map(|i| if inside(i) { Color::WHITE } else { Color::BLACK }));
        let light = Burst::new(1).with_texture(Texture::new([16, 16], texels).unwrap());
        assert!(sheet_of(&light).fades_out && !sheet_of(&light.clone().with_frames([2, 1])).fades_out);
        assert_eq!(sheet_of(&light).header[2..], [Vec4::new(-0.5, -0.5, 0.5, 0.5), Vec4::splat(0.375)]);
        assert_eq!(sheet_of(&light.with_blend(Blend::Alpha)).header[2..], WHOLE, "black is solid matter");
    }

    #[test]
    fn a_stretched_side_shrinks_later() {
        let texture = Texture::new([16, 16], [Color::WHITE; 256]).unwrap();
        let mut sheet = sheet_of(&Burst::new(1).with_texture(texture).with_stretch([2.0, 1.0]));
        let cells = Vec::from_iter(sheet.levels_mut().iter().map(|level| level.cell.to_array()));
        assert_eq!(cells[..5], [[16, 16], [16, 11], [16, 8], [11, 5], [8, 4]]);
        assert_eq!(cells.last(), Some(&[1, 1]));
    }
}
