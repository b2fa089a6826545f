//! The `emberlight` command. `docs/command.md` describes it.

// There is no `app` on the web or on Android, where this is an empty module.
#![cfg_attr(any(target_family = "wasm", target_os = "android"), no_main)]
#![cfg(not(any(target_family = "wasm", target_os = "android")))]

mod animation;
mod bench;
mod check;
mod flags;
mod import;
mod messages;
mod output;
mod presets;
mod progress;
mod render;
mod subject;
mod survey;
mod timing;
mod view;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::messages::tell;

const FIRST_STEPS: &str = "\
To make an effect:
  emberlight presets fire > mine.toml      start from a preset
  emberlight view mine.toml                watch it change as you save
  emberlight render mine.toml -o mine.gif  keep it";

/// Renders, previews and times emberlight scenes, and shows art files as the library reads them
#[derive(Debug, Parser)]
#[command(name = "emberlight", version, after_help = FIRST_STEPS)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    Render(render::Render),
    View(view::View),
    Check(check::Check),
    Bench(bench::Bench),
    Presets(presets::Presets),
    Import(import::Import),
}

fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Render(render) => render.run(),
        Command::View(view) => view.run(),
        Command::Check(check) => check.run(),
        Command::Presets(presets) => presets.run(),
        Command::Bench(bench) => bench.run(),
        Command::Import(import) => import.run(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever reads the output, such as `head`, has had enough.
        Err(error)
            if error.downcast_ref().map(std::io::Error::kind) == Some(std::io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            tell(format_args!("error: {error}"));
            ExitCode::FAILURE
        }
    }
}
