#![no_main]

use emberlight::{AsepriteFile, Texture};
use emberlight_fuzz::is_slow;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(header) = bytes.first_chunk::<36>() else { return };
    let [frames, width, height] =
        [6, 8, 10].map(|at| u16::from_le_bytes([header[at], header[at + 1]]).into());
    let ratio = u64::from(header[34]) * u64::from(header[35]);
    if is_slow(&[frames, width, height]) || is_slow(&[frames, width, height, ratio]) {
        return;
    }
    if let Ok(file) = AsepriteFile::from_bytes(bytes) {
        let [across, down] = file.pixel_ratio.map(u64::from);
        let [.., last_width, last_height] = file.sheet.rect(frames as u32 - 1).unwrap().map(u64::from);
        assert_eq!([last_width, last_height], [width * across, height * down]);
    }
    let _ = Texture::from_bytes(bytes);
});
