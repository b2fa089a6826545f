//! The handles on the stage.

use eframe::egui::{
    self, Align2, Color32, CursorIcon, FontId, Pos2, Rect, Role, Sense, Shape, Stroke, StrokeKind, Ui,
    WidgetInfo,
};
use glam::{Affine2, Vec2};

use super::outline::name_of;
use super::theme;
use crate::model::handles::{self, Gizmo, Handle};
use crate::model::{KeyPath, Session};

/// The length of a handle that shows only a direction, in points.
const REACH: f32 = 56.0;
const ANCHOR_RADIUS: f32 = 10.0;
const KNOB_RADIUS: f32 = 3.5;

#[derive(Default)]
pub struct Overlay {
    gizmos: Vec<Gizmo>,
    /// The revision, the selection and the reach that they were made for.
    made_for: Option<(u64, KeyPath, f32)>,
    /// The handle as it was when its drag began.
    dragged: Option<Handle>,
    /// The owner and the number of the handle that is pointed at or dragged.
    hot: Option<(KeyPath, usize)>,
}

impl Overlay {
    pub fn interact(&mut self, ui: &Ui, session: &mut Session, screen_from_world: Affine2) {
        self.refresh(session, screen_from_world);
        let (mut hot, mut is_dragging) = (None, false);
        for Gizmo { owner, handles, .. } in &self.gizmos {
            for (index, handle) in handles.iter().enumerate() {
                let (center, radius) = (
                    on_screen(screen_from_world, handle.place),
                    if handle.is_anchor { ANCHOR_RADIUS + 4.0 } else { KNOB_RADIUS + 2.5 },
                );
                let rect = Rect::from_center_size(center, egui::Vec2::splat(2.0 * radius));
                let response = ui
                    .interact(rect, ui.scope_id().with((owner, index)), Sense::DRAG)
                    .on_hover_and_drag_cursor(CursorIcon::Move);
                response
                    .widget_info(|| WidgetInfo::labeled(Role::Button, true, label(session, owner, handle)));
                if response.hovered() || response.dragged() {
                    hot = Some((owner.clone(), index));
                }
                if response.drag_started() {
                    (self.dragged, session.selected) = (Some(handle.clone()), owner.clone());
                }
                is_dragging |= response.dragged();
            }
        }
        self.hot = hot;
        // The drag is followed here, as its handle may have left the stage or changed its number.
        let moved =
            ui.input(|input| input.pointer.total_drag_delta().filter(|_| input.pointer.primary_down()));
        self.dragged.take_if(|_| moved.is_none() && !is_dragging);
        if let Some((handle, moved)) =
            self.dragged.as_ref().zip(moved).filter(|_| ui.input(|it| it.pointer.is_decidedly_dragging()))
        {
            let point =
                handle.place + screen_from_world.inverse().transform_vector2(Vec2::new(moved.x, moved.y));
            let is_close_up = screen_from_world.matrix2.x_axis.length() > 6.0;
            session.set(&handle.key, &handle.value_at(point, if is_close_up { 10.0 } else { 1.0 }));
        }
    }

    pub fn paint(&mut self, ui: &Ui, session: &Session, screen_from_world: Affine2, room: Rect) {
        self.refresh(session, screen_from_world);
        // They fade while the user works elsewhere, and watches the effect.
        let is_near = ui.rect_contains_pointer(room) || self.dragged.is_some();
        let presence = egui::lerp(0.7..=1.0, ui.animate_bool(ui.scope_id().with("is near"), is_near));
        let painter = ui.painter();
        for Gizmo { owner, outlines, handles } in &self.gizmos {
            let color =
                theme::HANDLE.gamma_multiply(presence * if *owner == session.selected { 1.0 } else { 0.8 });
            for outline in outlines {
                let points = Vec::from_iter(outline.iter().map(|&point| on_screen(screen_from_world, point)));
                painter.add(Shape::line(
                    points.clone(),
                    Stroke::new(3.0, Color32::BLACK.gamma_multiply(0.3 * presence)),
                ));
                painter.add(Shape::line(points, Stroke::new(1.0, color.gamma_multiply(0.85))));
            }
            for (index, handle) in handles.iter().enumerate() {
                let center = on_screen(screen_from_world, handle.place);
                let is_hot =
                    self.hot.as_ref().is_some_and(|(path, number)| (path, *number) == (owner, index));
                // A dark rim keeps it visible on a bright effect.
                let (color, rim) = (
                    if is_hot { Color32::WHITE } else { color },
                    Color32::BLACK.gamma_multiply(0.8 * presence),
                );
                if handle.is_anchor {
                    painter.circle_stroke(center, ANCHOR_RADIUS - 1.0, Stroke::new(3.5, rim));
                    painter.circle_stroke(center, ANCHOR_RADIUS, Stroke::new(1.5, color));
                } else {
                    let knob = Rect::from_center_size(center, egui::Vec2::splat(2.0 * KNOB_RADIUS));
                    painter.rect(knob, 1.5, color, Stroke::new(1.0, rim), StrokeKind::Outside);
                }
                if is_hot {
                    let value =
                        session.staged().spelling(&handle.key).filter(|it| it.len() < 32).unwrap_or_default();
                    let text = painter.layout_no_wrap(
                        format!("{}  {value}", label(session, owner, handle)).trim().into(),
                        FontId::proportional(12.0),
                        theme::STRONG,
                    );
                    let rect = Align2::LEFT_BOTTOM.anchor_size(center + egui::vec2(16.0, -12.0), text.size());
                    let rect = rect.translate(
                        (room.max - rect.max - egui::vec2(6.0, 0.0)).min(egui::Vec2::ZERO)
                            + egui::vec2(0.0, (room.top() + 4.0 - rect.top()).max(0.0)),
                    );
                    painter.rect_filled(rect.expand2(egui::vec2(5.0, 3.0)), 3.0, theme::RAISED);
                    painter.galley(rect.min, text, theme::STRONG);
                }
            }
        }
    }

    fn refresh(&mut self, session: &Session, screen_from_world: Affine2) {
        let reach = REACH / screen_from_world.matrix2.x_axis.length();
        let wanted = Some((session.staging(), session.selected.clone(), reach));
        if self.made_for != wanted {
            self.gizmos = handles::gizmos(session.staged(), &session.selected, reach);
            // The emitter of an audition is not in the file.
            self.gizmos.retain(|gizmo| {
                session.viewing.audition.is_none() || gizmo.owner.section() != Some("emitters")
            });
            self.made_for = wanted;
        }
    }
}

fn label(session: &Session, owner: &KeyPath, handle: &Handle) -> String {
    let name = if owner.is_burst() { "Burst".into() } else { name_of(session.staged(), owner) };
    format!("{name}: {}", handle.label)
}

fn on_screen(screen_from_world: Affine2, point: Vec2) -> Pos2 {
    screen_from_world.transform_point2(point).to_array().into()
}
