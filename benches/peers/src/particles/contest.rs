//! Runs each renderer in a process of its own, in turn, and prints the tables.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::work::{Case, Mode, Timing};
use crate::Result;
use crate::runs::{Adapter, median, run, turns, with_commas};

/// Ours come first. One peer simulates on the host and one on the device, so we run both ways too.
const NAMES: [&str; 4] = ["emberlight, CPU", "emberlight, GPU", "bevy_hanabi", "bevy_enoki"];
const SIMULATORS: [&str; 2] = ["cpu", "gpu"];

#[derive(Debug, clap::Args)]
pub struct Contest {
    /// The numbers of live particles; by default, those of the mode's goals
    #[arg(long, value_delimiter = ',', value_parser = clap::value_parser!(u32).range(1000..=10_000_000))]
    live: Vec<u32>,
    /// The emberlight command; by default it is built from this repository, with --release
    #[arg(long, value_name = "PATH")]
    emberlight: Option<PathBuf>,
}

/// One case's medians, in the order of [`NAMES`].
struct Row {
    case: Case,
    milliseconds: [f64; NAMES.len()],
    peak_mib: [f64; NAMES.len()],
}

impl Contest {
    pub fn run(self, mode: Mode, rounds: u32, frames: u32) -> Result<()> {
        let emberlight = self.emberlight.clone().map_or_else(build_emberlight, Ok)?;
        let mut adapter = Adapter::default();
        let mut rows = Vec::new();
        let goals: &[u32] =
            if mode == Mode::Sparks { &[1500, 10_000, 100_000, 1_000_000] } else { &[1000, 10_000, 100_000] };
        let counts = if self.live.is_empty() { goals } else { &self.live };
        for case in [true, false]
            .into_iter()
            .flat_map(|bloom| counts.iter().map(move |&live| Case { mode, live, bloom }))
        {
            let mut runs = NAMES.map(|_| Vec::new());
            for who in turns(NAMES.len(), rounds) {
                let (name, simulator) = (NAMES[who], SIMULATORS.get(who).copied());
                let (timing, peak_mib) = run(&mut command(name, &emberlight, simulator, case, frames)?)
                    .and_then(|run| check(&run.0, case, &mut adapter).map(|()| run))
                    .map_err(|cause| format!("{name}, {case:?}: {cause}"))?;
                eprintln!("{name}, {case:?}: {:.2} ms", timing.median_ms);
                runs[who].push([timing.median_ms, peak_mib]);
            }
            let [milliseconds, peak_mib] =
                [0, 1].map(|of| runs.each_ref().map(|runs| median(runs.iter().map(|run| run[of]).collect())));
            rows.push(Row { case, milliseconds, peak_mib });
        }
        adapter.print_heading(rounds, frames);
        print(mode, &rows);
        Ok(())
    }
}

fn build_emberlight() -> Result<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(&root).args(["build", "--release", "--bin", "emberlight", "--target-dir", "target"]);
    if !cargo.status()?.success() {
        return Err("emberlight did not build".into());
    }
    Ok(root.join("target/release/emberlight"))
}

/// A peer has no `simulator` to choose.
fn command(
    name: &str,
    emberlight: &Path,
    simulator: Option<&str>,
    case: Case,
    frames: u32,
) -> Result<Command> {
    let harness = std::env::current_exe()?;
    let mut command = Command::new(if simulator.is_some() { emberlight } else { &harness });
    if let Some(simulator) = simulator {
        let scene = harness.with_file_name("work.toml");
        case.write_scene(&scene)?;
        command.arg("bench").arg(scene).args(["--json", "--sim", simulator]);
    } else {
        command
            .args([name, &case.live.to_string(), "--mode", case.mode.name()])
            .args(case.bloom.then_some("--bloom"));
    }
    command.args(["--frames", &frames.to_string()]);
    Ok(command)
}

/// Refuses a run on another adapter than the first, or with another number of particles.
fn check(timing: &Timing, case: Case, adapter: &mut Adapter) -> Result<()> {
    adapter.check(&timing.adapter)?;
    timing.particles.map_or(Ok(()), |live| case.check_count(live))
}

fn print(mode: Mode, rows: &[Row]) {
    let particles = mode.name();
    println!("| Live {particles} | Bloom | {} | Faster peer ÷ CPU | ÷ GPU |", NAMES.join(" | "));
    println!("|--:|---|--:|--:|--:|--:|--:|--:|");
    for &Row { case, milliseconds: [cpu, gpu, hanabi, enoki], .. } in rows {
        let (live, bloom) = (with_commas(case.live), if case.bloom { "on" } else { "off" });
        let [by_cpu, by_gpu] = [cpu, gpu].map(|ours| hanabi.min(enoki) / ours);
        println!(
            "| {live} | {bloom} | {cpu:.1} | {gpu:.1} | {hanabi:.1} | {enoki:.1} | {by_cpu:.1}× | {by_gpu:.1}× |"
        );
    }
    let largest = rows.iter().max_by_key(|row| (row.case.live, row.case.bloom));
    if let Some(Row { case, peak_mib, .. }) = largest.filter(|row| row.peak_mib[0].is_finite()) {
        let peaks =
            Vec::from_iter(NAMES.iter().zip(peak_mib).map(|(name, mib)| format!("{name}: {mib:.0} MiB")));
        println!(
            "\nPeak memory of the process at {} {particles}. {}.",
            with_commas(case.live),
            peaks.join("; ")
        );
    }
}
