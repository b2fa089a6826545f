//! `emberlight presets`.

use std::io::{Write, stdout};

use clap::Args;
use clap::builder::PossibleValuesParser;
use emberlight::{Scene, presets};

use crate::messages::Result;

/// For each preset: a line `## name: summary`, then a scene that shows it well.
const STAGES: &str = include_str!("stages.txt");

/// List the built-in effects, or print one as a scene to start from
#[derive(Debug, Args)]
pub struct Presets {
    /// The effect to print
    #[arg(ignore_case = true, hide_possible_values = true, value_parser = names())]
    name: Option<String>,
}

struct Stage {
    name: &'static str,
    summary: &'static str,
    scene: &'static str,
}

impl Presets {
    pub fn run(self) -> Result<()> {
        let mut out = stdout();
        for Stage { name, summary, scene } in stages() {
            match &self.name {
                None => writeln!(out, "{name:<14}{summary}")?,
                Some(wanted) if wanted.eq_ignore_ascii_case(name) => {
                    let scene = Scene::parse(scene, name)?;
                    let effect = scene.effect(name)?;
                    write!(out, "# {summary}\n{}", scene.with_effect(name, effect)?)?;
                }
                Some(_) => {}
            }
        }
        Ok(())
    }
}

fn names() -> PossibleValuesParser {
    presets::ALL.iter().map(|(name, _)| *name).into()
}

fn stages() -> impl Iterator<Item = Stage> {
    STAGES.split("## ").filter_map(|text| {
        let (heading, scene) = text.split_once('\n')?;
        let (name, summary) = heading.trim().split_once(": ")?;
        Some(Stage { name, summary, scene })
    })
}
