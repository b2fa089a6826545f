//! A project as it is being worked on: what is selected, and what the stage shows.

use std::time::Duration;

use emberlight::parameters::Value;
use emberlight::{Burst, Camera, Scene, ScenePlayer};
use web_time::Instant;

use super::Result;
use super::commands::{self, Thing};
use super::key_path::KeyPath;
use super::lanes::{self, Lane};
use super::playback::Playback;
use super::project::Project;
use super::seeker::Seeker;
use super::tree::Tree;
use super::viewing::Viewing;

/// The time that one frame may spend on catching up.
const SEEK_BUDGET: Duration = Duration::from_millis(10);

/// A project on the stage. Change its parts freely, and then call [`update`](Self::update).
#[derive(Debug)]
pub struct Session {
    /// What is edited.
    pub project: Project,
    /// The table that the inspector shows.
    pub selected: KeyPath,
    /// How the stage differs from the file.
    pub viewing: Viewing,
    /// The playhead.
    pub playback: Playback,
    /// Why the last change was refused, until the interface takes it.
    pub refusal: Option<String>,
    seeker: Seeker,
    /// The tree of the scene on the stage.
    staged: Tree,
    staging: u64,
    lanes: Vec<Lane>,
    /// What the stage was made from.
    made_from: Option<(u64, Viewing)>,
    followed: Option<(u64, KeyPath)>,
}

impl Session {
    /// Selects the project's first burst, and starts to play.
    pub fn new(project: Project) -> Self {
        let mut session = Self {
            project,
            selected: KeyPath::default(),
            viewing: Viewing::default(),
            playback: Playback::default(),
            refusal: None,
            seeker: Seeker::new(Scene::default()).expect("an empty scene plays"),
            staged: Tree::default(),
            staging: 0,
            lanes: Vec::new(),
            made_from: None,
            followed: None,
        };
        session.update(0.0);
        session.selected = session.lanes.first().map(|lane| lane.burst.clone()).unwrap_or_default();
        session
    }

    /// What the stage shows.
    pub fn player(&self) -> &ScenePlayer {
        self.seeker.player()
    }

    /// Whether the stage has yet to catch up with the playhead.
    pub fn is_seeking(&self) -> bool {
        !self.seeker.is_exact()
    }

    /// The keys of the scene on the stage.
    pub fn staged(&self) -> &Tree {
        &self.staged
    }

    /// A number that changes whenever the [staged](Self::staged) keys may have.
    pub fn staging(&self) -> u64 {
        self.staging
    }

    /// The burst at a path, as the file has it.
    pub fn burst(&self, path: &KeyPath) -> Option<Burst> {
        let effect = self.project.scene().effect(path.effect_name().filter(|_| path.is_burst())?).ok()?;
        effect.get(path.position()?).cloned()
    }

    /// The rows of the timeline.
    pub fn lanes(&self) -> &[Lane] {
        &self.lanes
    }

    /// The file's camera, which nothing shakes.
    pub fn camera(&self) -> Camera {
        self.project.scene().camera()
    }

    /// Lets time pass, and brings the stage up to date. Returns whether its picture has changed.
    pub fn update(&mut self, seconds: f64) -> bool {
        self.follow_selection();
        let is_new = self.restage();
        if is_new || self.seeker.is_exact() {
            self.playback.advance(seconds);
        }
        let start = Instant::now();
        let has_moved = self.seeker.seek(self.playback.time(), || start.elapsed() < SEEK_BUDGET);
        has_moved.unwrap_or(false) || is_new
    }

    /// Makes a change, or notes why it cannot be made. See [`Project::edit`].
    pub fn edit<T>(&mut self, place: &KeyPath, change: impl FnOnce(&mut Tree) -> Result<T>) -> Option<T> {
        self.project.edit(place, change).map_err(|cause| self.refusal = Some(cause)).ok()
    }

    /// Makes a change that only the file as a whole can refuse.
    pub fn change<T>(&mut self, place: &KeyPath, change: impl FnOnce(&mut Tree) -> T) -> Option<T> {
        self.edit(place, |tree| Ok(change(tree)))
    }

    /// Gives a key a value.
    pub fn set(&mut self, key: &KeyPath, value: &Value) {
        if self.project.tree().get(key) != *value {
            self.change(key, |tree| tree.set(key, value));
        }
    }

    /// Adds a thing in the middle of the picture, and selects it.
    pub fn add(&mut self, thing: Thing) {
        let tree = self.project.tree();
        let played = tree.text(&self.selected.key("effect")).map(KeyPath::effect);
        let first =
            tree.text(&KeyPath::of("emitters").index(0).key("effect")).or(self.viewing.audition.as_deref());
        let first = first.map(KeyPath::effect).filter(|effect| tree.has(effect));
        let effect = Some(self.selected.clone()).filter(|it| it.effect_name().is_some()).or(played).or(first);
        let (effect, camera) = (effect.unwrap_or_default(), self.camera());
        let height = camera.size()[1] as f32 / camera.zoom();
        let place = if matches!(thing, Thing::Burst(_)) { effect.clone() } else { KeyPath::default() };
        let add = |tree: &mut Tree| Ok(commands::add(tree, thing, &effect, middle_of(camera), height));
        // The defaults of any other thing may not do, and the mistake then says what to change.
        let added = if matches!(thing, Thing::Item(_)) {
            self.project.change_tree(&place, true, add)
        } else {
            self.project.edit(&place, add)
        };
        let added = added.map_err(|cause| self.refusal = Some(cause)).ok();
        self.select(added);
    }

    /// Duplicates what is selected, and selects the copy.
    pub fn duplicate(&mut self) {
        let path = self.selected.clone();
        let copy = self.edit(&path, |tree| commands::duplicate(tree, &path));
        self.select(copy);
    }

    /// Deletes what is selected.
    pub fn delete(&mut self) {
        let path = self.selected.clone();
        // The bursts after it have other paths now.
        if self.edit(&path, |tree| commands::delete(tree, &path)).is_some() && path.is_burst() {
            self.viewing.muted.clear();
            self.viewing.soloed.clear();
        }
    }

    /// Renames the burst, the effect or the pool that is selected.
    pub fn rename(&mut self, name: &str) {
        let path = self.selected.clone();
        let renamed = self.edit(&path, |tree| commands::rename(tree, &path, name.trim()));
        self.select(renamed);
    }

    fn select(&mut self, path: Option<KeyPath>) {
        self.selected = path.unwrap_or_else(|| self.selected.clone());
    }

    /// Moves a selection that is gone to its neighbour, and auditions what is selected.
    fn follow_selection(&mut self) {
        let revision = self.project.revision();
        if self.followed.as_ref().is_some_and(|(before, path)| (*before, path) == (revision, &self.selected))
        {
            return;
        }
        let tree = self.project.tree();
        if commands::is_removable(&self.selected) && !tree.has(&self.selected) {
            self.selected =
                self.selected.parent().and_then(|list| tree.items(&list).pop()).unwrap_or_default();
        }
        let auditioned = self.viewing.audition.clone();
        self.viewing.follow(self.project.sound_tree(), &self.selected);
        if self.viewing.audition != auditioned && self.playback.is_playing() {
            self.playback.rewind();
        }
        self.followed = Some((revision, self.selected.clone()));
    }

    /// Makes the stage's scene anew, if the file or the way of looking at it has changed.
    fn restage(&mut self) -> bool {
        let revision = self.project.revision();
        if self.made_from.as_ref().is_some_and(|(before, it)| (*before, it) == (revision, &self.viewing)) {
            return false;
        }
        self.made_from = Some((revision, self.viewing.clone()));
        (self.staged, self.staging) = (self.project.sound_tree().clone(), self.staging + 1);
        let mut scene = self.project.scene().clone();
        if self.viewing != Viewing::default() {
            self.viewing.apply(&mut self.staged, &scene, middle_of(scene.camera()));
            scene = self.project.parse(&self.staged.to_string()).unwrap_or(scene);
        }
        self.lanes = lanes::of(&scene, &self.staged);
        self.playback.set_length(scene.ticks());
        match Seeker::new(scene) {
            Ok(seeker) => self.seeker = seeker,
            Err(cause) => self.refusal = Some(cause.to_string()),
        }
        true
    }
}

fn middle_of(camera: Camera) -> [f32; 2] {
    camera.screen_to_world(camera.size().map(|side| side as f32 / 2.0))
}
