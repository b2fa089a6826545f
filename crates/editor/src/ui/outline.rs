//! The list of all that the file holds.

use eframe::egui::{self, Button, RichText, Ui, vec2};
use emberlight::parameters::Kind;
use emberlight::{Scene, Template};
use lucide_icons::Icon;

use super::action::Action;
use super::theme::{self, ROW};
use super::widgets::{at_right, caption, glyph, title, tool};
use crate::model::commands::{self, Starter, Thing};
use crate::model::{KeyPath, Session, Tree, lanes};

/// The lists for which the Add menu has a thing of its own.
const HAVE_A_LINE: [&str; 5] = ["emitters", "lights", "occluders", "portals", "marks"];

/// The icon of each key of the top level, and the name of one of its items.
fn look(section: Option<&str>) -> (Icon, Option<&'static str>) {
    match section.unwrap_or_default() {
        "" => (Icon::Image, None),
        "effects" => (Icon::Sparkles, None),
        "emitters" => (Icon::Crosshair, Some("Emitter")),
        "lights" => (Icon::Lightbulb, Some("Lamp")),
        "occluders" => (Icon::Pentagon, Some("Occluder")),
        "portals" => (Icon::Orbit, Some("Portal")),
        "marks" => (Icon::Minus, Some("Mark")),
        "emissive" => (Icon::Palette, Some("Emissive colour")),
        "pool" | "pools" => (Icon::Wind, None),
        "bloom" => (Icon::Sun, None),
        "lighting" => (Icon::SunMoon, None),
        "camera" => (Icon::Video, None),
        "pixel" => (Icon::Grid3x3, None),
        _ => (Icon::Settings2, None),
    }
}

/// What a thing is called.
pub fn name_of(tree: &Tree, path: &KeyPath) -> String {
    let key = path.row().map_or("picture", |row| row.name);
    match (path.position(), tree.text(&path.key("effect"))) {
        _ if path.is_burst() => lanes::label(tree, path),
        _ if path.is_named() => path.name().unwrap_or_default().into(),
        (_, Some(effect)) => format!("Emitter of {effect}"),
        (Some(index), _) => format!(
            "{} {}",
            look(Some(key)).1.map_or(title(key.trim_end_matches('s')), String::from),
            index + 1
        ),
        _ if key == "pool" => "Pool and forces".into(),
        _ if key == "pixel" => "Pixel art".into(),
        _ => title(key),
    }
}

pub fn show(ui: &mut Ui, session: &mut Session, actions: &mut Vec<Action>) {
    ui.horizontal(|ui| {
        ui.label(RichText::new("Scene").color(theme::STRONG));
        at_right(ui, |ui| {
            ui.menu_button((glyph(Icon::Plus), "Add"), |ui| add_menu(ui, session))
                .response
                .accessible_name("Add")
        });
    });
    // An effect stays open until another is selected, so that rows do not jump under the pointer.
    let id = ui.scope_id().with("open effect");
    let open: String = session
        .selected
        .effect_name()
        .map(String::from)
        .or(ui.data(|data| data.get_temp(id)))
        .unwrap_or_default();
    ui.data_mut(|data| data.insert_temp(id, open.clone()));
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (heading, paths) in sections(session, &open) {
            if !paths.is_empty() {
                caption(ui, heading);
                paths.into_iter().for_each(|path| entry(ui, session, path, actions));
            }
        }
    });
}

fn sections(session: &Session, open: &str) -> [(&'static str, Vec<KeyPath>); 3] {
    let tree = session.project.tree();
    let (mut effects, mut things, mut settings) = (Vec::new(), Vec::new(), vec![KeyPath::default()]);
    for (path, kind) in Scene::parameters().iter().map(|row| (KeyPath::of(row.name), &row.kind)) {
        match kind {
            Kind::Table(_) => settings.push(path),
            _ if is_list_of_tables(kind) => things.extend(tree.items(&path)),
            Kind::Named(_) => {
                for named in tree.keys(&path).into_iter().map(|name| path.key(name)) {
                    let is_open = named.effect_name() == Some(open);
                    let bursts = if is_open { tree.items(&named) } else { Vec::new() };
                    if named.effect_name().is_some() { &mut effects } else { &mut settings }
                        .extend([named].into_iter().chain(bursts));
                }
            }
            _ => {}
        }
    }
    [("Effects", effects), ("On the stage", things), ("Settings", settings)]
}

fn is_list_of_tables(kind: &Kind) -> bool {
    matches!(kind, Kind::List(item) if matches!(**item, Kind::Table(_)))
}

fn entry(ui: &mut Ui, session: &mut Session, path: KeyPath, actions: &mut Vec<Action>) {
    let size = vec2(ui.available_width(), ROW);
    if ui.cursor().top() > ui.clip_rect().bottom() + 200.0 || ui.cursor().top() < ui.clip_rect().top() - 200.0
    {
        ui.allocate_space(size);
        return;
    }
    let tree = session.project.tree();
    let name = name_of(tree, &path);
    let icon = match session.lanes().iter().find(|lane| lane.burst == path) {
        _ if !path.is_burst() => RichText::new(glyph(look(path.section()).0)).color(theme::WEAK),
        lane => RichText::new("     ●").size(11.0).color(lane.map_or(theme::WEAK, |it| theme::tag(it.color))),
    };
    let is_off = path.row().is_some_and(|row| row.optional) && !tree.has(&path);
    let is_preset = path.is_named() && !session.project.owns(&path);
    let note = RichText::new(if is_off {
        "off"
    } else if is_preset {
        "preset"
    } else {
        ""
    })
    .small()
    .weak();
    let button = Button::selectable(session.selected == path, (icon, name.as_str()))
        .right_text(note)
        .truncate()
        .min_size(size);
    let response = ui.add(button).accessible_name(&name);
    if commands::is_removable(&path) {
        response.context_menu(|ui| thing_menu(ui, actions));
    }
    if response.clicked() || response.secondary_clicked() {
        session.selected = path;
    }
}

/// What can be done to the selected thing.
pub fn thing_menu(ui: &mut Ui, actions: &mut Vec<Action>) {
    Action::Duplicate.item(ui, "Duplicate", true, actions);
    Action::Delete.item(ui, "Delete", true, actions);
}

/// A button that offers the bursts to start from.
pub fn burst_menu(ui: &mut Ui, session: &mut Session, name: &str) {
    let button =
        tool(ui, Icon::Plus, name, false).on_hover_text("Adds another kind of particle to the effect");
    egui::Popup::menu(&button.accessible_name(format!("{name}…"))).show(|ui| starters(ui, session));
}

fn starters(ui: &mut Ui, session: &mut Session) {
    for &starter in Starter::ALL {
        if ui.button(starter.name).clicked() {
            session.add(Thing::Burst(starter));
        }
    }
}

fn add_menu(ui: &mut Ui, session: &mut Session) {
    let groups: [&[_]; 3] = [
        &[
            (Thing::Effect, "Effect", "A new effect, of one burst"),
            (Thing::Emitter, "Emitter", "Plays the selected effect in one more place"),
        ],
        &[
            (Thing::Lamp, "Lamp", "Lights the art and the smoke"),
            (Thing::Circle, "Round occluder", "Casts a shadow"),
            (Thing::Polygon, "Polygon occluder", "Casts a shadow"),
            (Thing::Portal, "Portal", "A vortex, or a ring of motes"),
            (Thing::Mark, "Mark", "A still line, dot or ring of light"),
        ],
        &[(Thing::Pool, "Pool", "More room for particles, with forces of its own")],
    ];
    ui.menu_button("Burst", |ui| starters(ui, session));
    for group in groups {
        for &(thing, name, help) in group {
            if ui.button(name).on_hover_text(help).clicked() {
                session.add(thing);
            }
        }
        ui.separator();
    }
    for row in Scene::parameters()
        .iter()
        .filter(|row| is_list_of_tables(&row.kind) && !HAVE_A_LINE.contains(&row.name))
    {
        if ui
            .button(look(Some(row.name)).1.map_or(title(row.name), String::from))
            .on_hover_text(row.help)
            .clicked()
        {
            session.add(Thing::Item(row.name));
        }
    }
    ui.menu_button("Preset", |ui| {
        egui::ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
            let mut templates = Vec::from_iter(Template::all());
            templates.sort_by_key(Template::name);
            for template in templates {
                if ui.button(title(template.name())).on_hover_text(template.summary()).clicked() {
                    session.add(Thing::Preset(template.name()));
                }
            }
        });
    });
}
