//! The buttons and figures above the timeline.

use eframe::egui::{self, Ui};
use emberlight::Scene;
use emberlight::parameters::Value;
use lucide_icons::Icon;

use super::action::Action;
use super::outline::burst_menu;
use super::theme;
use super::widgets::{at_right, icon_button, icon_toggle};
use crate::model::{KeyPath, Session};

pub fn show(ui: &mut Ui, session: &mut Session, actions: &mut Vec<Action>) {
    ui.spacing_mut().item_spacing.x = 2.0;
    let is_playing = session.playback.is_playing();
    let buttons = [
        (Icon::SkipBack, "To the start", Action::Rewind),
        (Icon::StepBack, "One tick back", Action::Step(-1)),
        if is_playing {
            (Icon::Pause, "Pause", Action::PlayOrPause)
        } else {
            (Icon::Play, "Play", Action::PlayOrPause)
        },
        (Icon::StepForward, "One tick on", Action::Step(1)),
    ];
    for (icon, name, action) in buttons {
        actions.extend(icon_button(ui, icon, name).clicked().then_some(action));
    }
    session.playback.loops ^= icon_toggle(ui, Icon::Repeat, "Loop", session.playback.loops).clicked();
    ui.spacing_mut().item_spacing.x = 6.0;
    let speed = &mut session.playback.speed;
    let combo = egui::ComboBox::from_id_salt("speed").width(58.0).selected_text(format!("{speed}×")).show_ui(
        ui,
        |ui| {
            [0.1, 0.25, 0.5, 1.0, 2.0]
                .into_iter()
                .for_each(|it| drop(ui.selectable_value(speed, it, format!("{it}×"))));
        },
    );
    combo.response.on_hover_text("Playback speed").accessible_name("Playback speed");

    let (mut tick, mut length) = (session.playback.time().floor(), session.playback.length());
    let whole = |ui: &mut Ui, number: &mut f64, most: f64, name: &str, help: &str| {
        let field = egui::DragValue::new(number)
            .range(0.0..=most)
            .speed(0.5)
            .max_decimals(0)
            .update_while_editing(false);
        ui.add_sized([46.0, theme::ROW], field).on_hover_text(help).accessible_name(name).changed()
    };
    if whole(ui, &mut tick, length, "Tick", "The playhead. A tick is 1/60 of a second.") {
        session.playback.go_to(tick);
    }
    ui.weak("of");
    if whole(
        ui,
        &mut length,
        Scene::MAX_TICKS.into(),
        "Length",
        "The length of the scene, in ticks of 1/60 of a second.",
    ) {
        session.set(&KeyPath::of("ticks"), &Value::Number(length.round() as f32));
    }
    if ui.available_width() > 180.0 {
        ui.weak(format!("ticks · {:.2} s", tick / 60.0));
    }
    if ui.available_width() > 70.0 {
        at_right(ui, |ui| burst_menu(ui, session, "Burst"));
    }
}
