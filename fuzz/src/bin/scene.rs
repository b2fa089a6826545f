#![no_main]

use std::io::ErrorKind;

use emberlight::{Result, Scene};
use emberlight_fuzz::FILES;

fn parse(text: &str) -> Result<Scene> {
    Scene::parse_with(text, "scene.toml", |path| {
        let file = FILES.iter().find(|(name, _)| path.ends_with(name));
        file.map(|&(_, bytes)| bytes).ok_or(ErrorKind::NotFound.into())
    })
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(scene) = parse(text) {
        let written = scene.to_string();
        let again = parse(&written).unwrap_or_else(|error| panic!("{error} in\n{written}"));
        assert!(again == scene, "this reads as another scene:\n{written}");
    }
});
