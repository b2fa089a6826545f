//! The scene files in the manual open without a warning, and show something.

use std::path::Path;

use emberlight::{Scene, ScenePlayer, Simulator};

use crate::support::{devices, total};

fn blocks(page: &str, language: &str) -> Vec<String> {
    let text =
        std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(page)).unwrap();
    Vec::from_iter(text.split("```").filter_map(|part| Some(part.strip_prefix(language)?.into())))
}

#[track_caller]
fn assert_shows(text: &str) {
    let scene =
        Scene::parse_with(text, "manual", |_| Ok(blocks("shaders.md", "wgsl\n").concat().into_bytes()))
            .unwrap();
    assert!(scene.warnings().is_empty(), "{:?} in {text}", scene.warnings());
    let mut player = ScenePlayer::new(scene, Simulator::Cpu).unwrap();
    player.step(20.0);
    assert!(total(&devices().best.light(&player.frame(), [160, 120]).unwrap()) > 1.0, "{text}");
}

#[test]
fn each_step_of_the_tutorial_does() {
    let steps = blocks("tutorial.md", "toml\n");
    assert_eq!(steps.len(), 5);
    (1..=5).for_each(|count| assert_shows(&steps[..count].concat()));
}

#[test]
fn each_example_of_a_shape_does() {
    let examples =
        ["shapes.md", "shaders.md", "light.md", "game.md", "export.md"].map(|page| blocks(page, "toml\n"));
    assert!(examples.iter().all(|examples| !examples.is_empty()));
    examples.concat().iter().for_each(|example| assert_shows(example));
}
