//! Pixels that are not square, shown by repeating them.

use std::iter::repeat_n;

use glam::UVec2;

use super::document::Document;
use crate::formats::bitmap::Bitmap;
use crate::formats::warnings::Warnings;

/// The file's ratio in its lowest terms, if frames of the size that it gives are ones that `fit`.
pub(super) fn pixel_ratio(
    document: &Document<'_>,
    fit: impl Fn(UVec2) -> bool,
    warnings: &mut Warnings,
) -> UVec2 {
    let (width, height) = (u32::from(document.header.pixel_width), u32::from(document.header.pixel_height));
    let divisor = (1..=width.min(height)).rfind(|divisor| width % divisor == 0 && height % divisor == 0);
    let ratio = divisor.map_or(UVec2::ONE, |divisor| UVec2::new(width, height) / divisor);
    if fit(document.size * ratio) {
        return ratio;
    }
    warnings
        .add(format!("the pixel ratio {width}:{height} is left out, as it would make the picture too large"));
    UVec2::ONE
}

pub(super) fn stretched(picture: Bitmap, ratio: UVec2) -> Bitmap {
    if ratio == UVec2::ONE {
        return picture;
    }
    let size = picture.size * ratio;
    let mut pixels = Vec::with_capacity(size.element_product() as usize);
    for row in picture.pixels.chunks(picture.size.x as usize).flat_map(|row| repeat_n(row, ratio.y as usize))
    {
        pixels.extend(row.iter().flat_map(|&pixel| repeat_n(pixel, ratio.x as usize)));
    }
    Bitmap { size, pixels, ..picture }
}
