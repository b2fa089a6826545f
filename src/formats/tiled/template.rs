//! Object templates. Each is read once, so that a use costs no more than what it takes from it.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};

use super::atlas::{Atlas, Gids};
use super::element::Element;
use super::files::path_in;
use super::properties::Properties;
use super::reach::recall;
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
    shape: Result<Option<ObjectShape>>,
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
            shape: shape_of(object),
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
        recall(&self.shape)
    }
}

#[derive(Default)]
pub(super) struct Templates(HashMap<PathBuf, Template>);

impl Templates {
    /// The template of an object, if it has one.
    pub fn of(&mut self, object: &Element, atlas: &mut Atlas<'_>) -> Result<Option<&Template>> {
        let Some(path) = path_in(object, "template") else { return Ok(None) };
        Ok(Some(match self.0.entry(plain(&path)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                new.insert(Template::read(&path, atlas).map_err(|error| object.fault(error))?)
            }
        }))
    }
}
