//! Plays a scene.

use std::sync::Arc;

use glam::Vec2;

use super::Scene;
use super::records::MarkTable;
use crate::camera::Camera;
use crate::effect::{Burst, Effect, EmitterSettings, Play};
use crate::error::Result;
use crate::frame::Frame;
use crate::light::{Lamp, Mark};
use crate::sim::series::{ALLOWANCE, plays_within};
use crate::sim::{Emitter, Pool, Simulator};

/// A [`Scene`] in motion. Steps are cut where an emitter starts or stops, so any frame rate gives the
/// same particles.
///
/// ```
/// use emberlight::{Scene, ScenePlayer, Simulator};
///
/// let scene = Scene::parse("emitters = [{ effect = 'explosion', start = 2.5 }]", "blast.toml")?;
/// let mut player = ScenePlayer::new(scene, Simulator::Cpu)?;
/// player.step(4.0);
/// assert!(player.pools()[0].particles()?.all(|particle| particle.age == 1.5));
/// let frame = player.frame();
/// # Ok::<(), emberlight::Error>(())
/// ```
#[derive(Debug)]
pub struct ScenePlayer {
    scene: Arc<Scene>,
    marks: Vec<Mark>,
    /// Those without a texture.
    lamps: Vec<Lamp>,
    pools: Vec<Pool>,
    /// One for each pool.
    schedules: Vec<Schedule>,
    now: f64,
}

impl ScenePlayer {
    /// The scene at tick 0: whatever starts then has been emitted, and has not moved.
    pub fn new(scene: Scene, simulator: Simulator) -> Result<Self> {
        let emitters = scene.seeded_emitters()?;
        Self::with_emitters(scene.into(), emitters, simulator)
    }

    /// With these [emitters](Scene::seeded_emitters) in place of the scene's own.
    pub(crate) fn with_emitters(
        scene: Arc<Scene>,
        emitters: Vec<(EmitterSettings, Effect)>,
        simulator: Simulator,
    ) -> Result<Self> {
        let document = &scene.document;
        let pools = scene.pools().map(|(_, settings)| Pool::from_settings(&settings, simulator));
        let mut pools: Vec<_> = pools.collect::<Result<_>>()?;
        let mut schedules = Vec::from_iter(pools.iter().map(|_| Schedule::default()));
        for (settings, effect) in emitters {
            schedules[scene.pool_number(&settings)?].add(&settings, effect)?;
        }
        // A pool's own clock, which turns its turbulence, has run for as long as its first emitter.
        pools.iter_mut().zip(&schedules).for_each(|(pool, schedule)| pool.step(schedule.prewarm));
        let marks = document.marks.iter().map(MarkTable::build).collect::<Result<_>>()?;
        let lamps = scene.lamps().iter().zip(&scene.art.lamp_textures);
        let lamps = lamps.filter_map(|(&lamp, texture)| texture.is_none().then_some(lamp)).collect();
        let mut player = Self { scene, marks, lamps, pools, schedules, now: 0.0 };
        player.step(0.0);
        Ok(player)
    }

    /// A copy that goes on exactly as this player would. A tool that keeps some can go back in time
    /// quickly. Only a player on the CPU simulator can be copied.
    #[doc(alias = "snapshot")]
    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self {
            scene: self.scene.clone(),
            marks: self.marks.clone(),
            lamps: self.lamps.clone(),
            pools: self.pools.iter().map(Pool::try_clone).collect::<Result<_>>()?,
            schedules: self.schedules.clone(),
            now: self.now,
        })
    }

    /// Moves the scene on by this many ticks, at most [`Burst::MAX_LIFE`]. A step that is not above 0
    /// does nothing. Under a [stepped](crate::PixelMode::with_fps) frame rate, particles wait for the next step.
    pub fn step(&mut self, ticks: f32) {
        let ticks = if ticks > 0.0 { ticks.min(Burst::MAX_LIFE) } else { 0.0 };
        let end = self.now + f64::from(ticks);
        let [from, to] = [self.now, end].map(|ticks| self.stepped(ticks));
        for (schedule, pool) in self.schedules.iter_mut().zip(&mut self.pools) {
            schedule.run(pool, from, to);
        }
        self.now = end;
    }

    /// The time that is shown at this time.
    fn stepped(&self, ticks: f64) -> f64 {
        self.scene.pixel_mode().map_or(ticks, |mode| mode.stepped(ticks))
    }

    /// What to draw now. Its camera is [shaken](Pool::shake) by the pools.
    pub fn frame(&self) -> Frame<'_> {
        let frame = self.setting(self.scene.camera().moved_by(self.shake())).portals(self.scene.portals());
        self.pools.iter().fold(frame, Frame::particles)
    }

    pub(crate) fn shake(&self) -> Vec2 {
        self.pools.iter().filter(|_| self.scene.shakes).map(|pool| Vec2::from(pool.shake())).sum()
    }

    /// All of the picture but its particles and its portals.
    pub(crate) fn setting(&self, camera: Camera) -> Frame<'_> {
        let Scene { document, art, .. } = &*self.scene;
        let mut frame = Frame::new(camera)
            .with_seconds(self.now / 60.0)
            .with_background(document.background)
            .with_bloom(document.bloom)
            .with_particle_palette(&art.palette)
            .marks(&self.marks)
            .lamps(&self.lamps)
            .occluders(&document.occluders);
        frame.pixel_mode = art.pixel_mode.as_ref();
        frame.lighting = document.lighting;
        frame.backdrop = art.backdrop.as_ref();
        frame.normals = art.backdrop_normals.as_ref();
        frame.solids = art.solids.as_ref();
        for (&lamp, texture) in document.lights.lamps.iter().zip(&art.lamp_textures) {
            if let Some(texture) = texture {
                frame = frame.textured_lamp(lamp, texture);
            }
        }
        if let Some(map) = &art.map {
            frame = frame.tiles(map, &art.palette);
        }
        frame
    }

    /// The scene that it plays.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The default pool, then the named ones in the file's order.
    pub fn pools(&self) -> &[Pool] {
        &self.pools
    }

    /// The ticks played so far.
    pub fn elapsed(&self) -> f64 {
        self.now
    }

    /// Whether the scene's [length](Scene::ticks) has passed, its emitters have all finished and their
    /// particles are gone. A scene without emitters is never over.
    pub fn is_over(&self) -> bool {
        !self.scene.document.emitters.is_empty()
            && self.now >= self.scene.ticks().into()
            && self.schedules.iter().all(Schedule::is_over)
            && self.pools.iter().all(|pool| pool.is_empty() && !pool.has_delayed())
    }
}

/// The emitters of one pool.
#[derive(Clone, Debug, Default)]
struct Schedule {
    sources: Vec<Source>,
    /// What is still to happen, the soonest last.
    cues: Vec<Cue>,
    /// The longest prewarm of those that start with the scene.
    prewarm: f32,
}

#[derive(Clone, Copy, Debug)]
struct Cue {
    time: f64,
    source: usize,
    starts: bool,
}

#[derive(Debug)]
struct Source {
    effect: Effect,
    /// `None` if it plays only once.
    emitter: Option<Emitter>,
    first: Play,
    start: f64,
    running: bool,
}

impl Clone for Source {
    fn clone(&self) -> Self {
        Self { effect: self.effect.clone(), emitter: self.emitter.as_ref().map(Emitter::twin), ..*self }
    }
}

impl Schedule {
    fn add(&mut self, settings: &EmitterSettings, effect: Effect) -> Result<()> {
        let (start, source) = (f64::from(settings.start), self.sources.len());
        let first = settings.play;
        let emitter =
            settings.rate.map(|rate| Emitter::sharing(effect.clone(), rate)?.with_prewarm(settings.prewarm));
        let mut emitter = emitter.transpose()?;
        emitter.iter_mut().for_each(|emitter| emitter.drift = first.velocity.unwrap_or_default());
        self.sources.push(Source { emitter, effect, first, start, running: false });
        if start == 0.0 {
            self.prewarm = self.prewarm.max(settings.prewarm);
        }
        for (time, starts) in [(Some(start), true), (stop_time(settings), false)] {
            let Some(time) = time else { continue };
            self.cues.insert(self.cues.partition_point(|cue| cue.time > time), Cue { time, source, starts });
        }
        Ok(())
    }

    fn run(&mut self, pool: &mut Pool, mut now: f64, end: f64) {
        pool.begin_frame();
        while let Some(cue) = self.cues.pop_if(|cue| cue.time <= end + ALLOWANCE) {
            let time = cue.time.clamp(now, end);
            self.advance(pool, now, time);
            now = time;
            let source = &mut self.sources[cue.source];
            match &mut source.emitter {
                Some(emitter) if cue.starts => emitter.request(pool, source.first, 0.0),
                None if cue.starts => pool.play_moving(&source.effect, source.first),
                _ => {}
            }
            source.running = cue.starts && source.emitter.is_some();
        }
        self.advance(pool, now, end);
        pool.catch_up();
    }

    fn advance(&mut self, pool: &mut Pool, mut now: f64, end: f64) {
        while now < end {
            pool.catch_up();
            let ticks = pool.step_to_next_cut(end - now);
            now = if ticks < end - now { now + ticks } else { end };
            for Source { emitter, first, start, .. } in
                self.sources.iter_mut().filter(|source| source.running)
            {
                let travelled = first.velocity.unwrap_or_default().as_dvec2() * (now - *start);
                let play = Play { position: first.position + travelled.as_vec2(), ..*first };
                emitter.iter_mut().for_each(|emitter| emitter.request(pool, play, ticks as f32));
            }
        }
    }

    fn is_over(&self) -> bool {
        self.cues.is_empty() && self.sources.iter().all(|source| !source.running)
    }
}

/// A time midway between an emitter's last play and the one that would follow, so that no rounding of
/// the steps can gain or lose a play.
fn stop_time(emitter: &EmitterSettings) -> Option<f64> {
    let (rate, prewarm) = (f64::from(emitter.rate?), f64::from(emitter.prewarm));
    let plays = plays_within(f64::from(emitter.duration?) + prewarm, emitter.rate?);
    Some(f64::from(emitter.start) + ((plays - 0.5) / rate - prewarm).max(0.0))
}
