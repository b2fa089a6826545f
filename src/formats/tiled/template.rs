//! Object templates. Each is read once, so that a use costs no more than what it takes from it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::atlas::{Atlas, Gids};
use super::element::Element;
use super::files::path_in;
use super::loss::{Loss, Outcome};
use super::properties::Properties;
use super::shape::{ObjectShape, shape_of};
use crate::error::{Error, Result};
use crate::formats::input::plain;

/// The attributes that mean something to an object.
const INHERITED: [&str; 12] =
    ["id", "name", "class", "type", "x", "y", "width", "height", "rotation", "visible", "opacity", "gid"];

pub(super) struct Template {
    pub gids: Gids,
    pub properties: Properties,
    attributes: Vec<(&'static str, String)>,
    /// A fault in it matters only to an object with no shape of its own.
    shape: Outcome<Option<ObjectShape>>,
}

impl Template {
    fn read(path: &Path, atlas: &mut Atlas<'_>) -> Result<Self> {
        let root = atlas.files.element(path, "template")?;
        let gids = atlas.add_tilesets(&root)?;
        let missing = || root.fault(Error::Malformed("the template has no object".into()));
        let object = root.child("object").ok_or_else(missing)?;
        let attributes = INHERITED.iter().filter_map(|&name| Some((name, object.attribute(name)?.into())));
        Ok(Self {
            gids,
            properties: atlas.property_reader.read(object)?,
            attributes: attributes.collect(),
            shape: shape_of(object).map_err(Loss::from),
        })
    }

    /// An object with no children, and the attributes that it leaves to the template as well as its own.
    pub fn complete(&self, own: &Element) -> Element {
        let lacking = self.attributes.iter().filter(|(name, _)| own.attribute(name).is_none());
        let inherited = lacking.map(|(name, value)| (name.to_string(), value.clone()));
        let attributes = own.attributes.iter().cloned().chain(inherited).collect();
        Element { attributes, ..Element::new(&own.tag, own.file.clone(), own.line) }
    }

    pub fn shape(&self) -> Result<Option<ObjectShape>> {
        self.shape.clone().map_err(|loss| loss.error())
    }
}

#[derive(Default)]
pub(super) struct Templates(HashMap<PathBuf, Option<Template>>);

impl Templates {
    /// The template of an object, if it has one that can be read.
    pub fn of(&mut self, object: &Element, atlas: &mut Atlas<'_>) -> Option<&Template> {
        let path = path_in(object, "template")?;
        let read = || {
            let warning =
                |error| format!("objects have only their own values, and not their template's: {error}");
            Template::read(&path, atlas).map_err(|error| atlas.warnings.add(warning(error))).ok()
        };
        self.0.entry(plain(&path)).or_insert_with(read).as_ref()
    }
}
