//! The colours of a palette, or of an image that stands for one.

use std::collections::HashSet;
use std::path::Path;

use super::{decoder, palette_file};
use crate::color::Color;
use crate::error::{Error, Result};

/// From 1 to `most` different, opaque colours, in the file's order. `path` says which kind of file it is.
pub(crate) fn swatches(bytes: &[u8], path: &Path, most: usize) -> Result<Vec<Color>> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let all = match extension.to_str() {
        Some("png" | "pcx" | "jpg" | "jpeg" | "gif" | "bmp" | "webp") => {
            decoder::decode(bytes)?.pixels.into_iter().map(|(color, _)| color).collect()
        }
        _ => palette_file::colors(bytes)?,
    };
    let mut seen = HashSet::new();
    let shown = all.into_iter().filter(|color| color.a > 0).map(|color| color.with_alpha(255));
    let colors = Vec::from_iter(shown.filter(|&color| seen.insert(color)));
    if !(1..=most).contains(&colors.len()) {
        return Err(Error::Unsupported(format!(
            "it must have from 1 to {most} colours, not {}",
            colors.len()
        )));
    }
    Ok(colors)
}
