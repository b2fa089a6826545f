//! Starling's pex files.

use roxmltree::Node;

use super::design::{Design, Player};
use super::fields::{Field, Fields};
use crate::error::{Result, within};

/// The longest name of an element. Each of its attributes repeats it.
const MAX_NAME: usize = 256;

/// An element's name and an attribute's make a plist's key: `<gravity x="0"/>` is `gravityx`.
pub(in crate::import) fn from_xml(root: Node<'_, '_>) -> Result<Design> {
    let mut fields = Fields::default();
    for element in root.children().filter(Node::is_element) {
        let tag = element.tag_name().name().to_lowercase();
        within("the length of an element's name", tag.len(), 0..=MAX_NAME)?;
        for attribute in element.attributes() {
            let key = match (tag.as_str(), attribute.name().to_lowercase().as_str()) {
                ("texture", "name") => "textureFileName".into(),
                ("texture", "data") => "textureImageData".into(),
                (tag, "value") => tag.into(),
                (tag, part) => format!("{tag}{part}"),
            };
            fields.insert(&key, Field::Text(attribute.value().into()));
        }
    }
    Design::read(&fields, Player::Starling)
}
