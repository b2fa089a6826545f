#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = emberlight::Palette::from_bytes(bytes);
});
