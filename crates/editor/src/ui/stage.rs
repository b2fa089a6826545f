//! The picture, which is panned and zoomed as a sheet of paper is. So its bloom and lighting are always those of the file's camera.

use eframe::egui::emath::GuiRounding;
use eframe::egui::{
    self, Align2, CursorIcon, FontId, Rect, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo,
};
use emberlight::Result;
use emberlight::parameters::Value;
use glam::Affine2;
use lucide_icons::Icon;
use web_time::Instant;

use super::action::Action;
use super::overlay::Overlay;
use super::status::Cost;
use super::theme;
use super::widgets::{at_right, checkerboard, icon_button, icon_toggle, tool};
use crate::gpu::{Canvas, Gpu};
use crate::model::{Daylight, KeyPath, Session, commands};
use crate::platform::Purpose;

const MARGIN: f32 = 12.0;
/// However far it is zoomed, the picture is drawn with no more pixels than this many stages have, or than it has itself.
const MOST_STAGES: f32 = 4.0;

pub struct Stage {
    pub shows_handles: bool,
    canvas: Canvas,
    overlay: Overlay,
    /// Points to a logical pixel. Without it, the picture fits the stage.
    zoom: Option<f32>,
    /// From the middle of the stage to that of the picture.
    pan: Vec2,
    picture: Rect,
    is_stale: bool,
    failure: Option<String>,
    cost: Cost,
    /// The time of the last frame, if that was playing.
    played_at: Option<f64>,
}

impl Stage {
    pub fn new(gpu: &mut Gpu) -> Result<Self> {
        Ok(Self {
            shows_handles: true,
            canvas: Canvas::new(gpu)?,
            overlay: Overlay::default(),
            zoom: None,
            pan: Vec2::ZERO,
            picture: Rect::ZERO,
            is_stale: true,
            failure: None,
            cost: Cost::default(),
            played_at: None,
        })
    }

    pub fn cost(&self) -> &Cost {
        &self.cost
    }

    pub fn picture(&self) -> Rect {
        self.picture
    }

    pub fn fit(&mut self) {
        (self.zoom, self.pan) = (None, Vec2::ZERO);
    }

    /// For another file.
    pub fn start_anew(&mut self) {
        self.fit();
        (self.is_stale, self.played_at, self.overlay) = (true, None, Overlay::default());
    }

    /// While it `is_held`, behind a dialog, no time passes.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        gpu: &mut Gpu,
        session: &mut Session,
        is_held: bool,
        actions: &mut Vec<Action>,
    ) {
        theme::panel(8, 6).show(ui, |ui| ui.horizontal(|ui| self.toolbar(ui, session, actions)));
        let (room, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Stage"));
        ui.set_clip_rect(room);
        self.place(ui, gpu, &response, Vec2::from(session.camera().size().map(|side| side as f32)));
        let pixels = self.pixels(ui, room, session);
        if self.shows_handles {
            self.overlay.interact(ui, session, self.screen_from_world(session, pixels));
        }
        self.draw(ui, gpu, session, pixels, is_held);

        let painter = ui.painter();
        if matches!(session.staged().get(&KeyPath::of("background")), Value::Color(color) if color.a < 255) {
            checkerboard(painter, self.picture, 12.0);
        }
        self.canvas.paint(painter, self.picture);
        painter.rect_stroke(self.picture, 0.0, Stroke::new(1.0, theme::LINE), StrokeKind::Outside);
        if self.shows_handles {
            self.overlay.paint(ui, session, self.screen_from_world(session, pixels), room);
        }
        let audition = session
            .viewing
            .audition
            .as_ref()
            .map(|name| format!("No emitter plays {name}, so it is shown alone"));
        let note = self.failure.clone().map(|it| (it, theme::ERROR)).or(audition.map(|it| (it, theme::WEAK)));
        if let Some((text, color)) = note {
            let corner = self.picture.left_bottom().clamp(room.min, room.max) + egui::vec2(8.0, -6.0);
            painter.text(corner, Align2::LEFT_BOTTOM, text, FontId::proportional(12.0), color);
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, session: &mut Session, actions: &mut Vec<Action>) {
        ui.spacing_mut().item_spacing.x = 2.0;
        let behind = tool(ui, Icon::ImagePlus, "Backdrop…", false)
            .on_hover_text("Puts your own screenshot or Tiled map behind the effect, to be lit by it");
        actions.extend(behind.clicked().then_some(Action::Pick(Purpose::Behind)));
        if commands::has_art(session.project.tree())
            && icon_button(ui, Icon::ImageOff, "Remove the backdrop").clicked()
        {
            session.change(&KeyPath::default(), commands::remove_art);
        }
        ui.separator();
        for (light, icon, name) in [(Daylight::Day, Icon::Sun, "Day"), (Daylight::Night, Icon::Moon, "Night")]
        {
            let is_on = session.viewing.daylight == Some(light);
            if tool(ui, icon, name, is_on)
                .on_hover_text("Tries the effect in this light. The file does not change.")
                .clicked()
            {
                session.viewing.daylight = Some(light).filter(|_| !is_on);
            }
        }
        at_right(ui, |ui| {
            actions.extend(
                icon_toggle(ui, Icon::Maximize, "Fit the picture", false).clicked().then_some(Action::Fit),
            );
            actions.extend(
                icon_toggle(ui, Icon::Move, "Handles", self.shows_handles)
                    .clicked()
                    .then_some(Action::ToggleHandles),
            );
            if ui.available_width() > 50.0 {
                let zoom = 100.0 * self.picture.width() / session.camera().size()[0] as f32;
                ui.weak(format!("{zoom:.0}%  ")).on_hover_text("Scroll to zoom, and drag to pan");
            }
        });
    }

    /// Follows the user's panning and zooming.
    fn place(&mut self, ui: &Ui, gpu: &Gpu, response: &egui::Response, size: Vec2) {
        let (room, scale) = (response.rect, ui.pixels_per_point());
        let fitting = ((room.size() - egui::vec2(2.0 * MARGIN, MARGIN)) / size).min_elem().max(0.001);
        // A viewport may be no larger than a texture.
        let largest = (gpu.device.limits().max_texture_dimension_2d - 2) as f32 / scale / size.max_elem();
        let mut zoom = self.zoom.unwrap_or(fitting).min(largest);
        let middle = room.center() - egui::vec2(0.0, MARGIN / 2.0);
        let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 300.0).exp());
        if let Some(pointer) =
            ui.pointer_latest_pos().filter(|_| response.contains_pointer() && factor != 1.0)
        {
            let zoomed = (zoom * factor).max(fitting / 8.0).min(largest);
            self.pan += (middle + self.pan - pointer) * (zoomed / zoom - 1.0);
            (zoom, self.zoom) = (zoomed, Some(zoomed));
        }
        if response.dragged() {
            self.pan += response.drag_delta();
            ui.set_cursor_icon(CursorIcon::Grabbing);
        }
        // Some of it always stays in view.
        let reach = ((size * zoom + room.size()) / 2.0 - Vec2::splat(40.0)).max(Vec2::ZERO);
        self.pan = self.pan.clamp(-reach, reach);
        let extent = (size * zoom).round_to_pixels(scale).max(Vec2::splat(1.0));
        self.picture = Rect::from_min_size((middle + self.pan - extent / 2.0).round_to_pixels(scale), extent);
        if response.double_clicked() {
            self.fit();
        }
    }

    /// The size to draw the picture at.
    fn pixels(&self, ui: &Ui, room: Rect, session: &Session) -> [u32; 2] {
        let ([width, height], scale) = (session.camera().size(), ui.pixels_per_point());
        let most = (MOST_STAGES * room.area()).max(width as f32 * height as f32 / (scale * scale));
        let size = (self.picture.size() * scale * (most / self.picture.area()).sqrt().min(1.0)).round();
        [size.x, size.y].map(|side| side.max(1.0) as u32)
    }

    fn screen_from_world(&self, session: &Session, pixels: [u32; 2]) -> Affine2 {
        let [width, height] = pixels.map(|side| side as f32);
        let [origin, right, down] = [[0.0, 0.0], [width, 0.0], [0.0, height]]
            .map(|it| glam::Vec2::from(session.camera().target_to_world(it, pixels)));
        let (corner, size) = (<[f32; 2]>::from(self.picture.min), <[f32; 2]>::from(self.picture.size()));
        Affine2::from_scale_angle_translation(size.into(), 0.0, corner.into())
            * Affine2::from_cols(right - origin, down - origin, origin).inverse()
    }

    fn draw(&mut self, ui: &Ui, gpu: &mut Gpu, session: &mut Session, pixels: [u32; 2], is_held: bool) {
        let (start, now) = (Instant::now(), ui.input(|input| input.time));
        let is_playing = session.playback.is_playing() && !is_held;
        let seconds = std::mem::replace(&mut self.played_at, is_playing.then_some(now))
            .filter(|_| is_playing)
            .map_or(0.0, |last| now - last);
        let has_changed = session.update(seconds) | std::mem::take(&mut self.is_stale);
        if has_changed || self.canvas.size() != pixels {
            self.failure =
                self.canvas.draw(gpu, &session.player().frame(), pixels).err().map(|cause| cause.to_string());
            self.cost.work.add(start.elapsed().as_secs_f64());
        }
        if seconds > 0.0 {
            self.cost.frame.add(seconds);
        }
        // The panels were drawn before this change, so they need one more frame.
        if is_playing || has_changed || session.is_seeking() {
            ui.request_repaint();
        }
    }
}
