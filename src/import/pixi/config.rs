//! An emitter as Pixi has it, in seconds, pixels and degrees. Both forms of the file are read into this.

use glam::{DVec2, DVec3};

use super::json::Json;
use super::track::{Ease, Track};
use crate::effect::pool::MAX_CAPACITY;
use crate::error::{Result, within};
use crate::import::numbers::Span;
use crate::import::particle_image::Art;

#[derive(Debug)]
pub(in crate::import) struct Config {
    pub capacity: usize,
    pub art: Art,
    pub(super) life: Span,
    /// The time from one wave to the next.
    pub(super) frequency: f64,
    pub(super) duration: f64,
    pub(super) per_wave: u32,
    pub(super) chance: f64,
    pub(super) position: DVec2,
    pub(super) spawn: Spawn,
    pub(super) ease: Ease,
    pub(super) speed: Scaled,
    pub(super) acceleration: Option<Acceleration>,
    /// Whether it moves along a formula.
    pub(super) has_path: bool,
    /// The way that a particle sets off, and that its texture points.
    pub(super) rotation: Span,
    /// Takes the place of that for the texture alone.
    pub(super) fixed_rotation: Option<f64>,
    pub(super) spin: Span,
    pub(super) spin_acceleration: f64,
    pub(super) scale: Scaled,
    pub(super) color: Track,
    pub(super) alpha: Track,
    pub(super) blend: String,
    pub(super) is_added_at_back: bool,
}

/// A track, times a factor that each particle draws.
#[derive(Debug)]
pub(super) struct Scaled {
    pub track: Track,
    pub factor: Span,
}

impl Scaled {
    pub fn steady(factor: Span) -> Self {
        Self { track: Track::steady(DVec3::ONE), factor }
    }

    /// The factor is between `least` and 1.
    pub fn new(track: Track, least: &Json<'_>) -> Result<Self> {
        Ok(Self { track, factor: Span::new(least.number_or(1.0)?, 1.0) })
    }
}

#[derive(Debug)]
pub(super) struct Acceleration {
    pub vector: DVec2,
    /// 0 is none.
    pub max_speed: f64,
    pub turns_texture: bool,
}

#[derive(Debug)]
pub(super) enum Spawn {
    Point,
    Rectangle {
        corner: DVec2,
        size: DVec2,
    },
    /// Every radius is as likely. If it `aims`, the rotation counts from the way outward.
    Torus {
        center: DVec2,
        radius: Span,
        aims: bool,
    },
    /// The ends of each segment.
    Chain(Vec<[DVec2; 2]>),
    /// A wave's particles are `spacing` apart. With none, each has a random angle.
    Fan {
        start: f64,
        spacing: f64,
        distance: f64,
    },
}

impl Spawn {
    pub fn rectangle(json: &Json<'_>) -> Result<Self> {
        Ok(Self::Rectangle { corner: json.point()?, size: json.pair(["w", "h"])? })
    }

    /// A list of points, or a list of such lists.
    pub fn chain(json: &Json<'_>) -> Result<Self> {
        let segments = |chain: &Json<'_>| {
            let points: Vec<_> = chain.items()?.map(|point| point.point()).collect::<Result<_>>()?;
            Ok(Vec::from_iter(points.windows(2).map(|ends| [ends[0], ends[1]])))
        };
        if !json.is_given() {
            Ok(Self::Point)
        } else if json.value[0].is_array() {
            json.items()?
                .map(|chain| segments(&chain))
                .collect::<Result<Vec<_>>>()
                .map(|all| Self::Chain(all.concat()))
        } else {
            segments(json).map(Self::Chain)
        }
    }
}

impl Config {
    /// The keys that both forms have. All else is as it is with no behaviour.
    pub(super) fn read(root: &Json<'_>) -> Result<Self> {
        let capacity = root.get("maxParticles").positive_or(1000.0)?.ceil();
        within("maxParticles", capacity, 1.0..=MAX_CAPACITY.into())?;
        let lifetime = root.get("lifetime");
        Ok(Self {
            capacity: capacity as usize,
            art: Art::default(),
            life: Span::new(lifetime.get("min").number()?, lifetime.get("max").number()?),
            frequency: root.get("frequency").positive_or(1.0)?,
            duration: root.get("emitterLifetime").positive_or(f64::INFINITY)?,
            per_wave: root.get("particlesPerWave").positive_or(1.0)?.ceil().min(capacity) as u32,
            chance: root.get("spawnChance").positive_or(1.0)?.min(1.0),
            position: root.get("pos").point()?,
            spawn: Spawn::Point,
            ease: Ease::read(&root.get("ease"))?,
            speed: Scaled::steady(Span::default()),
            acceleration: None,
            has_path: false,
            rotation: Span::default(),
            fixed_rotation: None,
            spin: Span::default(),
            spin_acceleration: 0.0,
            scale: Scaled::steady(Span::new(1.0, 1.0)),
            color: Track::steady(DVec3::ONE),
            alpha: Track::steady(DVec3::ONE),
            blend: String::new(),
            is_added_at_back: root.get("addAtBack").flag()?,
        })
    }
}
