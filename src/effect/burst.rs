//! A burst: particles of one kind, described as data.

use glam::Vec2;

use super::{Curve, Effect, Gradient};
use crate::color::Color;
use crate::setters::setters;

/// How a particle is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// A line along the last tick of its path, [`width`](Burst::with_width) across.
    #[default]
    Streak,
    /// A disc whose radius is its [`size`](Burst::with_size).
    Dot,
    /// The outline of that disc, [`width`](Burst::with_width) across.
    Ring,
    /// One logical pixel's worth of light, shared among the pixels that it overlaps.
    Splat,
    /// A square of whole pixels on the art's grid, [`size`](Burst::with_size) on a side.
    Hard,
}

/// Where around the place of play particles are born, evenly, in world units. It turns and scales
/// with the play.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Area {
    /// At the place itself.
    #[default]
    Point,
    /// On a line of this length along x.
    Line(f32),
    /// In a box of this width and height.
    Box(f32, f32),
    /// In a disc of this radius.
    Disc(f32),
    /// Between an inner and an outer radius.
    Ring(f32, f32),
}

/// Which way particles set off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Heading {
    /// Within the [`cone`](Burst::with_cone) around the [`angle`](Burst::with_angle).
    #[default]
    Cone,
    /// Away from the area's centre, turned by the [`angle`](Burst::with_angle): 90 circles it.
    Outward,
    /// Toward the area's centre, at the speed that arrives as they die.
    Inward,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Paint {
    Color(Color),
    Gradient(Gradient),
    Slot(u16),
}

/// Particles of one kind, born together. Speeds, drag and lives are per tick; angles are degrees,
/// with 90 pointing down. Each particle draws its own value from every range.
///
/// ```
/// use emberlight::{Burst, Color, Pool};
///
/// const SPARKS: Burst =
///     Burst::new(40).with_color(Color::hex(0xffc860)).with_speed(2.0, 6.0).with_life(18.0, 34.0).with_drag(0.9);
///
/// let mut pool = Pool::default();
/// pool.play(&[SPARKS], [160.0, 120.0]);
/// assert_eq!(pool.len(), 40);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Burst {
    pub(crate) count: u32,
    pub(crate) life: [f32; 2],
    pub(crate) speed: [f32; 2],
    pub(crate) drag: f32,
    pub(crate) intensity: f32,
    pub(crate) delay: f32,
    pub(crate) area: Area,
    pub(crate) heading: Heading,
    pub(crate) angle: f32,
    pub(crate) cone: f32,
    pub(crate) sideways: f32,
    pub(crate) spray: [Vec2; 2],
    pub(crate) inherit: f32,
    pub(crate) acceleration: Vec2,
    pub(crate) style: Style,
    pub(crate) size: [f32; 2],
    pub(crate) width: f32,
    pub(crate) trail: f32,
    pub(crate) shrink: bool,
    pub(crate) growth: Curve,
    pub(crate) gain: Curve,
    pub(crate) fade_in: f32,
    pub(crate) twinkle: f32,
    pub(crate) paint: Paint,
    pub(crate) shades: Option<Gradient>,
    pub(crate) on_death: Option<Effect>,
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
        Self {
            count,
            life: [60.0; 2],
            speed: [1.0; 2],
            drag: 1.0,
            intensity: 1.0,
            delay: 0.0,
            area: Area::Point,
            heading: Heading::Cone,
            angle: 0.0,
            cone: 360.0,
            sideways: 0.0,
            spray: [Vec2::ZERO; 2],
            inherit: 0.0,
            acceleration: Vec2::ZERO,
            style: Style::Streak,
            size: [1.0; 2],
            width: 1.6,
            trail: 1.0,
            shrink: true,
            growth: Curve::STEADY,
            gain: Curve::FADE,
            fade_in: 0.0,
            twinkle: 0.0,
            paint: Paint::Color(Color::WHITE),
            shades: None,
            on_death: None,
        }
    }

    setters! {
        /// How many particles a play makes.
        with_count(count: u32);
        /// The share of speed kept each tick, above 0 and up to 1. Default 1.
        with_drag(drag: f32);
        /// Multiplies the light; it may be far above 1. Default 1.
        with_intensity(intensity: f32);
        /// Ticks from the play to the birth. Default 0.
        with_delay(delay: f32);
        /// Default [`Area::Point`].
        with_area(area: Area);
        /// Default [`Heading::Cone`].
        with_heading(heading: Heading);
        /// The middle of the cone. Default 0.
        with_angle(angle: f32);
        /// The cone's full width. Default 360.
        with_cone(cone: f32);
        /// Adds up to this share of the speed to either side. Default 0.
        with_sideways(sideways: f32);
        /// The share of the play's or emitter's velocity that particles take on. Default 0.
        with_inherit(inherit: f32);
        /// Default [`Style::Streak`].
        with_style(style: Style);
        /// The width of a streak or ring, in logical pixels. Default 1.6.
        with_width(width: f32);
        /// How many ticks of its path a streak shows. Past 1 it tapers, and curves with drag and constant
        /// acceleration, though not with attractors or turbulence. Default 1.
        with_trail(trail: f32);
        /// Whether a dot's radius follows its gain. Default true.
        with_shrink(shrink: bool);
        /// Multiplies the size, or a streak's width, over life. Default [`Curve::STEADY`].
        with_growth(growth: Curve);
        /// Multiplies the light over life. Default [`Curve::FADE`].
        with_gain(gain: Curve);
        /// The share of life over which the light rises from nothing. Default 0.
        with_fade_in(fade_in: f32);
        /// How deeply the light flickers, from 0 to 1, around the same mean. Default 0.
        with_twinkle(twinkle: f32);
    }

    /// The range of lives, in ticks. [`f32::INFINITY`] for both is immortal. Default 60.
    #[must_use]
    pub const fn with_life(mut self, min: f32, max: f32) -> Self {
        self.life = [min, max];
        self
    }

    /// The range of speeds along the heading. Default 1.
    #[must_use]
    pub const fn with_speed(mut self, min: f32, max: f32) -> Self {
        self.speed = [min, max];
        self
    }

    /// The range of sizes in world units; the [`Style`] says what is measured. Default 1.
    #[must_use]
    pub const fn with_size(mut self, min: f32, max: f32) -> Self {
        self.size = [min, max];
        self
    }

    /// Adds a velocity from the box with these corners. Default none.
    #[must_use]
    pub const fn with_spray(mut self, min: [f32; 2], max: [f32; 2]) -> Self {
        self.spray = [Vec2::from_array(min), Vec2::from_array(max)];
        self
    }

    /// An acceleration of these particles' own, beside the pool's: flames rise as embers fall.
    #[must_use]
    pub const fn with_acceleration(mut self, acceleration: [f32; 2]) -> Self {
        self.acceleration = Vec2::from_array(acceleration);
        self
    }

    /// One colour for life, in place of a gradient or slot. Default white.
    #[must_use]
    pub const fn with_color(mut self, color: Color) -> Self {
        self.paint = Paint::Color(color);
        self
    }

    /// Colours from birth to death, in place of a colour or slot.
    #[must_use]
    pub const fn with_gradient(mut self, gradient: Gradient) -> Self {
        self.paint = Paint::Gradient(gradient);
        self
    }

    /// The colour of this slot in the [frame's palette](crate::Frame::with_particle_palette) when drawn, in
    /// place of a colour or gradient.
    #[must_use]
    pub const fn with_slot(mut self, slot: u16) -> Self {
        self.paint = Paint::Slot(slot);
        self
    }

    /// Tints each particle, and its sub-effects, with one of 16 colours along this gradient.
    #[must_use]
    pub const fn with_shades(mut self, shades: Gradient) -> Self {
        self.shades = Some(shades);
        self
    }

    /// Plays an effect where each particle dies of age or on a wall, with its tint and scale.
    #[must_use]
    pub fn with_on_death(mut self, effect: Effect) -> Self {
        self.on_death = Some(effect);
        self
    }

    pub(crate) fn children(&self) -> &[Burst] {
        self.on_death.as_deref().unwrap_or_default()
    }

    pub(crate) fn generations(&self) -> u32 {
        self.children().iter().map(|child| 1 + child.generations()).fold(0, u32::max)
    }

    /// Ticks from a birth until it and all its descendants are gone.
    pub(crate) fn span(&self) -> f32 {
        self.life[1] + self.children().iter().map(Self::span).fold(0.0, f32::max)
    }
}
