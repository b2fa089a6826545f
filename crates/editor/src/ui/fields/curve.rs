//! The editor of a curve: a plot over life, with keys that are dragged.

use eframe::egui::{
    Align2, CursorIcon, FontId, Pos2, Rect, Role, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, vec2,
};
use emberlight::parameters::Parameter;
use emberlight::{Curve, Easing};
use lucide_icons::Icon;

use super::choice::combo;
use super::number::Number;
use crate::ui::theme::{self, ROW};
use crate::ui::widgets::{band, cell, glyph, icon_button, title};

const SAMPLES: usize = 96;

/// A small plot that opens and closes the editor.
pub fn preview(ui: &mut Ui, curve: &Curve, name: &str, is_open: &mut bool) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, *is_open, format!("{name} curve")));
    *is_open ^= response.clicked();
    let painter = ui.painter();
    painter.rect_filled(rect, 4.0, ui.style().interact(&response).weak_bg_fill);
    let chevron = glyph(if *is_open { Icon::ChevronUp } else { Icon::ChevronDown });
    painter.text(
        rect.right_center() - vec2(4.0, 0.0),
        Align2::RIGHT_CENTER,
        chevron,
        FontId::proportional(13.0),
        theme::WEAK,
    );
    let plot = Plot {
        rect: rect.shrink(4.0).with_max_x(rect.right() - ROW),
        top: top_of(curve),
        easing: curve.easing(),
    };
    if curve.keys().iter().all(|&(_, factor)| factor == curve.start()) {
        painter.text(
            rect.center(),
            Align2::CENTER_CENTER,
            curve.start(),
            FontId::proportional(13.0),
            theme::TEXT,
        );
    } else {
        painter.add(Shape::line(plot.line(curve), Stroke::new(1.0, theme::TEXT)));
    }
}

pub fn editor(ui: &mut Ui, curve: &mut Curve, row: &Parameter, name: &str) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 92.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{name} plot")));
    let response = response.on_hover_text(
        "From birth to death. Click to add a key, drag one to move it, and right-click to remove it.",
    );
    let (id, number, mut keys, mut easing) =
        (ui.scope_id().with("curve"), Number::of(row), curve.keys().to_vec(), curve.easing());
    // The scale holds still under a drag.
    let (mut chosen, held_top): (usize, f32) =
        ui.data(|data| data.get_temp(id)).unwrap_or((0, top_of(curve)));
    let top = if ui.input(|input| input.pointer.any_down()) { held_top } else { top_of(curve) };
    let plot = Plot { rect: rect.shrink2(vec2(9.0, 10.0)).with_min_x(rect.left() + 28.0), top, easing };
    plot.paint(ui, rect, curve);

    let mut removed = None;
    for (index, stored) in keys.iter_mut().enumerate() {
        let center = plot.point_of(*stored);
        let key = ui.interact(
            Rect::from_center_size(center, Vec2::splat(16.0)),
            id.with(index),
            Sense::click_and_drag(),
        );
        let key = key.on_hover_and_drag_cursor(CursorIcon::Move);
        key.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{name} key {}", index + 1)));
        if key.is_pointer_button_down_on() {
            chosen = index;
        }
        if let Some(pointer) = key.interact_pointer_pos().filter(|_| key.dragged()) {
            // A key at an end stays there unless it is pulled well away.
            let (place, factor) = plot.key_at(pointer);
            *stored = (
                if (pointer.x - center.x).abs() < 8.0 && stored.0 % 1.0 == 0.0 { stored.0 } else { place },
                factor,
            );
        }
        removed = removed.or(key.secondary_clicked().then_some(index));
        let fill = if index == chosen { theme::ACCENT } else { theme::WELL };
        ui.painter().circle(
            center,
            if key.hovered() { 4.5 } else { 3.5 },
            fill,
            Stroke::new(1.0, theme::ACCENT),
        );
    }
    if let Some(pointer) =
        response.interact_pointer_pos().filter(|_| response.clicked() && keys.len() < Curve::MAX_KEYS)
    {
        let key = plot.key_at(pointer);
        chosen = keys.partition_point(|other| other.0 < key.0);
        keys.insert(chosen, key);
    }

    chosen = chosen.min(keys.len() - 1);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.weak("Age");
        Number::SHARE.show(ui, &mut keys[chosen].0, &format!("{name} key place"), 40.0);
        ui.weak("Value");
        number.show(ui, &mut keys[chosen].1, &format!("{name} key value"), 46.0);
        cell(ui, ui.available_width() - ROW - 3.0, |ui| {
            combo(ui, &format!("{name} easing"), title(&easing.to_string()), |ui| {
                Easing::ALL
                    .iter()
                    .for_each(|&it| drop(ui.selectable_value(&mut easing, it, title(&it.to_string()))));
            });
        });
        let remove = ui.add_enabled_ui(keys.len() > 2, |ui| {
            icon_button(ui, Icon::Trash2, &format!("Remove {name} key"))
        });
        removed = removed.or(remove.inner.clicked().then_some(chosen));
    });
    ui.add_space(4.0);
    ui.data_mut(|data| data.insert_temp(id, (chosen, top)));

    let least = chosen.checked_sub(1).map_or(0.0, |before| keys[before].0);
    let most = keys.get(chosen + 1).map_or(1.0, |after| after.0);
    let (place, factor) = keys[chosen];
    keys[chosen] = (place.min(most).max(least), factor.clamp(number.min as f32, number.max as f32));
    if let Some(index) = removed.filter(|_| keys.len() > 2) {
        keys.remove(index);
    }
    if keys != curve.keys() || easing != curve.easing() {
        *curve = Curve::from_keys(&keys).with_easing(easing);
    }
}

/// A round number that no key is above.
fn top_of(curve: &Curve) -> f32 {
    let highest = curve.keys().iter().map(|&(_, factor)| factor).fold(1.0, f32::max);
    (highest * 2.0).ceil() / 2.0
}

/// Life runs to the right, and factors run up from 0 to `top`.
struct Plot {
    rect: Rect,
    top: f32,
    easing: Easing,
}

impl Plot {
    fn at(&self, life: f32, factor: f32) -> Pos2 {
        self.rect.lerp_inside(vec2(life, 1.0 - factor / self.top))
    }

    /// A key's place counts in eased time, so it stands where the easing first comes to it.
    fn point_of(&self, (place, factor): (f32, f32)) -> Pos2 {
        let mut lives = (0..=400).map(|step| step as f32 / 400.0);
        let is_moved = self.easing != Easing::Linear && place % 1.0 != 0.0;
        self.at(lives.find(|&life| is_moved && self.easing.apply(life) >= place).unwrap_or(place), factor)
    }

    fn key_at(&self, point: Pos2) -> (f32, f32) {
        let share = (point - self.rect.min) / self.rect.size();
        let rounded = |number: f32| (number * 100.0).round() / 100.0;
        (
            rounded(self.easing.apply(share.x.clamp(0.0, 1.0)).clamp(0.0, 1.0)),
            rounded((1.0 - share.y) * self.top),
        )
    }

    fn line(&self, curve: &Curve) -> Vec<Pos2> {
        let lives = (0..=SAMPLES).map(|step| step as f32 / SAMPLES as f32);
        lives.map(|life| self.at(life, curve.at(life))).collect()
    }

    fn paint(&self, ui: &Ui, frame: Rect, curve: &Curve) {
        let (painter, grid) = (ui.painter_at(frame), Stroke::new(1.0, theme::RAISED));
        painter.rect_filled(frame, 4.0, theme::WELL);
        for share in [0.0, 0.25, 0.5, 0.75, 1.0] {
            painter.vline(self.at(share, 0.0).x, self.rect.y_range(), grid);
        }
        for factor in [0.0, 1.0, self.top] {
            painter.hline(self.rect.x_range(), self.at(0.0, factor).y, grid);
        }
        let line = self.line(curve);
        band(
            &painter,
            line.iter().map(|&point| (point, self.rect.bottom(), theme::ACCENT.gamma_multiply(0.08))),
        );
        painter.add(Shape::line(line, Stroke::new(1.5, theme::ACCENT.gamma_multiply(0.8))));
        for factor in [0.0, self.top] {
            let place = self.at(0.0, factor) - vec2(8.0, 0.0);
            painter.text(place, Align2::RIGHT_CENTER, factor, FontId::proportional(10.0), theme::WEAK);
        }
    }
}
