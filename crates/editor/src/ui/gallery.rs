//! The presets, all playing.

use std::time::Duration;

use eframe::egui::{
    self, Align2, Color32, CursorIcon, FontId, Rect, RichText, Role, Sense, Stroke, StrokeKind, Ui,
    WidgetInfo, vec2,
};
use emberlight::{Result, Scene, ScenePlayer, Simulator, Template};
use lucide_icons::Icon;
use web_time::Instant;

use super::action::Action;
use super::theme;
use super::widgets::{at_right, fitted, title, tool};
use crate::gpu::{Canvas, Gpu};
use crate::platform::Purpose;

const LEAST_WIDTH: f32 = 220.0;
const GAP: f32 = 16.0;
const CAPTION: f32 = 26.0;
/// A frame that takes longer than this leaves fewer tiles to the next.
const SLOW_FRAME: f32 = 1.0 / 20.0;
/// Shaders are compiled as tiles first need them, which must not hold up one frame for long.
const BUDGET: Duration = Duration::from_millis(25);
/// The first rows show the range of what can be made.
const FIRST: [&str; 15] = [
    "grenade",
    "campfire",
    "lightning",
    "laser",
    "level-up",
    "blast",
    "magic",
    "slash",
    "shield",
    "fireworks",
    "fire",
    "heal",
    "sparks",
    "shatter",
    "vortex",
];

pub struct Gallery {
    tiles: Vec<Tile>,
    /// How many tiles move in each frame. The others wait their turn.
    share: usize,
}

struct Tile {
    template: Template,
    /// It is started when it first comes into view.
    live: Option<Result<(ScenePlayer, Canvas)>>,
    drawn_at: f64,
}

impl Default for Gallery {
    fn default() -> Self {
        Self { tiles: Vec::new(), share: usize::MAX }
    }
}

impl Gallery {
    pub fn show(&mut self, ui: &mut Ui, gpu: &mut Gpu, plays: bool, actions: &mut Vec<Action>) {
        if self.tiles.is_empty() {
            self.tiles.extend(Template::all().map(|template| Tile {
                template,
                live: None,
                drawn_at: f64::MIN,
            }));
            self.tiles.sort_by_key(|tile| {
                FIRST.iter().position(|&name| name == tile.template.name()).unwrap_or(FIRST.len())
            });
        }
        let mut visible = Vec::new();
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            theme::panel(28, 20).show(ui, |ui| {
                heading(ui, actions);
                visible = self.grid(ui, actions);
            });
        });
        if plays {
            self.play(ui, gpu, &mut visible);
            ui.request_repaint();
        }
    }

    /// Returns the tiles in view, with the pixels that they have room for.
    fn grid(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) -> Vec<(usize, egui::Vec2)> {
        let columns = ((ui.available_width() + GAP) / (LEAST_WIDTH + GAP)).max(1.0) as usize;
        let width = ((ui.available_width() + GAP) / columns as f32 - GAP).floor();
        let (picture, pitch) = (
            vec2(width, (width * 9.0 / 16.0).round()),
            vec2(width + GAP, (width * 9.0 / 16.0).round() + CAPTION + GAP / 2.0),
        );
        let (_, grid) = ui
            .allocate_space(vec2(ui.available_width(), pitch.y * self.tiles.len().div_ceil(columns) as f32));
        let mut visible = Vec::new();
        for (index, Tile { template, live, .. }) in self.tiles.iter().enumerate() {
            let rect = Rect::from_min_size(
                grid.min + pitch * vec2((index % columns) as f32, (index / columns) as f32),
                picture,
            );
            let response = ui.interact(
                rect.with_max_y(rect.bottom() + CAPTION),
                ui.scope_id().with(index),
                Sense::click(),
            );
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, title(template.name())));
            let response =
                response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(template.summary());
            actions.extend(response.clicked().then_some(Action::New(Some(*template))));
            if response.gained_focus() {
                response.scroll_to_me(None);
            }
            if !ui.is_rect_visible(response.rect) {
                continue;
            }
            visible.push((index, picture * ui.pixels_per_point()));
            let (painter, is_lit) = (ui.painter(), response.hovered() || response.has_focus());
            match live {
                Some(Ok((_, canvas))) => {
                    canvas.paint(painter, fitted(egui::Vec2::from(canvas.size().map(|it| it as f32)), rect))
                }
                Some(Err(cause)) => {
                    painter.galley(
                        rect.min,
                        painter.layout(cause.to_string(), FontId::proportional(11.0), theme::ERROR, width),
                        theme::ERROR,
                    );
                }
                None => drop(painter.rect_filled(rect, 0.0, Color32::BLACK)),
            }
            painter.rect_stroke(
                rect,
                2.0,
                Stroke::new(1.0, if is_lit { theme::ACCENT } else { theme::LINE }),
                StrokeKind::Outside,
            );
            let color = if is_lit { theme::STRONG } else { theme::TEXT };
            painter.text(
                rect.left_bottom() + vec2(1.0, CAPTION / 2.0),
                Align2::LEFT_CENTER,
                title(template.name()),
                FontId::proportional(13.0),
                color,
            );
        }
        visible
    }

    /// Moves on the tiles that have waited longest: all of them, on a device that keeps up.
    fn play(&mut self, ui: &Ui, gpu: &mut Gpu, visible: &mut [(usize, egui::Vec2)]) {
        let (now, was_slow) = ui.input(|input| (input.time, input.unstable_dt > SLOW_FRAME));
        self.share = self.share.min(visible.len());
        self.share = if was_slow { self.share.saturating_sub(1).max(3) } else { self.share + 1 };
        visible.sort_by(|a, b| self.tiles[a.0].drawn_at.total_cmp(&self.tiles[b.0].drawn_at));
        let start = Instant::now();
        for &(index, room) in visible.iter().take(self.share).take_while(|_| start.elapsed() < BUDGET) {
            let tile = &mut self.tiles[index];
            let seconds = now - std::mem::replace(&mut tile.drawn_at, now);
            let live = tile.live.take().unwrap_or_else(|| start_tile(&tile.template, gpu));
            tile.live = Some(live.and_then(|(mut player, canvas)| {
                if player.is_over() {
                    player = ScenePlayer::new(player.scene().clone(), Simulator::Cpu)?;
                }
                player.step(if canvas.size() == [0, 0] { 0.0 } else { (seconds * 60.0).min(8.0) as f32 });
                let size = egui::Vec2::from(player.frame().camera().size().map(|side| side as f32));
                let size = (size * (room / size).min_elem()).round();
                canvas.draw(gpu, &player.frame(), [size.x as u32, size.y as u32])?;
                Ok((player, canvas))
            }));
        }
    }
}

fn start_tile(template: &Template, gpu: &mut Gpu) -> Result<(ScenePlayer, Canvas)> {
    let mut player = ScenePlayer::new(Scene::parse(&template.text()?, template.name())?, Simulator::Cpu)?;
    // One that is not prewarmed would start with an empty picture.
    if player.scene().emitters().iter().all(|emitter| emitter.prewarm() == 0.0) {
        player.step(player.scene().ticks());
    }
    Ok((player, Canvas::new(gpu)?))
}

fn heading(ui: &mut Ui, actions: &mut Vec<Action>) {
    ui.horizontal(|ui| {
        ui.vertical(|ui| {
            ui.label(RichText::new("Start from a preset").size(20.0).color(theme::STRONG));
            ui.weak("Pick one and make it yours. You can also drop a scene, a texture or a screenshot of your game here.");
        });
        at_right(ui, |ui| {
            actions.extend(tool(ui, Icon::FolderOpen, "Open a file…", false).clicked().then_some(Action::Pick(Purpose::Open)));
            actions.extend(tool(ui, Icon::Plus, "Start blank", false).clicked().then_some(Action::New(None)));
        });
    });
    ui.add_space(14.0);
}
