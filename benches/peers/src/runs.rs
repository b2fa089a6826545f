//! What the contests share: runs in processes of their own, in turn, on one adapter.

use std::process::{Command, Stdio};
use std::time::Duration;

use serde::de::DeserializeOwned;

use crate::{Result, SIZE};

/// Whose turn it is. Each round begins with another, so that drift hits all alike.
pub fn turns(entrants: usize, rounds: u32) -> impl Iterator<Item = usize> {
    (0..rounds as usize).flat_map(move |round| round..round + entrants).map(move |turn| turn % entrants)
}

/// What the process prints, and its peak memory in MiB, which is NaN on any system but Linux.
pub fn run<T: DeserializeOwned>(command: &mut Command) -> Result<(T, f64)> {
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let status = format!("/proc/{}/status", child.id());
    // The peak only rises, so the last reading before the process ends is the answer.
    let watcher = std::thread::spawn(move || {
        let readings = std::iter::from_fn(|| {
            std::thread::sleep(Duration::from_millis(20));
            let status = std::fs::read_to_string(&status).ok()?;
            status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse::<f64>().ok()
        });
        readings.last().map_or(f64::NAN, |kib| kib / 1024.0)
    });
    let output = child.wait_with_output()?;
    if !output.status.success() {
        return Err(format!("{}\n{}", output.status, String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok((serde_json::from_slice(&output.stdout)?, watcher.join().map_err(|_| "its memory could not be read")?))
}

/// The adapter of a contest's first run.
#[derive(Default)]
pub struct Adapter(Option<String>);

impl Adapter {
    /// Refuses any other.
    pub fn check(&mut self, name: &str) -> Result<()> {
        match self.0.get_or_insert_with(|| name.into()) {
            first if first == name => Ok(()),
            first => Err(format!("it ran on {name}, and the first on {first}: set WGPU_BACKEND").into()),
        }
    }

    pub fn print_heading(self, rounds: u32, frames: u32) {
        let ([width, height], adapter) = (SIZE, self.0.unwrap_or_default());
        println!(
            "Whole frames at {width}×{height} on {adapter}: the median of {rounds} × {frames}, in ms.\n"
        );
    }
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}

pub fn with_commas(number: u32) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", with_commas(number / 1000), number % 1000)
    }
}
