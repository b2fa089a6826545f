//! Between effects, which hold their sub-effects, and a file's bursts, which name them.

use std::collections::{HashMap, HashSet};
use std::ops::RangeFrom;

use super::files::Files;
use super::limits::{MAX_EFFECTS, at_most};
use super::node::{Node, Read, quoted, unknown};
use super::tables::BurstTable;
use super::value::Named;
use crate::effect::parameters::Parameters;
use crate::effect::{Burst, Effect, Texture, presets};
use crate::error::{Error, Result};

pub(super) type Tables = Named<Vec<BurstTable>>;

pub(super) fn preset(name: &str) -> Option<&'static Effect> {
    presets::ALL.iter().find(|(known, _)| *known == name).map(|(_, effect)| effect)
}

/// The error for a name that is neither one of `own` nor a preset's.
pub(super) fn unknown_effect<'a>(name: &str, own: impl Iterator<Item = &'a str>) -> Error {
    unknown("effect", name, own.chain(presets::ALL.iter().map(|&(name, _)| name)))
}

/// Follows every `on_death`, `texture` and `shader`. `node` is the `effects` table that `tables` was read from.
pub(super) fn link(tables: &Tables, node: Node<'_>, files: &mut Files<'_>) -> Read<Named<Effect>> {
    let nodes = node.entries().map(|(_, node)| node).collect();
    let numbers = tables.names().zip(0..).collect();
    let mut linker =
        Linker { tables, numbers, nodes, linked: vec![None; tables.0.len()], open: Vec::new(), files };
    let effects = tables.names().enumerate().map(|(index, name)| Ok((name.into(), linker.effect(index)?)));
    effects.collect::<Read<_>>().map(Named)
}

struct Linker<'a, 'f> {
    files: &'a mut Files<'f>,
    tables: &'a Tables,
    /// The place of each name in `tables`.
    numbers: HashMap<&'a str, usize>,
    nodes: Vec<Node<'a>>,
    linked: Vec<Option<Effect>>,
    /// The effects that wait for this one, outermost first.
    open: Vec<usize>,
}

impl Linker<'_, '_> {
    fn effect(&mut self, index: usize) -> Read<Effect> {
        if let Some(effect) = &self.linked[index] {
            return Ok(effect.clone());
        }
        let (tables, node) = (&self.tables.0[index].1, self.nodes[index]);
        if !(1..=Effect::MAX_BURSTS).contains(&tables.len()) {
            return Err(node.invalid(format!("must each have from 1 to {} bursts", Effect::MAX_BURSTS)));
        }
        self.open.push(index);
        let bursts: Read<Vec<_>> =
            tables.iter().zip(node.items()).map(|(table, node)| self.burst(table, node)).collect();
        self.open.pop();
        let effect = Effect::new(bursts?).map_err(|cause| node.mistake(cause))?;
        Ok(self.linked[index].insert(effect).clone())
    }

    fn burst(&mut self, table: &BurstTable, node: Node<'_>) -> Read<Burst> {
        let texture = table.texture.as_ref().map(|name| self.files.texture(name, node.at("texture")));
        let shader = table.shader.as_ref().map(|name| self.files.shader(name, node.at("shader")));
        let burst =
            Burst { texture: texture.transpose()?, shader: shader.transpose()?, ..table.burst.clone() };
        burst.validate().map_err(|cause| node.blame(cause))?;
        let Some(name) = &table.on_death else { return Ok(burst) };
        let node = node.at("on_death");
        let effect = match self.numbers.get(name.as_str()).copied() {
            Some(index) if self.open.contains(&index) => {
                let circle = self.open.iter().skip_while(|&&open| open != index).chain([&index]);
                let names = Vec::from_iter(circle.map(|&index| quoted(&self.tables.0[index].0)));
                return Err(node.invalid(format!("goes round in a circle: {}", names.join(" > "))));
            }
            Some(_) if self.open.len() > Burst::MAX_DEPTH => {
                return Err(node.invalid(format!("may nest at most {} deep", Burst::MAX_DEPTH)));
            }
            Some(index) => self.effect(index)?,
            None => preset(name)
                .cloned()
                .ok_or_else(|| node.mistake(unknown_effect(name, self.tables.names())))?,
        };
        let burst = burst.with_on_death(effect);
        burst.validate().map(|()| burst).map_err(|cause| node.mistake(cause))
    }
}

/// Adds the tables of the effects that have none yet, and names their sub-effects. One that has no name is
/// added to `effects`, as `stem` with a number.
pub(super) fn unlink(effects: &mut Named<Effect>, tables: &mut Tables, stem: &str) -> Result<()> {
    let mut namer = None;
    while let Some((name, effect)) = effects.0.get(tables.0.len()).cloned() {
        at_most("effects", effects.0.len(), MAX_EFFECTS)?;
        if effect.is_empty() {
            return Err(Error::invalid("effect", "must have at least one burst"));
        }
        if effect.iter().filter_map(Burst::texture).any(|texture| texture.name().is_none()) {
            return Err(Error::invalid(
                "texture",
                "has no path to be written with: give it one by `with_name`",
            ));
        }
        let bursts = effect.iter().map(|burst| BurstTable {
            burst: Burst { on_death: None, texture: None, shader: None, ..burst.clone() },
            texture: burst.texture().and_then(Texture::name).map(String::from),
            shader: burst.shader().map(|shader| shader.name().into()),
            on_death: (burst.on_death.as_ref().filter(|child| !child.is_empty()))
                .map(|child| namer.get_or_insert_with(|| Namer::new(effects, stem)).name(child, effects)),
        });
        let bursts = bursts.collect();
        tables.0.push((name, bursts));
    }
    Ok(())
}

/// Finds or makes the names of sub-effects, each once.
struct Namer<'a> {
    /// Of two equal effects, the very one keeps the name that the file gave.
    by_address: HashMap<*const [Burst], String>,
    taken: HashSet<String>,
    stem: &'a str,
    /// The numbers that have not been tried with it.
    numbers: RangeFrom<usize>,
}

impl<'a> Namer<'a> {
    fn new(effects: &Named<Effect>, stem: &'a str) -> Self {
        let by_address = effects.0.iter().rev().map(|(name, effect)| (effect.address(), name.clone()));
        let taken = effects.names().map(String::from).collect();
        Self { by_address: by_address.collect(), taken, stem, numbers: 2.. }
    }

    fn name(&mut self, effect: &Effect, effects: &mut Named<Effect>) -> String {
        let find_or_add = || {
            let own = effects.0.iter().map(|(name, effect)| (name.as_str(), effect));
            let built_in = presets::ALL.iter().map(|(name, effect)| (*name, effect));
            let mut all = own.chain(built_in.filter(|(name, _)| !self.taken.contains(*name)));
            if let Some((name, _)) = all.find(|(_, known)| *known == effect) {
                return name.into();
            }
            let mut names = self.numbers.by_ref().map(|number| format!("{}-{number}", self.stem));
            let name = names.find(|name| !self.taken.contains(name)).unwrap_or_default();
            effects.0.push((name.clone(), effect.clone()));
            name
        };
        self.by_address.entry(effect.address()).or_insert_with(find_or_add).clone()
    }
}
