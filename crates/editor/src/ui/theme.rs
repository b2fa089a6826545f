//! Colours and type. All is dim and nearly grey, so that the effect is the brightest thing.

use eframe::egui::{
    self, Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Stroke, TextStyle,
    vec2,
};

/// The window's own colour, which the panels leave as it is.
pub const PANEL: Color32 = Color32::from_rgb(0x16, 0x17, 0x1b);
pub const WELL: Color32 = Color32::from_rgb(0x0e, 0x0f, 0x12);
pub const RAISED: Color32 = Color32::from_rgb(0x1e, 0x20, 0x25);
pub const FIELD: Color32 = Color32::from_rgb(0x26, 0x28, 0x2f);
pub const HOVER: Color32 = Color32::from_rgb(0x32, 0x35, 0x3e);
pub const LINE: Color32 = Color32::from_rgb(0x2a, 0x2c, 0x33);
pub const STRONG: Color32 = Color32::from_rgb(0xd8, 0xda, 0xe0);
pub const TEXT: Color32 = Color32::from_rgb(0xb4, 0xb8, 0xc2);
pub const WEAK: Color32 = Color32::from_rgb(0x84, 0x89, 0x96);
pub const ACCENT: Color32 = Color32::from_rgb(0xdc, 0x9e, 0x56);
pub const SELECTED: Color32 = Color32::from_rgb(0x3a, 0x2f, 0x24);
pub const HANDLE: Color32 = Color32::from_rgb(0x7c, 0xb4, 0xd6);
pub const WARNING: Color32 = Color32::from_rgb(0xcc, 0xb2, 0x62);
pub const ERROR: Color32 = Color32::from_rgb(0xe8, 0x84, 0x7c);
pub const ERROR_GROUND: Color32 = Color32::from_rgb(0x34, 0x1e, 0x20);
/// The height of a row of controls.
pub const ROW: f32 = 22.0;

pub fn install(ctx: &egui::Context) {
    let mut fonts = FontDefinitions::default();
    let icons = FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES)
        .tweak(egui::FontTweak { y_offset_factor: 0.14, ..Default::default() });
    fonts.font_data.insert("icons".into(), icons.into());
    // The font of code has the signs that the first lacks. Icons go before emoji, which use the same private numbers.
    let code = fonts.families[&FontFamily::Monospace][0].clone();
    fonts.families.entry(FontFamily::Proportional).or_default().splice(1..1, ["icons".into(), code]);
    ctx.set_fonts(fonts);
    ctx.set_theme(egui::Theme::Dark);
    ctx.all_styles_mut(|style| {
        let sizes = [
            (TextStyle::Small, 11.0),
            (TextStyle::Body, 13.0),
            (TextStyle::Button, 13.0),
            (TextStyle::Heading, 16.0),
        ];
        style.text_styles.extend(sizes.map(|(style, size)| (style, FontId::proportional(size))));
        style.text_styles.insert(TextStyle::Monospace, FontId::monospace(12.0));
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.3;

        let spacing = &mut style.spacing;
        (spacing.item_spacing, spacing.button_padding) = (vec2(6.0, 4.0), vec2(8.0, 3.0));
        (spacing.interact_size, spacing.indent) = (vec2(ROW, ROW), 14.0);
        (spacing.tooltip_width, spacing.combo_height, spacing.slider_width) = (320.0, 360.0, 272.0);
        (spacing.window_margin, spacing.menu_margin) = (Margin::same(16), Margin::same(6));
        spacing.scroll.dormant_handle_opacity = 0.5;

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.faint_bg_color) =
            (Color32::TRANSPARENT, RAISED, RAISED);
        (visuals.extreme_bg_color, visuals.text_edit_bg_color) = (WELL, Some(WELL));
        (visuals.weak_text_color, visuals.warn_fg_color, visuals.error_fg_color) =
            (Some(WEAK), WARNING, ERROR);
        (visuals.selection.bg_fill, visuals.selection.stroke) = (SELECTED, Stroke::new(1.0, ACCENT));
        (visuals.window_stroke, visuals.indent_has_left_vline) = (Stroke::new(1.0, HOVER), false);
        let widgets = &mut visuals.widgets;
        let states = [
            (&mut widgets.noninteractive, PANEL, TEXT),
            (&mut widgets.inactive, FIELD, TEXT),
            (&mut widgets.hovered, HOVER, STRONG),
            (&mut widgets.active, HOVER, STRONG),
            (&mut widgets.open, HOVER, STRONG),
        ];
        for (state, fill, text) in states {
            (state.bg_fill, state.weak_bg_fill, state.fg_stroke.color) = (fill, fill, text);
            (state.bg_stroke, state.expansion, state.corner_radius) =
                (Stroke::NONE, 0.0, CornerRadius::same(4));
        }
        // That of check boxes and scroll bars.
        widgets.inactive.bg_fill = HOVER;
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, LINE);
    });
}

/// The frame of a panel, with these margins to the sides, and above and below.
pub fn panel(x: i8, y: i8) -> egui::Frame {
    egui::Frame::NONE.inner_margin(Margin::symmetric(x, y))
}

/// A colour that stands for a burst. It shows on a dark panel, and does not vie with the effect.
pub fn tag(of_burst: emberlight::Color) -> Color32 {
    let shade = egui::ecolor::HsvaGamma::from(color(of_burst));
    egui::ecolor::HsvaGamma { s: shade.s * 0.75, v: shade.v.clamp(0.55, 0.72), ..shade }.into()
}

pub fn color(color: emberlight::Color) -> Color32 {
    Color32::from_rgba_unmultiplied(color.r, color.g, color.b, color.a)
}
