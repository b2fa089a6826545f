//! Holds `docs/scenes.md`, and the fixtures of every key, to the keys that the code reads.

use std::path::{Path, PathBuf};

use toml::{Table, Value as Toml};

use super::compound::{Corners, CurveTable};
use super::document::Document;
use super::record::{Entry, Record, entries};
use super::records::{EmissiveTable, MarkTable};
use super::{Scene, lights, pixel, reference};
use crate::parameters::{Parameter, Parameters};
use crate::{
    Bloom, Burst, Camera, Effect, EmitterSettings, Lamp, Lighting, Occluder, Palette, PoolSettings, Portal,
    Texture,
};

const PAGE: &str = "docs/scenes.md";
/// Only the first may change.
const FIXTURES: [&str; 4] = [
    "tests/fixtures/unreleased/scene.toml",
    "tests/fixtures/format-1/scene.toml",
    "tests/fixtures/0.1.1/scene.toml",
    "tests/fixtures/0.1.1/palette.toml",
];

fn locate(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn read(path: &str) -> String {
    std::fs::read_to_string(locate(path)).unwrap().replace("\r\n", "\n")
}

/// Each parameter table, after its path in a file.
fn parameter_tables() -> [(&'static str, &'static [Parameter]); 9] {
    [
        ("effects.*", Burst::parameters()),
        ("emitters", EmitterSettings::parameters()),
        ("pool", PoolSettings::parameters()),
        ("portals", Portal::parameters()),
        ("bloom", Bloom::parameters()),
        ("lighting", Lighting::parameters()),
        ("pixel", &pixel::ROWS),
        ("lights", &lights::ROWS),
        ("occluders", Occluder::parameters()),
    ]
}

/// Each table that only files have: its heading in the reference, its path in a file, and its keys.
fn records() -> Vec<(&'static str, &'static str, Vec<Entry>)> {
    fn keys<T: Record>() -> Vec<Entry> {
        entries(T::blank())
    }
    vec![
        ("The top level", "", keys::<Document>()),
        ("Curves", "effects.*.growth", keys::<CurveTable>()),
        ("Boxes", "effects.*.spray", keys::<Corners>()),
        ("`[[marks]]`", "marks", keys::<MarkTable>()),
        ("`[camera]`", "camera", keys::<Camera>()),
        ("`[[emissive]]`", "emissive", keys::<EmissiveTable>()),
    ]
}

#[test]
fn the_reference_is_what_the_parameter_tables_say() {
    let page = read(PAGE);
    let mut right = page.clone();
    for (path, rows) in parameter_tables() {
        let opening = format!("<!-- Generated from the parameter table of {path} -->\n");
        let start = right.find(&opening).expect(&opening) + opening.len();
        let end = start + right[start..].find("<!-- End -->").unwrap();
        right.replace_range(start..end, &format!("\n{}\n", reference::markdown(rows)));
    }
    if std::env::var_os("UPDATE_DOCS").is_some() {
        // Other tests are reading the page, so it is replaced whole.
        let draft = locate(PAGE).with_extension("draft");
        std::fs::write(&draft, right).and_then(|()| std::fs::rename(draft, locate(PAGE))).unwrap();
    } else {
        assert!(page == right, "{PAGE} is out of date: run `UPDATE_DOCS=1 cargo test --lib reference`");
    }
}

/// The first two cells of each row of the table under a heading.
fn rows(page: &str, heading: &str) -> Vec<[String; 2]> {
    let lines = page.lines().skip_while(|line| !line.ends_with(&format!("# {heading}")));
    let table = lines.skip_while(|line| !line.starts_with('|')).take_while(|line| line.starts_with('|'));
    table.skip(2).map(|row| [1, 2].map(|cell| row.split('|').nth(cell).unwrap().trim().into())).collect()
}

#[test]
fn the_reference_gives_every_other_key_and_its_default() {
    let page = read(PAGE);
    for (heading, _, keys) in records() {
        let right = keys.iter().map(|Entry { name, value, required }| {
            let default = match value {
                _ if *required => "*required*".into(),
                None => "none".into(),
                Some(Toml::Table(table)) if table.is_empty() => String::new(),
                Some(value) => format!("`{value}`"),
            };
            [format!("`{name}`"), default]
        });
        assert_eq!(rows(&page, heading), Vec::from_iter(right), "{heading}");
    }
}

#[test]
fn the_reference_gives_the_limits() {
    let right = [
        Scene::MAX_BYTES,
        Camera::MAX_SIZE as usize,
        Scene::MAX_TICKS as usize,
        Scene::MAX_EFFECTS,
        Effect::MAX_BURSTS,
        Burst::MAX_DEPTH,
        Burst::MAX_SUB_BURSTS,
        Burst::MAX_SUB_COUNT as usize,
        Scene::MAX_EMITTERS,
        Scene::MAX_POOLS,
        Scene::MAX_PARTICLES,
        Texture::MAX_SIZE as usize,
        Scene::MAX_TEXELS,
        Scene::MAX_PORTALS,
        Scene::MAX_MARKS,
        Lamp::MAX_IN_VIEW,
        Scene::MAX_OCCLUDERS,
        Palette::MAX_SLOTS - 1,
        Scene::MAX_EMISSIVE,
    ];
    let stated = rows(&read(PAGE), "Limits").into_iter().map(|[_, most]| most.replace(',', ""));
    assert_eq!(Vec::from_iter(stated), right.map(|most| most.to_string()));
}

#[test]
fn the_example_in_the_reference_loads() {
    let page = read(PAGE);
    let example = page.split_once("```toml").unwrap().1.split_once("```").unwrap().0;
    assert_eq!(Scene::parse(example, "example").unwrap().effects().len(), 1);
}

/// Whether there is a value at a path, in which `*` is any name and a list is any of its items.
fn has(value: &Toml, path: &[&str]) -> bool {
    match (value, path) {
        (_, []) => true,
        (Toml::Array(items), _) => items.iter().any(|item| has(item, path)),
        (Toml::Table(table), [key, rest @ ..]) => {
            table.iter().any(|(name, value)| (name == key || *key == "*") && has(value, rest))
        }
        _ => false,
    }
}

/// The path of each row, and of the rows within it.
fn paths(prefix: &str, rows: &[Parameter]) -> Vec<String> {
    let within = |row: &Parameter| {
        let path = format!("{prefix}.{}", row.name);
        [paths(&path, reference::nested(&row.kind).unwrap_or_default()), vec![path]].concat()
    };
    rows.iter().flat_map(within).collect()
}

#[test]
fn every_key_is_in_a_fixture() {
    let fixtures = FIXTURES.map(|path| Toml::from(read(path).parse::<Table>().unwrap()));
    let of_records = records()
        .into_iter()
        .flat_map(|(_, path, keys)| keys.into_iter().map(move |key| format!("{path}.{}", key.name)));
    for path in parameter_tables().into_iter().flat_map(|(path, rows)| paths(path, rows)).chain(of_records) {
        let steps = Vec::from_iter(path.split('.').filter(|step| !step.is_empty()));
        assert!(fixtures.iter().any(|fixture| has(fixture, &steps)), "add `{path}` to {}", FIXTURES[0]);
    }
}
