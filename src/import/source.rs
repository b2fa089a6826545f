//! An effect in its own player's terms.

use super::designer::{Design, pex, plist};
use super::particle_image::{Art, ParticleImage};
use super::pixi;
use crate::effect::Burst;
use crate::error::{Error, Result};
use crate::formats::input::{self, damaged};
use crate::formats::warnings::Warnings;

pub(super) const MAX_BYTES: usize = 32 << 20;
/// An effect has about 200.
const MAX_XML_NODES: u32 = 1 << 20;
/// A pex file has about 60. The parser compares each with all others of its element.
const MAX_XML_ATTRIBUTES: usize = 16_384;

pub(super) enum Source {
    Pixi(Box<pixi::Config>),
    Designer(Box<Design>),
}

impl Source {
    /// The bytes alone tell the format.
    pub fn read(bytes: &[u8], warnings: &mut Warnings) -> Result<Self> {
        if bytes.len() > MAX_BYTES {
            return Err(Error::Unsupported(format!("an effect may be at most {} MiB long", MAX_BYTES >> 20)));
        }
        if bytes.starts_with(b"bplist") {
            return plist::from_binary(bytes).map(|design| Self::Designer(design.into()));
        }
        let text = input::text(bytes);
        match text.trim_start().chars().next() {
            Some('{') => pixi::read(&text, warnings).map(|config| Self::Pixi(config.into())),
            Some('<') => {
                from_xml(text.trim_start().trim_end_matches('\0')).map(|design| Self::Designer(design.into()))
            }
            _ => Err(Error::Malformed("it is not Pixi's JSON, a plist or a pex file, in UTF-8".into())),
        }
    }

    pub fn art(&self) -> &Art {
        match self {
            Self::Pixi(config) => &config.art,
            Self::Designer(design) => &design.art,
        }
    }

    /// Also gives the capacity of their pool.
    pub fn bursts(&self, image: Option<&ParticleImage>, warnings: &mut Warnings) -> (Vec<Burst>, usize) {
        match self {
            Self::Pixi(config) => (config.bursts(image, warnings), config.capacity),
            Self::Designer(design) => (design.bursts(image, warnings), design.capacity),
        }
    }
}

fn from_xml(text: &str) -> Result<Design> {
    // They can grow without bound. A plist has a DOCTYPE, so that alone cannot be refused.
    if text.contains("<!ENTITY") {
        return Err(Error::Unsupported("XML entities are not supported".into()));
    }
    if text.matches('=').count() > MAX_XML_ATTRIBUTES {
        return Err(Error::Unsupported(format!("its XML may have at most {MAX_XML_ATTRIBUTES} attributes")));
    }
    let options =
        roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: MAX_XML_NODES, ..Default::default() };
    let document =
        roxmltree::Document::parse_with_options(text, options).map_err(|error| damaged("XML", error))?;
    let root = document.root_element();
    match root.tag_name().name().to_lowercase().as_str() {
        "plist" => plist::from_xml(root),
        "particleemitterconfig" => pex::from_xml(root),
        "map" => Err(Error::Malformed(
            "it is a Tiled map, which needs no import: name it in a scene's `map`".into(),
        )),
        _ => Err(Error::Malformed("its XML is neither a `plist` nor a `particleEmitterConfig`".into())),
    }
}
