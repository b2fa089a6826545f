//! The line at the bottom: the count, the cost and the warnings.

use std::collections::VecDeque;

use eframe::egui::{self, RichText, Ui};
use emberlight::parameters::Value;
use emberlight::{DropCause, Pool};
use lucide_icons::Icon;

use super::theme;
use super::widgets::{at_right, glyph, grouped, prose};
use crate::model::{KeyPath, Session, idle};

/// What recent frames have taken.
#[derive(Default)]
pub struct Cost {
    /// To simulate, and to record the drawing.
    pub work: Times,
    /// From one frame to the next, while playing.
    pub frame: Times,
}

/// The last few times, in seconds. Their median is steady enough to read, and ignores a shader's first compilation.
#[derive(Default)]
pub struct Times(VecDeque<f64>);

impl Times {
    pub fn add(&mut self, seconds: f64) {
        self.0.push_front(seconds);
        self.0.truncate(21);
    }

    fn median(&self) -> f64 {
        let mut times = Vec::from(self.0.clone());
        times.sort_by(f64::total_cmp);
        times.get(times.len().saturating_sub(1) / 2).copied().unwrap_or(0.0)
    }
}

pub fn show(ui: &mut Ui, session: &mut Session, cost: &Cost, backend: &str) {
    ui.horizontal(|ui| {
        at_right(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 14.0;
            let mut figure = |text: String, width: f32, help: &str| {
                let layout = egui::Layout::right_to_left(egui::Align::Center);
                ui.allocate_ui_with_layout(egui::vec2(width, theme::ROW), layout, |ui| {
                    ui.set_min_width(width);
                    ui.label(RichText::new(text).size(12.0)).on_hover_text(help);
                });
            };
            let [work, frame] = [&cost.work, &cost.frame].map(|times| times.median() * 1000.0);
            let live: usize = session.player().pools().iter().map(Pool::len).sum();
            figure(backend.into(), 0.0, "What the editor draws with");
            figure(
                format!("frame {frame:.1} ms"),
                80.0,
                "From one frame to the next while it plays. The display's rate sets a floor.",
            );
            figure(format!("CPU {work:.1} ms"), 70.0, "To simulate the scene and record its drawing");
            figure(
                format!("{} particles", grouped(live as u64)),
                100.0,
                "Those that are alive, muted ones too",
            );
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| warnings(ui, session));
        });
    });
}

fn warnings(ui: &mut Ui, session: &mut Session) {
    ui.spacing_mut().item_spacing.x = 6.0;
    let pools = session.player().pools();
    if let Some(full) = pools.iter().position(|pool| pool.dropped_by(DropCause::Capacity) > 0) {
        let capacity = pools[full].capacity();
        ui.colored_label(
            theme::WARNING,
            format!("{}  The pool of {} is full.", glyph(Icon::TriangleAlert), grouped(capacity as u64)),
        );
        if ui.small_button("Make room").on_hover_text("Gives the pool four times the capacity").clicked() {
            let name = session.player().scene().pools().nth(full).and_then(|(name, _)| name);
            let pool = name.map_or(KeyPath::of("pool"), |name| KeyPath::of("pools").key(name));
            session.set(&pool.key("capacity"), &Value::Whole((4 * capacity).min(Pool::MAX_CAPACITY) as u64));
        }
    }
    let mut warnings = Vec::from_iter(session.project.warnings());
    // A file with no emitters is a game's library, whose effects are auditioned.
    warnings.retain(|warning| !warning.starts_with("no effect is played"));
    let Some(first) = warnings.first() else { return };
    let more = if warnings.len() > 1 { format!("({} warnings)  ", warnings.len()) } else { String::new() };
    let (burst, first) = idle::place(first, &session.project);
    let text = prose(&format!("{}  {more}{first}", glyph(Icon::TriangleAlert)), theme::WARNING);
    let label = ui
        .add(egui::Label::new(text).sense(egui::Sense::click()).truncate().show_tooltip_when_elided(false))
        .on_hover_ui(|ui| {
            ui.set_max_width(520.0);
            warnings.iter().take(12).for_each(|warning| drop(ui.label(prose(warning, theme::TEXT))));
        });
    if let Some(burst) = burst.filter(|_| label.clicked()) {
        session.selected = burst;
    }
}
