//! Lays out a camera's sprites again, as Bevy has, for the pass that draws their normals.

use std::ops::Range;

use bevy::core_pipeline::core_2d::{AlphaMask2d, Opaque2d, Transparent2d};
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParam;
use bevy::math::Affine2;
use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_phase::{PhaseItem, ViewBinnedRenderPhases, ViewSortedRenderPhases};
use bevy::render::texture::GpuImage;
use bevy::render::view::ExtractedView;
use bevy::sprite_render::{ExtractedSlices, ExtractedSprite, ExtractedSprites};
use bytemuck::{Pod, Zeroable};

use super::pieces::{Piece, each_piece};
use crate::render::device::is_plain;

/// Bevy rounds a sprite's depth in its own way, and draws it over a mesh at the same depth.
const DEPTH_BIAS: f32 = 2.0 * f32::EPSILON;

/// Mirrors `Quad` in `normals.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Quad {
    /// From the unit square to clip space: the two axes, and then the corner.
    axes: [f32; 4],
    corner: [f32; 3],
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
    /// Whether meshes may have left their depth in front of them.
    pub(super) has_meshes: bool,
    pub(super) quads: Vec<Quad>,
    pub(super) batches: Vec<Batch<'a>>,
}

#[derive(SystemParam)]
pub(in crate::render) struct Sprites<'w> {
    phases: Res<'w, ViewSortedRenderPhases<Transparent2d>>,
    opaque: Res<'w, ViewBinnedRenderPhases<Opaque2d>>,
    masked: Res<'w, ViewBinnedRenderPhases<AlphaMask2d>>,
    sprites: Res<'w, ExtractedSprites>,
    slices: Res<'w, ExtractedSlices>,
    images: Res<'w, RenderAssets<GpuImage>>,
}

impl Sprites<'_> {
    /// The view's sprites from the first that has a normal map on, if any has.
    pub fn quads(&self, view: &ExtractedView, maps: &EntityHashMap<AssetId<Image>>) -> Option<Quads<'_>> {
        let phase = self.phases.get(&view.retained_view_entity).filter(|_| !maps.is_empty())?;
        let sprites = phase.items.values().filter_map(|item| {
            let sprite = self.sprites.sprites.get(item.extracted_index)?;
            let normal_map = maps.get(&sprite.main_entity).and_then(|&map| self.images.get(map));
            let normal_map = normal_map.filter(|map| is_readable(map));
            let image = self.images.get(sprite.image_handle_id)?;
            (sprite.render_entity == item.entity()).then_some((sprite, image, normal_map))
        });

        let clip_from_world = view.clip_from_view * view.world_from_view.to_matrix().inverse();
        let (mut quads, mut batches) = (Vec::new(), Vec::<Batch>::new());
        for (sprite, image, normal_map) in sprites.skip_while(|(.., normal_map)| normal_map.is_none()) {
            let first = quads.len() as u32;
            let placed = Placed::new(sprite, image, normal_map, clip_from_world, view.viewport.zw());
            each_piece(sprite, &self.slices, placed.image_size, |piece| quads.push(placed.quad_of(&piece)));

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
        let has_meshes = self.opaque.get(&view.retained_view_entity).is_some_and(|phase| !phase.is_empty())
            || self.masked.get(&view.retained_view_entity).is_some_and(|phase| !phase.is_empty());
        (!quads.is_empty()).then_some(Quads { has_meshes, quads, batches })
    }
}

/// What the pieces of a sprite share.
struct Placed {
    clip: Affine2,
    depth: f32,
    flip: Vec2,
    image_size: Vec2,
    picture_size: Vec2,
    opacity: f32,
    is_srgb: bool,
}

impl Placed {
    fn new(
        sprite: &ExtractedSprite,
        image: &GpuImage,
        normal_map: Option<&GpuImage>,
        clip_from_world: Mat4,
        picture_size: UVec2,
    ) -> Self {
        let clip = clip_from_world * sprite.transform.to_matrix();
        let [x, y, origin] = [clip.x_axis, clip.y_axis, clip.w_axis].map(|axis| axis / clip.w_axis.w);
        Self {
            clip: Affine2::from_cols(x.xy(), y.xy(), origin.xy()),
            depth: (origin.z + DEPTH_BIAS).min(1.0),
            flip: Vec2::select(bvec2(sprite.flip_x, sprite.flip_y), Vec2::NEG_ONE, Vec2::ONE),
            image_size: image.size_2d().as_vec2(),
            picture_size: picture_size.as_vec2(),
            opacity: sprite.color.alpha,
            is_srgb: normal_map.is_some_and(|map| map.texture.format().is_srgb()),
        }
    }

    fn quad_of(&self, piece: &Piece) -> Quad {
        let (x, y) = (self.clip.x_axis * piece.size.x, self.clip.y_axis * piece.size.y);
        // An image's rows go down.
        let across = piece.texels.size() * self.flip * vec2(1.0, -1.0) / self.image_size;
        let start = piece.texels.center() / self.image_size + across * (piece.shown.min - 0.5);
        let [right, up] =
            [x * self.flip.x, y * self.flip.y].map(|axis| (axis * self.picture_size).normalize_or_zero());
        let pair = |a: Vec2, b: Vec2| [a.x, a.y, b.x, b.y];
        Quad {
            axes: pair(x, y),
            corner: self.clip.transform_point2(piece.corner).extend(self.depth).into(),
            opacity: self.opacity,
            is_srgb: self.is_srgb.into(),
            uv: pair(start, across * piece.shown.size()),
            frame: pair(right, up),
        }
    }
}

fn is_readable(normal_map: &GpuImage) -> bool {
    let is_plain = is_plain(normal_map);
    if !is_plain {
        warn_once!(
            "A `NormalMap` is left out: it must be a 2D image with one layer, in a format that can be filtered"
        );
    }
    is_plain
}
