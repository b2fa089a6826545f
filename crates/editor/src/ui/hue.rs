//! The strip that recolours a burst or an effect.

use eframe::egui::{CursorIcon, Role, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};
use emberlight::Color;
use emberlight::parameters::Value;

use super::fields::LABEL_SHARE;
use super::theme::{self, ROW};
use super::widgets::{band, cell};
use crate::model::{KeyPath, Session, commands};

const SLICES: u32 = 24;

/// The present colour is in its middle, and what the pointer is over takes its place.
pub fn strip(ui: &mut Ui, session: &mut Session, thing: &KeyPath) {
    let (width, id) = (ui.available_width(), ui.scope_id().with("hue"));
    let present = session
        .lanes()
        .iter()
        .filter(|lane| lane.burst == *thing || lane.burst.parent().as_ref() == Some(thing));
    let chroma = |color: &Color| color.r.max(color.g).max(color.b) - color.r.min(color.g).min(color.b);
    let Some(color) = present.map(|lane| lane.color).max_by_key(chroma) else { return };
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        cell(ui, width * LABEL_SHARE, |ui| drop(ui.label("Shift hue")));
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width() - ROW - 3.0, ROW), Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Shift hue"));
        let help = if thing.is_burst() {
            "Recolours this burst. Select the effect to recolour all its bursts at once."
        } else {
            "Recolours every burst"
        };
        let response = response.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal).on_hover_text(help);
        if response.drag_started() {
            let start = (color, commands::colors_of(session.project.tree(), thing));
            ui.data_mut(|data| data.insert_temp(id, start));
        }
        let start: Option<(Color, Vec<(KeyPath, Value)>)> = ui.data(|data| data.get_temp(id));
        let held = response.interact_pointer_pos().filter(|_| response.dragged()).zip(start);
        let (mut x, mut color) = (rect.center().x, color);
        if let Some((pointer, (first, colors))) = held {
            (x, color) = (rect.x_range().clamp(pointer.x), first);
            session.change(thing, |tree| {
                commands::shift_hue(tree, &colors, 360.0 * (x - rect.center().x) / rect.width())
            });
        }
        let columns = (0..=SLICES).map(|slice| slice as f32 / SLICES as f32).map(|share| {
            let shade = theme::tag(commands::turned(color, 360.0 * (share - 0.5)));
            (pos2(rect.left() + share * rect.width(), rect.center().y - 3.0), rect.center().y + 3.0, shade)
        });
        band(ui.painter(), columns);
        ui.painter().vline(x, rect.y_range().shrink(4.0), Stroke::new(2.0, theme::STRONG));
    });
}
