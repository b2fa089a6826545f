//! The small dialogs.

use eframe::egui::{self, Id, KeyboardShortcut, RichText, Ui};

use super::action::SHORTCUTS;
use super::outline::name_of;
use super::theme;
use super::widgets::{at_right, primary};
use crate::workspace::{ImageUse, Question, Workspace};

const ENTERED: &str = "entered";

/// Shows a dialog, and returns whether the user has dismissed it.
pub fn dialog(ctx: &egui::Context, heading: &str, width: f32, body: impl FnOnce(&mut Ui)) -> bool {
    // Enter in a field only ends the typing.
    let is_entered =
        ctx.memory(|it| it.focused().is_none()) && ctx.input(|it| it.key_pressed(egui::Key::Enter));
    ctx.data_mut(|data| data.insert_temp(Id::unique(ENTERED), is_entered));
    let modal = egui::Modal::new(Id::unique(heading)).frame(egui::Frame::window(&ctx.global_style()));
    let shown = modal.backdrop_color(egui::Color32::from_black_alpha(150)).show(ctx, |ui| {
        ui.set_width(width.min(ctx.content_rect().width() - 64.0));
        ui.label(RichText::new(heading).heading().color(theme::STRONG));
        ui.add_space(6.0);
        body(ui);
    });
    shown.should_close()
}

pub fn show(ctx: &egui::Context, workspace: &mut Workspace) {
    let (Some(question), Some(session)) = (workspace.question().cloned(), &workspace.session) else { return };
    let file = session.project.path().file_name().unwrap_or_default().to_string_lossy().into_owned();
    let burst = session.selected.is_burst().then(|| name_of(session.project.tree(), &session.selected));
    let is_dismissed = match question {
        Question::Unsaved => dialog(ctx, "Save your changes?", 380.0, |ui| {
            ui.label(format!("{file} has changes that are not saved."));
            match buttons(ui, &["Save changes", "Discard changes", "Cancel"]) {
                Some(2) => workspace.cancel(),
                answer => answer.into_iter().for_each(|it| workspace.close(it == 0)),
            }
        }),
        Question::Conflict(_) => dialog(ctx, "The file was changed outside", 420.0, |ui| {
            ui.label(format!("Another program has saved {file}, and you have unsaved changes here. If you load the file, Undo brings yours back."));
            buttons(ui, &["Keep my changes", "Load the file"])
                .into_iter()
                .for_each(|it| workspace.resolve(it == 0));
        }),
        Question::Image(path) => dialog(ctx, "What is this image for?", 380.0, |ui| {
            ui.add(
                egui::Label::new(
                    RichText::new(path.file_name().unwrap_or_default().to_string_lossy()).weak(),
                )
                .truncate(),
            );
            let uses = [
                burst.map(|burst| (ImageUse::Texture, "The selected burst's texture", burst)),
                Some((ImageUse::NewBurst, "A new burst's texture", String::new())),
                Some((ImageUse::Backdrop, "A backdrop", "the effect lights it".into())),
            ];
            for (usage, name, note) in uses.into_iter().flatten() {
                let button = egui::Button::new(name).right_text(RichText::new(note).weak()).truncate();
                if ui
                    .add(button.min_size(egui::vec2(ui.available_width(), 30.0)))
                    .accessible_name(name)
                    .clicked()
                {
                    workspace.use_image(usage);
                }
            }
        }),
    };
    if is_dismissed {
        workspace.cancel();
    }
}

/// The answers, with the first at the right. Returns the one that is clicked, or the first for Enter.
pub fn buttons(ui: &mut Ui, answers: &[&str]) -> Option<usize> {
    ui.add_space(10.0);
    let row = |ui: &mut Ui| {
        let mut button = |index, answer| {
            if index == 0 {
                primary(ui, answer)
            } else {
                ui.add(egui::Button::new(answer).min_size(egui::vec2(72.0, 24.0)))
            }
        };
        answers
            .iter()
            .enumerate()
            .filter(|&(index, answer)| button(index, *answer).clicked())
            .last()
            .map(|(index, _)| index)
    };
    let is_entered = ui.data(|data| data.get_temp(Id::unique(ENTERED))).unwrap_or(false);
    ui.horizontal(|ui| at_right(ui, row)).inner.or(is_entered.then_some(0))
}

pub fn shortcuts(ctx: &egui::Context, is_open: &mut bool) {
    if !*is_open {
        return;
    }
    let keys = SHORTCUTS.chunk_by(|a, b| a.2 == b.2).map(|same| {
        let keys = same
            .iter()
            .map(|&(modifiers, key, ..)| ctx.format_shortcut(&KeyboardShortcut::new(modifiers, key)));
        (same[0].3, Vec::from_iter(keys).join(", "))
    });
    let mouse = [
        ("Zoom the stage", "Scroll"),
        ("Pan the stage", "Drag"),
        ("Change a number", "Drag, or click and type"),
        ("Change it finely", "Shift and drag"),
    ];
    let lines = Vec::from_iter(keys.chain(mouse.map(|(what, how)| (what, how.into()))));
    let mut is_done = false;
    let is_dismissed = dialog(ctx, "Keys and mouse", 640.0, |ui| {
        ui.spacing_mut().item_spacing.x = 40.0;
        ui.columns(2, |columns| {
            for (ui, lines) in columns.iter_mut().zip(lines.chunks(lines.len().div_ceil(2))) {
                lines.iter().for_each(|(what, how)| {
                    drop(egui::Sides::new().show(ui, |ui| ui.label(*what), |ui| ui.weak(how)))
                });
            }
        });
        is_done = buttons(ui, &["Close"]).is_some();
    });
    *is_open = !is_dismissed && !is_done;
}
