//! Times emberlight and its peers on the same work and adapter, and prints a Markdown table.
//!
//! ```sh
//! cargo run --release --manifest-path benches/peers/Cargo.toml
//! cargo run --release --manifest-path benches/peers/Cargo.toml -- --mode puffs
//! cargo run --release --manifest-path benches/peers/Cargo.toml -- lighting
//! ```

mod lighting;
mod particles;
mod runs;
mod stage;

use std::process::ExitCode;

use clap::Parser;
use particles::work::Mode;
use particles::{Solo, enoki, hanabi};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const SIZE: [u32; 2] = [1280, 720];

/// Times emberlight, bevy_hanabi and bevy_enoki on the same work and adapter
#[derive(Debug, Parser)]
struct Flags {
    /// How many frames a run times
    #[arg(long, global = true, default_value_t = 15, value_parser = clap::value_parser!(u32).range(1..))]
    frames: u32,
    /// How many times each case runs; the median is shown
    #[arg(long, global = true, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Which particles are drawn
    #[arg(long, global = true, default_value = "sparks")]
    mode: Mode,
    #[command(flatten)]
    contest: particles::Contest,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Debug, clap::Subcommand)]
#[command(rename_all = "snake_case")]
enum Command {
    /// One run of bevy_hanabi alone, as JSON
    BevyHanabi(Solo),
    /// One run of bevy_enoki alone, as JSON
    BevyEnoki(Solo),
    /// Times emberlight, bevy_lit and bevy_firefly on the same lamps and occluders, all inside Bevy
    Lighting(lighting::Contest),
}

fn main() -> ExitCode {
    let Flags { frames, rounds, mode, contest, command } = Flags::parse();
    let outcome = match command {
        Some(Command::BevyHanabi(solo)) => solo.run(hanabi::peer, mode, frames),
        Some(Command::BevyEnoki(solo)) => solo.run(enoki::peer, mode, frames),
        Some(Command::Lighting(contest)) => contest.run(rounds, frames),
        None => contest.run(mode, rounds, frames),
    };
    outcome.inspect_err(|error| eprintln!("error: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
