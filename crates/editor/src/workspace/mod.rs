//! Opening, saving, reloading and recovering the one file that is open.

mod importing;
mod incoming;

use std::io::{self, ErrorKind};
use std::mem;
use std::path::{Path, PathBuf};

use emberlight::{Scene, Template};
pub use incoming::ImageUse;

use crate::model::{Assets, Project, Result, Session, commands, read_file};
use crate::platform::{Event, HAS_DISK, Platform, Purpose};

/// What the user must decide before work goes on.
#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    /// Whether to save before the file is closed.
    Unsaved,
    /// The file now holds this text, and there are unsaved changes too.
    Conflict(String),
    /// What this image is for.
    Image(PathBuf),
}

/// A line for the user.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    /// What it says.
    pub text: String,
    /// Whether something has failed.
    pub is_error: bool,
}

/// What waits for the open file to be saved or given up.
enum Next {
    Open(Box<Project>),
    Quit,
}

/// The open file, and the world outside it.
pub struct Workspace {
    /// The file that is open.
    pub session: Option<Session>,
    /// Whether the gallery stands in front of it.
    pub shows_gallery: bool,
    /// The latest news, until the interface takes it.
    pub notice: Option<Notice>,
    /// The folder last chosen for an export, until the interface takes it.
    pub chosen_folder: Option<PathBuf>,
    question: Option<Question>,
    next: Option<Next>,
    has_quit: bool,
    platform: Platform,
    assets: Assets,
    /// A map that lacks some of its files, which the user may yet drop.
    waiting_map: Option<PathBuf>,
    /// The project's revision when its draft was last kept.
    kept: Option<u64>,
    opened: u64,
}

impl Workspace {
    /// The gallery, with no file open.
    pub fn new(platform: Platform) -> Self {
        Self {
            session: None,
            shows_gallery: true,
            notice: None,
            chosen_folder: None,
            question: None,
            next: None,
            has_quit: false,
            platform,
            assets: Assets::new(),
            waiting_map: None,
            kept: None,
            opened: 0,
        }
    }

    /// Brings back unsaved work, or else opens `file`, which need not exist yet.
    pub fn start(&mut self, file: Option<&Path>) -> Result<()> {
        let file = file.map(whole_path);
        if let Some((draft, assets)) = self.platform.recover(file.as_deref()) {
            let is_modified = draft.text != draft.saved;
            self.assets = assets;
            self.open(Project::restore(draft));
            if is_modified {
                self.tell("Your unsaved work is back. Undo returns to the file as it was.");
            }
            self.check_disk();
        } else if let Some(effect) = file.as_ref().filter(|file| self.is_effect(file)) {
            self.import(effect, &[])?;
        } else if let Some(file) = file {
            let is_new = !file.exists() && is_scene(&file);
            let text = if is_new { commands::blank() } else { read_text(read_file(&file), &file)? };
            self.open(Project::new(text, file));
        }
        Ok(())
    }

    /// The disk or the browser.
    pub fn platform(&self) -> &Platform {
        &self.platform
    }

    /// What waits for an answer.
    pub fn question(&self) -> Option<&Question> {
        self.question.as_ref()
    }

    /// Whether the program may end now.
    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// How many files have been opened.
    pub fn opened(&self) -> u64 {
        self.opened
    }

    /// Takes in what has happened outside.
    pub fn receive(&mut self) {
        for event in self.platform.inbox().take() {
            match event {
                Event::Files(purpose, files) => self.take_files(purpose, files),
                Event::Changed => {
                    self.session.iter_mut().for_each(|session| session.project.reload_files());
                    self.check_disk();
                }
                Event::Failed(cause) => self.fail(cause),
            }
        }
        if let Some(refusal) = self.session.as_mut().and_then(|session| session.refusal.take()) {
            self.fail(refusal);
        }
    }

    /// Keeps a draft of the file, if it has changed, and watches the files that it names.
    pub fn keep_draft(&mut self) {
        let Some(Session { project, .. }) = self.session.as_ref().filter(|_| !self.has_quit) else { return };
        if self.kept.replace(project.revision()) == Some(project.revision()) {
            return;
        }
        self.platform
            .watch(project.folder().map(|_| project.path()).into_iter().chain(project.named_files()));
        if let Err(cause) = self.platform.keep(Some(&project.draft())) {
            self.fail(format!("Unsaved work would not survive a crash: {cause}"));
        }
    }

    /// Starts an effect from a template, or from a single burst.
    pub fn create(&mut self, template: Option<&Template>) {
        match template.map_or_else(|| Ok(commands::blank()), commands::from_template) {
            Ok(text) => {
                self.open(Project::new(text, format!("{}.toml", template.map_or("effect", Template::name))))
            }
            Err(cause) => self.fail(cause),
        }
    }

    /// Saves to the project's own file. If it has none, this asks where.
    pub fn save(&mut self) {
        let Some(Session { project, .. }) = &self.session else { return };
        if HAS_DISK && project.folder().is_none() {
            return self.pick(Purpose::Save);
        }
        let path = project.path().to_owned();
        // The watcher may not have seen the latest change yet.
        if self.check_disk() {
            self.save_to(path);
        } else {
            self.next = None;
        }
    }

    /// Writes all of an export's files or none. None may be one that the scene is made from.
    pub fn export(&self, files: &[(PathBuf, &[u8])]) -> Result<()> {
        let inputs = self.session.iter().flat_map(|session| session.project.scene().files());
        let inputs = Vec::from_iter(inputs.filter_map(|file| file.canonicalize().ok()));
        match files.iter().find(|(path, _)| path.canonicalize().is_ok_and(|path| inputs.contains(&path))) {
            Some((path, _)) => {
                Err(format!("The scene is made from {}. Export under another name.", path.display()))
            }
            None => self.platform.write(files),
        }
    }

    /// Ends the program, once unsaved work has been asked about.
    pub fn quit(&mut self) {
        self.leave_for(Next::Quit);
    }

    /// Answers [`Question::Unsaved`].
    pub fn close(&mut self, saves: bool) {
        self.question = None;
        if saves { self.save() } else { self.go_on() }
    }

    /// Answers [`Question::Conflict`]. Undo brings back edits that were given up.
    pub fn resolve(&mut self, keeps_edits: bool) {
        let (Some(Question::Conflict(text)), Some(session)) = (self.question.take(), &mut self.session)
        else {
            return;
        };
        session.project.document_mut().set_saved(text.clone());
        if !keeps_edits {
            session.project.replace(text);
        }
        (self.kept, self.next) = (None, None);
    }

    /// Leaves a question unanswered, and does nothing.
    pub fn cancel(&mut self) {
        (self.question, self.next) = (None, None);
    }

    /// Shows a line.
    pub fn tell(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_error: false });
    }

    /// Shows why something has failed.
    pub fn fail(&mut self, text: String) {
        self.notice = Some(Notice { text, is_error: true });
    }

    fn open(&mut self, mut project: Project) {
        if !self.assets.is_empty() {
            project.set_assets(self.assets.clone());
        }
        self.leave_for(Next::Open(project.into()));
    }

    fn leave_for(&mut self, next: Next) {
        self.next = Some(next);
        if self.session.as_ref().is_some_and(|session| session.project.document().is_modified()) {
            self.question = Some(Question::Unsaved);
        } else {
            self.go_on();
        }
    }

    fn go_on(&mut self) {
        match mem::take(&mut self.next) {
            Some(Next::Open(project)) => {
                (self.session, self.shows_gallery, self.kept) = (Some(Session::new(*project)), false, None);
                (self.opened, self.waiting_map) = (self.opened + 1, None);
                self.keep_draft();
            }
            Some(Next::Quit) => self.has_quit = self.platform.keep(None).is_ok(),
            None => {}
        }
    }

    fn save_to(&mut self, path: PathBuf) {
        let copies = self.copies_for(&path);
        let Some(Session { project, .. }) = &mut self.session else { return };
        let written = copies.and_then(|copies| {
            let moves = Vec::from_iter(copies.iter().map(|copy| [copy.from.clone(), copy.to.clone()]));
            let text = project.text_at(&path, &moves);
            let textures = copies.iter().map(|copy| (copy.to.clone(), &copy.bytes[..]));
            let files = Vec::from_iter([(path.clone(), text.as_bytes())].into_iter().chain(textures));
            self.platform.write(&files).map(|()| moves)
        });
        let moves = match written {
            Ok(moves) => moves,
            Err(cause) => {
                self.next = None;
                return self.fail(cause);
            }
        };
        let news = format!("{} {}", if HAS_DISK { "Saved" } else { "Downloaded" }, path.display());
        project.saved_as(path, &moves);
        let names =
            Vec::from_iter(project.scene().files().iter().filter_map(|file| file.file_name()?.to_str()));
        let more = match project.mistake() {
            Some(_) => ". It still has a mistake, so a game will refuse it.".into(),
            None if HAS_DISK || names.is_empty() => String::new(),
            None => format!(". Keep these files with it: {}", names.join(", ")),
        };
        self.tell(news + &more);
        self.keep_draft();
        self.go_on();
    }

    /// Takes in a change that another program has made to the file. Returns false if a save would lose one.
    fn check_disk(&mut self) -> bool {
        let Some(Session { project, .. }) = self.session.as_mut().filter(|it| it.project.folder().is_some())
        else {
            return true;
        };
        let text = match read_file(project.path()) {
            // It is being replaced, or the next save will make it.
            Err(cause) if cause.kind() == ErrorKind::NotFound => return true,
            bytes => read_text(bytes, project.path()),
        };
        let document = project.document();
        match text {
            Ok(text) if text == document.saved() => return true,
            Ok(text) if !document.is_modified() || text == document.text() => {
                project.document_mut().set_saved(text.clone());
                project.replace(text);
                self.tell("The file was changed outside, and has been reloaded.");
                return true;
            }
            Ok(text) => self.question = Some(Question::Conflict(text)),
            Err(cause) => self.fail(format!("{cause}. Save as keeps your own version.")),
        }
        false
    }
}

/// The same whatever folder the editor was started in, and whichever links lead to the file's folder.
fn whole_path(file: &Path) -> PathBuf {
    let file = std::path::absolute(file).unwrap_or_else(|_| file.into());
    let folder = file.parent().and_then(|folder| folder.canonicalize().ok());
    folder.zip(file.file_name()).map_or(file.clone(), |(folder, name)| folder.join(name))
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

fn is_scene(path: &Path) -> bool {
    has_extension(path, &["toml"])
}

fn read_text(bytes: io::Result<Vec<u8>>, path: &Path) -> Result<String> {
    let text = bytes.and_then(|bytes| match bytes.len() {
        ..=Scene::MAX_BYTES => io::read_to_string(&bytes[..]),
        _ => Err(io::Error::other(format!("a scene may be at most {} MiB long", Scene::MAX_BYTES >> 20))),
    });
    text.map_err(|cause| format!("{} cannot be opened: {cause}", path.display()))
}
