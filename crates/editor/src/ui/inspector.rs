//! Every key of the selected table, from its parameter table.

use std::collections::HashMap;

use eframe::egui::{self, RichText, Ui};
use emberlight::parameters::{Group, Kind, Parameter, Value};
use emberlight::{Color, Gradient, presets};
use lucide_icons::Icon;

use super::action::Action;
use super::fields::{self, Change, Field};
use super::outline::{burst_menu, name_of};
use super::widgets::{at_right, glyph, icon_button, prose, text_field, title, tool};
use super::{hue, theme};
use crate::model::{KeyPath, Session, Tree, commands, idle};
use crate::platform::Purpose;

/// A table with no more keys than this shows them all at once.
const FEW: usize = 12;

#[derive(Default)]
pub struct Inspector {
    search: String,
    /// Sets what is folded and scrolled apart from that of other files.
    file: u64,
    /// The selected burst's keys that do nothing, and the staging and the selection that they are for.
    idle: HashMap<&'static str, &'static str>,
    idle_for: Option<(u64, KeyPath)>,
}

impl Inspector {
    pub fn new(file: u64) -> Self {
        Self { file, ..Self::default() }
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, actions: &mut Vec<Action>) {
        let path = session.selected.clone();
        let wanted = Some((session.staging(), path.clone()));
        if self.idle_for != wanted {
            self.idle = session.burst(&path).as_ref().map(idle::keys).unwrap_or_default();
            self.idle_for = wanted;
        }
        let mut form = Form { session, actions, idle: &self.idle };
        let is_long = path.rows().iter().filter(|row| is_shown_in(&path, row)).count() > FEW;
        theme::panel(10, 0).show(ui, |ui| {
            form.heading(ui, &path);
            if is_long {
                let field = egui::TextEdit::singleline(&mut self.search)
                    .prefix(RichText::new(glyph(Icon::Search)).weak());
                ui.add(
                    field
                        .hint_text("Find a setting")
                        .desired_width(f32::INFINITY)
                        .margin(egui::vec2(6.0, 4.0)),
                )
                .accessible_name("Find a setting");
            }
        });
        // Things of one kind share what is folded and how far it is scrolled, so that they can be compared.
        let kind = (self.file, path.section(), path.is_named());
        egui::ScrollArea::vertical().id_salt(kind).auto_shrink(false).show(ui, |ui| {
            let search = self.search.trim().to_lowercase();
            theme::panel(10, 4).show(ui, |ui| match path.effect_name() {
                _ if is_long && !search.is_empty() => form.found(ui, &path, &search),
                Some(_) if path.is_named() => form.effect(ui, &path),
                _ if is_long => form.groups(ui, &path),
                _ => form.table(ui, &path),
            });
        });
    }
}

struct Form<'a> {
    session: &'a mut Session,
    actions: &'a mut Vec<Action>,
    idle: &'a HashMap<&'static str, &'static str>,
}

impl Form<'_> {
    fn tree(&self) -> &Tree {
        self.session.project.tree()
    }

    fn heading(&mut self, ui: &mut Ui, path: &KeyPath) {
        ui.horizontal(|ui| {
            at_right(ui, |ui| {
                if commands::is_removable(path) {
                    self.actions.extend(
                        icon_button(ui, Icon::Trash2, "Delete this").clicked().then_some(Action::Delete),
                    );
                    self.actions.extend(
                        icon_button(ui, Icon::Copy, "Duplicate this").clicked().then_some(Action::Duplicate),
                    );
                } else if let Some(row) = path.row().filter(|row| row.optional) {
                    self.switch(ui, path, row, "On");
                }
                let mut name = name_of(self.tree(), path);
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    if !path.is_named() && !path.is_burst() {
                        ui.add(
                            egui::Label::new(RichText::new(name).size(15.0).color(theme::STRONG)).truncate(),
                        );
                        return;
                    }
                    let noun = if path.is_burst() {
                        "Burst"
                    } else if path.effect_name().is_some() {
                        "Effect"
                    } else {
                        "Pool"
                    };
                    ui.label(RichText::new(noun).size(15.0).color(theme::STRONG));
                    if text_field(ui, &mut name, "Name", "", ui.available_width()) {
                        self.session.rename(&name);
                    }
                });
            });
        });
        let help = match path.row() {
            _ if path.effect_name().is_some() && !self.session.project.owns(path) => {
                "This is a preset. A change copies it into your file."
            }
            Some(row) if path.effect_name().is_none() => row.help,
            _ => return,
        };
        ui.label(prose(help, theme::WEAK));
        if path.section() == Some("pixel") {
            ui.weak("For larger pixels, give the Picture a smaller size and the Camera less zoom. You can drop a palette file here.");
        }
    }

    fn effect(&mut self, ui: &mut Ui, effect: &KeyPath) {
        ui.weak("An effect plays all its bursts at once. Each burst is one kind of particle.");
        hue::strip(ui, self.session, effect);
        for burst in self.tree().items(effect) {
            let button =
                egui::Button::new(name_of(self.tree(), &burst)).right_text(glyph(Icon::ChevronRight));
            if ui.add(button.truncate().min_size(egui::vec2(ui.available_width(), 26.0))).clicked() {
                self.session.selected = burst;
            }
        }
        burst_menu(ui, self.session, "Add a burst");
    }

    /// The few keys that matter most, and then the rest by group.
    fn groups(&mut self, ui: &mut Ui, table: &KeyPath) {
        let rows = Vec::from_iter(table.rows().iter().filter(|row| is_shown_in(table, row)));
        let mut first = essentials(self.tree(), table);
        // A key that is set and does nothing is in view, so that it can be taken back.
        let is_in_vain = |name: &&str| self.idle.contains_key(name) && self.tree().has(&table.key(name));
        first.extend(Vec::from_iter(
            rows.iter().map(|row| row.name).filter(|name| is_in_vain(name) && !first.contains(name)),
        ));
        for row in first.iter().flat_map(|&name| rows.iter().find(|row| row.name == name)) {
            self.row(ui, table, row);
            if row.name == "gradient" {
                hue::strip(ui, self.session, table);
            }
        }
        let rest = Vec::from_iter(rows.into_iter().filter(|row| !first.contains(&row.name)));
        for rows in rest.chunk_by(|a, b| a.group == b.group) {
            let name = group_name(rows[0].group);
            let given = Vec::from_iter(
                rows.iter().map(|row| row.name).filter(|key| self.tree().has(&table.key(key))),
            );
            ui.separator();
            self.fold(ui, &name, &given.join(", "), |form, ui| {
                rows.iter().for_each(|row| form.row(ui, table, row))
            });
        }
    }

    /// A heading that opens. While it is closed, `note` says what is set within.
    fn fold(&mut self, ui: &mut Ui, name: &str, note: &str, body: impl FnOnce(&mut Self, &mut Ui)) {
        let id = ui.scope_id().with(name);
        let is_open = ui.data(|data| data.get_temp(id)).unwrap_or(false);
        let chevron =
            RichText::new(glyph(if is_open { Icon::ChevronDown } else { Icon::ChevronRight })).weak();
        let note =
            egui::AtomExt::atom_shrink(RichText::new(if is_open { "" } else { note }).small().weak(), true);
        let button = egui::Button::new((chevron, name, egui::Atom::grow(), note)).frame(false).truncate();
        if ui.add(button.min_size(egui::vec2(ui.available_width(), 18.0))).accessible_name(name).clicked() {
            ui.data_mut(|data| data.insert_temp(id, !is_open));
        }
        if is_open {
            body(self, ui);
        }
    }

    fn found(&mut self, ui: &mut Ui, table: &KeyPath, search: &str) {
        let rank = |row: &Parameter| {
            let mut texts =
                [title(row.name), row.name.into(), row.help.into(), format!("{:?}", row.kind)].into_iter();
            texts.position(|text| {
                text.to_lowercase().replace("colour", "color").contains(&search.replace("colour", "color"))
            })
        };
        let mut rows =
            Vec::from_iter(table.rows().iter().filter(|row| is_shown_in(table, row) && rank(row).is_some()));
        rows.sort_by_key(|row| rank(row));
        rows.iter().for_each(|row| self.row(ui, table, row));
        if rows.is_empty() {
            ui.weak("Nothing here has that word. Gravity and wind are under Pool and forces.");
        }
    }

    fn table(&mut self, ui: &mut Ui, table: &KeyPath) {
        let is_off = table.position().is_none()
            && table.row().is_some_and(|row| row.optional)
            && !self.tree().has(table);
        let rows = table.rows().iter().filter(|row| is_shown_in(table, row));
        let (nested, plain): (Vec<_>, Vec<_>) = rows.partition(|row| holds_tables(&row.kind));
        ui.add_enabled_ui(!is_off, |ui| plain.iter().chain(&nested).for_each(|row| self.row(ui, table, row)));
    }

    fn row(&mut self, ui: &mut Ui, table: &KeyPath, row: &'static Parameter) {
        let key = table.key(row.name);
        if holds_tables(&row.kind) {
            ui.push_id(row.name, |ui| self.nested(ui, &key, row));
            return;
        }
        let tree = self.tree();
        let field = Field {
            row,
            value: tree.get(&key),
            is_set: tree.has(&key),
            names: names_for(tree, row),
            first: first_of(tree, table, row),
            when_off: String::new(),
            idle: self.idle.get(row.name).filter(|_| table.is_burst()).copied(),
        };
        match ui.push_id(table, |ui| field.show(ui)).inner {
            // Without its gradient, a burst keeps a colour from it.
            Some(Change::Set(Value::None))
                if row.replaces.contains(&"color")
                    && let Value::Gradient(old) = tree.get(&key) =>
            {
                self.session.change(&key, |tree| tree.set(&table.key("color"), &Value::Color(old.at(0.4))));
            }
            Some(Change::Set(value)) => self.session.set(&key, &value),
            Some(Change::Reset) => drop(self.session.change(&key, |tree| tree.remove(&key))),
            Some(Change::Browse) => self.actions.push(Action::Pick(Purpose::Key(key))),
            None => {}
        }
    }

    /// A table within the table, or a list of them.
    fn nested(&mut self, ui: &mut Ui, key: &KeyPath, row: &'static Parameter) {
        let is_list = matches!(row.kind, Kind::List(_));
        let tables = if is_list { self.tree().items(key) } else { vec![key.clone()] };
        ui.horizontal(|ui| {
            if row.optional {
                return self.switch(ui, key, row, &title(row.name));
            }
            ui.label(title(row.name)).on_hover_ui(|ui| fields::help(ui, row));
            if is_list
                && tables.len() < row.limits.max_items
                && icon_button(ui, Icon::Plus, &format!("Add to {}", title(row.name))).clicked()
            {
                self.session.change(key, |tree| tree.push(key, "{}"));
            }
        });
        for (index, table) in tables.iter().enumerate() {
            if row.optional && !self.tree().has(table) {
                continue;
            }
            ui.push_id(index, |ui| {
                theme::panel(6, 6).stroke(egui::Stroke::new(1.0, theme::LINE)).corner_radius(4).show(
                    ui,
                    |ui| {
                        self.table(ui, table);
                        if is_list
                            && tool(
                                ui,
                                Icon::Trash2,
                                &format!("Remove {}", name_of(self.tree(), table)),
                                false,
                            )
                            .clicked()
                        {
                            self.session.change(table, |tree| tree.remove(table));
                        }
                    },
                );
            });
        }
    }

    /// Turns an optional table on and off.
    fn switch(&mut self, ui: &mut Ui, key: &KeyPath, row: &Parameter, name: &str) {
        let mut is_on = self.tree().has(key);
        if ui.checkbox(&mut is_on, name).on_hover_ui(|ui| fields::help(ui, row)).changed() {
            self.session
                .change(key, |tree| if is_on { commands::turn_on(tree, key) } else { tree.remove(key) });
        }
    }
}

fn holds_tables(kind: &Kind) -> bool {
    match kind {
        Kind::List(item) | Kind::Named(item) => holds_tables(item),
        kind => matches!(kind, Kind::Table(_)),
    }
}

/// The tables of the top level have their own entries in the outline.
fn is_shown_in(table: &KeyPath, row: &Parameter) -> bool {
    table.section().is_some() || !holds_tables(&row.kind)
}

/// The keys that stand above the groups.
fn essentials(tree: &Tree, table: &KeyPath) -> Vec<&'static str> {
    let has = |key| tree.has(&table.key(key));
    if !table.is_burst() {
        let emitter = &["effect", "position", "angle", "scale", "rate", "start"][..];
        let picture = &["size", "ticks", "background", "backdrop", "map"];
        let walls: &[_] = if has("map") { &["solid", "solid_shapes", "solid_classes"] } else { &[] };
        return [emitter, picture, walls].concat();
    }
    let shape: &[_] = match tree.get(&table.key("style")) {
        Value::Word("beam" | "bolt") => &["style", "to", "width"],
        Value::Word("arc") => &["style", "size", "width", "sweep"],
        Value::Word("ribbon") => &["style", "width", "taper"],
        _ if has("texture") => &["texture", "size"],
        Value::Word("streak") => &["style", "width", "trail"],
        Value::Word("ring") => &["style", "size", "width"],
        _ => &["style", "size"],
    };
    let color: &[_] = if has("gradient") { &["gradient"] } else { &["color", "gradient"] };
    let light = if tree.get(&table.key("blend")) == Value::Word("alpha") { "glow" } else { "intensity" };
    [&["count", "rate", "life", "speed"], shape, color, &[light, "gain"]].concat()
}

fn group_name(group: Group) -> String {
    match group {
        Group::Stroke => "Beams, arcs and ribbons".into(),
        Group::Matter => "Blending and depth".into(),
        Group::SubEmitters => "Sub-effect".into(),
        Group::Light => "Colour and light".into(),
        other => other.to_string(),
    }
}

/// The effects or the pools that a key may name.
fn names_for(tree: &Tree, row: &Parameter) -> Option<Vec<String>> {
    let own = |table| tree.keys(&KeyPath::of(table)).into_iter();
    if commands::names_an_effect(row, &row.kind) {
        let built_in =
            presets::ALL.iter().map(|&(name, _)| name).filter(|name| !tree.has(&KeyPath::effect(name)));
        return Some(own("effects").chain(built_in).map(String::from).collect());
    }
    commands::names_a_pool(row, &row.kind).then(|| own("pools").map(String::from).collect())
}

/// A gradient starts from the colour that it replaces.
fn first_of(tree: &Tree, table: &KeyPath, row: &Parameter) -> Option<Value> {
    row.replaces.iter().filter(|_| row.kind == Kind::Gradient).find_map(|rival| {
        match tree.get(&table.key(rival)) {
            Value::Color(color) => {
                Some(Value::Gradient(Gradient::even(&[color, color.lerp(Color::BLACK, 0.6)])))
            }
            _ => None,
        }
    })
}
