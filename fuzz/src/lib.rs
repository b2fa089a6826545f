//! What the targets share.

/// The files that a map or a scene can name.
pub const FILES: [(&str, &[u8]); 4] = [
    ("tiles.png", include_bytes!("../seeds/image/indexed.png")),
    ("tiles.aseprite", include_bytes!("../seeds/aseprite/tilemap.aseprite")),
    ("tiles.tsx", include_bytes!("../seeds/tiled/tiles.tsx")),
    ("room.tmx", include_bytes!("../seeds/tiled/room.tmx")),
];

/// Whether a picture is within the library's limit, but so large that it would take up the fuzzer's time.
pub fn is_slow(factors: &[u64]) -> bool {
    (1 << 16..=emberlight::IndexedImage::MAX_PIXELS as u64).contains(&factors.iter().product())
}
