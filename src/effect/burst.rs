//! Bursts, and the effects that they make up. Each can hold the other, so they share a file.

use std::collections::HashSet;
use std::ops::Deref;
use std::sync::Arc;

use super::area::Area;
use super::curve::Curve;
use super::gradient::Gradient;
use super::heading::Heading;
use super::parameters::{Field, Kind, Limits, Parameters, Range, Value, parameters};
use super::style::Style;
use crate::color::Color;
use crate::error::{Error, Result};

parameters! {
    /// Particles of one kind, spawned together. Speeds, drag and lives are per tick; angles are degrees,
    /// with 90 pointing down. Each particle draws its own value from every range.
    ///
    /// ```
    /// use emberlight::{Burst, Color, Pool};
    ///
    /// const SPARKS: Burst =
    ///     Burst::new(40).with_color(Color::hex(0xffc860)).with_speed(2.0, 6.0).with_life(18.0, 34.0).with_drag(0.9);
    /// assert_eq!(SPARKS.speed(), [2.0, 6.0]);
    ///
    /// let mut pool = Pool::default();
    /// pool.play(&[SPARKS], [160.0, 120.0]);
    /// assert_eq!(pool.len(), 40);
    /// ```
    #[doc(alias = "spawner")]
    #[derive(Clone, Debug, PartialEq)]
    pub struct Burst {
        Spawn {
            /// How many particles a play spawns.
            count, with_count: u32 = 1, in 0..=Burst::MAX_COUNT;
            /// The time from the play to the spawn.
            delay, with_delay: f32 = 0.0, unit Ticks, in 0.0..=Burst::MAX_LIFE;
            /// How long a particle lives. With an infinite life it never dies of age.
            #[doc(alias = "lifetime")]
            life, with_life: Range = 60.0, unit Ticks, in or_infinite(0.0..=Burst::MAX_LIFE);
            /// Where particles are spawned, around the place of the play.
            area, with_area: Area = Area::Point, unit World, in 0.0..;
        }
        Motion {
            /// Which way particles set off.
            heading, with_heading: Heading = Heading::Cone;
            /// The middle of the cone.
            #[doc(alias = "direction")]
            angle, with_angle: f32 = 0.0, unit Degrees;
            /// The full width of the cone.
            #[doc(alias = "spread")]
            cone, with_cone: f32 = 360.0, unit Degrees, in 0.0..=360.0;
            /// How fast particles set off along their heading.
            #[doc(alias = "initial velocity")]
            speed, with_speed: Range = 1.0, unit Speed;
            /// Adds up to this share of the speed to either side.
            sideways, with_sideways: f32 = 0.0, in 0.0..=1000.0;
            /// Adds a random velocity from the box between two corners.
            spray, with_spray: [[f32; 2]; 2] = [[0.0; 2]; 2], unit Speed;
            /// The share of the emitter's velocity, or the dying parent's, that particles take on.
            inherit, with_inherit: f32 = 0.0, in -1000.0..=1000.0;
            /// The share of speed kept each tick.
            #[doc(alias = "damping")]
            drag, with_drag: f32 = 1.0, in above_zero_up_to(1.0);
            /// The particles' own acceleration, beside the pool's: flames rise as embers fall.
            acceleration, with_acceleration: [f32; 2] = [0.0, 0.0], unit Acceleration;
        }
        Shape {
            /// The shape that a particle is drawn as.
            style, with_style: Style = Style::Streak;
            /// How large a particle is. Its `style` says what is measured.
            size, with_size: Range = 1.0, unit World, in 0.0..;
            /// The width of a streak or a ring.
            width, with_width: f32 = 1.6, unit Pixels, in 0.0..;
            /// How much of its path a streak shows. Past 1 it tapers, and curves with drag and constant
            /// acceleration.
            trail, with_trail: f32 = 1.0, unit Ticks, in 0.0..=Burst::MAX_TRAIL;
            /// Whether a dot's radius follows its `gain`.
            shrink, with_shrink: bool = true;
            /// Multiplies the size, or a streak's width, over life.
            #[doc(alias = "size over lifetime")]
            growth, with_growth: Curve = Curve::STEADY, in 0.0..=1000.0;
        }
        Light {
            /// One colour for life, in place of a `gradient` or a `slot`.
            color, with_color: Color = Color::WHITE, replaces(gradient, slot);
            /// Colours from spawn to death, in place of a `color` or a `slot`.
            #[doc(alias = "color over lifetime")]
            gradient, with_gradient: Option<Gradient> = None, replaces(color, slot);
            /// The colour that this slot of the frame's particle palette has, in place of a `color` or a
            /// `gradient`.
            slot, with_slot: Option<u16> = None, replaces(color, gradient);
            /// Tints each particle, and its sub-effects, with one of 16 colours along this gradient.
            #[doc(alias = "color variation")]
            shades, with_shades: Option<Gradient> = None;
            /// Multiplies the light. It may be far above 1.
            intensity, with_intensity: f32 = 1.0, in 0.0..;
            /// Multiplies the light over life.
            #[doc(alias = "alpha over lifetime")]
            gain, with_gain: Curve = Curve::FADE, in 0.0..=1000.0;
            /// The share of life over which the light rises from nothing.
            fade_in, with_fade_in: f32 = 0.0, in 0.0..=1.0;
            /// How deeply the light flickers, around the same mean.
            #[doc(alias = "flicker")]
            twinkle, with_twinkle: f32 = 0.0, in 0.0..=1.0;
        }
        SubEmitters {
            /// A sub-effect, played where each particle dies of age or on a wall, with its tint and scale. Its
            /// bursts may have no `delay`.
            #[doc(alias = "sub-emitter")]
            #[doc(alias = "sub_emitter")]
            #[setter(owned)]
            on_death, with_on_death: Option<Effect> = None, in list_of(Burst::MAX_SUB_BURSTS, any_number());
        }
    }
    rules Burst::check_sub_emitters;
}

impl Burst {
    /// The most particles in a burst.
    pub const MAX_COUNT: u32 = 16_000_000;
    /// The longest life short of immortality, and the longest delay, in ticks.
    pub const MAX_LIFE: f32 = 60_000.0;
    /// The longest trail, in ticks.
    pub const MAX_TRAIL: f32 = 120.0;
    /// The most generations of [sub-effects](Self::with_on_death) below a burst.
    pub const MAX_DEPTH: usize = 4;
    /// The most bursts in a sub-effect.
    pub const MAX_SUB_BURSTS: usize = 8;
    /// The most particles in a burst of a sub-effect.
    pub const MAX_SUB_COUNT: u32 = 10_000;

    /// `count` white streaks that fly every way at speed 1 and fade over 60 ticks.
    pub const fn new(count: u32) -> Self {
        Self::DEFAULT.with_count(count)
    }

    pub(crate) fn children(&self) -> &[Burst] {
        self.on_death.as_deref().unwrap_or_default()
    }

    /// How many generations of sub-effects are below it.
    pub(crate) const fn generations(&self) -> u32 {
        if let Some(effect) = &self.on_death { effect.reach.generations } else { 0 }
    }

    /// Ticks from a spawn until the particle and all its descendants are gone.
    pub(crate) const fn span(&self) -> f32 {
        self.life.max + if let Some(effect) = &self.on_death { effect.reach.span } else { 0.0 }
    }

    /// The children are an [`Effect`], so each has passed this check for its own.
    fn check_sub_emitters(&self) -> Result<()> {
        let children = self.children();
        let problem = if children.iter().any(|child| child.delay != 0.0) {
            "may not have a burst with a `delay`".into()
        } else if children.iter().any(|child| child.count > Self::MAX_SUB_COUNT) {
            format!("may have a `count` of at most {}", Self::MAX_SUB_COUNT)
        } else if self.generations() as usize > Self::MAX_DEPTH {
            format!("may nest at most {} deep", Self::MAX_DEPTH)
        } else {
            return Ok(());
        };
        Err(Error::invalid("on_death", problem))
    }
}

/// One or more bursts, known to be valid and cheap to clone. It derefs to `[Burst]`.
///
/// ```
/// use emberlight::{Burst, Effect};
///
/// let error = Effect::new([Burst::new(10).with_speed(6.0, 2.0)]).unwrap_err();
/// assert_eq!(error.to_string(), "`speed` is inverted: 6 is above 2");
/// ```
#[doc(alias = "particle effect")]
#[derive(Clone, Debug)]
pub struct Effect {
    bursts: Bursts,
    reach: Reach,
}

#[derive(Clone, Debug)]
enum Bursts {
    Preset(&'static [Burst]),
    Shared(Arc<[Burst]>),
}

/// How far an effect goes, with its sub-effects. Bursts share those, so a walk would meet each many times.
#[derive(Clone, Copy, Debug)]
struct Reach {
    /// Its own included.
    generations: u32,
    /// The longest [`Burst::span`].
    span: f32,
}

impl Reach {
    const fn of(mut bursts: &[Burst]) -> Self {
        let mut reach = Self { generations: 0, span: 0.0 };
        while let [burst, rest @ ..] = bursts {
            if burst.generations() >= reach.generations {
                reach.generations = burst.generations() + 1;
            }
            reach.span = reach.span.max(burst.span());
            bursts = rest;
        }
        reach
    }
}

impl Effect {
    /// The most bursts in an effect.
    pub const MAX_BURSTS: usize = 256;

    /// Checks the bursts, and names the first value that is wrong.
    pub fn new(bursts: impl IntoIterator<Item = Burst>) -> Result<Self> {
        let bursts: Arc<[Burst]> = bursts.into_iter().take(Self::MAX_BURSTS + 1).collect();
        if bursts.len() > Self::MAX_BURSTS {
            return Err(Error::invalid("effect", format!("may have at most {} bursts", Self::MAX_BURSTS)));
        }
        bursts.iter().try_for_each(Burst::validate)?;
        Ok(Self { reach: Reach::of(&bursts), bursts: Bursts::Shared(bursts) })
    }

    pub(super) const fn preset(bursts: &'static [Burst]) -> Self {
        Self { reach: Reach::of(bursts), bursts: Bursts::Preset(bursts) }
    }

    /// The same for an effect and its clones, and for no other while it lives.
    pub(crate) fn address(&self) -> *const [Burst] {
        &raw const **self
    }

    /// `met` holds the pairs of sub-effects that have been compared. They were equal, as the first
    /// difference ends the walk.
    fn equals(&self, other: &Self, met: &mut HashSet<[*const [Burst]; 2]>) -> bool {
        let alone = |burst: &Burst| Burst { on_death: None, ..burst.clone() };
        let same = |(a, b): (&Burst, &Burst)| match (&a.on_death, &b.on_death) {
            // One with none of its own is quick to compare again, so most effects need no memory.
            (Some(x), Some(y)) if x.reach.generations > 1 => {
                alone(a) == alone(b) && (!met.insert([x.address(), y.address()]) || x.equals(y, met))
            }
            _ => a == b,
        };
        std::ptr::eq(self.address(), other.address())
            || (self.len() == other.len() && self.iter().zip(other.iter()).all(same))
    }
}

impl Deref for Effect {
    type Target = [Burst];

    fn deref(&self) -> &[Burst] {
        match &self.bursts {
            Bursts::Preset(bursts) => bursts,
            Bursts::Shared(bursts) => bursts,
        }
    }
}

impl PartialEq for Effect {
    fn eq(&self, other: &Self) -> bool {
        self.equals(other, &mut HashSet::new())
    }
}

impl Field for Effect {
    fn kind() -> Kind {
        Kind::Effect
    }

    fn to_value(&self) -> Value {
        Value::List(self.iter().map(Burst::to_value).collect())
    }

    fn from_value(name: &'static str, value: Value, _: Option<&Self>) -> Result<Self> {
        Self::new(Vec::from_value(name, value, None)?)
    }

    fn check(&self, name: &'static str, limits: Limits) -> Result<()> {
        if self.len() <= limits.max_items {
            return Ok(());
        }
        Err(Error::invalid(name, format!("may have at most {} bursts", limits.max_items)))
    }
}

/// The value of a parameter of [`Kind::Effect`].
impl From<&Effect> for Value {
    fn from(effect: &Effect) -> Self {
        effect.to_value()
    }
}
