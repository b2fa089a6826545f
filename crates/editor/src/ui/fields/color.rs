//! A colour, and its picker.

use eframe::egui::color_picker::{Alpha, color_picker_hsva_2d};
use eframe::egui::ecolor::Hsva;
use eframe::egui::{Popup, PopupCloseBehavior, Response, Role, Sense, Ui, WidgetInfo, vec2};
use emberlight::Color;

use crate::ui::theme::{self, ROW};
use crate::ui::widgets::{checkerboard, text_field};

/// A swatch that opens the picker, and the colour's digits.
pub fn button(ui: &mut Ui, color: &mut Color, name: &str) {
    let (rect, response) = ui.allocate_exact_size(vec2(ROW * 2.0, ROW), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::ColorWell, true, name));
    ui.painter().rect_filled(rect, 4.0, theme::FIELD);
    checkerboard(ui.painter(), rect.shrink(4.0), 7.0);
    ui.painter().rect_filled(rect.shrink(4.0), 0.0, theme::color(*color));
    popup(&response).show(|ui| picker(ui, color));
    digits(ui, color, name, ui.available_width());
}

pub fn popup(button: &Response) -> Popup<'_> {
    Popup::from_toggle_button_response(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside)
}

pub fn picker(ui: &mut Ui, color: &mut Color) {
    // A grey has no hue of its own, so the picker's is remembered.
    let (id, bytes) = (ui.scope_id().with("hue"), [color.r, color.g, color.b, color.a]);
    let remembered =
        ui.data(|data| data.get_temp::<Hsva>(id)).filter(|it| it.to_srgba_unmultiplied() == bytes);
    let mut hsva = remembered.unwrap_or_else(|| Hsva::from_srgba_unmultiplied(bytes));
    if color_picker_hsva_2d(ui, &mut hsva, Alpha::OnlyBlend) {
        let [r, g, b, a] = hsva.to_srgba_unmultiplied();
        *color = Color::rgba(r, g, b, a);
    }
    ui.data_mut(|data| data.insert_temp(id, hsva));
}

pub fn digits(ui: &mut Ui, color: &mut Color, name: &str, width: f32) {
    let mut text = color.to_string();
    if text_field(ui, &mut text, &format!("{name} digits"), "", width) {
        *color = format!("#{}", text.trim().trim_start_matches('#')).parse().unwrap_or(*color);
    }
}
