//! Cuts a sprite into rectangles as Bevy does, which keeps its own to itself.

use bevy::prelude::*;
use bevy::sprite_render::{ExtractedSlices, ExtractedSprite, ExtractedSpriteKind};

/// Part of a sprite: where it is in the sprite's own space, and the texels that it shows.
pub(super) struct Piece {
    pub corner: Vec2,
    pub size: Vec2,
    pub texels: Rect,
    /// The part of those that is not cropped, from 0 to 1 along the sprite's axes.
    pub shown: Rect,
}

const WHOLE: Rect = Rect { min: Vec2::ZERO, max: Vec2::ONE };

pub(super) fn each_piece(
    sprite: &ExtractedSprite,
    slices: &ExtractedSlices,
    image_size: Vec2,
    mut visit: impl FnMut(Piece),
) {
    match &sprite.kind {
        &ExtractedSpriteKind::Single { anchor, rect, scaling_mode, custom_size } => {
            let texels = rect.unwrap_or(Rect { min: Vec2::ZERO, max: image_size });
            visit(Piece::single(texels, custom_size.unwrap_or(texels.size()), anchor, scaling_mode));
        }
        ExtractedSpriteKind::Slices { indices } => {
            for slice in &slices.slices[indices.clone()] {
                let corner = slice.offset - slice.size / 2.0;
                visit(Piece { corner, size: slice.size, texels: slice.rect, shown: WHOLE });
            }
        }
    }
}

impl Piece {
    fn single(texels: Rect, size: Vec2, anchor: Vec2, scaling: Option<SpriteScalingMode>) -> Self {
        use SpriteScalingMode::*;
        let (zoom, pivot) = (size / texels.size(), anchor + 0.5);
        // The start is the top left.
        let side = match scaling {
            Some(FillStart | FitStart) => vec2(-1.0, 1.0),
            Some(FillEnd | FitEnd) => vec2(1.0, -1.0),
            _ => Vec2::ZERO,
        };
        match scaling {
            None => Self { corner: -size * pivot, size, texels, shown: WHOLE },
            Some(FillStart | FillCenter | FillEnd) => {
                let share = zoom / zoom.max_element();
                let min = (1.0 - share) * (side + 1.0) / 2.0;
                Self { corner: -size * pivot, size, texels, shown: Rect { min, max: min + share } }
            }
            Some(FitStart | FitCenter | FitEnd) => {
                let fitted = texels.size() * zoom.min_element();
                let corner = ((size - fitted) * side - fitted) * pivot;
                Self { corner, size: fitted, texels, shown: WHOLE }
            }
        }
    }
}
