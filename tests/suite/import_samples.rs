//! Effects in other players' formats, made up for the tests of imports.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use base64::Engine;
use emberlight::{Burst, Color, Import};

use crate::support::png_of;

/// Each pair is `key=value`. A later one replaces an earlier.
fn pairs(keys: &str) -> impl Iterator<Item = (&str, &str)> {
    keys.split_whitespace().map(|pair| pair.split_once('=').unwrap())
}

const DESIGN: &str = "maxParticles=600 particleLifespan=2 duration=-1 startParticleSize=20 finishParticleSize=20 \
    startColorAlpha=1 finishColorAlpha=1 blendFuncSource=770 blendFuncDestination=771 textureFileName=dot.png";

pub fn plist(keys: &str) -> String {
    let entry = |(key, value): (&str, &str)| {
        let tag = if value.parse::<f64>().is_ok() { "real" } else { "string" };
        format!("<key>{key}</key>\n<{tag}>{value}</{tag}>\n")
    };
    format!(
        "<?xml version=\"1.0\"?>\n<!DOCTYPE plist PUBLIC \"-//Apple//DTD PLIST 1.0//EN\" \"PropertyList-1.0.dtd\">
        <plist version=\"1.0\">\n<dict>\n{}</dict>\n</plist>\n",
        String::from_iter(pairs(DESIGN).chain(pairs(keys)).map(entry))
    )
}

pub fn binary_plist(keys: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    plist::Value::from_reader_xml(plist(keys).as_bytes()).unwrap().to_writer_binary(&mut bytes).unwrap();
    bytes
}

/// It takes a plist's keys.
pub fn pex(keys: &str) -> String {
    let element = |(key, value): (&str, &str)| {
        let parts = ["x", "y", "Red", "Green", "Blue", "Alpha"];
        let (tag, attribute) = match key {
            "textureFileName" => ("texture", "name"),
            "textureImageData" => ("texture", "data"),
            _ => {
                parts.iter().find_map(|&part| Some((key.strip_suffix(part)?, part))).unwrap_or((key, "value"))
            }
        };
        format!("<{tag} {}=\"{value}\"/>\n", attribute.to_lowercase())
    };
    let elements = String::from_iter(pairs(DESIGN).chain(pairs(keys)).map(element));
    format!("<?xml version=\"1.0\"?>\n<particleEmitterConfig>\n{elements}</particleEmitterConfig>\n")
}

/// The keys are JSON with single quotes. A later one replaces an earlier.
pub fn pixi(keys: &str) -> String {
    format!("{{\n'lifetime': {{'min': 2, 'max': 2}},\n'frequency': 0.005,\n{keys}\n}}").replace('\'', "\"")
}

pub fn behaviors(keys: &str, list: &[(&str, &str)]) -> String {
    let list = Vec::from_iter(
        list.iter().map(|(kind, config)| format!("{{'type': '{kind}', 'config': {{{config}}}}}")),
    );
    pixi(&format!("{keys} 'behaviors': [{}]", list.join(",\n")))
}

pub fn dot() -> Vec<u8> {
    png_of([8, 4], |x, _| Color::WHITE.with_alpha(255 - x as u8))
}

/// As a plist holds an image.
pub fn packed(image: &[u8]) -> String {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(image).unwrap();
    base64::engine::general_purpose::STANDARD_NO_PAD.encode(encoder.finish().unwrap())
}

/// Beside the effect are `dot.png`, of 8×4 texels, and `big.png`, of 16×16.
pub fn attempt(effect: impl AsRef<[u8]>, textures: &[&str]) -> emberlight::Result<Import> {
    let textures = Vec::from_iter(textures.iter().map(PathBuf::from));
    Import::load_with("in/fx.any", &textures, "out/scene.toml", |path: &Path| match path {
        _ if path == Path::new("in/fx.any") => Ok(effect.as_ref().to_vec()),
        _ if path == Path::new("in/dot.png") => Ok(dot()),
        _ if path == Path::new("in/big.png") => {
            Ok(png_of([16, 16], |_, y| Color::hex(0xff0000).with_alpha(y as u8)))
        }
        _ => Err(ErrorKind::NotFound.into()),
    })
}

/// Pixi's old form names no texture, so it gets `dot.png`.
#[track_caller]
pub fn import(effect: &str) -> Import {
    let is_bare = effect.starts_with('{') && !effect.contains("texture");
    attempt(effect, if is_bare { &["in/dot.png"] } else { &[] }).unwrap()
}

#[track_caller]
pub fn burst(effect: &str) -> Burst {
    import(effect).scene.effect("fx").unwrap()[0].clone()
}
