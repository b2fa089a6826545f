//! The file's own text, which can be typed in.

use eframe::egui::text::LayoutJob;
use eframe::egui::{self, Align2, FontId, Rect, TextBuffer, TextFormat, Ui, pos2};

use super::theme;
use crate::model::Session;

const GUTTER: f32 = 38.0;
/// A pause of this many seconds ends a step of typing.
const PAUSE: f64 = 0.8;

#[derive(Default)]
pub struct TextPanel {
    pub is_open: bool,
    has_focus: bool,
    typed_at: Option<f64>,
    scrolls_to_mistake: bool,
}

impl TextPanel {
    pub fn has_focus(&self) -> bool {
        self.is_open && self.has_focus
    }

    pub fn is_typing(&self, ctx: &egui::Context) -> bool {
        self.has_focus() && self.typed_at.is_some_and(|time| ctx.input(|input| input.time) < time + PAUSE)
    }

    pub fn show_mistake(&mut self) {
        (self.is_open, self.scrolls_to_mistake) = (true, true);
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let (mut text, room) = (session.project.document().plain_text(), ui.available_size());
        let wrong_line = session.project.mistake().and_then(|mistake| mistake.line);
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let ground = ui.painter().add(egui::Shape::Noop);
            let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width| {
                ui.painter().layout_job(colored(text.as_str(), width))
            };
            let frame = egui::Frame::NONE.inner_margin(egui::Margin {
                left: GUTTER as i8,
                right: 10,
                top: 8,
                bottom: 8,
            });
            let field =
                egui::TextEdit::multiline(&mut text).code_editor().frame(frame).layouter(&mut layouter);
            let output = field.desired_width(f32::INFINITY).min_size(room).show(ui);
            let response = output.response.response.accessible_name("The file's text");
            self.has_focus = response.has_focus();
            if response.changed() {
                self.typed_at = Some(ui.input(|input| input.time));
                ui.request_repaint_after_secs(PAUSE as f32);
                session.project.type_text(&text);
            }
            // A line that is too long has several rows.
            for (number, rows) in (1..).zip(output.galley.rows.split_inclusive(|row| row.ends_with_newline)) {
                let [top, bottom] =
                    [rows[0].min_y(), rows[rows.len() - 1].max_y()].map(|y| output.galley_pos.y + y);
                let (line, is_wrong) = (
                    Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=bottom),
                    wrong_line == Some(number),
                );
                if is_wrong {
                    ui.painter().set(ground, egui::Shape::rect_filled(line, 0.0, theme::ERROR_GROUND));
                }
                if is_wrong && std::mem::take(&mut self.scrolls_to_mistake) {
                    ui.scroll_to_rect(line, Some(egui::Align::Center));
                }
                if ui.is_rect_visible(line) {
                    let color = if is_wrong { theme::ERROR } else { theme::WEAK.gamma_multiply(0.6) };
                    ui.painter().text(
                        pos2(line.left() + GUTTER - 10.0, top + 1.0),
                        Align2::RIGHT_TOP,
                        number,
                        FontId::monospace(10.5),
                        color,
                    );
                }
            }
        });
    }
}

/// Sets off comments, headers and keys, line by line.
fn colored(text: &str, width: f32) -> LayoutJob {
    let mut job = LayoutJob::default();
    job.wrap.max_width = width;
    for line in text.split_inclusive('\n').chain(text.is_empty().then_some("")) {
        let (key, color) = match line.chars().next() {
            _ if line.trim_start().starts_with('#') => (0, theme::WEAK),
            Some('[') => (0, theme::ACCENT),
            _ => (line.find('=').unwrap_or(0), theme::STRONG),
        };
        for (part, color) in
            [(&line[..key], theme::HANDLE.lerp_to_gamma(theme::TEXT, 0.5)), (&line[key..], color)]
        {
            job.append(part, 0.0, TextFormat::simple(FontId::monospace(12.0), color));
        }
    }
    job
}
