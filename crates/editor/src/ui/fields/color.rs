//! A colour, and its picker.

use eframe::egui::color_picker::{Alpha, color_picker_hsva_2d};
use eframe::egui::ecolor::Hsva;
use eframe::egui::{Popup, PopupCloseBehavior, Response, Role, Sense, Ui, WidgetInfo, vec2};
use emberlight::Color;
use emberlight::parameters::Value;
use lucide_icons::Icon;

use crate::ui::theme::{self, ROW};
use crate::ui::widgets::{checkerboard, icon_button, text_field};

/// A swatch that opens the picker, and the colour's digits.
pub fn button(ui: &mut Ui, color: &mut Color, name: &str) {
    popup(&swatch(ui, *color, name, 2.0 * ROW)).show(|ui| picker(ui, color));
    digits(ui, color, name, ui.available_width());
}

/// A list of colours, as rows of swatches.
pub fn palette(ui: &mut Ui, colors: &mut Vec<Value>, name: &str) {
    let mut removed = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        for (index, value) in colors.iter_mut().enumerate() {
            let (Value::Color(color), name) = (value, format!("{name} {}", index + 1)) else { continue };
            popup(&swatch(ui, *color, &name, ROW)).show(|ui| {
                picker(ui, color);
                ui.horizontal(|ui| {
                    digits(ui, color, &name, 90.0);
                    if icon_button(ui, Icon::Trash2, "Remove this colour").clicked() {
                        removed = Some(index);
                        ui.close();
                    }
                });
            });
        }
    });
    if let Some(index) = removed {
        colors.remove(index);
    }
}

fn swatch(ui: &mut Ui, color: Color, name: &str, width: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width, ROW), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::ColorWell, true, name));
    ui.painter().rect_filled(rect, 4.0, ui.style().interact(&response).weak_bg_fill);
    checkerboard(ui.painter(), rect.shrink(4.0), 7.0);
    ui.painter().rect_filled(rect.shrink(4.0), 0.0, theme::color(color));
    response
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
