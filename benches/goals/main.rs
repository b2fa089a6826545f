//! The speed and memory goals, each a ratio of two things measured in this run.
//!
//! `cargo bench` runs them all, and fails if one is missed; `cargo bench -- NAME` runs some groups.

mod art;
mod compute;
mod cpu;
mod drawing;
mod embedding;
mod empty_space;
mod files;
mod game;
mod lighting;
mod matter;
mod measure;
mod memory;
mod release;
mod running;
mod shapes;
mod sparks;

use std::process::ExitCode;

use emberlight::Result;
use measure::Report;

type Group = fn(&mut Report) -> Result<()>;

const GROUPS: &[(&str, Group)] = &[
    // First, as memory that other groups give back would hide a leak.
    ("memory", memory::goals),
    ("art", art::goals),
    ("compute", compute::goals),
    ("cpu", cpu::goals),
    ("drawing", drawing::goals),
    ("embedding", embedding::goals),
    ("empty-space", empty_space::goals),
    ("files", files::goals),
    ("game", game::goals),
    ("lighting", lighting::goals),
    ("matter", matter::goals),
    ("release", release::goals),
    ("running", running::goals),
    ("shapes", shapes::goals),
    ("start-up", release::start_up),
];

fn main() -> Result<ExitCode> {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let mut report = Report::default();
    for (name, goals) in
        GROUPS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|w| w == name))
    {
        println!("\n{name}");
        goals(&mut report)?;
    }
    Ok(report.finish())
}
