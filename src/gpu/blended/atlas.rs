//! One texture that holds the sheets of a view, so that matter of any textures is drawn in order by one draw.

use std::cmp::Reverse;
use std::collections::HashMap;

use glam::UVec2;

use super::device::{Context, Memo, Recorder, Shelves, Submissions};
use super::images::Images;
use super::mipmaps::atlas_format;
use super::wgpu;
use crate::effect::{Blend, Texture};
use crate::error::{Error, Result};
use crate::revision::Revision;
use crate::shaders::sheet::{Sheet, SheetKey};

/// Sides are powers of two, so that the middle of a texel is exact.
const SMALLEST_SIDE: u32 = 256;
const LARGEST_SIDE: u32 = 8192;
/// Up to this side, a full atlas grows even if it need not, as the textures that it loses often come back.
const ROOMY_SIDE: u32 = 2048;

#[derive(Debug)]
struct Entry {
    sheet: Sheet,
    is_drawn: bool,
    /// That of the host's texture when it was drawn.
    revision: Option<Revision>,
}

/// It belongs to a view, as it is drawn on that view's encoder.
#[derive(Debug)]
pub(super) struct Atlas {
    blend: Blend,
    pub texture: Option<wgpu::TextureView>,
    /// Changes when the sheets move.
    pub layout: Revision,
    entries: HashMap<SheetKey, Entry>,
    shelves: Shelves,
    submissions: Submissions,
}

impl Atlas {
    pub fn new(blend: Blend) -> Self {
        let (entries, shelves, submissions) = Default::default();
        Self { blend, texture: None, layout: Revision::next(), entries, shelves, submissions }
    }

    pub fn sheet(&self, key: SheetKey) -> Option<&Sheet> {
        self.entries.get(&key).map(|entry| &entry.sheet)
    }

    /// Makes sure that it has these sheets. Others stay until their room is needed.
    pub fn update(
        &mut self,
        recorder: &mut Recorder<'_>,
        images: &Images,
        wanted: &[(SheetKey, Texture)],
    ) -> Result<()> {
        let context = recorder.context;
        if self.submissions.take_dropped().is_some() {
            self.entries.values_mut().for_each(|entry| entry.is_drawn = false);
        }
        let mut all_fit = true;
        for (key, texture) in wanted {
            if !self.entries.contains_key(key) {
                context.check_texture("texture", texture.image.size).map_err(|cause| texture.fault(cause))?;
            }
        }
        for (key, texture) in wanted {
            self.entries.entry(*key).or_insert_with(|| {
                let mut sheet =
                    Sheet::new(*key, texture, self.blend, context.limits.max_texture_dimension_2d);
                all_fit &= place(&mut self.shelves, [&mut sheet].into_iter(), u32::MAX);
                Entry { sheet, is_drawn: false, revision: None }
            });
        }
        if !all_fit {
            self.entries.retain(|key, _| wanted.iter().any(|(wanted, _)| wanted == key));
            self.pack(context).inspect_err(|_| self.entries.clear())?;
        }

        for (key, texture) in wanted {
            let revision = images.revision(context, "texture", texture)?;
            let stale =
                self.entries.get_mut(key).filter(|entry| !entry.is_drawn || entry.revision != revision);
            if let (Some(entry), Some(atlas)) = (stale, &self.texture) {
                let image = images.view(context, texture, &mut Memo::default())?;
                images.mipmaps.run(recorder, &image, &entry.sheet, atlas, self.blend);
                self.submissions.track(recorder.encoder);
                (entry.is_drawn, entry.revision) = (true, revision);
            }
        }
        Ok(())
    }

    /// Lays the sheets out anew. If the largest atlas is too small for them, they do without their finest levels.
    fn pack(&mut self, context: &Context) -> Result<()> {
        let largest = 1 << context.limits.max_texture_dimension_2d.min(LARGEST_SIDE).ilog2();
        let mut side = (2 * self.shelves.side()).clamp(SMALLEST_SIDE, ROOMY_SIDE).min(largest);
        let mut widest_level = largest;
        loop {
            self.shelves = Shelves::new(side);
            if place(&mut self.shelves, self.entries.values_mut().map(|entry| &mut entry.sheet), widest_level)
            {
                break;
            } else if side < largest {
                side *= 2;
            } else if widest_level > 0 {
                widest_level = widest_level * 5 / 7;
            } else {
                return Err(Error::invalid(
                    "texture",
                    format!("is one too many: this device holds {side}×{side} texels of them at once"),
                ));
            }
        }
        self.entries.values_mut().for_each(|entry| entry.is_drawn = false);
        self.texture = Some(context.attachment("atlas", UVec2::splat(side), atlas_format(self.blend)));
        self.layout = Revision::next();
        Ok(())
    }
}

/// Finds a place for each level that is no wider or higher than `widest`, and for each sheet's last. Returns false if there is no room.
fn place<'a>(shelves: &mut Shelves, sheets: impl Iterator<Item = &'a mut Sheet>, widest: u32) -> bool {
    let mut levels = Vec::new();
    for sheet in sheets {
        let grid = sheet.grid;
        sheet.levels_mut().iter_mut().for_each(|level| level.corner = None);
        let sized = sheet.levels_mut().iter_mut().map(|level| (level.bordered() * grid, level));
        levels.extend(sized.filter(|(size, level)| size.max_element() <= widest || level.cell == UVec2::ONE));
    }
    levels.sort_by_key(|(size, _)| Reverse((size.y, size.x)));
    levels.into_iter().all(|(size, level)| {
        level.corner = shelves.take(size);
        level.corner.is_some()
    })
}
