//! A whole file: its top-level keys, and its text.

use std::fmt::{self, Write};

use toml::de::{DeTable, DeValue};
use toml::{Spanned, Table, Value as Toml};
use toml_writer::ToTomlKey;

use super::hints;
use super::lights::Lights;
use super::limits::{self, at_most};
use super::node::{Mistake, Node, Read, quoted};
use super::pixel::PixelTable;
use super::record::{Keys, Record};
use super::records::{DEFAULT_SIZE, EmissiveTable, MarkTable};
use super::tables::BurstTable;
use super::value::{Named, TomlValue};
use crate::art::Palette;
use crate::camera::Camera;
use crate::color::Color;
use crate::effect::emitter::MAX_TICKS;
use crate::effect::{EmitterSettings, PoolSettings};
use crate::error::{Error, Result, within};
use crate::light::{Bloom, Lamp, Lighting, Occluder, Portal};

/// The version of the format that is written, and the latest that is read.
const FORMAT: u64 = 1;

/// What a file says, with its names and paths not yet followed.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Document {
    pub size: [u32; 2],
    pub ticks: f32,
    pub seed: u64,
    pub background: Color,
    pub backdrop: Option<String>,
    pub backdrop_normals: Option<String>,
    pub map: Option<String>,
    pub map_normals: Vec<String>,
    pub solid: Vec<String>,
    pub solid_shapes: Vec<String>,
    pub solid_classes: Vec<String>,
    pub solid_cell_size: Option<f32>,
    pub shadowless: Vec<String>,
    pub unlit: Vec<String>,
    pub palette: Vec<Color>,
    /// All but its size.
    pub camera: Camera,
    pub bloom: Bloom,
    pub lighting: Option<Lighting>,
    pub pixel: Option<PixelTable>,
    pub pool: PoolSettings,
    pub pools: Named<PoolSettings>,
    pub effects: Named<Vec<BurstTable>>,
    pub emitters: Vec<EmitterSettings>,
    pub portals: Vec<Portal>,
    pub marks: Vec<MarkTable>,
    pub lights: Lights,
    pub occluders: Vec<Occluder>,
    pub emissive: Vec<EmissiveTable>,
}

impl Document {
    /// The default pool, then the named ones.
    pub fn all_pools(&self) -> impl Iterator<Item = &PoolSettings> {
        [&self.pool].into_iter().chain(self.pools.0.iter().map(|(_, pool)| pool))
    }

    pub fn camera(&self) -> Camera {
        Camera { size: self.size.into(), ..self.camera }
    }
}

impl Record for Document {
    fn blank() -> Self {
        Self {
            size: DEFAULT_SIZE,
            ticks: 60.0,
            seed: 1,
            background: Color::BLACK,
            backdrop: None,
            backdrop_normals: None,
            map: None,
            map_normals: Vec::new(),
            solid: Vec::new(),
            solid_shapes: Vec::new(),
            solid_classes: Vec::new(),
            solid_cell_size: None,
            shadowless: Vec::new(),
            unlit: Vec::new(),
            palette: Vec::new(),
            camera: Camera::blank(),
            bloom: Bloom::DEFAULT,
            lighting: None,
            pixel: None,
            pool: PoolSettings::DEFAULT,
            pools: Named::default(),
            effects: Named::default(),
            emitters: Vec::new(),
            portals: Vec::new(),
            marks: Vec::new(),
            lights: Lights::default(),
            occluders: Vec::new(),
            emissive: Vec::new(),
        }
    }

    fn keys(&mut self, keys: &mut impl Keys) {
        keys.key("format", &mut { FORMAT });
        keys.key("size", &mut self.size);
        keys.key("ticks", &mut self.ticks);
        keys.key("seed", &mut self.seed);
        keys.key("background", &mut self.background);
        keys.key("backdrop", &mut self.backdrop);
        keys.key("backdrop_normals", &mut self.backdrop_normals);
        keys.key("map", &mut self.map);
        keys.key("map_normals", &mut self.map_normals);
        keys.key("solid", &mut self.solid);
        keys.key("solid_shapes", &mut self.solid_shapes);
        keys.key("solid_classes", &mut self.solid_classes);
        keys.key("solid_cell_size", &mut self.solid_cell_size);
        keys.key("shadowless", &mut self.shadowless);
        keys.key("unlit", &mut self.unlit);
        keys.key("palette", &mut self.palette);
        keys.key("camera", &mut self.camera);
        keys.key("bloom", &mut self.bloom);
        keys.key("lighting", &mut self.lighting);
        keys.key("pixel", &mut self.pixel);
        keys.key("pool", &mut self.pool);
        keys.key("pools", &mut self.pools);
        keys.key("effects", &mut self.effects);
        keys.key("emitters", &mut self.emitters);
        keys.key("portals", &mut self.portals);
        keys.key("marks", &mut self.marks);
        keys.key("lights", &mut self.lights);
        keys.key("occluders", &mut self.occluders);
        keys.key("emissive", &mut self.emissive);
    }

    fn check(&self) -> Result<()> {
        self.camera().validate()?;
        within("ticks", self.ticks, 0.0..=MAX_TICKS)?;
        self.solid_cell_size.map_or(Ok(()), |side| within("solid_cell_size", side, 0.25..=4096.0))?;
        at_most("palette", self.palette.len(), Palette::MAX_SLOTS - 1)?;
        at_most("emissive", self.emissive.len(), limits::MAX_EMISSIVE)?;
        at_most("pools", self.pools.0.len(), limits::MAX_POOLS)?;
        at_most("effects", self.effects.0.len(), limits::MAX_EFFECTS)?;
        at_most("emitters", self.emitters.len(), limits::MAX_EMITTERS)?;
        at_most("portals", self.portals.len(), limits::MAX_PORTALS)?;
        at_most("marks", self.marks.len(), limits::MAX_MARKS)?;
        at_most("lights", self.lights.lamps.len(), Lamp::MAX_IN_VIEW)?;
        at_most("occluders", self.occluders.len(), limits::MAX_OCCLUDERS)?;
        let (room, most) = (self.all_pools().map(|pool| pool.capacity).sum::<usize>(), limits::MAX_PARTICLES);
        if room > most {
            return Err(Error::invalid(
                "pools",
                format!("may have a `capacity` of {most} in all, not {room}"),
            ));
        }
        Ok(())
    }
}

/// The tree of a text that is TOML, and of a format that is known.
pub(super) fn parse(text: &str) -> Read<Spanned<DeValue<'_>>> {
    let (table, errors) = DeTable::parse_recoverable(text);
    let tree = Spanned::new(0..0, DeValue::Table(table.into_inner()));
    // A later format may break any other rule, so nothing else is judged before it.
    let format = Node::new("scene", &tree).get("format").map(|node| (node, u64::read(node)));
    if let Some((node, Ok(format @ (0 | 2..)))) = format {
        let problem =
            format!("`format` is {format}, and this version of emberlight reads only format {FORMAT}");
        return Err(node.mistake(Error::Unsupported(problem)));
    }
    let Some(error) = errors.iter().min_by_key(|error| error.span().map_or(usize::MAX, |span| span.start))
    else {
        return Ok(tree);
    };
    let offset = error.span().unwrap_or_default().start;
    let start = text.as_bytes()[..offset.min(text.len())].iter().rposition(|&byte| byte == b'\n');
    let line = text[start.map_or(0, |start| start + 1)..].lines().next().unwrap_or_default().trim();
    let problem = match hints::number_spelling(text, offset) {
        Some(number) => format!("a number needs a digit on each side of its point: write {number}"),
        None => error.message().into(),
    };
    Err(Mistake { offset, cause: Error::Malformed(format!("{problem}, in {}", quoted(line))) })
}

/// The layout is a person's: sections under headers, and the small tables within them inline.
impl fmt::Display for Document {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Toml::Table(table)) = self.write() else { return Err(fmt::Error) };
        let (sections, plain): (Table, Table) = table.into_iter().partition(|(_, value)| match value {
            Toml::Array(items) => items.iter().all(Toml::is_table),
            _ => value.is_table(),
        });
        writeln!(out, "format = {FORMAT}")?;
        write_keys(out, &plain)?;
        sections.iter().try_for_each(|(key, value)| match (key.as_str(), value) {
            ("pools" | "effects", Toml::Table(named)) => named.iter().try_for_each(|(name, value)| {
                write_section(out, &format!("{key}.{}", name.to_toml_key()), value)
            }),
            _ => write_section(out, key, value),
        })
    }
}

fn write_section(out: &mut impl Write, header: &str, value: &Toml) -> fmt::Result {
    match value {
        Toml::Array(items) => {
            items.iter().try_for_each(|item| write_section(out, &format!("[{header}]"), item))
        }
        Toml::Table(table) => writeln!(out, "\n[{header}]").and(write_keys(out, table)),
        _ => Err(fmt::Error),
    }
}

fn write_keys(out: &mut impl Write, table: &Table) -> fmt::Result {
    table.iter().try_for_each(|(key, value)| writeln!(out, "{key} = {value}"))
}
