//! The export dialog. Its preview is the export itself, so what is saved is what was seen.

use std::path::PathBuf;

use eframe::egui::{self, RichText, Ui, vec2};
use emberlight::Scene;
use emberlight::export::{File, Format, Settings};
use emberlight::parameters::{Kind, Parameter, Parameters, Value};
use lucide_icons::Icon;

use super::fields::{Change, Field};
use super::preview::{Preview, Reel};
use super::questions::{buttons, dialog};
use super::theme::{self, ROW};
use super::widgets::{cell, grouped, icon_button, prose, text_field};
use crate::exporter::Exporter;
use crate::gpu::Gpu;
use crate::model::{Session, lanes};
use crate::platform::{HAS_DISK, Purpose};
use crate::workspace::Workspace;

const FORM_WIDTH: f32 = 330.0;

enum Job {
    Running(Box<Exporter>),
    Done(Vec<File>),
    Failed(String),
}

#[derive(Default)]
pub struct ExportDialog {
    /// What was on the stage. There is none while the dialog is closed.
    scene: Option<Scene>,
    settings: Settings,
    name: String,
    folder: String,
    /// It starts again whenever this is taken away.
    job: Option<Job>,
    reel: Option<Reel>,
    preview: Preview,
    /// Such as `16 frames of 320 × 180`.
    summary: String,
    /// What the stage adds or leaves out, which the user may have forgotten.
    notes: String,
    /// The name that follows a sequence's last.
    next_name: Option<String>,
    /// Whether the user has asked to save, and the files are not ready yet.
    is_wanted: bool,
}

impl ExportDialog {
    pub fn is_open(&self) -> bool {
        self.scene.is_some()
    }

    pub fn open(&mut self, session: &Session) {
        let stem = session.project.path().file_stem().unwrap_or_default().to_string_lossy();
        let scene = session.player().scene();
        if self.name.is_empty() {
            let is_endless =
                session.lanes().iter().flat_map(|lane| &lane.bars).any(|bar| bar.last_birth.is_infinite());
            self.settings = first_settings(scene).with_looping(is_endless);
        }
        if scene.pixel_mode().is_some() {
            self.settings = self.settings.clone().with_feather(0.0);
        }
        if self.name.is_empty() || session.viewing.audition.is_some() {
            self.name = session.viewing.audition.clone().unwrap_or(stem.into());
        }
        if self.folder.is_empty() {
            let folder = session.project.folder().map(PathBuf::from).or(std::env::current_dir().ok());
            self.folder = folder.unwrap_or_default().display().to_string();
        }
        let hidden = session.lanes().iter().filter(|lane| !session.viewing.shows(&lane.burst));
        let hidden =
            Vec::from_iter(hidden.map(|lane| lanes::label(session.staged(), &lane.burst))).join(", ");
        let notes = [
            session
                .project
                .mistake()
                .map(|_| "The file has a mistake, so this is not all that it says.".into()),
            (!hidden.is_empty()).then(|| format!("Mute or solo leaves out: {hidden}.")),
            session.viewing.daylight.map(|light| format!("It is lit as on the stage, by {light:?}.")),
            (!scene.lamps().is_empty()).then(|| "The scene's lamps light its smoke.".into()),
        ];
        self.notes = Vec::from_iter(notes.into_iter().flatten()).join(" ");
        self.scene = Some(scene.clone());
    }

    pub fn close(&mut self) {
        (self.scene, self.job, self.reel, self.is_wanted) = (None, None, None, false);
    }

    pub fn show(&mut self, ctx: &egui::Context, gpu: &mut Gpu, workspace: &mut Workspace) {
        if !self.is_open() {
            return;
        }
        workspace
            .chosen_folder
            .take()
            .into_iter()
            .for_each(|folder| self.folder = folder.display().to_string());
        self.work(ctx, gpu);
        let height = (ctx.content_rect().height() - 230.0).clamp(120.0, 400.0);
        let folder = self.folder.clone();
        let is_dismissed = dialog(ctx, "Export", 920.0, |ui| {
            ui.horizontal_top(|ui| {
                let size = vec2(ui.available_width() - FORM_WIDTH - 20.0, height);
                ui.vertical(|ui| {
                    self.preview.show(ui, size, self.reel.as_ref(), matches!(self.job, Some(Job::Done(_))))
                });
                ui.add_space(8.0);
                let form =
                    egui::ScrollArea::vertical().max_height(height + ROW).min_scrolled_height(height + ROW);
                form.show(ui, |ui| ui.vertical(|ui| self.form(ui, workspace)));
            });
            ui.add_space(6.0);
            self.footer(ui, workspace, self.folder == folder);
        });
        if is_dismissed {
            self.close();
        }
    }

    fn work(&mut self, ctx: &egui::Context, gpu: &mut Gpu) {
        let failed = |cause: emberlight::Error| Job::Failed(cause.to_string());
        self.job = match (self.job.take(), &self.scene) {
            // Starting again for each point of a drag would only stall it.
            (None, Some(scene)) if !ctx.input(|input| input.pointer.any_down()) => {
                let exporter = Exporter::new(gpu, scene.clone(), &self.settings, &self.name);
                let grid = Some(self.settings.sheet()).filter(|_| self.settings.format() == Format::Sheet);
                self.reel =
                    exporter.as_ref().ok().map(|it| Reel::new(it.export(), self.settings.alpha(), grid));
                if let Ok(export) = exporter.as_ref().map(Exporter::export) {
                    self.next_name = export.stale_file_names().next();
                    let ([width, height], rate) = (export.size(), 60.0 / export.ticks_per_frame());
                    self.summary = format!(
                        "{} frames of {width} × {height}, played at {rate:.1} fps",
                        export.frame_count()
                    );
                }
                Some(exporter.map_or_else(failed, |exporter| Job::Running(exporter.into())))
            }
            (Some(Job::Running(mut exporter)), _) => Some(
                match exporter
                    .advance(gpu, |picture| self.reel.iter_mut().for_each(|it| it.push(ctx, &picture)))
                {
                    Ok(false) => Job::Running(exporter),
                    Ok(true) => exporter.finish().map_or_else(failed, Job::Done),
                    Err(cause) => failed(cause),
                },
            ),
            (job, _) => job,
        };
        if matches!(self.job, None | Some(Job::Running(_))) {
            ctx.request_repaint();
        }
    }

    fn form(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let before = (self.settings.clone(), self.name.clone());
        if !self.notes.is_empty() {
            ui.colored_label(theme::WARNING, &self.notes);
        }
        let idle = if self.settings.format() == Format::Sheet { "fps" } else { "sheet" };
        for row in Settings::parameters().iter().filter(|row| row.name != idle) {
            let value = self.settings.get(row.name).unwrap_or(Value::None);
            let first = self.first_of(row);
            let when_off = match first {
                Some(Value::Grid([width, height])) => format!("{width} × {height}"),
                Some(Value::Number(number)) => number.to_string(),
                _ => String::new(),
            };
            let field = Field { row, value, is_set: false, names: None, first, when_off, idle: None };
            if let Some(Change::Set(value)) = field.show(ui) {
                self.settings.set(row.name, value).unwrap_or_else(|cause| workspace.fail(cause.to_string()));
            }
        }
        ui.separator();
        ui.horizontal(|ui| {
            cell(ui, 44.0, |ui| drop(ui.label("Name")));
            text_field(ui, &mut self.name, "File name", "", ui.available_width() - ROW - 6.0);
        });
        if HAS_DISK {
            ui.horizontal(|ui| {
                cell(ui, 44.0, |ui| drop(ui.label("Folder")));
                text_field(ui, &mut self.folder, "Folder to export to", "", ui.available_width() - ROW - 6.0);
                if icon_button(ui, Icon::FolderOpen, "Choose a folder").clicked() {
                    workspace.pick(Purpose::Folder);
                }
            });
        }
        ui.separator();
        for row in Settings::parameters() {
            let (Kind::Word(words), Ok(Value::Word(chosen))) = (&row.kind, self.settings.get(row.name))
            else {
                continue;
            };
            words
                .iter()
                .filter(|choice| choice.word == chosen)
                .for_each(|choice| drop(ui.label(prose(choice.help, theme::WEAK))));
        }
        // A whole picture has no margin to fade or to cut.
        if before.0.transparent() && !self.settings.transparent() {
            self.settings = self.settings.clone().with_feather(0.0).with_trim(false);
        }
        if (&self.settings, &self.name) != (&before.0, &before.1) {
            (self.job, self.is_wanted) = (None, false);
        }
    }

    /// A setting that is turned on starts as what it stood for while it was off.
    fn first_of(&self, row: &Parameter) -> Option<Value> {
        match row.name {
            "to" => self.scene.as_ref().map(|scene| Value::Number(scene.ticks())),
            "size" => self.reel.as_ref().map(|reel| Value::Grid(reel.size())),
            _ => None,
        }
    }

    /// `is_known` is false in the frame in which the folder has changed.
    fn footer(&mut self, ui: &mut Ui, workspace: &mut Workspace, is_known: bool) {
        let folder = if HAS_DISK { PathBuf::from(&self.folder) } else { PathBuf::new() };
        let (mut verb, mut files) = (if HAS_DISK { "Export" } else { "Download" }, None);
        ui.allocate_ui(vec2(ui.available_width(), ROW), |ui| {
            ui.set_min_height(ROW);
            match &self.job {
                Some(Job::Failed(cause)) => drop(ui.label(prose(cause, theme::ERROR))),
                Some(Job::Done(done)) => {
                    let is_there = |name: &String| HAS_DISK && folder.join(name).exists();
                    let exists = done.iter().any(|file| is_there(&file.name));
                    let warning = match self.next_name.as_ref().filter(|name| is_there(name)) {
                        Some(name) => {
                            format!(" Older files will be replaced, but those from {name} on will stay.")
                        }
                        None if exists => " Files of those names will be replaced.".into(),
                        None => String::new(),
                    };
                    let line = format!("{}: {}.{warning}", self.summary, describe(done));
                    ui.add(
                        egui::Label::new(RichText::new(line).color(if exists {
                            theme::WARNING
                        } else {
                            theme::TEXT
                        }))
                        .wrap(),
                    );
                    (verb, files) = (if exists { "Replace" } else { verb }, Some((done, exists)));
                }
                job => {
                    let share = if let Some(Job::Running(exporter)) = job {
                        exporter.export().progress()
                    } else {
                        0.0
                    };
                    let bar = egui::ProgressBar::new(share)
                        .text(format!("Drawing {}", self.summary))
                        .fill(theme::SELECTED)
                        .corner_radius(4);
                    ui.add(bar).accessible_name("Progress");
                }
            }
        });
        let answer = buttons(ui, &[if self.is_wanted { "When ready…" } else { verb }, "Cancel"]);
        let (is_asked, was_wanted) = (answer == Some(0), self.is_wanted);
        self.is_wanted = (was_wanted || is_asked) && matches!(self.job, None | Some(Job::Running(_)));
        let mut is_over = answer == Some(1);
        // Nothing is replaced until the user has been told.
        if let Some((files, _)) =
            files.filter(|&(_, exists)| if exists { is_asked && is_known } else { is_asked || was_wanted })
        {
            is_over = save(files, folder, workspace);
        }
        if is_over {
            self.close();
        }
    }
}

/// A sheet of the effect alone, at about 24 frames a second, whose halo does not end at the frame's edge.
fn first_settings(scene: &Scene) -> Settings {
    let frames = (scene.ticks() / 2.5).clamp(1.0, 64.0);
    let columns = frames.sqrt().round();
    let feather = (scene.camera().size().into_iter().min().unwrap_or(0) / 20) as f32;
    let grid = [columns, (frames / columns).round()].map(|count| count as u32);
    Settings::new(Format::Sheet).with_sheet(grid).with_transparent(true).with_feather(feather)
}

/// Returns whether all were written.
fn save(files: &[File], folder: PathBuf, workspace: &mut Workspace) -> bool {
    let placed = Vec::from_iter(files.iter().map(|file| (folder.join(&file.name), &file.bytes[..])));
    let outcome = workspace.export(&placed);
    match &outcome {
        Ok(()) if HAS_DISK => workspace.tell(format!("Exported {} to {}", describe(files), folder.display())),
        Ok(()) if files.len() > 1 => workspace.tell(format!("Downloaded a ZIP of {}", describe(files))),
        Ok(()) => workspace.tell(format!("Downloaded {}", describe(files))),
        Err(cause) => workspace.fail(cause.clone()),
    }
    outcome.is_ok()
}

fn describe(files: &[File]) -> String {
    let kilobytes = grouped(files.iter().map(|file| file.bytes.len() as u64).sum::<u64>().div_ceil(1000));
    match files {
        [first, .., last] if files.len() > 2 => {
            format!("{} and {} more files up to {} ({kilobytes} kB)", first.name, files.len() - 1, last.name)
        }
        _ => format!(
            "{} ({kilobytes} kB)",
            Vec::from_iter(files.iter().map(|file| file.name.as_str())).join(" and ")
        ),
    }
}
