//! The statistics overlay, on the backquote key.

use std::fmt::Display;
use std::time::Duration;

use super::ink::{self, AMBER, BRIGHT, DIM, GREEN, PANEL, RED};
use crate::{ArtStats, DrawList, Font, Frame};

/// The frames in the chart.
const HISTORY: usize = 120;
/// The frames that the figures are the mean of.
const RECENT: usize = 30;
/// The milliseconds of a frame at 60 Hz. The chart is twice as high.
const BUDGET: f32 = 1000.0 / 60.0;
/// The panel's width and the place of its values, in characters.
const COLUMNS: [f32; 2] = [26.0, 10.0];
const MARGIN: f32 = 4.0;

/// The statistics overlay, to which a [`Game`](super::Game) can add rows.
#[derive(Debug)]
pub struct Stats {
    /// The milliseconds of each whole frame and of its update, oldest first.
    times: [[f32; 2]; HISTORY],
    frames: usize,
    font: (Font, [f32; 2]),
    /// The top of the next row.
    cursor: f32,
    /// Apart, as the panel goes under rows whose number is known last.
    panel: DrawList,
    rows: DrawList,
}

impl Stats {
    /// Adds a row. `format_args!` makes a value of several parts.
    pub fn row(&mut self, name: &str, value: impl Display) {
        let (font, [advance, height]) = self.font;
        self.rows.text([MARGIN, self.cursor], font, DIM, name);
        let column = COLUMNS[1].max(name.chars().count() as f32 + 1.0);
        self.rows.text([MARGIN + column * advance, self.cursor], font, BRIGHT, value);
        self.cursor += height + 1.0;
    }

    pub(super) fn new() -> Self {
        let (panel, rows) = (ink::overlay(), ink::overlay());
        Self { times: [[0.0; 2]; HISTORY], frames: 0, font: Default::default(), cursor: 0.0, panel, rows }
    }

    /// Notes how long a frame took, and how much of that was the game's update.
    pub(super) fn record(&mut self, frame: Duration, update: Duration) {
        self.times.rotate_left(1);
        self.times[HISTORY - 1] = [frame, update].map(|time| time.as_secs_f32() * 1000.0);
        self.frames = RECENT.min(self.frames + 1);
    }

    /// Puts the overlay over a frame, from `top` down: the library's rows, the chart, and then those of
    /// `add_rows`.
    pub(super) fn over<'a>(
        &'a mut self,
        frame: Frame<'a>,
        top: f32,
        art: ArtStats,
        add_rows: impl FnOnce(&mut Self),
    ) -> Frame<'a> {
        (self.font, self.cursor) = (ink::font_for(&frame.camera), top + MARGIN);
        self.panel.clear();
        self.rows.clear();
        let [whole, update] = [0, 1].map(|part| self.mean(part));
        self.row("frames/s", format_args!("{:.0} ({whole:.1} ms)", 1000.0 / whole.max(0.01)));
        self.row("update", format_args!("{update:.2} ms"));
        self.chart();
        self.row("particles", frame.all_pools().map(|pool| pool.len()).sum::<usize>());
        self.row("dropped", frame.all_pools().map(|pool| pool.dropped()).sum::<u64>());
        self.row("art", format_args!("{} draws, {} kB", art.draw_calls, art.uploaded_bytes.div_ceil(1000)));
        add_rows(self);
        self.panel.fill_rect(
            [0.0, top],
            [self.width() + 2.0 * MARGIN, self.cursor - top + MARGIN - 2.0],
            PANEL,
        );
        frame.sprites(&self.panel, &ink::PALETTE).sprites(&self.rows, &ink::PALETTE)
    }

    fn mean(&self, part: usize) -> f32 {
        self.times[HISTORY - self.frames..].iter().map(|time| time[part]).sum::<f32>()
            / self.frames.max(1) as f32
    }

    fn width(&self) -> f32 {
        COLUMNS[0] * self.font.1[0]
    }

    /// A bar for each frame, with its update at the foot, and a line at the budget.
    fn chart(&mut self) {
        let (width, height) = (self.width(), 3.0 * self.font.1[1]);
        let floor = self.cursor + height;
        for (index, [whole, update]) in self.times.into_iter().enumerate() {
            let [left, right] = [index, index + 1].map(|edge| (edge as f32 * width / HISTORY as f32).round());
            for (time, slot) in [(whole, if whole > 1.5 * BUDGET { RED } else { GREEN }), (update, AMBER)] {
                let bar = (time / (2.0 * BUDGET) * height).min(height).round();
                self.rows.fill_rect([MARGIN + left, floor - bar], [right - left, bar], slot);
            }
        }
        self.rows.fill_rect([MARGIN, floor - height / 2.0], [width, 1.0], DIM);
        self.cursor = floor + 2.0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Camera;
    use crate::art::Paint;

    #[test]
    fn a_slow_frame_is_red_and_the_panel_grows_with_the_rows() {
        let mut stats = Stats::new();
        for milliseconds in [10, 10, 40] {
            stats.record(Duration::from_millis(milliseconds), Duration::from_millis(2));
        }
        assert_eq!([0, 1].map(|part| stats.mean(part).round()), [20.0, 2.0]);

        let quads = |list: &DrawList| list.runs().flat_map(|(_, quads)| quads.to_vec()).collect::<Vec<_>>();
        let [bare, more] = [0, 2].map(|rows| {
            let add_rows = |stats: &mut Stats| (0..rows).for_each(|row| stats.row("wave", row));
            stats
                .over(Frame::new(Camera::new([320, 180])), 0.0, ArtStats::default(), add_rows)
                .settings()
                .unwrap();
            quads(&stats.panel)[0].size.y
        });
        assert_eq!(more - bare, 18.0);
        assert_eq!(quads(&stats.rows).iter().filter(|quad| quad.paint == Paint::Slot(RED)).count(), 1);
    }
}
