//! Palette-indexed art: plain values that hold slots, and become colours only when drawn.

mod animation;
mod body;
mod cells;
mod contours;
mod draw_list;
mod font;
mod image;
mod label;
mod layer;
mod layout;
mod mask;
mod normals;
mod orientation;
mod palette;
mod pen;
mod pose;
mod quad;
mod runs;
mod sheet;
mod sheet_font;
mod silhouette;
mod sprite;
mod stats;
mod tile;
mod tile_map;
mod tileset;
mod walls;
mod y_sort;

pub use crate::effect::Depth;
pub use animation::{Animation, Playback};
pub use draw_list::DrawList;
pub use font::Font;
pub use image::IndexedImage;
pub use label::Label;
pub use layer::LayerStyle;
pub use palette::Palette;
pub use sheet::Sheet;
pub use sheet_font::SheetFont;
pub use sprite::Sprite;
pub use stats::ArtStats;
pub use tile::Tile;
pub use tile_map::TileMap;
pub use walls::SolidParts;

#[cfg(feature = "formats")]
pub(crate) use body::{Body, Outline, TileBody};
pub(crate) use cells::{Chunk, Run};
pub(crate) use image::Pixels;
pub(crate) use layer::{Decal, Layer};
pub(crate) use layout::Lattice;
#[cfg(feature = "formats")]
pub(crate) use layout::{Layout, Stagger};
pub(crate) use orientation::Orientation;
pub(crate) use quad::{Coloring, Paint, Quad};
#[cfg(feature = "formats")]
pub(crate) use sheet::Cut;
#[cfg(feature = "formats")]
pub(crate) use tileset::Placement;
pub(crate) use tileset::Tileset;

/// One piece of a frame's art, with the palette that colours it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ArtItem<'a> {
    Tiles(&'a TileMap, &'a Palette),
    Sprites(&'a DrawList, &'a Palette),
}

impl ArtItem<'_> {
    /// Whether it follows the camera.
    pub fn is_in_world(self) -> bool {
        !matches!(self, Self::Sprites(list, _) if list.space == crate::Space::Screen)
    }

    /// Whether any of it may give off light.
    pub fn glows(self) -> bool {
        match self {
            Self::Tiles(_, palette) => palette.glows(),
            Self::Sprites(list, palette) => palette.glows() || list.has_flash,
        }
    }

    pub fn validate(self) -> crate::error::Result<()> {
        match self {
            Self::Tiles(..) => Ok(()),
            Self::Sprites(list, _) => list.validate(),
        }
    }
}
