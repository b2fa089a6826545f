//! A row of controls for any parameter. Its kind alone decides what they are.

mod choice;
mod color;
mod curve;
mod first_value;
mod gradient;
mod label;
mod number;

use choice::{choice, variant};
use eframe::egui::{self, Ui, vec2};
use emberlight::parameters::{Kind, Parameter, Value};
use emberlight::{Area, Flipbook};
use first_value::first_value;
pub use label::help;
use label::label;
use lucide_icons::Icon;
use number::Number;

use super::theme::{self, ROW};
use super::widgets::{at_right, cell, icon_button, prose, quiet_toggle, text_field, title};

pub const LABEL_SHARE: f32 = 0.42;

/// What the user has done to a row.
pub enum Change {
    Set(Value),
    /// Back to its default.
    Reset,
    /// Asked for a file dialog.
    Browse,
}

/// One parameter, with what is known of it here.
pub struct Field<'a> {
    pub row: &'a Parameter,
    pub value: Value,
    /// Whether it has been given a value, which can be taken back.
    pub is_set: bool,
    /// What it may be, if it is the name of something.
    pub names: Option<Vec<String>>,
    /// The value that an optional one starts with when it is turned on, if there is a better one than the usual.
    pub first: Option<Value>,
    /// What an optional one comes to while it is off.
    pub when_off: String,
    /// Why it does nothing here. It can still be changed.
    pub idle: Option<&'a str>,
}

impl Field<'_> {
    pub fn show(mut self, ui: &mut Ui) -> Option<Change> {
        let (before, name, mut change) = (self.value.clone(), title(self.row.name), None);
        ui.push_id(self.row.name, |ui| {
            if self.idle.is_some() && !self.is_set {
                ui.multiply_opacity(0.4);
            }
            let width = ui.available_width();
            let is_open_id = ui.scope_id().with("is open");
            let mut is_open = ui.data(|data| data.get_temp(is_open_id)).unwrap_or(self.row.name == "gain");
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                cell(ui, width * LABEL_SHARE, |ui| label(ui, self.row, self.is_set, self.idle));
                cell(ui, ui.available_width() - ROW - 3.0, |ui| {
                    change = self.controls(ui, &name, &mut is_open).then_some(Change::Browse);
                });
                if self.is_set
                    && !self.row.required
                    && quiet_toggle(ui, Icon::Undo2, &format!("Reset {name}"), false).clicked()
                {
                    change = Some(Change::Reset);
                }
            });
            ui.data_mut(|data| data.insert_temp(is_open_id, is_open));
            if let Some(reason) = self.idle.filter(|_| self.is_set) {
                ui.label(prose(reason, theme::WARNING));
            }
            // What is too large for the row stands under it.
            match &mut self.value {
                Value::Curve(curve) if is_open => curve::editor(ui, curve, self.row, &name),
                Value::Gradient(gradient) => gradient::editor(ui, gradient, &name),
                Value::List(items) if matches!(items[..], [Value::Color(_), ..]) => {
                    color::palette(ui, items, &name)
                }
                Value::List(items) => list(ui, items, self.row, &name),
                Value::Area(area) => extent(ui, area, self.row, &name, width),
                Value::Corners([_, most]) => under(ui, width, "up to", |ui| {
                    Number::of(self.row).vector(ui, most, &format!("{name} max"))
                }),
                Value::Flipbook(Flipbook::Ticks(ticks)) => {
                    under(ui, width, "ticks a frame", |ui| {
                        Number::of(self.row).show(ui, ticks, "Ticks a frame", ui.available_width())
                    });
                }
                _ => {}
            }
        });
        if let Value::Corners([least, most]) = &mut self.value {
            *most = [0, 1].map(|axis| most[axis].max(least[axis]));
        }
        change.or((self.value != before).then_some(Change::Set(self.value)))
    }

    /// Returns whether the user asks for a file dialog.
    fn controls(&mut self, ui: &mut Ui, name: &str, is_open: &mut bool) -> bool {
        let Self { row, value, .. } = self;
        match (&row.kind, &self.names) {
            (Kind::Word(words), _) => {
                let words = words.iter().map(|it| (Value::Word(it.word), title(it.word), it.help));
                choice(ui, value, row, words, name);
            }
            (_, Some(names)) => {
                choice(ui, value, row, names.iter().map(|it| (Value::Text(it.clone()), it.clone(), "")), name)
            }
            (Kind::Area, _) => {
                let shapes = [
                    Area::Point,
                    Area::Line(40.0),
                    Area::Box(40.0, 20.0),
                    Area::Disc(16.0),
                    Area::Ring(12.0, 20.0),
                ];
                let names = ["Point", "Line", "Box", "Disc", "Ring"];
                variant(ui, value, shapes.map(Value::Area).into_iter().zip(names), name);
            }
            (Kind::Flipbook, _) => {
                let ways = [Flipbook::Life, Flipbook::Random, Flipbook::Ticks(4.0)].map(Value::Flipbook);
                variant(ui, value, ways.into_iter().zip(["Over life", "Random", "Loop"]), name);
            }
            (kind, _) if is_path(kind) => {
                let mut path = if let Value::Text(path) = value { path.clone() } else { String::new() };
                if text_field(ui, &mut path, name, "none", ui.available_width() - ROW - 3.0) {
                    *value = if path.is_empty() { Value::None } else { Value::Text(path) };
                }
                return icon_button(ui, Icon::FolderOpen, &format!("Choose {name}")).clicked();
            }
            (kind, _) => {
                let mut is_on = *value != Value::None;
                if row.optional
                    && ui.checkbox(&mut is_on, "").accessible_name(format!("Use {name}")).changed()
                {
                    *value = if is_on {
                        self.first.take().unwrap_or_else(|| first_value(kind, row))
                    } else {
                        Value::None
                    };
                }
                match value {
                    Value::Curve(curve) => curve::preview(ui, curve, name, is_open),
                    // A name has no default that would do, so it is typed before it is added.
                    Value::List(items) if matches!(kind, Kind::List(item) if **item == Kind::Text || is_path(item)) =>
                    {
                        let mut text = String::new();
                        if text_field(
                            ui,
                            &mut text,
                            &format!("Add to {name}"),
                            "add by name",
                            ui.available_width(),
                        ) {
                            items.push(Value::Text(text));
                        }
                        return false;
                    }
                    Value::List(items) => {
                        drop(ui.weak(if items.is_empty() { "none".into() } else { items.len().to_string() }))
                    }
                    Value::None => drop(ui.weak(&self.when_off)),
                    _ => simple(ui, value, row, name),
                }
                if let (Value::List(items), Kind::List(kind)) = (value, kind)
                    && items.len() < row.limits.max_items
                    && icon_button(ui, Icon::Plus, &format!("Add to {name}")).clicked()
                {
                    items.push(items.last().cloned().unwrap_or_else(|| first_value(kind, row)));
                }
            }
        }
        false
    }
}

/// The controls of a value that fit in one row.
fn simple(ui: &mut Ui, value: &mut Value, row: &Parameter, name: &str) {
    let (number, width) = (Number::of(row), ui.available_width());
    match value {
        Value::Bool(truth) => drop(ui.checkbox(truth, "").accessible_name(name)),
        Value::Axes(axes) => {
            for (truth, axis) in axes.iter_mut().zip(["x", "y"]) {
                ui.checkbox(truth, axis).accessible_name(format!("{name} {axis}"));
            }
        }
        Value::Whole(whole) => number.show(ui, whole, name, width),
        Value::Number(value) => number.show(ui, value, name, width),
        Value::Range(range) => number.range(ui, range, name),
        Value::WholeRange(range) => number.range(ui, range, name),
        Value::Span(ends) => number.span(ui, ends, name),
        Value::Grid(grid) => number.vector(ui, grid, name),
        Value::Vector(vector) => number.vector(ui, vector, name),
        Value::Corners([least, _]) => number.vector(ui, least, &format!("{name} min")),
        Value::Color(value) => color::button(ui, value, name),
        Value::Text(text) => drop(text_field(ui, text, name, "", width)),
        Value::None | Value::Gradient(_) => {}
        // A kind that is newer than the editor is typed as a file has it.
        _ => {
            let mut text = row.format_value(value).unwrap_or_default();
            if text_field(ui, &mut text, name, "", width) {
                *value = row.parse_value(&text).unwrap_or_else(|_| value.clone());
            }
        }
    }
}

fn is_path(kind: &Kind) -> bool {
    matches!(kind, Kind::Texture | Kind::Shader | Kind::Path)
}

/// A further row, whose controls stand under those of the first.
fn under(ui: &mut Ui, width: f32, caption: &str, add: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        cell(ui, width * LABEL_SHARE, |ui| drop(at_right(ui, |ui| ui.weak(format!("{caption}  ")))));
        cell(ui, ui.available_width() - ROW - 3.0, add);
    });
}

fn extent(ui: &mut Ui, area: &mut Area, row: &Parameter, name: &str, width: f32) {
    let number = Number::of(row);
    let caption = match area {
        Area::Line(_) => "length",
        Area::Disc(_) => "radius",
        Area::Box(..) => "width, height",
        Area::Ring(..) => "inner, outer",
        _ => return,
    };
    under(ui, width, caption, |ui| match area {
        Area::Line(length) => number.show(ui, length, &format!("{name} length"), ui.available_width()),
        Area::Disc(radius) => number.show(ui, radius, &format!("{name} radius"), ui.available_width()),
        Area::Box(width, height) => {
            let mut size = [*width, *height];
            number.vector(ui, &mut size, name);
            [*width, *height] = size;
        }
        Area::Ring(inner, outer) => {
            let mut radii = [*inner, *outer];
            number.range(ui, &mut radii, name);
            [*inner, *outer] = radii;
        }
        _ => {}
    });
}

fn list(ui: &mut Ui, items: &mut Vec<Value>, row: &Parameter, name: &str) {
    let (width, mut removed) = (ui.available_width(), None);
    for (index, item) in items.iter_mut().enumerate() {
        let name = format!("{name} {}", index + 1);
        let size = vec2(width, ROW);
        if !ui.is_rect_visible(egui::Rect::from_min_size(ui.cursor().min, size)) {
            ui.allocate_space(size);
            continue;
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            cell(ui, width * LABEL_SHARE, |ui| drop(at_right(ui, |ui| ui.weak(format!("{}  ", index + 1)))));
            cell(ui, ui.available_width() - ROW - 3.0, |ui| simple(ui, item, row, &name));
            if icon_button(ui, Icon::X, &format!("Remove {name}")).clicked() {
                removed = Some(index);
            }
        });
    }
    if let Some(index) = removed {
        items.remove(index);
    }
}
