//! Tiled's JSON files, reshaped into the elements that its XML files have.

use std::fmt;
use std::path::Path;
use std::rc::Rc;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use super::element::Element;
use crate::error::Result;
use crate::formats::input::damaged;

pub(super) fn parse(text: &str, file: Rc<Path>, tag: &str) -> Result<Element> {
    let root: Json = serde_json::from_str(text)
        .map_err(|error| damaged("JSON", &error).in_file(&*file, Some(error.line())))?;
    let tag = root.get("type").map_or(tag, Json::text).to_ascii_lowercase();
    Ok(Converter { file }.element(&tag, root))
}

/// JSON with every scalar as text, and a list of numbers as CSV: a map's cells then take about the
/// memory that they take in the file.
enum Json {
    Text(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

impl Json {
    fn text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }

    fn get(&self, name: &str) -> Option<&Self> {
        let Self::Object(members) = self else { return None };
        members.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    fn field(&self, name: &str) -> &str {
        self.get(name).map_or("", Self::text)
    }

    fn into_members(self) -> Vec<(String, Self)> {
        if let Self::Object(members) = self { members } else { Vec::new() }
    }
}

struct Converter {
    file: Rc<Path>,
}

impl Converter {
    fn element(&self, tag: &str, object: Json) -> Element {
        let mut element = self.bare(tag, []);
        let key_color = object.field("transparentcolor").to_owned();
        let mut data = self.bare("data", ["encoding", "compression"].map(|key| (key, object.field(key))));
        for (key, value) in object.into_members() {
            let (key, children) = (key.to_ascii_lowercase(), &mut element.children);
            match (key.as_str(), value) {
                ("data", Json::Text(cells)) if tag == "chunk" => element.text = cells,
                ("data", Json::Text(cells)) => data.text = cells,
                ("chunks", Json::List(chunks)) => data.children.extend(self.elements("chunk", chunks)),
                ("image", Json::Text(path)) => {
                    children.push(self.bare("image", [("source", path.as_str()), ("trans", &key_color)]));
                }
                ("ellipse" | "capsule" | "point", Json::Text(on)) if on == "true" => {
                    children.push(self.bare(&key, []))
                }
                ("polygon" | "polyline", Json::List(points)) => {
                    let points: Vec<_> =
                        points.iter().map(|at| format!("{},{}", at.field("x"), at.field("y"))).collect();
                    children.push(self.bare(&key, [("points", points.join(" ").as_str())]));
                }
                ("text", text @ Json::Object(_)) => {
                    children.push(Element { text: text.field("text").into(), ..self.bare("text", []) });
                }
                ("properties", properties) => children.push(self.properties(properties)),
                ("animation", Json::List(frames)) => {
                    children.push(self.parent("animation", self.elements("frame", frames)));
                }
                ("layers", Json::List(layers)) => children.extend(layers.into_iter().map(|layer| {
                    let tag = layer.field("type").to_ascii_lowercase().replace("tilelayer", "layer");
                    self.element(&tag, layer)
                })),
                // Before Tiled 1.2, tiles and their properties were listed by id.
                ("tiles" | "tileproperties", Json::Object(tiles)) => {
                    children.extend(tiles.into_iter().map(|(id, tile)| {
                        let mut tile = match key.as_str() {
                            "tiles" => self.element("tile", tile),
                            _ => self.parent("tile", [self.properties(tile)]),
                        };
                        tile.attributes.push(("id".into(), id));
                        tile
                    }));
                }
                (plural, Json::List(items)) => {
                    children.extend(self.elements(plural.trim_end_matches('s'), items))
                }
                (_, Json::Text(text)) => element.attributes.push((key, text)),
                (_, object) => children.push(self.element(&key, object)),
            }
        }
        element.children.extend((tag == "layer").then_some(data));
        element
    }

    /// From a list of names and values, or from an object, as classes and old files have them.
    fn properties(&self, properties: Json) -> Element {
        match properties {
            Json::List(items) => {
                self.parent("properties", items.into_iter().filter_map(|item| self.typed("property", item)))
            }
            object => {
                let members = object.into_members().into_iter();
                self.parent(
                    "properties",
                    members.map(|(name, value)| self.property("property", &name, "", value)),
                )
            }
        }
    }

    /// A property, or an item of a list, from an object with its `type` and its `value`.
    fn typed(&self, tag: &str, item: Json) -> Option<Element> {
        let [name, kind] = ["name", "type"].map(|key| item.field(key).to_owned());
        let (_, value) =
            item.into_members().into_iter().find(|(key, _)| key.eq_ignore_ascii_case("value"))?;
        Some(self.property(tag, &name, &kind, value))
    }

    fn property(&self, tag: &str, name: &str, kind: &str, value: Json) -> Element {
        match value {
            Json::Text(text) => self.bare(tag, [("name", name), ("type", kind), ("value", &text)]),
            Json::List(items) => Element {
                children: items.into_iter().filter_map(|item| self.typed("item", item)).collect(),
                ..self.bare(tag, [("name", name), ("type", "list")])
            },
            members => {
                Element { children: vec![self.properties(members)], ..self.bare(tag, [("name", name)]) }
            }
        }
    }

    fn elements(&self, tag: &str, objects: Vec<Json>) -> impl Iterator<Item = Element> {
        objects.into_iter().map(move |object| self.element(tag, object))
    }

    fn parent(&self, tag: &str, children: impl IntoIterator<Item = Element>) -> Element {
        Element { children: children.into_iter().collect(), ..self.bare(tag, []) }
    }

    fn bare<const N: usize>(&self, tag: &str, attributes: [(&str, &str); N]) -> Element {
        let attributes = attributes.map(|(key, value)| (key.into(), value.into())).into();
        Element { attributes, ..Element::new(tag, self.file.clone(), None) }
    }
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(JsonVisitor)
    }
}

struct JsonVisitor;

macro_rules! visit_as_text {
    ($($method:ident($type:ty)),*) => {$(
        fn $method<E>(self, value: $type) -> Result<Json, E> {
            Ok(Json::Text(value.to_string()))
        }
    )*};
}

impl<'de> Visitor<'de> for JsonVisitor {
    type Value = Json;

    visit_as_text!(visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Json, E> {
        Ok(Json::Text(String::new()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Json, A::Error> {
        let (mut csv, mut others) = (String::new(), Vec::new());
        while let Some(item) = items.next_element()? {
            match item {
                Json::Text(text) => csv.extend([&text, ","]),
                other => others.push(other),
            }
        }
        Ok(if csv.is_empty() { Json::List(others) } else { Json::Text(csv) })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Json, A::Error> {
        std::iter::from_fn(|| members.next_entry().transpose()).collect::<Result<_, _>>().map(Json::Object)
    }
}
