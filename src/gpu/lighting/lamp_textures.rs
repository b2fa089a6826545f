//! The textures of a view's lamps, each at a series of sizes so that a small lamp does not flicker.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use glam::UVec2;

use super::blended::Images;
use super::device::{LIGHT_FORMAT, Recorder, Submissions};
use super::wgpu;
use crate::effect::texture::{Image, Texture};
use crate::error::Result;
use crate::revision::Revision;

/// The most texels along a side of the finest level. No field shows more of a lamp.
const FINEST: u32 = 1024;
/// A texture is kept for this many frames after its last lamp, unless the game drops it.
const KEPT_FRAMES: u64 = 600;

#[derive(Debug)]
struct Entry {
    image: Weak<Image>,
    /// Linear light. Each is half the size of the one before.
    levels: Vec<wgpu::TextureView>,
    /// That of the host's texture when they were drawn. `None` until they are.
    drawn: Option<Option<Revision>>,
    last_frame: u64,
}

impl Entry {
    fn new(texture: &Texture, levels: Vec<wgpu::TextureView>) -> Self {
        Self { image: Arc::downgrade(&texture.image), levels, drawn: None, last_frame: 0 }
    }
}

#[derive(Debug, Default)]
pub(super) struct LampTextures {
    /// By the image's id.
    entries: HashMap<u64, Entry>,
    frames: u64,
    submissions: Submissions,
}

impl LampTextures {
    pub fn begin_frame(&mut self) {
        self.frames += 1;
        let was_dropped = self.submissions.take_dropped().is_some();
        self.entries.retain(|_, entry| {
            !was_dropped && entry.image.strong_count() > 0 && entry.last_frame + KEPT_FRAMES > self.frames
        });
    }

    /// The number of the level whose longer side is nearest to so many `texels`.
    pub fn level_for(texture: &Texture, texels: f32) -> u32 {
        let finest = finest_size(texture).max_element();
        ((finest as f32 / texels).log2().round() as u32).min(finest.ilog2())
    }

    /// One level of a texture. The first call for a texture draws them all.
    pub fn level(
        &mut self,
        recorder: &mut Recorder<'_>,
        images: &Images,
        texture: &Texture,
        level: u32,
    ) -> Result<wgpu::TextureView> {
        let (context, finest) = (recorder.context, finest_size(texture));
        let revision = images.revision(context, "texture", texture)?;
        let entry = self.entries.entry(texture.image.id).or_insert_with(|| {
            let sizes = (0..=finest.max_element().ilog2()).map(|level| (finest >> level).max(UVec2::ONE));
            let levels = sizes.map(|size| context.attachment("lamp texture", size, LIGHT_FORMAT)).collect();
            Entry::new(texture, levels)
        });
        entry.last_frame = self.frames;
        if entry.drawn.replace(revision) != Some(revision) {
            images.shrink(recorder, texture, &entry.levels)?;
            self.submissions.track(recorder.encoder);
        }
        Ok(entry.levels[level as usize].clone())
    }
}

fn finest_size(texture: &Texture) -> UVec2 {
    let size = texture.image.size;
    (size / size.max_element().div_ceil(FINEST)).max(UVec2::ONE)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::color::Color;

    #[test]
    fn a_texture_is_let_go_as_soon_as_the_game_drops_it() {
        let (mut textures, texture) =
            (LampTextures::default(), Texture::new([1, 1], [Color::WHITE]).unwrap());
        textures.entries.insert(texture.image.id, Entry::new(&texture, Vec::new()));
        textures.begin_frame();
        assert_eq!(textures.entries.len(), 1);
        drop(texture);
        textures.begin_frame();
        assert!(textures.entries.is_empty());
    }
}
