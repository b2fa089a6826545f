//! The bar at the top.

use eframe::egui::{self, Align2, FontId, RichText, Ui};
use lucide_icons::Icon;

use super::action::Action;
use super::theme;
use super::widgets::{at_right, glyph, icon_button, primary, tool};
use crate::model::{Project, commands};
use crate::platform::{HAS_DISK, Purpose};
use crate::workspace::Workspace;

pub fn show(ui: &mut Ui, workspace: &Workspace, shows_text: bool, actions: &mut Vec<Action>) {
    let open = workspace.session.as_ref();
    let session = open.filter(|_| !workspace.shows_gallery);
    let [can_undo, can_redo] =
        session.map_or([false; 2], |it| [it.project.document().can_undo(), it.project.document().can_redo()]);
    let is_removable = session.is_some_and(|session| commands::is_removable(&session.selected));
    let bar = egui::MenuBar::new().style(|style: &mut egui::Style| {
        egui::containers::menu::menu_style(style);
        style.spacing.button_padding = egui::vec2(8.0, 3.0);
    });
    bar.ui(ui, |ui| {
        let middle = ui.max_rect().center();
        ui.label(RichText::new(glyph(Icon::Flame)).size(17.0).color(theme::ACCENT));
        ui.menu_button("File", |ui| {
            Action::New(None).item(ui, "New", true, actions);
            Action::Gallery.item(ui, "New from a preset…", !workspace.shows_gallery, actions);
            Action::Pick(Purpose::Open).item(ui, "Open…", true, actions);
            ui.separator();
            Action::Save.item(
                ui,
                if HAS_DISK { "Save" } else { "Save as a download" },
                open.is_some(),
                actions,
            );
            if HAS_DISK {
                Action::Pick(Purpose::Save).item(ui, "Save as…", open.is_some(), actions);
            }
            Action::Export.item(ui, "Export as images…", session.is_some(), actions);
        });
        ui.menu_button("Edit", |ui| {
            Action::Undo.item(ui, "Undo", can_undo, actions);
            Action::Redo.item(ui, "Redo", can_redo, actions);
            ui.separator();
            Action::Duplicate.item(ui, "Duplicate", is_removable, actions);
            Action::Delete.item(ui, "Delete", is_removable, actions);
        });
        ui.menu_button("View", |ui| {
            Action::Fit.item(ui, "Fit the picture", session.is_some(), actions);
            Action::ToggleHandles.item(ui, "Show or hide handles", session.is_some(), actions);
            Action::ToggleText.item(ui, "Show or hide the text", session.is_some(), actions);
            ui.separator();
            if HAS_DISK {
                egui::gui_zoom::zoom_menu_buttons(ui);
                ui.separator();
            }
            Action::Shortcuts.item(ui, "Keys and mouse", true, actions);
        });
        let Some(open) = open else { return };
        if session.is_none() {
            let back = format!("Back to {}", file_title(&open.project));
            return actions.extend(
                at_right(ui, |ui| tool(ui, Icon::ArrowLeft, &back, false))
                    .clicked()
                    .then_some(Action::Gallery),
            );
        }
        ui.separator();
        actions.extend(tool(ui, Icon::LayoutGrid, "Presets", false).clicked().then_some(Action::Gallery));
        for (action, icon, name, is_enabled) in
            [(Action::Undo, Icon::Undo2, "Undo", can_undo), (Action::Redo, Icon::Redo2, "Redo", can_redo)]
        {
            actions.extend(
                ui.add_enabled_ui(is_enabled, |ui| icon_button(ui, icon, name))
                    .inner
                    .clicked()
                    .then_some(action),
            );
        }
        let room = egui::Rect::from_center_size(middle, egui::vec2(ui.max_rect().width() - 700.0, 40.0));
        ui.painter_at(room).text(
            middle,
            Align2::CENTER_CENTER,
            file_title(&open.project),
            FontId::proportional(13.0),
            theme::TEXT,
        );
        at_right(ui, |ui| {
            actions.extend(
                primary(ui, "Export…")
                    .on_hover_text("Sprite sheets, frames, APNG and GIF, for any engine")
                    .clicked()
                    .then_some(Action::Export),
            );
            actions.extend(
                tool(ui, Icon::Save, "Save", false)
                    .on_hover_text("Saves the scene file")
                    .clicked()
                    .then_some(Action::Save),
            );
            actions.extend(
                tool(ui, Icon::Code, "Text", shows_text)
                    .on_hover_text("Shows the file's own text")
                    .clicked()
                    .then_some(Action::ToggleText),
            );
        });
    });
}

/// The file's name, with a dot while it has unsaved changes.
pub fn file_title(project: &Project) -> String {
    let name = project.path().file_name().unwrap_or_default().display();
    format!("{name}{}", if project.document().is_modified() { " •" } else { "" })
}
