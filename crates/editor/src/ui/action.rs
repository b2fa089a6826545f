//! What menus, buttons and keys ask for.

use eframe::egui::{self, Button, Key, KeyboardShortcut, Modifiers, Ui};
use emberlight::Template;

use crate::platform::Purpose;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// From a template, or from a single burst.
    New(Option<Template>),
    Gallery,
    Pick(Purpose),
    Save,
    Export,
    Undo,
    Redo,
    Duplicate,
    Delete,
    PlayOrPause,
    Step(i8),
    Rewind,
    Fit,
    ToggleHandles,
    ToggleText,
    /// Opens the text at its mistake.
    ShowMistake,
    Shortcuts,
}

const SHIFTED: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

/// Keys with Shift stand before the same ones without it, which would take them too.
pub const SHORTCUTS: &[(Modifiers, Key, Action, &str)] = &[
    (Modifiers::COMMAND, Key::O, Action::Pick(Purpose::Open), "Open"),
    (SHIFTED, Key::S, Action::Pick(Purpose::Save), "Save as"),
    (Modifiers::COMMAND, Key::S, Action::Save, "Save"),
    (Modifiers::COMMAND, Key::E, Action::Export, "Export"),
    (SHIFTED, Key::Z, Action::Redo, "Redo"),
    (Modifiers::COMMAND, Key::Y, Action::Redo, "Redo"),
    (Modifiers::COMMAND, Key::Z, Action::Undo, "Undo"),
    (Modifiers::COMMAND, Key::D, Action::Duplicate, "Duplicate"),
    (Modifiers::NONE, Key::Delete, Action::Delete, "Delete"),
    (Modifiers::NONE, Key::Backspace, Action::Delete, "Delete"),
    (Modifiers::NONE, Key::Space, Action::PlayOrPause, "Play or pause"),
    (Modifiers::SHIFT, Key::ArrowLeft, Action::Step(-10), "Ten ticks back"),
    (Modifiers::SHIFT, Key::ArrowRight, Action::Step(10), "Ten ticks on"),
    (Modifiers::NONE, Key::ArrowLeft, Action::Step(-1), "One tick back"),
    (Modifiers::NONE, Key::ArrowRight, Action::Step(1), "One tick on"),
    (Modifiers::NONE, Key::Home, Action::Rewind, "To the start"),
    (Modifiers::NONE, Key::F, Action::Fit, "Fit the picture"),
    (Modifiers::NONE, Key::H, Action::ToggleHandles, "Show or hide handles"),
    (Modifiers::NONE, Key::T, Action::ToggleText, "Show or hide the text"),
    (Modifiers::NONE, Key::G, Action::Gallery, "Gallery"),
];

impl Action {
    /// Takes those whose keys have been pressed. A widget with the focus keeps the keys that it may use.
    pub fn pressed(ctx: &egui::Context, edits_the_file: bool) -> Vec<Self> {
        let has_focus = ctx.memory(|memory| memory.focused().is_some());
        let is_free = |modifiers: Modifiers, action: &Self| match action {
            Self::Undo | Self::Redo => !ctx.text_edit_focused() || edits_the_file,
            _ => !has_focus || modifiers.command,
        };
        let is_pressed = |&&(modifiers, key, ref action, _): &&(Modifiers, Key, Self, &str)| {
            is_free(modifiers, action) && ctx.input_mut(|input| input.consume_key(modifiers, key))
        };
        SHORTCUTS.iter().filter(is_pressed).map(|(_, _, action, _)| action.clone()).collect()
    }

    /// A line of a menu, with its shortcut.
    pub fn item(self, ui: &mut Ui, name: &str, is_enabled: bool, actions: &mut Vec<Self>) {
        let keys = SHORTCUTS.iter().find(|(_, _, action, _)| *action == self);
        let keys = keys
            .map(|&(modifiers, key, ..)| ui.ctx().format_shortcut(&KeyboardShortcut::new(modifiers, key)));
        let button = Button::new(name).shortcut_text(keys.unwrap_or_default());
        if ui.add_enabled(is_enabled, button).accessible_name(name).clicked() {
            actions.push(self);
        }
    }
}
