//! Whole frames of this tree's command, beside those of the released one.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use emberlight::{Effect, EmitterSettings, Error, Result, Scene};

use crate::measure::Report;
use crate::sparks::{HD, SPARK};

/// Live sparks.
const SIZES: [(u32, &str); 3] = [(10_000, "10,000"), (100_000, "100,000"), (1_000_000, "1,000,000")];
/// With fewer, the noise of a shared machine is as large as the goal's margin.
const ROUNDS: usize = 24;

pub fn goals(report: &mut Report) -> Result<()> {
    let commands = [PathBuf::from(env!("CARGO_BIN_EXE_emberlight")), build_release()?];
    let scene = Path::new(env!("CARGO_TARGET_TMPDIR")).join("sparks.toml");
    for (live, name) in SIZES {
        let stage = format!("size = {HD:?}\npool.capacity = {}", live + live / 10);
        let emitter = EmitterSettings::new("spark", [640.0, 360.0]).with_rate(live as f32 / 30.0);
        let sparks = Scene::parse(&stage, "stage")?.with_effect("spark", Effect::new([SPARK])?)?;
        std::fs::write(&scene, sparks.with_emitter(emitter)?.to_string())?;

        let [ours, released] = median_round(ROUNDS, |turn| fastest_frame(&commands[turn], &scene))?;
        report.at_most(
            &format!("ms a frame with {name} sparks: this tree / the release"),
            ours,
            released,
            1.05,
        );
    }
    Ok(())
}

/// From the start of the process to the first picture of an explosion, with Mesa's shader cache off.
pub fn start_up(report: &mut Report) -> Result<()> {
    let commands = [PathBuf::from(env!("CARGO_BIN_EXE_emberlight")), build_release()?];
    let scene = Path::new(env!("CARGO_TARGET_TMPDIR")).join("explosion.toml");
    std::fs::write(
        &scene,
        "size = [480, 270]\nticks = 10\nemitters = [{ effect = 'explosion', position = [240, 135] }]",
    )?;
    let [ours, released] = median_round(5, |turn| {
        let (mut command, start) = (Command::new(&commands[turn]), Instant::now());
        command.arg("render").arg(&scene).arg("-o").arg(scene.with_extension("png"));
        output_of(command.env("MESA_SHADER_CACHE_DISABLE", "true"))?;
        Ok(start.elapsed().as_secs_f64() * 1e3)
    })?;
    report.at_most(
        "ms to the first frame, with a cold cache: this tree / the release",
        ours,
        released,
        0.333,
    );
    Ok(())
}

/// Other work on the machine changes its speed by more than a goal allows. So the two commands take turns, each goes
/// first as often, and the round with the median ratio counts.
fn median_round(rounds: usize, time: impl Fn(usize) -> Result<f64>) -> Result<[f64; 2]> {
    let mut times = vec![[0.0; 2]; rounds];
    for (round, times) in times.iter_mut().enumerate() {
        for turn in [round % 2, 1 - round % 2] {
            times[turn] = time(turn)?;
        }
    }
    times.sort_by(|a, b| (a[0] / a[1]).total_cmp(&(b[0] / b[1])));
    Ok(times[rounds / 2])
}

fn fastest_frame(command: &Path, scene: &Path) -> Result<f64> {
    let flags = ["--json", "--sim", "gpu", "--frames", "11"];
    let json = output_of(Command::new(command).arg("bench").arg(scene).args(flags))?;
    let report: serde_json::Value = serde_json::from_slice(&json).map_err(Error::other)?;
    report["min_ms"].as_f64().ok_or_else(|| Error::other("the report has no `min_ms`"))
}

/// Builds the command of the commit in `.ci/release`, unless an earlier run has.
fn build_release() -> Result<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let list = root.join(".ci/release");
    let commit = std::fs::read_to_string(&list).map_err(|cause| Error::from(cause).in_file(list, None))?;
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(commit.trim());
    let command = folder.join("target/release/emberlight").with_extension(std::env::consts::EXE_EXTENSION);
    if !command.exists() {
        println!("  building the release, which takes some minutes");
        std::fs::create_dir_all(&folder)?;
        let archive = folder.join("source.tar");
        output_of(
            Command::new("git").current_dir(root).args(["archive", commit.trim(), "-o"]).arg(&archive),
        )?;
        output_of(Command::new("tar").current_dir(&folder).arg("-xf").arg(&archive))?;
        let build = ["build", "--release", "--locked", "--bin", "emberlight", "--target-dir", "target"];
        output_of(Command::new(env!("CARGO")).current_dir(&folder).args(build))?;
    }
    Ok(command)
}

fn output_of(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.output()?;
    if !output.status.success() {
        return Err(Error::other(format!("{command:?} failed: {}", String::from_utf8_lossy(&output.stderr))));
    }
    Ok(output.stdout)
}
