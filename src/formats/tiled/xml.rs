//! Tiled's XML files: `.tmx`, `.tsx` and `.tx`.

use std::path::Path;
use std::rc::Rc;

use roxmltree::{Document, Node, ParsingOptions};

use super::element::Element;
use crate::error::{Error, Result, within};
use crate::formats::input::damaged;

/// Elements are copied and read by recursion.
const MAX_DEPTH: usize = 100;

pub(super) fn parse(text: &str, file: Rc<Path>) -> Result<Element> {
    if text.contains("<!ENTITY") {
        return Err(Error::Unsupported("XML entities are not supported".into()).in_file(&*file, None));
    }
    // The declaration has to come first, and old versions of Tiled wrote a DOCTYPE.
    let body = text.trim_start();
    let skipped = text[..text.len() - body.len()].matches('\n').count();
    let options = ParsingOptions { allow_dtd: true, nodes_limit: 1 << 23, ..Default::default() };
    let document = Document::parse_with_options(body, options)
        .map_err(|error| damaged("XML", &error).in_file(&*file, Some(skipped + error.pos().row as usize)))?;
    Converter { file, text: body, offset: 0, line: skipped + 1 }.element(document.root_element(), 0)
}

/// Copies elements in the file's order, counting lines as it goes.
struct Converter<'a> {
    file: Rc<Path>,
    text: &'a str,
    offset: usize,
    line: usize,
}

impl Converter<'_> {
    fn element(&mut self, node: Node<'_, '_>, depth: usize) -> Result<Element> {
        self.line += self.text[self.offset..node.range().start].matches('\n').count();
        self.offset = node.range().start;
        let mut element =
            Element::new(node.tag_name().name().to_ascii_lowercase(), self.file.clone(), Some(self.line));
        within("nesting", depth, 0..=MAX_DEPTH).map_err(|error| element.fault(error))?;
        element
            .attributes
            .extend(node.attributes().map(|pair| (pair.name().to_ascii_lowercase(), pair.value().into())));
        let holds_cells = matches!(element.tag.as_str(), "data" | "chunk");
        for child in node.children() {
            if child.is_text() {
                element.text += child.text().unwrap_or_default();
            } else if holds_cells && child.tag_name().name().eq_ignore_ascii_case("tile") {
                // An element for each cell is the oldest encoding. As CSV it takes far less memory.
                let gid = child.attributes().find(|pair| pair.name().eq_ignore_ascii_case("gid"));
                element.text.extend([gid.map_or("0", |gid| gid.value()), ","]);
            } else if child.is_element() {
                element.children.push(self.element(child, depth + 1)?);
            }
        }
        Ok(element)
    }
}
