//! A whole file as one parameter table, and its values as text, for tools that edit files.

use std::sync::LazyLock;

use glam::Vec2;
use toml::de::DeValue;

use super::document::Document;
use super::node::Node;
use super::record::Record;
use super::{Scene, lights, pixel, tables};
use crate::art::Palette;
use crate::camera::{Camera, Space, ZOOM};
use crate::color::Color;
use crate::effect::parameters::{Field, Group, Kind, Limits, Parameter, Parameters, Unit, Value, limits_of};
use crate::effect::{Burst, EmitterSettings, PoolSettings, Texture};
use crate::error::{Error, Result};
use crate::light::{Bloom, Lighting, Mark, Occluder, Portal, ShapeName};

/// The row of a key that no type's own table has. It is written as in `parameters!`.
macro_rules! row {
    ($group:ident $name:ident: $type:ty = $default:expr $(, unit $unit:ident)? $(, in $limits:expr)?; $help:literal) => {
        Parameter {
            name: stringify!($name),
            kind: <$type>::kind(),
            optional: <$type>::OPTIONAL,
            required: false,
            default: <$type>::to_value(&$default),
            limits: limits_of!($type $(, $limits)?),
            unit: None $(.or(Some(Unit::$unit)))?,
            group: Group::$group,
            help: $help,
            replaces: &[],
            check: |value| {
                <$type>::checked(stringify!($name), value, None, limits_of!($type $(, $limits)?)).map(drop)
            },
        }
    };
}

/// The row of tables that only files have. Each row within them has its own check.
fn section(group: Group, name: &'static str, kind: Kind, help: &'static str) -> Parameter {
    let default = match kind {
        Kind::Table(_) => Value::Table(Vec::new()),
        Kind::List(_) => Value::List(Vec::new()),
        _ => Value::None,
    };
    let (limits, check) = (Limits::FINITE, |_| Ok(()));
    Parameter {
        name,
        kind,
        optional: false,
        required: false,
        default,
        limits,
        unit: None,
        group,
        help,
        replaces: &[],
        check,
    }
}

static CAMERA: LazyLock<Vec<Parameter>> = LazyLock::new(|| {
    let it = Camera::blank();
    vec![
        row!(Place position: Vec2 = it.position, unit World; "The world point at the top left."),
        row!(Place zoom: f32 = it.zoom, in ZOOM; "Logical pixels to a world unit."),
        row!(Place rotation: f32 = it.rotation, unit Degrees; "Turns it about the middle of the picture."),
        row!(Detail snap: bool = it.snap; "Rounds the position to whole logical pixels."),
        row!(Detail whole_scale: bool = it.whole_scale; "Enlarges the picture by whole numbers only."),
    ]
});

static MARK: LazyLock<Vec<Parameter>> = LazyLock::new(|| {
    let it = Mark::dot([0.0; 2], 1.0);
    vec![
        row!(Place position: Vec2 = it.position, unit World; "The centre, or a line's start."),
        row!(Place to: Option<Vec2> = None, unit World; "A line's end. Without it, its start."),
        row!(Place space: Space = it.space; "Which coordinates it is given in."),
        row!(Shape shape: ShapeName = ShapeName::Dot; "What is drawn."),
        row!(Shape radius: Option<f32> = None, unit World, in 0.0..; "The radius of a dot or a ring. Without it, 1."),
        row!(Shape width: f32 = it.width, unit Pixels, in 0.0..; "The width of a line or a ring."),
        row!(Light color: Color = it.color; "The colour of its light."),
        row!(Light intensity: f32 = it.intensity, in 0.0..; "Multiplies the light. It may be far above 1."),
    ]
});

static EMISSIVE: LazyLock<Vec<Parameter>> = LazyLock::new(|| {
    let color = row!(Light color: Color = Color::WHITE; "A colour of the map or the palette.");
    vec![
        Parameter { required: true, ..color },
        row!(Light emission: f32 = 1.0, in 0.0..=Palette::MAX_EMISSION; "Art of that colour gives off its colour times this."),
    ]
});

static TOP_LEVEL: LazyLock<Vec<Parameter>> = LazyLock::new(|| {
    let it = Document::blank();
    let list = |rows| Kind::List(Kind::Table(rows).into());
    let map = row!(Texture map: Option<String> = None; "A Tiled map, `.tmx` or JSON.");
    let map_normals = row!(Texture map_normals: Vec<String> = it.map_normals; "A normal map for each of the map's images, in order. An empty path leaves one flat.");
    let mut rows = vec![
        row!(Place size: [u32; 2] = it.size, unit Pixels, in 1..=Camera::MAX_SIZE; "The width and the height of the picture."),
        row!(Timing ticks: f32 = it.ticks, unit Ticks, in 0.0..=Scene::MAX_TICKS; "How long the scene plays."),
        row!(Timing seed: u32 = it.seed as u32; "The same seed gives the same particles."),
        row!(Texture background: Color = it.background; "The colour behind everything. Lighting acts on it."),
        row!(Texture backdrop: Option<Texture> = None; "An image in front of the background, stretched to fill the picture. It is lit and bent as art is."),
        row!(Texture backdrop_normals: Option<Texture> = None; "The backdrop's normal map. Red is right and green is up."),
        Parameter { kind: Kind::Path, ..map },
        Parameter { kind: Kind::List(Kind::Texture.into()), ..map_normals },
        row!(Collision solid: Vec<String> = it.solid; "The names of the map's layers whose tiles and objects stop particles and light."),
        row!(Collision solid_shapes: Vec<String> = it.solid_shapes; "The names of layers whose tiles are solid only within their collision shapes."),
        row!(Collision solid_classes: Vec<String> = it.solid_classes; "The classes of tiles and objects that are solid in any layer. A custom property that is true counts as a class."),
        row!(Collision solid_cell_size: Option<f32> = it.solid_cell_size, unit World, in 0.25..=4096.0; "The side of the cells that the walls are made of. Without it, they are as large as the shapes allow."),
        row!(Light shadowless: Vec<String> = it.shadowless; "The names of solid layers that let light through."),
        row!(Light unlit: Vec<String> = it.unlit; "The names of layers that keep their colours under lighting."),
        row!(Light palette: Vec<Color> = it.palette; "Colours for slots 1, 2, 3 and so on, in place of the map's."),
        section(Group::Camera, "camera", Kind::Table(&CAMERA), "What the picture shows of the world."),
        row!(Light bloom: Bloom = it.bloom; "The halo around bright light."),
        row!(Light lighting: Option<Lighting> = None; "Lights the art and the matter. Without it, they are shown as they are."),
        Parameter {
            optional: true,
            default: Value::None,
            ..section(
                Group::Light,
                "pixel",
                Kind::Table(&pixel::ROWS),
                "Draws everything as pixel art, in a fixed palette.",
            )
        },
        row!(Motion pool: PoolSettings = it.pool; "How many particles there is room for, and what acts on them."),
        section(Group::Motion, "pools", Kind::Named(PoolSettings::kind().into()), "More pools, by name."),
        section(
            Group::Spawn,
            "effects",
            Kind::Named(list(Burst::parameters()).into()),
            "Effects by name, each a list of bursts.",
        ),
        row!(Spawn emitters: Vec<EmitterSettings> = it.emitters; "Where and when effects play."),
        row!(Shape portals: Vec<Portal> = it.portals; "Rings of motes, and vortices."),
        section(Group::Shape, "marks", list(&MARK), "Still shapes of light."),
        section(Group::Light, "lights", list(&lights::ROWS), "Lamps, which shine while `lighting` is on."),
        row!(Light occluders: Vec<Occluder> = it.occluders; "Circles and polygons that block lamps and spill."),
        section(Group::Light, "emissive", list(&EMISSIVE), "Colours of the art that glow under `lighting`."),
    ];
    rows.sort_by_key(|row| row.group as u8);
    rows
});

impl Scene {
    /// The keys of a file's top level, whose kinds lead to every other key. With these, a tool can show
    /// and change any file. Only [reading](Self::parse) the file finds the values that do not go together.
    pub fn parameters() -> &'static [Parameter] {
        &TOP_LEVEL
    }
}

impl Parameter {
    /// Reads a value as a scene file spells it after the `=`. A path, or the name of an effect, comes
    /// as [`Value::Text`]. The value is not [checked](Self::check).
    ///
    /// ```
    /// use emberlight::Burst;
    /// use emberlight::parameters::{Parameters, Value};
    ///
    /// let life = Burst::parameter("life")?;
    /// assert_eq!(life.parse_value("30")?, Value::Range([30.0, 30.0]));
    /// assert_eq!(life.format_value(&Value::Range([20.0, 32.5])).unwrap(), "[20, 32.5]");
    /// # Ok::<(), emberlight::Error>(())
    /// ```
    pub fn parse_value(&self, text: &str) -> Result<Value> {
        let tree = DeValue::parse(text.trim()).map_err(|cause| Error::Malformed(cause.message().into()))?;
        tables::read(Node::new(self.name, &tree), &self.kind, &self.default).map_err(|mistake| mistake.cause)
    }

    /// Spells a value as a scene file does. `None` is for a value that a file gives by leaving the key out.
    pub fn format_value(&self, value: &Value) -> Option<String> {
        tables::write(value, &self.kind).map(|value| value.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::super::record::{Entry, entries};
    use super::super::records::{EmissiveTable, MarkTable};
    use super::*;

    #[test]
    fn the_rows_are_the_keys_that_a_file_has_with_their_defaults() {
        let mut top_level = entries(Document::blank());
        top_level.retain(|key| key.name != "format");
        let records = [
            (top_level, &TOP_LEVEL),
            (entries(Camera::blank()), &CAMERA),
            (entries(MarkTable::blank()), &MARK),
            (entries(EmissiveTable::blank()), &EMISSIVE),
        ];
        for (keys, rows) in records {
            assert_eq!(keys.len(), rows.len());
            for Entry { name, value, required } in keys {
                let row = rows.iter().find(|row| row.name == name).expect(name);
                let value = value.filter(|_| !matches!(row.kind, Kind::Named(_)));
                assert_eq!(
                    (tables::write(&row.default, &row.kind), row.required),
                    (value, required),
                    "{name}"
                );
            }
        }
    }
}
