//! Times emberlight, bevy_hanabi and bevy_enoki on the same work and adapter, and prints a Markdown table.
//!
//! ```sh
//! cargo run --release --manifest-path benches/peers/Cargo.toml
//! cargo run --release --manifest-path benches/peers/Cargo.toml -- --mode puffs
//! ```

mod contest;
mod enoki;
mod hanabi;
mod stage;
mod work;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use contest::Contest;
use stage::Stage;
use work::{Case, Mode};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Times emberlight, bevy_hanabi and bevy_enoki on the same work and adapter
#[derive(Debug, Parser)]
struct Flags {
    /// How many frames a run times
    #[arg(long, global = true, default_value_t = 15, value_parser = clap::value_parser!(u32).range(1..))]
    frames: u32,
    /// What is drawn
    #[arg(long, global = true, default_value = "sparks")]
    mode: Mode,
    #[command(flatten)]
    contest: Contest,
    #[command(subcommand)]
    peer: Option<Peer>,
}

#[derive(Debug, clap::Subcommand)]
#[command(rename_all = "snake_case")]
enum Peer {
    /// One run of bevy_hanabi alone, as JSON
    BevyHanabi(Solo),
    /// One run of bevy_enoki alone, as JSON
    BevyEnoki(Solo),
}

#[derive(Debug, clap::Args)]
struct Solo {
    /// How many particles are alive
    live: u32,
    #[arg(long)]
    bloom: bool,
    /// Save the last frame
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
}

impl Solo {
    fn run(self, stage: fn(Case) -> Stage, mode: Mode, frames: u32) -> Result<()> {
        let mut stage = stage(Case { mode, live: self.live, bloom: self.bloom });
        println!("{}", serde_json::to_string(&stage.time(frames)?)?);
        self.png.map_or(Ok(()), |path| stage.save_png(&path))
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}

fn main() -> ExitCode {
    let Flags { frames, mode, contest, peer } = Flags::parse();
    let outcome = match peer {
        Some(Peer::BevyHanabi(solo)) => solo.run(hanabi::stage, mode, frames),
        Some(Peer::BevyEnoki(solo)) => solo.run(enoki::stage, mode, frames),
        None => contest.run(mode, frames),
    };
    outcome.inspect_err(|error| eprintln!("error: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
