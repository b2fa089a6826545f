//! The ruler, and a lane for each burst.

use std::collections::HashSet;

use eframe::egui::{
    self, Align2, Color32, CursorIcon, FontId, Rangef, Rect, Response, RichText, Role, Sense, Stroke, Ui,
    UiBuilder, WidgetInfo, pos2, vec2,
};
use emberlight::parameters::Value;

use super::action::Action;
use super::outline::thing_menu;
use super::{theme, transport};
use crate::model::lanes::{self, Bar, Lane};
use crate::model::{KeyPath, Session};

const LANE: f32 = 20.0;
const RULER: f32 = 20.0;
/// The width of the lanes' names and switches.
const HEADER: f32 = 176.0;

/// Where ticks stand on the screen.
#[derive(Clone, Copy)]
struct Axis {
    span: Rangef,
    length: f32,
}

impl Axis {
    fn x(self, tick: f32) -> f32 {
        self.span.min + (tick / self.length).clamp(0.0, 1.0) * self.span.span()
    }

    fn ticks(self, points: f32) -> f32 {
        points / self.span.span() * self.length
    }

    /// Moves the playhead while a response is held.
    fn scrub(self, response: &Response, session: &mut Session) {
        if let Some(pointer) = response.interact_pointer_pos() {
            session.playback.go_to(self.ticks(pointer.x - self.span.min).into());
        }
    }
}

pub fn show(ui: &mut Ui, session: &mut Session, actions: &mut Vec<Action>) {
    ui.horizontal(|ui| transport::show(ui, session, actions));
    let room = ui.available_rect_before_wrap();
    let span = Rangef::new(room.left() + HEADER.min(room.width() * 0.45), room.right() - 10.0);
    let axis = Axis { span, length: session.playback.length().max(1.0) as f32 };
    ui.spacing_mut().item_spacing.y = 0.0;
    ruler(ui, session, axis);

    let scroll = egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
    scroll.show_rows(ui, LANE, session.lanes().len(), |ui, rows| {
        let track = Rect::from_x_y_ranges(span, ui.clip_rect().y_range());
        axis.scrub(&ui.interact(track, ui.scope_id().with("track"), Sense::DRAG), session);
        for lane in Vec::from(&session.lanes()[rows]) {
            ui.push_id(&lane.burst, |ui| self::lane(ui, session, &lane, axis, actions));
        }
    });
    if session.lanes().is_empty() {
        ui.painter().text(
            room.center(),
            Align2::CENTER_CENTER,
            "No effect is playing. Add a burst to begin.",
            FontId::proportional(13.0),
            theme::WEAK,
        );
    }
    let x = axis.x(session.playback.time() as f32);
    ui.painter().vline(x, room.top() + 6.0..=room.bottom(), Stroke::new(1.0, theme::ACCENT));
    let head = [(-5.0, 6.0), (5.0, 6.0), (5.0, 12.0), (0.0, 17.0), (-5.0, 12.0)]
        .map(|(dx, dy)| pos2(x + dx, room.top() + dy));
    ui.painter().add(egui::Shape::convex_polygon(head.into(), theme::ACCENT, Stroke::NONE));
}

fn ruler(ui: &mut Ui, session: &mut Session, axis: Axis) {
    let (_, row) = ui.allocate_space(vec2(ui.available_width(), RULER));
    let response = ui.interact(
        Rect::from_x_y_ranges(axis.span.expand(8.0), row.y_range()),
        ui.scope_id().with("ruler"),
        Sense::DRAG,
    );
    response.widget_info(|| WidgetInfo::slider(true, session.playback.time(), "Playhead"));
    axis.scrub(&response.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal), session);
    let steps = (0..7).flat_map(|power| [1, 2, 5].map(|it| it * 10_usize.pow(power)));
    let step = steps.into_iter().find(|&step| step as f32 >= axis.ticks(48.0)).unwrap_or(usize::MAX);
    for tick in (0..=axis.length as usize).step_by(step) {
        let x = axis.x(tick as f32);
        ui.painter().vline(x, row.bottom() - 9.0..=row.bottom(), Stroke::new(1.0, theme::HOVER));
        if x < axis.span.max - 24.0 {
            ui.painter().text(
                pos2(x + 4.0, row.bottom() - 2.0),
                Align2::LEFT_BOTTOM,
                tick,
                FontId::proportional(10.5),
                theme::WEAK,
            );
        }
    }
    ui.painter().hline(row.x_range(), row.bottom(), Stroke::new(1.0, theme::LINE));
}

fn lane(ui: &mut Ui, session: &mut Session, lane: &Lane, axis: Axis, actions: &mut Vec<Action>) {
    let (_, row) = ui.allocate_space(vec2(ui.available_width(), LANE));
    let (label, shows) = (lanes::label(session.staged(), &lane.burst), session.viewing.shows(&lane.burst));
    let name = format!(
        "{} {}",
        lane.burst.effect_name().unwrap_or_default(),
        lane.burst.position().unwrap_or(0) + 1
    );
    let header = row.with_max_x(axis.span.min - 46.0);
    let response = ui.interact(header, ui.scope_id().with("header"), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Lane {name}")));
    response.context_menu(|ui| thing_menu(ui, actions));
    if response.clicked() || response.secondary_clicked() {
        session.selected = lane.burst.clone();
    }
    let is_selected = session.selected == lane.burst;
    if is_selected || response.hovered() {
        ui.painter().rect_filled(row, 3.0, theme::RAISED);
    }
    let color = if is_selected {
        theme::ACCENT
    } else if shows {
        theme::TEXT
    } else {
        theme::WEAK
    };
    let text = format!("{}{label}", if lane.depth > 0 { "↳ " } else { "" });
    let corner = header.left_center() + vec2(6.0 + 8.0 * lane.depth.saturating_sub(1) as f32, 0.0);
    ui.painter_at(header).text(corner, Align2::LEFT_CENTER, text, FontId::proportional(12.5), color);
    response.on_hover_text(format!(
        "Burst {} of {}",
        lane.burst.position().unwrap_or(0) + 1,
        lane.burst.effect_name().unwrap_or_default()
    ));

    let viewing = &mut session.viewing;
    let switches = [
        (&mut viewing.muted, "M", "Mute", "hides this burst"),
        (&mut viewing.soloed, "S", "Solo", "shows this burst alone"),
    ];
    for (index, (set, letter, verb, help)) in switches.into_iter().enumerate() {
        let rect = Rect::from_min_size(
            header.right_top() + vec2(2.0 + 20.0 * index as f32, 1.0),
            vec2(18.0, LANE - 2.0),
        );
        switch(ui, rect, set, &lane.burst, letter)
            .on_hover_text(format!("{verb}: {help}"))
            .accessible_name(format!("{verb} {name}"));
    }
    let color = theme::tag(lane.color).gamma_multiply(if shows { 0.9 } else { 0.25 });
    for (index, &times) in lane.bars.iter().enumerate() {
        let rect = paint_bar(ui, times, axis, row.y_range().shrink(4.0), color);
        ui.new_child(UiBuilder::new().id_salt(index))
            .scope(|ui| drag_bar(ui, session, lane, rect, times, axis, &name));
    }
}

fn switch(ui: &mut Ui, rect: Rect, set: &mut HashSet<KeyPath>, burst: &KeyPath, letter: &str) -> Response {
    let mut ui = ui.new_child(UiBuilder::new().max_rect(rect).id_salt(letter));
    (ui.spacing_mut().button_padding, ui.spacing_mut().interact_size) = (egui::Vec2::ZERO, rect.size());
    let text =
        RichText::new(letter).small().color(if set.contains(burst) { theme::ACCENT } else { theme::WEAK });
    let response = ui.put(rect, egui::Button::selectable(set.contains(burst), text));
    if response.clicked() && !set.remove(burst) {
        set.insert(burst.clone());
    }
    response
}

/// It is solid while particles are born, and fades while they die. Returns where it is.
fn paint_bar(ui: &Ui, bar: Bar, axis: Axis, height: Rangef, color: Color32) -> Rect {
    let start = axis.x(bar.start);
    let [last_birth, end] = [bar.last_birth, bar.end].map(|tick| axis.x(tick).max(start + 3.0));
    let part = |from: f32, to: f32| Rect::from_x_y_ranges(from..=to, height);
    ui.painter().rect_filled(part(start, end), 3.0, color.gamma_multiply(0.45));
    ui.painter().rect_filled(part(start, last_birth), 3.0, color);
    part(start, end)
}

/// The body of a bar moves the burst's delay, and its end the burst's life.
fn drag_bar(ui: &mut Ui, session: &mut Session, lane: &Lane, rect: Rect, bar: Bar, axis: Axis, name: &str) {
    let end = Rect::from_center_size(rect.right_center(), vec2(8.0, LANE));
    let parts = [
        ("delay", rect.expand2(vec2(0.0, 2.0)), CursorIcon::Grab, "Drag to delay this burst"),
        ("life", end, CursorIcon::ResizeColumn, "Drag to change how long its particles live"),
    ];
    for (key, rect, cursor, help) in parts {
        let (id, path) = (ui.scope_id().with(key), lane.burst.key(key));
        if key == "life" && bar.end.is_infinite() {
            continue;
        }
        let response = ui
            .interact(rect, id, Sense::CLICK | Sense::DRAG)
            .on_hover_and_drag_cursor(cursor)
            .on_hover_text(help);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Bar {name} {key}")));
        if response.is_pointer_button_down_on() || response.clicked() {
            session.selected = lane.burst.clone();
        }
        let Some(moved) = response.total_drag_delta().filter(|_| response.dragged()) else { continue };
        if response.drag_started() {
            ui.data_mut(|data| data.insert_temp(id, session.project.tree().get(&path)));
        }
        let Some(Value::Range([least, most])) = ui.data(|data| data.get_temp(id)) else { continue };
        let ticks = axis.ticks(moved.x).round();
        let range = match key {
            "delay" => [least, most].map(|end| end + ticks.max(-least)),
            _ => {
                let longest = (most + ticks).max(1.0);
                [if least < most { (least * longest / most).round().min(longest) } else { longest }, longest]
            }
        };
        session.set(&path, &Value::Range(range));
    }
}
