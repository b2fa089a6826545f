//! The interface. Each panel is a file, and this one lays them out.

mod action;
mod export;
mod fields;
mod gallery;
mod hue;
mod inspector;
mod menu;
mod notice;
mod outline;
mod overlay;
mod preview;
mod questions;
mod stage;
mod status;
mod text;
mod theme;
mod timeline;
mod transport;
mod widgets;

use action::Action;
use eframe::egui::{self, CentralPanel, Panel, Ui, ViewportCommand};
use eframe::egui_wgpu::RenderState;
use export::ExportDialog;
use gallery::Gallery;
use inspector::Inspector;
use notice::Toast;
use stage::Stage;
use text::TextPanel;

use crate::gpu::Gpu;
use crate::platform::{HAS_DISK, Purpose};
use crate::workspace::Workspace;

/// The width that the side panels leave to the stage and the timeline.
const LEAST_STAGE: f32 = 390.0;

/// The whole interface, over a [`Workspace`].
pub struct Editor {
    /// What it shows and changes.
    pub workspace: Workspace,
    gpu: Gpu,
    gallery: Gallery,
    stage: Stage,
    inspector: Inspector,
    text: TextPanel,
    export: ExportDialog,
    toast: Toast,
    shows_shortcuts: bool,
    /// The workspace's count of opened files, when the panels were last set back.
    opened: u64,
    title: String,
}

impl Editor {
    /// An editor that draws on egui's own device.
    pub fn new(ctx: &egui::Context, gpu: &RenderState, workspace: Workspace) -> emberlight::Result<Self> {
        theme::install(ctx);
        // A press selects another thing, and what was being typed is for the one before.
        ctx.options_mut(|options| options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses);
        let woken = ctx.clone();
        workspace.platform().inbox().on_event(move || woken.request_repaint());
        let mut gpu = Gpu::new(gpu)?;
        Ok(Self {
            workspace,
            stage: Stage::new(&mut gpu)?,
            gpu,
            gallery: Gallery::default(),
            inspector: Inspector::default(),
            text: TextPanel::default(),
            export: ExportDialog::default(),
            toast: Toast::default(),
            shows_shortcuts: false,
            opened: 0,
            title: String::new(),
        })
    }

    /// What eframe starts it with.
    pub fn creator(workspace: Workspace) -> eframe::AppCreator<'static> {
        Box::new(|context| {
            let gpu = context.wgpu_render_state.as_ref().ok_or("eframe is not drawing with wgpu")?;
            Ok(Box::new(Self::new(&context.egui_ctx, gpu, workspace)?))
        })
    }

    /// Where the stage last showed the picture, in points.
    pub fn picture_rect(&self) -> egui::Rect {
        self.stage.picture()
    }

    /// One frame.
    pub fn show(&mut self, ui: &mut Ui) {
        self.listen(ui);
        let is_asking = self.workspace.question().is_some() || self.export.is_open() || self.shows_shortcuts;
        let mut actions = if is_asking { Vec::new() } else { Action::pressed(ui, self.text.has_focus()) };
        if !actions.is_empty() && !self.text.has_focus() {
            // What is being typed in a field is taken before the file is saved.
            ui.memory_mut(egui::Memory::stop_text_input);
        }
        let shows_text = self.text.is_open;
        Panel::top("menu")
            .frame(theme::panel(10, 6))
            .show(ui, |ui| menu::show(ui, &self.workspace, shows_text, &mut actions));
        if self.workspace.shows_gallery {
            CentralPanel::no_frame()
                .show(ui, |ui| self.gallery.show(ui, &mut self.gpu, !is_asking, &mut actions));
        } else {
            self.gallery = Gallery::default();
            self.panels(ui, is_asking, &mut actions);
        }
        questions::show(ui, &mut self.workspace);
        self.export.show(ui, &mut self.gpu, &mut self.workspace);
        questions::shortcuts(ui, &mut self.shows_shortcuts);
        self.toast.show(ui, self.workspace.notice.take());
        notice::drop_hint(ui);
        if !actions.is_empty() || self.workspace.session.as_ref().is_some_and(|it| it.refusal.is_some()) {
            ui.request_repaint();
        }
        actions.into_iter().for_each(|action| self.act(action));
        self.settle(ui);
    }

    fn panels(&mut self, ui: &mut Ui, is_held: bool, actions: &mut Vec<Action>) {
        let Some(session) = &mut self.workspace.session else { return };
        let (cost, backend) = (self.stage.cost(), self.gpu.backend);
        Panel::bottom("status")
            .frame(theme::panel(10, 1))
            .show(ui, |ui| status::show(ui, session, cost, backend));
        let (width, height) = (ui.available_width(), ui.available_height());
        // First, so that a number which is being typed is taken before a click selects something else.
        let panel =
            Panel::right("inspector").default_size(340.0).size_range(300.0..=(width * 0.33).max(300.0));
        panel.frame(theme::panel(0, 6)).show(ui, |ui| self.inspector.show(ui, session, actions));
        if self.text.is_open {
            let panel = Panel::left("text")
                .default_size(380.0)
                .size_range(200.0..=(width * 0.66 - LEAST_STAGE).max(200.0));
            panel.frame(theme::panel(0, 0)).show(ui, |ui| self.text.show(ui, session));
        } else {
            let panel = Panel::left("outline")
                .default_size(196.0)
                .size_range(150.0..=(width * 0.66 - LEAST_STAGE).clamp(150.0, 400.0));
            panel.frame(theme::panel(8, 6)).show(ui, |ui| outline::show(ui, session, actions));
        }
        let panel = Panel::bottom("timeline")
            .resizable(true)
            .default_size(196.0)
            .size_range(64.0..=(height * 0.6).max(64.0));
        panel.frame(theme::panel(8, 6)).show(ui, |ui| timeline::show(ui, session, actions));
        if session.project.mistake().is_some() {
            let frame = theme::panel(10, 6).fill(theme::ERROR_GROUND);
            Panel::top("mistake").frame(frame).show(ui, |ui| notice::mistake(ui, session, actions));
        }
        // Last, so that it shows what the panels have changed in this frame.
        CentralPanel::no_frame().show(ui, |ui| self.stage.show(ui, &mut self.gpu, session, is_held, actions));
    }

    /// Takes in what has happened outside.
    fn listen(&mut self, ctx: &egui::Context) {
        let dropped = ctx.input_mut(|input| std::mem::take(&mut input.raw.dropped_files));
        if !dropped.is_empty() {
            self.export.close();
            self.workspace.platform().receive(dropped);
        }
        self.workspace.receive();
        if std::mem::replace(&mut self.opened, self.workspace.opened()) != self.opened {
            self.stage.start_anew();
            self.inspector = Inspector::new(self.opened);
            self.export = ExportDialog::default();
        }
    }

    /// Ends the step of a gesture that is over, and tells the window how things stand.
    fn settle(&mut self, ctx: &egui::Context) {
        if !ctx.input(|input| input.pointer.any_down()) {
            if let Some(session) = self.workspace.session.as_mut().filter(|_| !self.text.is_typing(ctx)) {
                session.project.document_mut().end_step();
            }
            self.workspace.keep_draft();
        }
        let title = self.workspace.session.as_ref().map(|it| format!("{} - ", menu::file_title(&it.project)));
        let title = title.unwrap_or_default() + "Emberlight";
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        if self.workspace.has_quit() {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
    }

    fn act(&mut self, action: Action) {
        let workspace = &mut self.workspace;
        match action {
            Action::New(template) => return workspace.create(template.as_ref()),
            Action::Gallery => {
                return workspace.shows_gallery = !workspace.shows_gallery || workspace.session.is_none();
            }
            Action::Pick(Purpose::Save) if !HAS_DISK || workspace.session.is_none() => {
                return workspace.save();
            }
            Action::Pick(purpose) => return workspace.pick(purpose),
            Action::Save => return workspace.save(),
            Action::Shortcuts => return self.shows_shortcuts = true,
            _ => {}
        }
        let Some(session) = workspace.session.as_mut().filter(|_| !workspace.shows_gallery) else { return };
        match action {
            Action::Export => self.export.open(session),
            Action::Undo => session.project.undo(),
            Action::Redo => session.project.redo(),
            Action::Duplicate => session.duplicate(),
            Action::Delete => session.delete(),
            Action::PlayOrPause => session.playback.toggle(),
            Action::Step(ticks) => session.playback.step(ticks.into()),
            Action::Rewind => session.playback.rewind(),
            Action::Fit => self.stage.fit(),
            Action::ToggleHandles => self.stage.shows_handles ^= true,
            Action::ToggleText => self.text.is_open ^= true,
            Action::ShowMistake => self.text.show_mistake(),
            Action::New(_) | Action::Gallery | Action::Pick(_) | Action::Save | Action::Shortcuts => {}
        }
    }
}

impl eframe::App for Editor {
    /// Unlike `ui`, this runs while the window is hidden.
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        if ctx.input(|input| input.viewport().close_requested()) && !self.workspace.has_quit() {
            self.export.close();
            self.workspace.quit();
            if !self.workspace.has_quit() {
                [ViewportCommand::CancelClose, ViewportCommand::Minimized(false)]
                    .into_iter()
                    .for_each(|it| ctx.send_viewport_cmd(it));
            }
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        theme::PANEL.to_normalized_gamma_f32()
    }
}
