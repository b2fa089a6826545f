#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = emberlight::TiledFile::from_bytes(bytes, &emberlight_fuzz::FILES);
});
