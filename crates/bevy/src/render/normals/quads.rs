//! Lays out a camera's sprites again, as Bevy has, for the pass that draws their normals.

use std::ops::Range;

use bevy::core_pipeline::core_2d::Transparent2d;
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParam;
use bevy::math::Affine2;
use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_phase::{PhaseItem, ViewSortedRenderPhases};
use bevy::render::texture::GpuImage;
use bevy::render::view::ExtractedView;
use bevy::sprite_render::{ExtractedSlices, ExtractedSprite, ExtractedSpriteKind, ExtractedSprites};
use bytemuck::{Pod, Zeroable};

/// Mirrors `Quad` in `normals.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Quad {
    /// From the unit square to clip space: the two axes, and then the corner.
    axes: [f32; 4],
    corner: [f32; 2],
    opacity: f32,
    is_srgb: f32,
    /// The texture coordinates at that corner, and their change along the axes.
    uv: [f32; 4],
    /// The directions in the picture of the image's right and up.
    frame: [f32; 4],
}

/// Quads in a row that have the same images.
pub(super) struct Batch<'a> {
    pub image: &'a GpuImage,
    pub normal_map: Option<&'a GpuImage>,
    pub quads: Range<u32>,
}

/// From the back to the front.
pub(in crate::render) struct Quads<'a> {
    pub(super) size: UVec2,
    pub(super) quads: Vec<Quad>,
    pub(super) batches: Vec<Batch<'a>>,
}

#[derive(SystemParam)]
pub(in crate::render) struct Sprites<'w> {
    phases: Res<'w, ViewSortedRenderPhases<Transparent2d>>,
    sprites: Res<'w, ExtractedSprites>,
    slices: Res<'w, ExtractedSlices>,
    images: Res<'w, RenderAssets<GpuImage>>,
}

/// Part of a sprite: where it is in the sprite's own space, and the texels that it shows.
struct Piece {
    corner: Vec2,
    size: Vec2,
    texels: Rect,
    /// The part of those that is not cropped, from 0 to 1 along the sprite's axes.
    shown: Rect,
}

const WHOLE: Rect = Rect { min: Vec2::ZERO, max: Vec2::ONE };

impl Sprites<'_> {
    /// The view's sprites from the first that has a normal map on, if any has.
    pub fn quads(&self, view: &ExtractedView, maps: &EntityHashMap<AssetId<Image>>) -> Option<Quads<'_>> {
        let phase = self.phases.get(&view.retained_view_entity).filter(|_| !maps.is_empty())?;
        let sprites = phase.items.values().filter_map(|item| {
            let sprite = self.sprites.sprites.get(item.extracted_index)?;
            let normal_map = maps.get(&sprite.main_entity).and_then(|&map| self.images.get(map));
            let image = self.images.get(sprite.image_handle_id)?;
            (sprite.render_entity == item.entity()).then_some((sprite, image, normal_map))
        });

        let size = view.viewport.zw();
        let clip_from_world = view.clip_from_view * view.world_from_view.to_matrix().inverse();
        let (mut quads, mut batches) = (Vec::new(), Vec::<Batch>::new());
        for (sprite, image, normal_map) in sprites.skip_while(|(.., normal_map)| normal_map.is_none()) {
            let clip = clip_from_world * sprite.transform.to_matrix();
            let [x, y, origin] =
                [clip.x_axis, clip.y_axis, clip.w_axis].map(|axis| axis.xy() / clip.w_axis.w);
            let (clip, image_size) = (Affine2::from_cols(x, y, origin), image.size_2d().as_vec2());
            let is_srgb = normal_map.is_some_and(|map| map.texture_descriptor.format.is_srgb());
            let first = quads.len() as u32;
            self.each_piece(sprite, image_size, |piece| {
                quads.push(piece.to_quad(sprite, clip, [image_size, size.as_vec2()], is_srgb));
            });

            let key = |image: &GpuImage, map: Option<&GpuImage>| {
                (image.texture.id(), map.map(|it| it.texture.id()))
            };
            let end = quads.len() as u32;
            match batches.last_mut() {
                Some(last) if key(last.image, last.normal_map) == key(image, normal_map) => {
                    last.quads.end = end
                }
                _ => batches.push(Batch { image, normal_map, quads: first..end }),
            }
        }
        (!quads.is_empty()).then_some(Quads { size, quads, batches })
    }

    fn each_piece(&self, sprite: &ExtractedSprite, image_size: Vec2, mut visit: impl FnMut(Piece)) {
        match &sprite.kind {
            &ExtractedSpriteKind::Single { anchor, rect, scaling_mode, custom_size } => {
                let texels = rect.unwrap_or(Rect { min: Vec2::ZERO, max: image_size });
                visit(Piece::single(texels, custom_size.unwrap_or(texels.size()), anchor, scaling_mode));
            }
            ExtractedSpriteKind::Slices { indices } => {
                for slice in &self.slices.slices[indices.clone()] {
                    let corner = slice.offset - slice.size / 2.0;
                    visit(Piece { corner, size: slice.size, texels: slice.rect, shown: WHOLE });
                }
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

    fn to_quad(
        &self,
        sprite: &ExtractedSprite,
        clip: Affine2,
        [image, picture]: [Vec2; 2],
        is_srgb: bool,
    ) -> Quad {
        let (x, y) = (clip.x_axis * self.size.x, clip.y_axis * self.size.y);
        let flip = Vec2::select(bvec2(sprite.flip_x, sprite.flip_y), Vec2::NEG_ONE, Vec2::ONE);
        // An image's rows go down.
        let across = self.texels.size() * flip * vec2(1.0, -1.0) / image;
        let start = self.texels.center() / image + across * (self.shown.min - 0.5);
        let [right, up] = [x * flip.x, y * flip.y].map(|axis| (axis * picture).normalize_or_zero());
        let pair = |a: Vec2, b: Vec2| [a.x, a.y, b.x, b.y];
        Quad {
            axes: pair(x, y),
            corner: clip.transform_point2(self.corner).into(),
            opacity: sprite.color.alpha,
            is_srgb: is_srgb.into(),
            uv: pair(start, across * self.shown.size()),
            frame: pair(right, up),
        }
    }
}
