//! Timing, and the verdicts.

use std::process::ExitCode;
use std::time::Instant;

use emberlight::Result;

/// One run of something to be timed.
pub type Work<'a> = &'a mut dyn FnMut() -> Result<()>;

/// The median milliseconds of each piece of work. They take turns, so that drift hits all alike.
pub fn medians<const N: usize>(rounds: usize, mut works: [Work<'_>; N]) -> Result<[f64; N]> {
    const WARM_UP: usize = 2;
    let mut times = [(); N].map(|()| Vec::new());
    for _ in 0..WARM_UP + rounds {
        for (work, times) in works.iter_mut().zip(&mut times) {
            let start = Instant::now();
            work()?;
            times.push(start.elapsed().as_secs_f64() * 1e3);
        }
    }
    Ok(times.map(|mut times| {
        times[WARM_UP..].sort_by(f64::total_cmp);
        times[WARM_UP + rounds / 2]
    }))
}

#[derive(Default)]
pub struct Report {
    goals: u32,
    missed: u32,
}

impl Report {
    /// `value / base` must be at most `goal`.
    pub fn at_most(&mut self, what: &str, value: f64, base: f64, goal: f64) {
        self.judge(what, value, base, "≤", goal, value / base <= goal);
    }

    /// `value / base` must be at least `goal`.
    pub fn at_least(&mut self, what: &str, value: f64, base: f64, goal: f64) {
        self.judge(what, value, base, "≥", goal, value / base >= goal);
    }

    fn judge(&mut self, what: &str, value: f64, base: f64, sign: &str, goal: f64, met: bool) {
        let verdict = if met { "met" } else { "MISSED" };
        println!(
            "  {what:<62} {value:>9.2} / {base:<9.2} = {:>6.2} {sign} {goal:<5} {verdict}",
            value / base
        );
        self.goals += 1;
        self.missed += u32::from(!met);
    }

    pub fn finish(self) -> ExitCode {
        println!("\n{} of {} goals met", self.goals - self.missed, self.goals);
        if self.missed == 0 && self.goals > 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}
