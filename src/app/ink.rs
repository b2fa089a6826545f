//! The colours and type of what the window loop draws over a game.

use std::sync::LazyLock;

use crate::{Camera, Color, Depth, DrawList, Font, Palette, Space};

pub(super) const PANEL: u16 = 1;
pub(super) const DIM: u16 = 2;
pub(super) const BRIGHT: u16 = 3;
pub(super) const AMBER: u16 = 4;
pub(super) const GREEN: u16 = 5;
pub(super) const RED: u16 = 6;
pub(super) const ALARM: u16 = 7;

pub(super) static PALETTE: LazyLock<Palette> = LazyLock::new(|| {
    let inks = [0x8b93b4, 0xf0f2ff, 0xffc860, 0x4fb88a, 0xff5a5a, 0x600818].map(Color::hex);
    Palette::from_colors([Color::rgba(8, 9, 20, 230)].into_iter().chain(inks)).unwrap_or_default()
});

pub(super) fn overlay() -> DrawList {
    DrawList::new().with_space(Space::Screen).with_depth(Depth::Overlay)
}

/// Type that takes about the same share of any picture, with a character's width and height.
pub(super) fn font_for(camera: &Camera) -> (Font, [f32; 2]) {
    let font = match camera.size()[1] {
        ..=170 => Font::Tiny,
        171..=400 => Font::Small,
        401..=600 => Font::Medium,
        _ => Font::Large,
    };
    (font, font.glyph_size().map(|side| side as f32))
}
