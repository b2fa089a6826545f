#![no_main]

use std::io::ErrorKind;
use std::path::Path;

use emberlight::{Import, Scene};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let beside =
        |path: &Path| emberlight_fuzz::FILES.iter().find(|(name, _)| path == *name).map(|&(_, it)| it);
    let read = |path: &Path| {
        if path == "effect" { Ok(bytes) } else { beside(path).ok_or(ErrorKind::NotFound.into()) }
    };
    let Ok(Import { scene, files, .. }) = Import::load_with("effect", &[], "scene.toml", read) else {
        return;
    };
    let made = |path: &Path| files.iter().find(|(name, _)| name == path).map(|(_, bytes)| &bytes[..]);
    let again =
        Scene::parse_with(&scene.to_string(), "scene.toml", |path| made(path).map_or_else(|| read(path), Ok));
    assert_eq!(again.unwrap(), scene);
});
