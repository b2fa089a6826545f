//! A run of plays, and the runs that one play unfolds into.

use glam::Vec2;

use super::anchor::BURST_BITS;
use super::burst_params::turns;
use super::handle::EffectHandle;
use super::random::{draw, unit};
use super::spawn::{Spawn, count_of, stream};
use super::state::pack_tint_scale;
use crate::effect::{Burst, Play};

/// A play this many ticks ahead is due, so that steps which sum a rounding error short do not hold it back.
pub(crate) const ALLOWANCE: f64 = 1e-4;
/// The ticks between two plays are kept within these, so that no count or place is NaN.
const INTERVALS: [f64; 2] = [1e-12, 1e12];

/// What each step of a series stands for. A step of one level may unfold into a series of a later one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum SeriesLevel {
    /// A play of the effect.
    Plays,
    /// A repeat of a burst that has a `rate`.
    Repeats,
    /// One particle of this many, from a burst whose count or delay is a range.
    Births(u32),
}

impl SeriesLevel {
    /// Whether each step becomes a series of its own.
    pub fn unfolds(self, burst: &Burst) -> bool {
        let varies = burst.count.min != burst.count.max || burst.delay.min != burst.delay.max;
        match self {
            Self::Plays => varies || burst.rate.is_some(),
            Self::Repeats => varies,
            Self::Births(_) => false,
        }
    }

    /// The most ticks from a step to the last birth that comes of it.
    pub fn lag(self, burst: &Burst) -> f64 {
        let spread = f64::from(burst.delay.max - burst.delay.min);
        match self {
            Self::Plays if burst.rate.is_some() => spread + f64::from(burst.duration),
            Self::Plays | Self::Repeats => spread,
            Self::Births(_) => 0.0,
        }
    }

    /// The most particles that a step spawns, without its repeats.
    pub fn count(self, burst: &Burst) -> u32 {
        if let Self::Births(_) = self { 1 } else { burst.count.max }
    }
}

/// Plays of an effect, evenly spaced along a path and in time.
#[derive(Clone, Copy, Debug)]
pub(super) struct Series {
    pub level: SeriesLevel,
    pub play: Play,
    pub seed: u32,
    /// See [`Anchor::rank`](super::Anchor::rank).
    pub rank: u32,
    /// How many plays from this seed came before.
    pub first: u32,
    pub plays: u64,
    /// Ticks since the first; negative while it is still to come.
    pub age: f64,
    /// Ticks between plays.
    pub interval: f64,
    pub position_stride: Vec2,
    pub angle_stride: f32,
    /// The velocity at which a play moves on, while its bursts repeat.
    pub drift: Vec2,
    /// The running effect that its particles belong to, if any.
    pub handle: EffectHandle,
    /// Whether it is one play, and no emitter's.
    pub is_single: bool,
}

impl Series {
    /// One play, now.
    pub fn single(play: Play, seed: u32, rank: u32) -> Self {
        Self {
            level: SeriesLevel::Plays,
            play,
            seed,
            rank,
            first: 0,
            plays: 1,
            age: 0.0,
            interval: 1.0,
            position_stride: Vec2::ZERO,
            angle_stride: 0.0,
            drift: Vec2::ZERO,
            handle: EffectHandle::default(),
            is_single: true,
        }
    }

    /// The series without its first `plays`.
    pub fn skip(mut self, plays: u64) -> Self {
        self.play.position += self.position_stride * plays as f32;
        self.play.angle += self.angle_stride * plays as f32;
        self.age -= self.interval * plays as f64;
        self.first = self.first.wrapping_add(plays as u32);
        self.plays -= plays;
        self
    }

    /// The series without the plays that are more than `age` ticks old.
    pub fn since(self, age: f64) -> Self {
        self.skip(self.older_than(age + 2.0 * ALLOWANCE))
    }

    /// How many of the plays happened at least `age` ticks ago.
    pub fn older_than(&self, age: f64) -> u64 {
        let lead = self.age - age + ALLOWANCE;
        if lead < 0.0 { 0 } else { ((lead / self.interval + 1.0) as u64).min(self.plays) }
    }

    /// The most particles in it, where one that never ends counts as very many.
    pub fn particles(&self, burst: &Burst) -> u64 {
        self.plays.min(u32::MAX.into()) * u64::from(self.level.count(burst))
    }

    /// Its plays, as a simulator takes them. The kind and the total are left to fill in.
    pub fn spawn(&self, burst: &Burst) -> Spawn {
        let (play, count) = (&self.play, self.level.count(burst));
        let [own, aimed] = play.to.map_or([Vec2::ZERO; 2], |to| [burst.to.into(), to]);
        let along = burst.along.clamp(0.0, 1.0);
        Spawn {
            position: play.position,
            own_offset: -own * along,
            world_offset: aimed * along,
            position_stride: self.position_stride,
            velocity: play.velocity.unwrap_or_default() * burst.inherit,
            axes: play.axes(),
            age: self.age as f32,
            age_stride: -self.interval as f32,
            angle: turns(play.angle),
            angle_stride: self.angle_stride / 360.0,
            tint_scale: pack_tint_scale(play.tint, play.scale),
            effect_id: self.handle.effect_id(),
            count,
            members: if let SeriesLevel::Births(members) = self.level { members } else { count },
            seed: self.seed,
            rank: self.rank,
            first: self.first.wrapping_mul(count),
            ..Spawn::plain()
        }
    }

    /// The series that its first step [unfolds](SeriesLevel::unfolds) into.
    pub fn unfold(&self, burst: &Burst) -> Self {
        let step = Self {
            age: self.age,
            handle: self.handle,
            is_single: false,
            ..Self::single(self.play, self.seed, self.rank)
        };
        let own = draw(self.seed, self.first);
        if let (SeriesLevel::Plays, Some(rate)) = (self.level, burst.rate) {
            let interval = interval_of(rate);
            return Self {
                level: SeriesLevel::Repeats,
                play: Play { position: self.play.position + self.drift * burst.delay.min, ..self.play },
                seed: own,
                // Each play of an emitter needs a rank of its own, and the low bits are other emitters'.
                rank: self.rank ^ (self.first << BURST_BITS).reverse_bits() << BURST_BITS,
                plays: plays_within(burst.duration.into(), rate) as u64,
                interval,
                position_stride: self.drift * interval as f32,
                ..step
            };
        }
        // Each birth has an equal part of the range of delays, and all lie at one random place in theirs.
        let count = count_of(own, burst.count.into());
        let interval = f64::from(burst.delay.max - burst.delay.min) / f64::from(count.max(1));
        Self {
            level: SeriesLevel::Births(count),
            first: self.first.wrapping_mul(burst.count.max),
            plays: count.into(),
            age: self.age - interval * f64::from(unit(draw(own, stream::DELAY))),
            interval: interval.clamp(INTERVALS[0], INTERVALS[1]),
            ..step
        }
    }
}

pub(super) fn interval_of(rate: f32) -> f64 {
    f64::from(rate).recip().clamp(INTERVALS[0], INTERVALS[1])
}

/// How many plays begin before these ticks have passed.
pub(crate) fn plays_within(ticks: f64, rate: f32) -> f64 {
    // A rate of 0.1 is a little more in binary, and must still give 3 plays in 30 ticks.
    (ticks * f64::from(rate) * (1.0 - f64::from(f32::EPSILON))).ceil()
}
