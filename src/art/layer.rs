//! One layer of a map, and how it is shown.

use std::sync::Arc;

use glam::{Affine2, BVec2, Vec2};

use super::body::Body;
use super::cells::Cells;
use crate::color::Color;
use crate::effect::Depth;
use crate::effect::parameters::Limits;
use crate::error::{Result, finite_point, within};
use crate::setters::setters;

/// How a layer of a [`TileMap`](crate::TileMap) is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LayerStyle {
    pub(crate) offset: Vec2,
    pub(crate) parallax: Vec2,
    pub(crate) opacity: f32,
    pub(crate) tint: Color,
    pub(crate) palette_offset: u16,
    pub(crate) depth: Depth,
    pub(crate) visible: bool,
    pub(crate) lit: bool,
    pub(crate) shadow: bool,
}

impl LayerStyle {
    /// A layer as it is: opaque, behind the light, and fixed to the world.
    pub const fn new() -> Self {
        Self {
            offset: Vec2::ZERO,
            parallax: Vec2::ONE,
            opacity: 1.0,
            tint: Color::WHITE,
            palette_offset: 0,
            depth: Depth::Back,
            visible: true,
            lit: true,
            shadow: true,
        }
    }

    /// Moves the layer, in world units. Default 0.
    #[must_use]
    pub fn with_offset(mut self, offset: impl Into<[f32; 2]>) -> Self {
        self.offset = offset.into().into();
        self
    }

    /// The share of the camera's motion by which the layer scrolls: less is farther. Default 1.
    ///
    /// Layers line up when the middle of the picture is on the map's parallax origin.
    #[must_use]
    pub fn with_parallax(mut self, parallax: impl Into<[f32; 2]>) -> Self {
        self.parallax = parallax.into().into();
        self
    }

    setters! {
        /// From 0 to 1. Default 1.
        with_opacity(opacity: f32);
        /// Multiplies its sRGB colours and their alpha. Default white.
        with_tint(tint: Color);
        /// Is added to every slot but 0, to give the same tiles other colours. Default 0.
        with_palette_offset(palette_offset: u16);
        /// Where it stands. Default [`Depth::Back`].
        with_depth(depth: Depth);
        /// Whether it is drawn. A hidden layer can still be solid. Default on.
        with_visible(visible: bool);
        /// Whether lighting falls on it. An unlit layer keeps its colours, as a sky should. Default on.
        with_lit(lit: bool);
        /// Whether its walls in [`solids`](crate::TileMap::solids) block light. If not, they stop only particles, as
        /// glass does. Default on.
        with_shadow(shadow: bool);
    }

    /// How far the layer is moved, in world units.
    pub fn offset(&self) -> [f32; 2] {
        self.offset.into()
    }

    /// Whether the layer is drawn.
    pub fn is_visible(&self) -> bool {
        self.visible
    }

    /// A valid copy, whose opacity is clamped if it is just outside its limits.
    pub(crate) fn try_clamped(self) -> Result<Self> {
        finite_point("offset", self.offset)?;
        self.parallax.to_array().into_iter().try_for_each(|share| within("parallax", share, -1e3..=1e3))?;
        Ok(self.with_opacity(Limits::new(0.0, 1.0).try_clamp("opacity", self.opacity)?))
    }
}

impl Default for LayerStyle {
    fn default() -> Self {
        Self::new()
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Layer {
    pub name: String,
    pub style: LayerStyle,
    pub cells: Cells,
    /// The farthest that one of its tiles sticks out of its cell, or `None` while each fills just that.
    pub overhang: Option<u32>,
    pub decals: Vec<Decal>,
    pub bodies: Arc<[Body]>,
    pub classes: Vec<String>,
    /// The cells whose tiles have no picture. They are still walls.
    pub unseen: Cells,
}

/// A tile that is not in a cell: a tile object or the picture of an image layer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Decal {
    pub frame: u32,
    /// From the tile's pixels to the layer.
    pub place: Affine2,
    /// The axes along which it repeats without end. Only for a decal that is just moved.
    pub repeat: BVec2,
    pub opacity: f32,
}

#[cfg(feature = "formats")]
impl Decal {
    pub fn new(frame: u32) -> Self {
        Self { frame, place: Affine2::IDENTITY, repeat: BVec2::FALSE, opacity: 1.0 }
    }
}
