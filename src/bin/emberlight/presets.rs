//! `emberlight presets`.

use std::io::{Write, stdout};

use clap::Args;
use clap::builder::PossibleValuesParser;
use emberlight::{Template, presets};

use crate::messages::Result;

/// List the built-in effects, or print one as a scene to start from
#[derive(Debug, Args)]
pub struct Presets {
    /// The effect to print
    #[arg(ignore_case = true, hide_possible_values = true, value_parser = names())]
    name: Option<String>,
}

impl Presets {
    pub fn run(self) -> Result<()> {
        let mut out = stdout();
        for template in Template::all() {
            let (name, summary) = (template.name(), template.summary());
            match &self.name {
                None => writeln!(out, "{name:<14}{summary}")?,
                Some(wanted) if wanted.eq_ignore_ascii_case(name) => write!(out, "{}", template.text()?)?,
                Some(_) => {}
            }
        }
        Ok(())
    }
}

fn names() -> PossibleValuesParser {
    presets::ALL.iter().map(|(name, _)| *name).into()
}
