//! One export, from its first drawing to its files.

use std::fmt;

use glam::{UVec2, Vec2};

use super::alpha::drawing;
use super::feather::feather;
use super::limits;
use super::names::Names;
use super::output::{File, Output};
use super::seek::LEG;
use super::settings::{Format, Settings};
use super::subject::Subject;
use super::timeline::Timeline;
use crate::camera::{Camera, Space};
use crate::effect::parameters::Parameters;
use crate::error::{Error, Result};
use crate::frame::Frame;
use crate::picture::Picture;
use crate::scene::Scene;
use crate::sim::{Pool, Simulator};

/// A scene on its way to becoming files. Draw each [`next_frame`](Self::next_frame), [`push`](Self::push) its
/// pixels, and then [`finish`](Self::finish). To cancel, drop it.
#[doc(alias = "sprite sheet")]
#[doc(alias = "flipbook")]
pub struct Export {
    size: [u32; 2],
    camera: Camera,
    feather: f32,
    timeline: Timeline,
    subject: Subject,
    output: Output,
    awaited: Awaited,
    /// Those of the picture that is being made.
    drawings: Vec<Picture>,
    pictures: usize,
    /// The drawings that have only passed time before the first picture, and about how many it takes.
    lead_in: [f64; 2],
}

/// What the frame that the caller is drawing is for.
#[derive(Clone, Copy, PartialEq)]
enum Awaited {
    Nothing,
    /// The next picture is still far ahead.
    Passing,
    Drawing,
}

impl Export {
    /// The most pixels in all the frames that are to be trimmed. Each takes 4 bytes until the end.
    pub const MAX_HELD_PIXELS: u64 = limits::MAX_HELD_PIXELS;

    /// An export on the CPU simulator, whose files have the stem `name`: `name.png` and `name.json`, `name_000.png`
    /// and so on, `name.apng` or `name.gif`. It refuses settings that do not suit the scene, or are past a limit.
    pub fn new(scene: Scene, settings: &Settings, name: &str) -> Result<Self> {
        Self::start(scene, settings, Simulator::Cpu, false, |frames| {
            Names::of_stem(name, settings.format, frames)
        })
    }

    /// An export of any length, for a caller that [takes the files](Self::take_files) as they grow. `file` is the
    /// image's whole name, or the [pattern](super::Pattern) of the frames. A loop needs the CPU simulator.
    // Shared with the command, and not part of the API.
    #[doc(hidden)]
    pub fn streaming(scene: Scene, settings: &Settings, file: &str, simulator: Simulator) -> Result<Self> {
        Self::start(scene, settings, simulator, true, |frames| Names::of_file(file, settings.format, frames))
    }

    fn start(
        scene: Scene,
        settings: &Settings,
        simulator: Simulator,
        streams: bool,
        names: impl FnOnce(usize) -> Result<Names>,
    ) -> Result<Self> {
        settings.validate()?;
        let mut scene = if settings.transparent { scene.without_scenery() } else { scene };
        if settings.trim && scene.has_background() {
            return Err(Error::invalid("trim", "finds no empty margin in a background: add `transparent`"));
        }
        if settings.feather > 0.0 && scene.pixel_mode().is_some() {
            return Err(Error::invalid("feather", "cannot go with pixel mode, which has no partial alpha"));
        }
        // The frames are the steps here, so none is a repeat of the last.
        let fps = scene.take_frame_rate().map_or(settings.fps, |fps| fps.min(settings.fps));
        let timeline = Timeline::new(settings, settings.to.unwrap_or(scene.ticks()), fps)?;
        let (camera, feather) = (scene.camera(), settings.feather);
        let size = settings.size.unwrap_or(camera.size());
        limits::check(settings, size, timeline.frames, streams)?;
        let output =
            Output::new(settings, names(timeline.frames)?, timeline, size, pivot(&scene, size.into()));
        let subject = Subject::new(scene, timeline.span, settings.looping, simulator)?;
        let lead_in = [0.0, (subject.lead_in() / LEG).floor()];
        let (awaited, drawings) = (Awaited::Nothing, Vec::new());
        Ok(Self { size, camera, feather, timeline, subject, output, awaited, drawings, pictures: 0, lead_in })
    }

    /// The pixels of one frame, before it is trimmed.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// How many pictures it makes.
    pub fn frame_count(&self) -> usize {
        self.timeline.frames
    }

    /// How long each of them shows.
    pub fn ticks_per_frame(&self) -> f64 {
        self.timeline.ticks_per_frame
    }

    /// The share of the drawing that is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        let [passed, to_pass] = self.lead_in;
        let passed = if self.pictures > 0 { to_pass } else { passed.min(to_pass) };
        ((passed + self.pictures as f64) / (to_pass + self.frame_count() as f64)) as f32
    }

    /// The names of all the files that it makes, in order.
    pub fn file_names(&self) -> impl Iterator<Item = String> {
        let (Output { format, names, .. }, has_json) = (&self.output, self.output.has_json());
        let images = if *format == Format::Frames { self.frame_count() } else { 1 };
        (0..images).map(|frame| names.file_of(frame)).chain(has_json.then(|| names.json()))
    }

    /// The names that a longer sequence would go on with. Files that have them are left from an earlier export,
    /// and would pass for a part of this one. The other formats have none.
    pub fn stale_file_names(&self) -> impl Iterator<Item = String> {
        let Output { format, names, .. } = &self.output;
        let end = if *format == Format::Frames { limits::MAX_LISTED_FRAMES } else { 0 };
        (self.frame_count()..end).map(|frame| names.file_of(frame))
    }

    /// Its pools, whose counts say if any particles have been [dropped](Pool::dropped).
    // Shared with the command, and not part of the API.
    #[doc(hidden)]
    pub fn pools(&self) -> impl Iterator<Item = &Pool> {
        self.subject.pools().into_iter()
    }

    /// What to draw next, to an `Rgba8Unorm` target of its [size](Self::size) that is cleared to transparent. It stays
    /// the same until its pixels are [pushed](Self::push). `None` means that all have been.
    ///
    /// A picture may take several drawings, as in a loop, or when it is far ahead in time.
    pub fn next_frame(&mut self) -> Option<Frame<'_>> {
        if self.pictures == self.frame_count() {
            return None;
        }
        if self.awaited == Awaited::Nothing {
            let is_there = self.subject.seek(self.timeline.phase(self.pictures));
            self.awaited = if is_there { Awaited::Drawing } else { Awaited::Passing };
        }
        Some(self.subject.frame(self.drawings.len()))
    }

    /// Takes the premultiplied RGBA bytes of the last frame, with no padding between rows. Returns the picture that
    /// they complete, if any, in the chosen form of alpha and not trimmed.
    pub fn push(&mut self, pixels: &[u8]) -> Result<Option<Picture>> {
        let drawing = drawing(self.size, pixels)?;
        match std::mem::replace(&mut self.awaited, Awaited::Nothing) {
            Awaited::Nothing => return Err(Error::invalid("pixels", "must follow a call of `next_frame`")),
            Awaited::Passing => self.lead_in[0] += 1.0,
            Awaited::Drawing => self.drawings.push(drawing),
        }
        let Some(mut whole) = self.subject.combine(&mut self.drawings) else { return Ok(None) };
        if self.feather > 0.0 {
            feather(&mut whole, self.camera, self.feather);
        }
        let picture = self.output.push(whole)?;
        self.pictures += 1;
        Ok(Some(picture))
    }

    /// Takes what has been encoded so far. An APNG or a GIF comes in parts that have one name: each follows the
    /// last, and [`finish`](Self::finish) gives the end.
    // Shared with the command, and not part of the API.
    #[doc(hidden)]
    pub fn take_files(&mut self) -> Vec<File> {
        self.output.take_files()
    }

    /// The files. A sheet, and whatever is trimmed, is encoded here.
    pub fn finish(self) -> Result<Vec<File>> {
        if self.pictures < self.frame_count() {
            let problem = format!("has only {} of its {} frames", self.pictures, self.frame_count());
            return Err(Error::invalid("export", problem));
        }
        self.output.finish()
    }
}

impl fmt::Debug for Export {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { size, timeline, pictures, .. } = self;
        let mut out = out.debug_struct("Export");
        out.field("size", size)
            .field("timeline", timeline)
            .field("pictures", pictures)
            .finish_non_exhaustive()
    }
}

/// The place of the first emitter, or else of the first portal, or else the middle, as a share of a frame.
fn pivot(scene: &Scene, size: UVec2) -> Vec2 {
    let emitters = scene.emitters().iter().map(|emitter| emitter.play.position);
    let place = emitters.chain(scene.portals().iter().map(|portal| portal.position)).next();
    let picture = scene.camera().fit(size);
    place.map_or(Vec2::splat(0.5), |place| {
        let pixel = picture.pixels_from(Space::World).transform_point2(place.as_dvec2()).as_vec2();
        (pixel + picture.origin.as_vec2()) / size.as_vec2()
    })
}
