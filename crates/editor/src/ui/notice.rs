//! What the editor says without being asked: news, mistakes, and that files may be dropped.

use eframe::egui::{self, Align2, Color32, FontId, Id, LayerId, Order, Stroke, StrokeKind, Ui};

use super::action::Action;
use super::theme;
use super::widgets::{at_right, prose};
use crate::model::{Mistake, Session};
use crate::workspace::Notice;

/// A line that shows for a few seconds.
#[derive(Default)]
pub struct Toast {
    /// With the time at which it goes.
    shown: Option<(Notice, f64)>,
}

impl Toast {
    pub fn show(&mut self, ctx: &egui::Context, news: Option<Notice>) {
        let now = ctx.input(|input| input.time);
        if let Some(notice) = news {
            self.shown = Some((notice.clone(), now + if notice.is_error { 10.0 } else { 5.0 }));
        }
        let Some((notice, until)) = self.shown.as_ref().filter(|(_, until)| now < *until) else { return };
        ctx.request_repaint_after_secs((until - now) as f32);
        let (fill, color) =
            if notice.is_error { (theme::ERROR_GROUND, theme::ERROR) } else { (theme::FIELD, theme::STRONG) };
        let area = egui::Area::new(Id::unique("toast")).order(Order::Tooltip).interactable(false);
        area.anchor(Align2::CENTER_TOP, [0.0, 84.0]).show(ctx, |ui| {
            let mut text = prose(&notice.text, color);
            text.wrap.max_width = 520.0;
            let text = ui.painter().layout_job(text);
            theme::panel(14, 8)
                .fill(fill)
                .corner_radius(6)
                .shadow(ui.visuals().popup_shadow)
                .show(ui, |ui| ui.label(text));
        });
    }
}

/// The bar over the stage while the text has a mistake.
pub fn mistake(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    let Some(Mistake { line, cause }) = session.project.mistake() else { return };
    ui.horizontal(|ui| {
        at_right(ui, |ui| {
            actions.extend(ui.button("Show the line").clicked().then_some(Action::ShowMistake));
            let text = prose(
                &format!("{}{cause}", line.map(|line| format!("Line {line}: ")).unwrap_or_default()),
                theme::ERROR,
            );
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center).with_main_wrap(true), |ui| {
                ui.add(egui::Label::new(text).wrap())
            });
        });
    });
}

pub fn drop_hint(ctx: &egui::Context) {
    if ctx.input(|input| input.raw.hovered_files.is_empty()) {
        return;
    }
    let (painter, rect) =
        (ctx.layer_painter(LayerId::new(Order::Tooltip, Id::unique("drop"))), ctx.content_rect());
    painter.rect_filled(rect, 0.0, Color32::from_black_alpha(170));
    painter.rect_stroke(rect.shrink(16.0), 8.0, Stroke::new(1.5, theme::ACCENT), StrokeKind::Inside);
    let text = "Drop a scene, a texture, a screenshot, a Tiled map, a palette or a shader,\nor an effect of Pixi, Cocos or Starling";
    painter.text(rect.center(), Align2::CENTER_CENTER, text, FontId::proportional(18.0), theme::STRONG);
}
