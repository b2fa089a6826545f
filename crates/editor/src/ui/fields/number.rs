//! Numbers, alone and in pairs. They are dragged, or clicked and typed.

use eframe::egui::emath::Numeric;
use eframe::egui::{DragValue, Stroke, Ui};
use emberlight::parameters::{Kind, Parameter, Unit};
use lucide_icons::Icon;

use crate::ui::theme::{self, ROW};
use crate::ui::widgets::{grouped, quiet_toggle};

/// A limit past this is only there to keep arithmetic finite, and is not worth telling.
const VAST: f64 = 1e9;
/// Where a drag starts from infinity.
const FINITE_START: f64 = 120.0;

/// What a number may be, and how fast a drag changes it.
#[derive(Clone, Copy)]
pub struct Number {
    pub min: f64,
    pub max: f64,
    excludes_min: bool,
    allows_infinity: bool,
    /// The change for a point of dragging, near 0.
    step: f64,
}

impl Number {
    pub const SHARE: Self =
        Self { min: 0.0, max: 1.0, excludes_min: false, allows_infinity: false, step: 0.004 };

    pub fn of(row: &Parameter) -> Self {
        let limits = row.limits;
        let step = match row.unit {
            _ if limits.excludes_min && limits.max <= 1.0 => 0.0005,
            Some(Unit::Degrees) => 1.0,
            Some(Unit::World | Unit::Ticks) => 0.2,
            Some(Unit::Pixels | Unit::Spin) => 0.05,
            Some(Unit::Acceleration) => 0.001,
            Some(Unit::PerTick) => 0.002,
            _ => ((limits.max - limits.min) / 250.0).min(0.01),
        };
        Self {
            min: limits.min.max(-VAST),
            excludes_min: limits.excludes_min,
            max: limits.max.min(5.0 * VAST),
            allows_infinity: limits.allows_infinity,
            step,
        }
    }

    pub fn show<T: Numeric>(self, ui: &mut Ui, number: &mut T, name: &str, width: f32) {
        let (value, is_bounded) = (number.to_f64(), self.max - self.min <= 720.0);
        let finite = if value.is_finite() { value } else { FINITE_START };
        let step = if T::INTEGRAL { 0.15 } else { self.step };
        let (mut shown, mut given) = (finite, None);
        let field = DragValue::from_get_set(|new| {
            (given, shown) = (new.or(given), new.unwrap_or(shown));
            shown
        })
        // Far from 0, a drag changes it by a share.
        .speed(if is_bounded { step } else { step.max(finite.abs() / 200.0) })
        .range(self.min..=if self.allows_infinity { f64::INFINITY } else { self.max })
        .clamp_existing_to_range(false)
        .update_while_editing(false)
        .clip_text(true)
        .custom_formatter(
            move |_, _| if T::INTEGRAL { value.to_string() } else { (value as f32).to_string() },
        )
        .custom_parser(|text| {
            text.trim()
                .replace(',', if T::INTEGRAL { "" } else { "." })
                .parse()
                .ok()
                .filter(|it: &f64| !it.is_nan())
        });
        let padding = std::mem::replace(&mut ui.spacing_mut().button_padding.x, 2.0);
        let response = ui.add_sized([width.max(ROW), ROW], field).accessible_name(name);
        ui.spacing_mut().button_padding.x = padding;

        if let Some(new) = given.filter(|&new| new != finite || response.dragged() || !value.is_finite()) {
            let new = if new == f64::INFINITY && self.allows_infinity {
                new
            } else {
                new.clamp(self.min, self.max)
            };
            let new = if self.excludes_min && new == self.min { new + 0.001 } else { new };
            *number = T::from_f64(if T::INTEGRAL { new.round() } else { new });
        }
        if self.min >= 0.0
            && value > self.min
            && (self.max <= 2.0 || self.max == 360.0)
            && !response.has_focus()
        {
            let (rail, share) = (response.rect.shrink(2.0), (value - self.min) / (self.max - self.min));
            let end = rail.left() + rail.width() * share.clamp(0.0, 1.0) as f32;
            ui.painter().hline(
                rail.left()..=end,
                rail.bottom() + 1.0,
                Stroke::new(1.5, theme::ACCENT.gamma_multiply(0.45)),
            );
        }
    }

    pub fn vector<T: Numeric>(self, ui: &mut Ui, vector: &mut [T; 2], name: &str) {
        self.pair(ui, vector, name, ["x", "y"], ui.available_width());
    }

    pub fn span(self, ui: &mut Ui, ends: &mut [f32; 2], name: &str) {
        self.pair(ui, ends, name, ["from", "to"], ui.available_width());
    }

    /// One number, or the two that each particle draws its own between.
    pub fn range<T: Numeric>(self, ui: &mut Ui, range: &mut [T; 2], name: &str) {
        let (id, before) = (ui.scope_id().with("is split"), *range);
        let is_split = range[0] != range[1] || ui.data(|data| data.get_temp(id)).unwrap_or(false);
        let width = ui.available_width() - ROW - ui.spacing().item_spacing.x;
        if is_split {
            self.pair(ui, range, name, ["min", "max"], width);
        } else {
            self.show(ui, &mut range[0], name, width);
        }
        let changed = range[usize::from(range[0] == before[0] && is_split)];
        let is_endless = range.iter().any(|end| end.to_f64().is_infinite());
        if !is_split || (*range != before && (range[0] > range[1] || is_endless)) {
            *range = [changed; 2];
        }
        if quiet_toggle(ui, Icon::Dices, &format!("Vary {name} at random"), is_split).clicked() {
            *range = [range[1]; 2];
            ui.data_mut(|data| data.insert_temp(id, !is_split));
        } else if is_split && *range != before {
            // A drag that brings the ends together must not lose its field.
            ui.data_mut(|data| data.insert_temp(id, true));
        }
    }

    fn pair<T: Numeric>(self, ui: &mut Ui, pair: &mut [T; 2], name: &str, parts: [&str; 2], width: f32) {
        let width = (width - ui.spacing().item_spacing.x) / 2.0;
        for (number, part) in pair.iter_mut().zip(parts) {
            self.show(ui, number, &format!("{name} {part}"), width);
        }
    }
}

/// The numbers that a row allows, in words.
pub fn limits(row: &Parameter) -> Option<String> {
    let written = |number: f64| match number.abs() {
        1000.0.. => format!("{}{}", if number < 0.0 { "-" } else { "" }, grouped(number.abs() as u64)),
        _ => (number as f32).to_string(),
    };
    let [min, max] = [row.limits.min, row.limits.max].map(written);
    let span = match (row.limits.min > -VAST, row.limits.max < VAST || row.kind == Kind::Whole) {
        (false, _) => return None,
        _ if row.limits.excludes_min => format!("above {min} and up to {max}"),
        (true, true) => format!("{min} to {max}"),
        (true, false) => format!("{min} or more"),
    };
    Some(if row.limits.allows_infinity { span + ", or type `inf`" } else { span })
}
