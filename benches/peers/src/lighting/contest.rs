//! Runs each entrant in a process of its own, in turn, and prints the table.

use std::path::PathBuf;
use std::process::Command;

use super::entrant::{ENTRANTS, Entrant, Outcome, Renderer, SLOW_FRAMES, SLOW_MS};
use super::room::{LAMPS, OCCLUDERS};
use crate::Result;
use crate::runs::{Adapter, median, run, turns};

#[derive(Debug, clap::Args)]
#[group(id = "lighting")]
pub struct Contest {
    /// Who takes part; by default, all. The number is the side of a texel of light, in pixels
    #[arg(long, value_delimiter = ',')]
    only: Vec<Entrant>,
    /// One run of one entrant alone, as JSON
    #[arg(long, conflicts_with = "only")]
    solo: Option<Entrant>,
    /// Take `Hdr` from the camera. bevy_firefly then clips its light at 1, and emberlight tone-maps
    #[arg(long)]
    no_hdr: bool,
    /// Save each entrant's last frame in this folder
    #[arg(long, value_name = "FOLDER")]
    pictures: Option<PathBuf>,
}

struct Row {
    entrant: Entrant,
    milliseconds: f64,
    error: f32,
}

impl Contest {
    pub fn run(self, rounds: u32, frames: u32) -> Result<()> {
        if let Some(entrant) = self.solo {
            let outcome = entrant.run(frames, !self.no_hdr, self.pictures.as_deref())?;
            println!("{}", serde_json::to_string(&outcome)?);
            return Ok(());
        }
        let entrants: &[Entrant] = if self.only.is_empty() { &ENTRANTS } else { &self.only };
        let mut adapter = Adapter::default();
        let mut runs = Vec::from_iter(entrants.iter().map(|_| Vec::new()));
        for who in turns(entrants.len(), rounds) {
            let name = entrants[who].name;
            let outcome = run::<Outcome>(&mut self.command(name, frames)?)
                .and_then(|(outcome, _)| adapter.check(&outcome.adapter).map(|()| outcome))
                .map_err(|cause| format!("{name}: {cause}"))?;
            eprintln!("{name}: {:.2} ms", outcome.median_ms);
            runs[who].push(outcome);
        }
        let rows = entrants.iter().zip(runs).map(|(&entrant, runs)| Row {
            entrant,
            milliseconds: median(runs.iter().map(|run| run.median_ms).collect()),
            error: runs[0].likeness.error,
        });
        let hdr = if self.no_hdr { "without" } else { "with" };
        println!("{LAMPS} lamps and {OCCLUDERS} moving occluders, on a camera {hdr} `Hdr`.");
        adapter.print_heading(rounds, frames);
        print(&Vec::from_iter(rows));
        Ok(())
    }

    fn command(&self, name: &str, frames: u32) -> Result<Command> {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["lighting", "--solo", name, "--frames", &frames.to_string()]);
        command.args(self.no_hdr.then_some("--no-hdr"));
        if let Some(folder) = &self.pictures {
            command.arg("--pictures").arg(folder);
        }
        Ok(command)
    }
}

fn print(rows: &[Row]) {
    let fastest_peer = |is_like: &dyn Fn(Entrant) -> bool| {
        let peers =
            rows.iter().filter(|row| matches!(row.entrant.renderer, Renderer::Lit | Renderer::Firefly));
        peers.filter(|row| is_like(row.entrant)).map(|row| row.milliseconds).reduce(f64::min)
    };
    println!(
        "| Renderer | Setting | Texel | Error | Frame | Lead at the same texel | Lead over the default |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|");
    for &Row { entrant, milliseconds, error } in rows {
        let Entrant { renderer, setting, texel, .. } = entrant;
        let [same, usual] = [fastest_peer(&|peer| peer.texel == texel), fastest_peer(&Entrant::is_default)]
            .map(|peer| {
                peer.filter(|_| renderer == Renderer::Ours).map(|peer| format!("{:.1}×", peer / milliseconds))
            });
        let texel = (renderer != Renderer::Unlit).then(|| format!("{texel} px"));
        let error = (!matches!(renderer, Renderer::Unlit | Renderer::OursWithSparks))
            .then(|| format!("{:.1}%", 100.0 * error));
        let [texel, error, same, usual] = [texel, error, same, usual].map(Option::unwrap_or_default);
        let (label, note) = (renderer.label(), if entrant.is_default() { ", its default" } else { "" });
        println!("| {label} | {setting}{note} | {texel} | {error} | {milliseconds:.1} | {same} | {usual} |");
    }
    println!(
        "\nA lead is the faster peer's frame over ours, with the peers at our texel or at their default one."
    );
    println!("The error is the RMS difference of the floor's light from traced rays, over the RMS of those.");
    println!("Where lamps overlap, bevy_firefly keeps the brightest and the others add, so its rays do too.");
    println!("A run whose frames take over {SLOW_MS} ms times at most {SLOW_FRAMES} of them.");
}
