//! Files: ten times the size takes about ten times the time.

use std::io::ErrorKind;
use std::path::Path;

use emberlight::{Import, Result, SolidParts, TiledFile};

use crate::measure::{Report, medians};

const TILES: &[u8] = include_bytes!("../../tests/fixtures/format-1/tiles.png");
const COLUMNS: usize = 200;

pub fn goals(report: &mut Report) -> Result<()> {
    let parts =
        SolidParts::new().with_layers(["objects"]).with_shape_layers(["tiles"]).with_classes(["rock"]);
    let load = |text: &str| TiledFile::from_bytes(text.as_bytes(), &[("tiles.png", TILES)]);
    for orientation in ["orthogonal", "hexagonal"] {
        let what = format!("a map and its walls, {orientation}");
        tenfold(report, &what, |scale| map(orientation, 30 * scale), |it| load(it)?.map.solids_of(&parts))?;
    }
    let import = |text: &str| {
        let read = |path: &Path| if path == "effect" { Ok(text) } else { Err(ErrorKind::NotFound.into()) };
        Import::load_with("effect", &[], "scene.toml", read)
    };
    tenfold(report, "Pixi's JSON", |scale| pixi(1000 * scale), import)?;
    tenfold(report, "a plist", |scale| plist(1000 * scale), import)
}

fn tenfold<T>(
    report: &mut Report,
    what: &str,
    file: impl Fn(usize) -> String,
    read: impl Fn(&str) -> Result<T>,
) -> Result<()> {
    let [large, small] = [10, 1].map(file);
    let [large, small] = medians(11, [&mut || read(&large).map(drop), &mut || read(&small).map(drop)])?;
    report.at_most(&format!("{what}: ms at ten times the size / at the usual"), large, small, 13.0);
    Ok(())
}

/// It has an object for every 20 cells.
fn map(orientation: &str, rows: usize) -> String {
    let cells = String::from_iter((0..COLUMNS * rows).map(|cell| format!("{},", cell % 3)));
    let objects = String::from_iter((0..COLUMNS * rows).step_by(20).map(|cell| {
        let [x, y] = [cell % COLUMNS, cell / COLUMNS].map(|place| place * 12);
        format!("<object x='{x}' y='{y}' width='40' height='9'><ellipse/></object>")
    }));
    let size = format!("width='{COLUMNS}' height='{rows}'");
    format!(
        "<map orientation='{orientation}' {size} tilewidth='16' tileheight='16' hexsidelength='8'>
        <tileset firstgid='1' tilewidth='16' tileheight='16'><image source='tiles.png'/><tile id='1' type='rock'/>
        <tile id='0'><objectgroup><object><polygon points='0,16 16,16 16,0'/></object></objectgroup></tile></tileset>
        <layer name='tiles' {size}><data encoding='csv'>{cells}</data></layer>
        <objectgroup name='objects'>{objects}</objectgroup></map>"
    )
}

fn pixi(keys: usize) -> String {
    let key = |number| format!(r#"{{"time":{},"value":{}}}"#, number as f64 / keys as f64, number % 2);
    let list = Vec::from_iter((0..=keys).map(key)).join(",");
    format!(r#"{{"lifetime":{{"min":1,"max":2}},"frequency":0.01,"alpha":{{"list":[{list}]}}}}"#)
}

fn plist(keys: usize) -> String {
    let names = ["maxParticles", "particleLifespan"].map(String::from).into_iter();
    let entries = names.chain((0..keys).map(|number| format!("note{number}")));
    let entries = String::from_iter(entries.map(|key| format!("<key>{key}</key><real>9</real>")));
    format!("<plist><dict>{entries}</dict></plist>")
}
