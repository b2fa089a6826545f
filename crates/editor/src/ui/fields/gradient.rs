//! The editor of a gradient: a band of its colours, over stops that are dragged.

use eframe::egui::{self, CursorIcon, Rect, Role, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2};
use emberlight::{Color, Gradient};
use lucide_icons::Icon;

use super::color;
use super::number::Number;
use crate::ui::theme;
use crate::ui::widgets::{self, checkerboard, icon_button};

const STOP: f32 = 12.0;
const SLICES: u32 = 96;

pub fn editor(ui: &mut Ui, gradient: &mut Gradient, name: &str) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 36.0));
    let band = Rect::from_min_max(
        rect.min + vec2(STOP / 2.0, 0.0),
        pos2(rect.right() - STOP / 2.0, rect.top() + 16.0),
    );
    let place_at = |x: f32| (((x - band.left()) / band.width()).clamp(0.0, 1.0) * 100.0).round() / 100.0;
    let mut stops = gradient.stops().to_vec();
    paint(ui, gradient, band);

    let response = ui.interact(rect, ui.scope_id().with("band"), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{name} band")));
    let response =
        response.on_hover_text("Click to add a stop. Drag a stop to move it, and click it for its colour.");
    let added =
        response.interact_pointer_pos().filter(|_| response.clicked() && stops.len() < Gradient::MAX_STOPS);

    let mut removed = None;
    for index in 0..stops.len() {
        let neighbour = |other: Option<usize>, edge| {
            other.and_then(|it| stops.get(it)).map_or(edge, |stop: &(f32, Color)| stop.0)
        };
        let (least, most) = (neighbour(index.checked_sub(1), 0.0), neighbour(Some(index + 1), 1.0));
        let ((place, color), name) = (&mut stops[index], format!("{name} stop {}", index + 1));
        let tip = pos2(band.left() + *place * band.width(), band.bottom());
        let body = Rect::from_min_size(tip + vec2(-STOP / 2.0, 5.0), vec2(STOP, STOP));
        let response = ui.interact(body.expand(3.0), ui.scope_id().with(index), Sense::click_and_drag());
        let response = response.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
        response.widget_info(|| WidgetInfo::labeled(Role::ColorWell, true, &name));
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) {
            *place = place_at(pointer.x);
        }
        let popup = color::popup(&response).show(|ui| {
            color::picker(ui, color);
            ui.horizontal(|ui| {
                color::digits(ui, color, &name, 90.0);
                Number::SHARE.show(ui, place, &format!("{name} place"), 70.0);
                if icon_button(ui, Icon::Trash2, "Remove this stop").clicked() {
                    removed = Some(index);
                    ui.close();
                }
            });
        });
        removed = removed.or(response.secondary_clicked().then_some(index));
        *place = place.min(most).max(least);

        let rim = if popup.is_some() || response.hovered() || response.dragged() {
            theme::STRONG
        } else {
            theme::WEAK
        };
        ui.painter().add(Shape::convex_polygon(
            vec![tip, body.right_top(), body.left_top()],
            rim,
            Stroke::NONE,
        ));
        ui.painter().rect(
            body,
            2.0,
            theme::color(color.with_alpha(255)),
            Stroke::new(1.0, rim),
            egui::StrokeKind::Inside,
        );
    }
    if let Some(index) = removed.filter(|_| stops.len() > 1) {
        stops.remove(index);
    } else if let Some(place) = added.map(|pointer| place_at(pointer.x)) {
        stops.insert(stops.partition_point(|stop| stop.0 < place), (place, gradient.at(place)));
    }
    if stops != gradient.stops() {
        *gradient = Gradient::new(&stops);
    }
}

fn paint(ui: &Ui, gradient: &Gradient, rect: Rect) {
    checkerboard(ui.painter(), rect, 8.0);
    let shares = (0..=SLICES).map(|slice| slice as f32 / SLICES as f32);
    let column =
        |share| (rect.lerp_inside(vec2(share, 0.0)), rect.bottom(), theme::color(gradient.at(share)));
    widgets::band(ui.painter(), shares.map(column));
}
