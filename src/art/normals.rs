//! Normal maps, as the slopes of a sheet's pixels.

use glam::{UVec2, Vec2};

use crate::color::Color;
use crate::effect::texture::{Frames, Texture};
use crate::error::{Error, Result};

/// The x and y of a unit normal, to the right and down, in 127ths. Zero is flat.
pub(crate) type Normal = [i8; 2];

/// The normals that `map` gives to an image of `size`, row by row.
pub(super) fn read(map: &Texture, size: UVec2) -> Result<impl Iterator<Item = Normal>> {
    let fault = |problem: String| Error::invalid("normals", problem);
    let texels =
        map.texels().ok_or_else(|| fault("cannot be a texture that is only on the device".into()))?;
    // The frames of an Aseprite file are in rows in a texture, and in one column in a sheet.
    let (own, Frames { grid, count }) = (map.image.size, map.image.frames);
    let (cell, columns) = if own == size { (own, 1) } else { (own / grid, grid.x) };
    if own != size && cell.with_y(cell.y * count) != size {
        let problem = format!("must be {}×{} as the image is, not {}×{}", size.x, size.y, own.x, own.y);
        return Err(fault(problem));
    }
    let rows = (0..size.y).flat_map(move |y| {
        let frame = y / cell.y;
        let start = UVec2::new(frame % columns, frame / columns) * cell + UVec2::new(0, y % cell.y);
        &texels[(start.y * own.x + start.x) as usize..][..size.x as usize]
    });
    Ok(rows.copied().map(decode))
}

/// Blue follows from red and green. Tools write flat as 127 or as 128, and both come to 0.
fn decode(texel: Color) -> Normal {
    let tilt = Vec2::new(f32::from(texel.r) - 127.5, 127.5 - f32::from(texel.g)) / 127.5;
    let tilt = tilt.clamp_length_max(1.0) * f32::from(texel.a) / 255.0;
    (tilt * 127.0).round().to_array().map(|part| part as i8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn green_is_up_and_both_middle_values_and_clear_texels_are_flat() {
        let texels = [[255, 128, 255], [128, 255, 255], [127, 127, 255], [0, 0, 255], [255, 0, 0]];
        let normals = texels.map(|[r, g, a]| decode(Color::rgb(r, g, 255).with_alpha(a)));
        assert_eq!(normals, [[127, 0], [0, -127], [0, 0], [-90, 90], [0, 0]]);
    }

    #[test]
    fn frames_in_rows_are_read_as_a_column() {
        let texels = Vec::from_iter((0..8).map(|i| Color::rgb(128 + i, 128, 255)));
        let frames = Frames { grid: UVec2::new(2, 2), count: 3 };
        let map = Texture::with_own_frames(UVec2::new(2, 4), texels, frames).unwrap();
        let reds = Vec::from_iter(read(&map, UVec2::new(1, 6)).unwrap().map(|[x, _]| x));
        assert_eq!(reds, [0, 2, 1, 3, 4, 6]);
        let error = read(&map, UVec2::new(1, 8)).err().unwrap().to_string();
        assert!(error.contains("1×8 as the image is, not 2×4"), "{error}");
    }
}
