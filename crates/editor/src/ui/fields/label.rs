//! A parameter's name, unit and help.

use eframe::egui::{self, Align, RichText, Ui};
use emberlight::parameters::{Kind, Parameter, Unit};

use super::number;
use crate::ui::theme;
use crate::ui::widgets::{prose, title};

pub fn label(ui: &mut Ui, row: &Parameter, is_set: bool, idle: Option<&str>) {
    let mut text = prose(&title(row.name), if is_set { theme::STRONG } else { theme::TEXT });
    // Where a name says too little and there is no unit, a word or two take the unit's place.
    let unit = match row.name {
        "sheet" | "frames" => Some("columns, rows".into()),
        "gain" => Some("fades over life".into()),
        "drag" => Some("speed kept".into()),
        "looping" => Some("with no seam".into()),
        "solid" | "solid_shapes" | "shadowless" | "unlit" => Some("map layers".into()),
        _ => row.unit.map(|unit| unit.to_string()).filter(|unit| unit != row.name),
    };
    if let Some(unit) = unit {
        let format = egui::TextFormat::simple(egui::FontId::proportional(10.5), theme::WEAK);
        text.append(&unit, 5.0, egui::TextFormat { valign: Align::Center, ..format });
    }
    ui.add(egui::Label::new(text).truncate().show_tooltip_when_elided(false)).on_hover_ui(|ui| {
        help(ui, row);
        idle.into_iter().for_each(|reason| drop(ui.label(prose(reason, theme::WARNING))));
    });
}

/// What a key means, takes and starts as.
pub fn help(ui: &mut Ui, row: &Parameter) {
    ui.label(RichText::new(row.name).monospace().color(theme::ACCENT));
    ui.label(prose(row.help, theme::STRONG));
    let unit =
        row.unit.map(|unit| format!("in {unit}{}", if unit == Unit::Ticks { " of 1/60 s" } else { "" }));
    let default = row.format_value(&row.default).filter(|_| !matches!(row.kind, Kind::Table(_)));
    let facts = [number::limits(row), unit, default.map(|it| format!("default `{it}`"))];
    let facts = Vec::from_iter(facts.into_iter().flatten());
    if !facts.is_empty() {
        ui.label(prose(&facts.join(" · "), theme::WEAK));
    }
}
