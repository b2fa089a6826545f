//! Small parts that several panels use.

use eframe::egui::text::LayoutJob;
use eframe::egui::{
    self, Button, Color32, FontId, Pos2, Rect, Response, RichText, TextFormat, Ui, Vec2, vec2,
};
use lucide_icons::Icon;

use super::theme;

/// A button that is only an icon. `name` is its tooltip, and what a screen reader says.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    icon_toggle(ui, icon, name, false)
}

pub fn icon_toggle(ui: &mut Ui, icon: Icon, name: &str, is_on: bool) -> Response {
    icon_in(ui, icon, name, is_on, theme::TEXT)
}

/// One of the many beside the inspector's rows.
pub fn quiet_toggle(ui: &mut Ui, icon: Icon, name: &str, is_on: bool) -> Response {
    icon_in(ui, icon, name, is_on, theme::WEAK.gamma_multiply(0.8))
}

fn icon_in(ui: &mut Ui, icon: Icon, name: &str, is_on: bool, color: Color32) -> Response {
    let text = RichText::new(glyph(icon)).color(if is_on { theme::ACCENT } else { color });
    let padding = std::mem::replace(&mut ui.spacing_mut().button_padding, vec2(4.0, 2.0));
    let response = ui.add(Button::selectable(is_on, text).min_size(Vec2::splat(theme::ROW)));
    ui.spacing_mut().button_padding = padding;
    response.on_hover_text(name).accessible_name(name)
}

pub fn glyph(icon: Icon) -> String {
    icon.unicode().into()
}

/// A button with an icon before its name, and no frame until it is pointed at or on.
pub fn tool(ui: &mut Ui, icon: Icon, name: &str, is_on: bool) -> Response {
    ui.add(Button::selectable(is_on, (glyph(icon), name))).accessible_name(name)
}

/// The one button that a place is about.
pub fn primary(ui: &mut Ui, name: &str) -> Response {
    ui.add(
        Button::new(RichText::new(name).color(theme::ACCENT))
            .fill(theme::SELECTED)
            .min_size(vec2(72.0, 24.0)),
    )
}

pub fn caption(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(text.to_uppercase()).small().weak().extra_letter_spacing(0.8));
}

/// Lays out from the right end of the row.
pub fn at_right<T>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> T) -> T {
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), add).inner
}

/// A key or a word as a label: `on_death` becomes `On death`.
pub fn title(key: &str) -> String {
    let mut letters = key.chars().map(|letter| if letter == '_' || letter == '-' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A line of the library's, in which backticks enclose code.
pub fn prose(text: &str, color: Color32) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (index, part) in text.split('`').enumerate() {
        let font = if index % 2 == 0 { FontId::proportional(13.0) } else { FontId::monospace(12.0) };
        job.append(part, 0.0, TextFormat { valign: egui::Align::Center, ..TextFormat::simple(font, color) });
    }
    job
}

/// A whole number with its thousands set off.
pub fn grouped(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}

/// The squares that stand for transparency.
pub fn checkerboard(painter: &egui::Painter, rect: Rect, square: f32) {
    let visible = rect.intersect(painter.clip_rect());
    let mut mesh = egui::Mesh::default();
    let [first, last] = [visible.min, visible.max].map(|corner| ((corner - rect.min) / square).floor());
    for y in first.y as u32..=last.y as u32 {
        for x in first.x as u32..=last.x as u32 {
            let cell = Rect::from_min_size(rect.min + vec2(x as f32, y as f32) * square, Vec2::splat(square));
            let shade = Color32::from_gray(if (x + y) % 2 == 0 { 0x24 } else { 0x30 });
            Some(cell.intersect(visible))
                .filter(Rect::is_positive)
                .into_iter()
                .for_each(|it| mesh.add_colored_rect(it, shade));
        }
    }
    painter.add(mesh);
}

/// The largest rectangle of this shape in the middle of `room`.
pub fn fitted(size: Vec2, room: Rect) -> Rect {
    Rect::from_center_size(room.center(), size * (room.size() / size).min_elem().max(0.0))
}

/// A text field that changes `text` only when the user is done with it. Returns whether it has.
pub fn text_field(ui: &mut Ui, text: &mut String, name: &str, hint: &str, width: f32) -> bool {
    let id = ui.scope_id().with(name);
    let mut typed = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| text.clone());
    let field = egui::TextEdit::singleline(&mut typed).id(id.with("field")).hint_text(hint.to_owned());
    let response =
        ui.add_sized([width, theme::ROW], field.align(egui::Align2::LEFT_CENTER)).accessible_name(name);
    let is_done =
        response.lost_focus() && typed != *text && !ui.input(|input| input.key_pressed(egui::Key::Escape));
    if is_done {
        *text = typed;
    } else if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, typed));
    }
    is_done
}

/// A part of a row, of a fixed width.
pub fn cell(ui: &mut Ui, width: f32, add: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(
        vec2(width, theme::ROW),
        egui::Layout::left_to_right(egui::Align::Center),
        |ui| {
            ui.set_min_width(width);
            add(ui);
        },
    );
}

/// Fills the space between columns, each with its top, its bottom and its colour.
pub fn band(painter: &egui::Painter, columns: impl Iterator<Item = (Pos2, f32, Color32)>) {
    let mut mesh = egui::Mesh::default();
    for (top, bottom, color) in columns {
        mesh.colored_vertex(top, color);
        mesh.colored_vertex(egui::pos2(top.x, bottom), color);
    }
    (2..mesh.vertices.len() as u32).for_each(|last| mesh.add_triangle(last - 2, last - 1, last));
    painter.add(mesh);
}
