//! Values that are picked from a list.

use eframe::egui::{self, Ui};
use emberlight::parameters::{Parameter, Value};

use crate::ui::theme;
use crate::ui::widgets::prose;

pub fn choice<'a>(
    ui: &mut Ui,
    value: &mut Value,
    row: &Parameter,
    options: impl Iterator<Item = (Value, String, &'a str)>,
    name: &str,
) {
    let options =
        Vec::from_iter(row.optional.then(|| (Value::None, "None".into(), "")).into_iter().chain(options));
    let chosen = options.iter().find(|(option, ..)| option == value).map(|(_, text, _)| text.clone());
    combo(ui, name, chosen.unwrap_or_default(), |ui| {
        for (option, text, help) in options {
            let response = ui.selectable_value(value, option, text);
            if !help.is_empty() {
                response.on_hover_text(prose(help, theme::STRONG));
            }
        }
    });
}

/// A choice of the forms that a value can have. One that is chosen again keeps its numbers.
pub fn variant(
    ui: &mut Ui,
    value: &mut Value,
    forms: impl Iterator<Item = (Value, &'static str)> + Clone,
    name: &str,
) {
    use std::mem::discriminant;
    let before = value.clone();
    let is_chosen = |form: &Value| match (form, &before) {
        (Value::Area(a), Value::Area(b)) => discriminant(a) == discriminant(b),
        (Value::Flipbook(a), Value::Flipbook(b)) => discriminant(a) == discriminant(b),
        _ => false,
    };
    let chosen = forms.clone().find(|(form, _)| is_chosen(form)).map_or("", |(_, text)| text);
    combo(ui, name, chosen.into(), |ui| {
        for (form, text) in forms {
            if ui.selectable_label(is_chosen(&form), text).clicked() && !is_chosen(&form) {
                *value = form;
            }
        }
    });
}

pub fn combo(ui: &mut Ui, name: &str, chosen: String, options: impl FnOnce(&mut Ui)) {
    let combo =
        egui::ComboBox::from_id_salt(name).width(ui.available_width()).truncate().selected_text(chosen);
    combo.show_ui(ui, options).response.accessible_name(name);
}
