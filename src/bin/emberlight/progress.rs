//! A progress bar that short work never shows.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(500);

/// It is drawn only on a terminal, and is wiped when dropped.
pub struct Progress {
    bar: ProgressBar,
    hidden_since: Option<Instant>,
}

impl Progress {
    pub fn new(task: &'static str, steps: u64) -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%, {eta} left");
        let bar = ProgressBar::with_draw_target(Some(steps), ProgressDrawTarget::hidden())
            .with_style(style.expect("the template is valid"))
            .with_message(task)
            .with_finish(ProgressFinish::AndClear);
        Self { bar, hidden_since: Some(Instant::now()) }
    }

    pub fn advance(&mut self) {
        self.go_to(self.bar.position() + 1);
    }

    pub fn go_to(&mut self, step: u64) {
        if self.hidden_since.take_if(|start| start.elapsed() > PATIENCE).is_some() {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.set_position(step);
    }
}
