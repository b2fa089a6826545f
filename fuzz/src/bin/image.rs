#![no_main]

use emberlight::{ColorKey, ImageFile, Texture};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // PCX and indexed PNG. The `image` crate reads all the rest.
    if matches!(bytes, [0x0a, ..]) || (bytes.starts_with(b"\x89PNG") && bytes.get(25) == Some(&3)) {
        let _ = ImageFile::from_bytes(bytes).and_then(|file| file.with_color_key(ColorKey::Index(0)));
    }
    if matches!(bytes, [0x0a, ..]) {
        let _ = Texture::from_bytes(bytes);
    }
});
