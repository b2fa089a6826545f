//! Sprites, rectangles, lines and text, in the order of their calls.

use std::fmt::Display;

use glam::{Affine2, Vec2};

use super::font::Font;
use super::image::Pixels;
use super::label::Label;
use super::pen::Pen;
use super::quad::{Paint, Quad, on_grid};
use super::runs::Runs;
use super::silhouette::Silhouette;
use super::sprite::Sprite;
use super::y_sort::YSort;
use crate::camera::Space;
use crate::effect::Depth;
use crate::error::{Error, Result, finite_point, within};
use crate::setters::setters;

/// Sprites, rectangles, lines and text, each drawn over those before it, on whole pixels.
///
/// Keep a list and [`clear`](Self::clear) it each frame: it then stops allocating. It takes one draw
/// call, and another each time that its sprites and labels change sheet.
///
/// A draw with a bad value is left out, and a frame that holds the list fails with its name.
///
/// ```
/// use emberlight::{Depth, DrawList, Font, Space};
///
/// let (panel, ink, score) = (1, 2, 1200);
/// let mut hud = DrawList::new().with_space(Space::Screen).with_depth(Depth::Overlay);
/// hud.fill_rect([4.0, 4.0], [80.0, 14.0], panel);
/// hud.text([8.0, 6.0], Font::Medium, ink, format_args!("Score {score}"));
/// ```
#[derive(Clone, Debug, Default)]
pub struct DrawList {
    pub(crate) space: Space,
    pub(crate) depth: Depth,
    pub(crate) is_unlit: bool,
    /// Whether a sprite flashes, and so glows whatever the palette.
    pub(crate) has_flash: bool,
    runs: Runs,
    y_sort: YSort,
    /// The sprites that cast shadows, each with the map from its pixels to the list's space.
    casters: Vec<(Silhouette, Affine2)>,
    /// The name and problem of the first bad value.
    fault: Option<(&'static str, String)>,
}

impl DrawList {
    /// The most pixels that a line spans along either axis.
    pub const MAX_LINE: f32 = 65_536.0;

    /// An empty list in world space, behind the light.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        /// The coordinates of all its draws. Default [`Space::World`].
        with_space(space: Space);
        /// Where all its draws stand. Default [`Depth::Back`].
        with_depth(depth: Depth);
    }

    /// Whether lighting falls on its draws. Unlit ones keep their colours, at any depth. Default on.
    #[must_use]
    pub const fn with_lit(mut self, lit: bool) -> Self {
        self.is_unlit = !lit;
        self
    }

    /// Forgets the draws, and keeps their memory.
    pub fn clear(&mut self) {
        self.runs.clear();
        self.y_sort.clear();
        self.casters.clear();
        self.has_flash = false;
        self.fault = None;
    }

    /// Draws a sprite.
    pub fn sprite(&mut self, sprite: Sprite<'_>) {
        let Some((quad, y)) = self.accept(sprite.placed()) else { return };
        self.y_sort.begin_group(&self.runs, y);
        if sprite.visible {
            self.has_flash |= quad.flashes();
            self.runs.push_picture(quad, &sprite.sheet.pixels);
            if let (Paint::Picture(cut, _), true) = (quad.paint, sprite.shadow && quad.has_area()) {
                let place = quad.place * Affine2::from_translation(quad.corner);
                self.casters.push((sprite.sheet.silhouette(cut), place));
            }
        }
    }

    /// Fills the rectangle whose top left is `position`. With a side of 0 or less it is empty.
    pub fn fill_rect(&mut self, position: impl Into<[f32; 2]>, size: impl Into<[f32; 2]>, slot: u16) {
        if let Some((position, size)) = self.accept(rect(position.into(), size.into())) {
            self.fill(position, size, slot);
        }
    }

    /// Draws the outermost pixels of the rectangle whose top left is `position`, each once.
    pub fn outline_rect(&mut self, position: impl Into<[f32; 2]>, size: impl Into<[f32; 2]>, slot: u16) {
        let Some((position, size)) = self.accept(rect(position.into(), size.into())) else { return };
        if size.min_element() <= 2.0 {
            return self.fill(position, size, slot);
        }
        for y in [0.0, size.y - 1.0] {
            self.fill(position + Vec2::new(0.0, y), size.with_y(1.0), slot);
        }
        for x in [0.0, size.x - 1.0] {
            self.fill(position + Vec2::new(x, 1.0), Vec2::new(1.0, size.y - 2.0), slot);
        }
    }

    /// Draws a line one pixel wide, with both its ends.
    pub fn line(&mut self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>, slot: u16) {
        let (from, to) = (on_grid(from), on_grid(to));
        let length = within("line length", (to - from).abs().max_element(), 0.0..=Self::MAX_LINE);
        if self.accept(finite_point("from", from).and(finite_point("to", to)).and(length)).is_some() {
            Pen::new(&mut self.runs.quads, from, slot).line_to((to - from).as_ivec2());
        }
    }

    /// Writes text whose top left is `position`. `\n` starts a line; `format_args!` allocates nothing.
    pub fn text(&mut self, position: impl Into<[f32; 2]>, font: Font, slot: u16, text: impl Display) {
        let position = on_grid(position);
        if self.accept(finite_point("position", position)).is_some() {
            let written = Pen::new(&mut self.runs.quads, position, slot).write(font, text);
            self.accept(written.map_err(|_| Error::invalid("text", "could not be formatted")));
        }
    }

    /// Writes text in a font from a sheet.
    pub fn label(&mut self, label: Label<'_, impl Display>) {
        let written = label.for_each_quad(|quad| self.runs.push_picture(quad, &label.font.sheet.pixels));
        self.accept(written);
    }

    /// Reorders the sprites drawn so far, so that one lower in the picture covers one higher up.
    ///
    /// A sprite stands at the y of its pivot, or else of its bottom edge before any angle. Those at one
    /// y keep their order. Rectangles, lines and text move with the sprite drawn before them, as a health
    /// bar should. Those before the first sprite stay under all, and all that is drawn later goes on top.
    pub fn sort_by_y(&mut self) {
        self.y_sort.sort(&mut self.runs);
    }

    pub(crate) fn validate(&self) -> Result<()> {
        self.fault.as_ref().map_or(Ok(()), |(name, problem)| Err(Error::invalid(name, problem)))
    }

    /// The quads in order, split where the sheet changes.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (Option<&Pixels>, &[Quad])> {
        self.runs.iter()
    }

    /// The polygons that cast its sprites' shadows, each with its map to the world.
    pub(crate) fn shadows(&self) -> impl Iterator<Item = (&[[f32; 2]], Affine2)> {
        let casters = if self.space == Space::World { &self.casters[..] } else { &[] };
        casters.iter().flat_map(|(polygons, place)| polygons.iter().map(|points| (&points[..], *place)))
    }

    fn fill(&mut self, position: Vec2, size: Vec2, slot: u16) {
        if size.min_element() > 0.0 {
            self.runs.quads.push(Quad::filled(position, size, slot));
        }
    }

    fn accept<T>(&mut self, checked: Result<T>) -> Option<T> {
        if let (Err(Error::Invalid { name, problem }), None) = (&checked, &self.fault) {
            self.fault = Some((name, problem.clone()));
        }
        checked.ok()
    }
}

fn rect(position: [f32; 2], size: [f32; 2]) -> Result<(Vec2, Vec2)> {
    finite_point("position", position.into())?;
    finite_point("size", size.into())?;
    Ok((on_grid(position), on_grid(size)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::art::{IndexedImage, Sheet};

    /// How many quads cover each pixel.
    fn coverage(list: &DrawList, size: [u8; 2]) -> String {
        let count = |x: u8, y: u8| {
            let point = Vec2::new(x.into(), y.into()) + 0.5;
            let bounds = list.runs.quads.iter().map(Quad::bounds);
            bounds.filter(|&[low, high]| point.clamp(low, high) == point).count().to_string()
        };
        (0..size[1])
            .map(|y| (0..size[0]).map(|x| count(x, y)).collect::<String>())
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[test]
    fn outlines_and_lines_cover_each_pixel_once() {
        let mut list = DrawList::new();
        list.outline_rect([0.0, 0.0], [4.0, 3.0], 1);
        list.outline_rect([5.0, 0.0], [1.0, 2.0], 1);
        assert_eq!(coverage(&list, [6, 3]), "111101 100101 111100");
        list.clear();
        list.line([0.0, 0.0], [5.0, 1.0], 1);
        assert_eq!((coverage(&list, [6, 2]).as_str(), list.runs.quads.len()), ("111000 000111", 2));
    }

    #[test]
    fn text_in_pieces_and_lines_equals_its_letters_placed_by_hand() {
        let [mut whole, mut letters] = [DrawList::new(), DrawList::new()];
        let number = std::hint::black_box(7);
        whole.text([1.0, 1.0], Font::Tiny, 1, format_args!("L{number}\r\né"));
        for (position, letter) in [([1.0, 1.0], 'L'), ([5.0, 1.0], '7'), ([1.0, 7.0], 'é')] {
            letters.text(position, Font::Tiny, 1, letter);
        }
        assert_eq!(coverage(&whole, [10, 14]), coverage(&letters, [10, 14]));
        assert_eq!(coverage(&whole, [4, 6]), "0000 0100 0100 0100 0100 0111");
    }

    #[test]
    fn a_full_stop_is_a_square_on_the_baseline() {
        let mut list = DrawList::new();
        list.text([0.0, 0.0], Font::Small, 1, "..");
        let runs = Vec::from_iter(list.runs.quads.iter().map(|quad| (quad.place.translation, quad.size)));
        let rows = [[1.0, 5.0], [1.0, 6.0], [6.0, 5.0], [6.0, 6.0]];
        assert_eq!(runs, rows.map(|corner| (Vec2::from(corner), Vec2::new(2.0, 1.0))));
    }

    #[test]
    fn only_a_change_of_sheet_starts_a_run() {
        let [a, b] = [1, 2].map(|slot| Sheet::from(&IndexedImage::new([1, 1], [slot]).unwrap()));
        let mut list = DrawList::new();
        for sheet in [&a, &a, &b] {
            list.fill_rect([0.0, 0.0], [1.0, 1.0], 1);
            list.sprite(Sprite::new(sheet, 0));
        }
        assert_eq!(list.runs().map(|(_, quads)| quads.len()).collect::<Vec<_>>(), [5, 1]);
    }

    #[test]
    fn the_first_bad_value_is_named_until_the_list_is_cleared() {
        let sheet = Sheet::from(&IndexedImage::new([1, 1], [1]).unwrap());
        let mut list = DrawList::new();
        type Draw<'a> = &'a dyn Fn(&mut DrawList);
        let draws: [(Draw, &str); 5] = [
            (&|list| list.sprite(Sprite::new(&sheet, 1)), "frame"),
            (&|list| list.sprite(Sprite::new(&sheet, 0).with_scale(999)), "scale"),
            (&|list| list.fill_rect([0.0, 0.0], [f32::INFINITY, 1.0], 1), "size"),
            (&|list| list.line([0.0, 0.0], [1e8, 0.0], 1), "line length"),
            (&|list| list.text([f32::NAN, 0.0], Font::Tiny, 1, "x"), "position"),
        ];
        for (draw, name) in draws {
            draw(&mut list);
            assert!(list.runs.quads.is_empty() && list.validate().unwrap_err().to_string().contains(name));
            list.clear();
            list.validate().unwrap();
        }
    }
}
