//! Bursts, and the effects that they make up. Each can hold the other, so they share a file.

use std::collections::HashSet;
use std::ops::Deref;
use std::sync::Arc;

use super::align::Align;
use super::area::Area;
use super::blend::Blend;
use super::curve::Curve;
use super::depth::Depth;
use super::draw_order::DrawOrder;
use super::family::Family;
use super::filter::Filter;
use super::flipbook::Flipbook;
use super::gradient::Gradient;
use super::heading::Heading;
use super::parameters::{Field, Kind, Limits, Parameters, Range, Span, Value, WholeRange, parameters};
use super::physics::Turbulence;
use super::report::Report;
use super::shader::Shader;
use super::simulation_space::SimulationSpace;
use super::style::Style;
use super::texture::{Frames, Texture};
use super::walls::WallResponse;
use crate::color::Color;
use crate::error::{Error, Result, within};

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
            /// How many particles a play spawns. Each play draws its own number from a range.
            count, with_count_range: WholeRange = 1, in 0..=Burst::MAX_COUNT;
            /// The time from the play to the spawn. A range spreads the births over that time.
            delay, with_delay_range: Range = 0.0, unit Ticks, in 0.0..=Burst::MAX_LIFE;
            /// How often the burst repeats after one play. Without it, it spawns once.
            #[doc(alias = "loop")]
            rate, with_rate: Option<f32> = None, unit PerTick, in above_zero_up_to(Burst::MAX_RATE.into());
            /// With a `rate`, it repeats until just before this much time has passed. With no end, it repeats until the
            /// effect is stopped.
            duration, with_duration: f32 = f32::INFINITY, unit Ticks, in or_infinite(0.001..=Burst::MAX_DURATION as f64);
            /// How long a particle lives. With an infinite life it never dies of age.
            #[doc(alias = "lifetime")]
            life, with_life: Range = 60.0, unit Ticks, in or_infinite(0.0..=Burst::MAX_LIFE);
            /// Where particles are spawned, around the place of the play.
            area, with_area: Area = Area::Point, unit World, in 0.0.., replaces(start_radius);
            /// In place of an `area`, spawns this far from the centre. Each distance is as likely, and a negative one is on the far side.
            start_radius, with_start_radius: Option<Range> = None, unit World, replaces(area);
            /// The angles between which a disc, a ring or a `start_radius` spawns. It may run either way, and more than once around.
            sector, with_sector: Span = [0.0, 360.0], unit Degrees, in -1e6..=1e6;
            /// Moves the area this far from the place of the play.
            offset, with_offset: [f32; 2] = [0.0, 0.0], unit World;
            /// Moves the area this share of the way to `to`. At 1, sparks fly from the far end of a beam.
            along, with_along: f32 = 0.0, in 0.0..=1.0;
            /// Spreads a play's particles evenly over the cone and the area, and not at random.
            even, with_even: bool = false;
        }
        Motion {
            /// Whether particles go with an effect that moves.
            #[doc(alias = "local coordinates")]
            space, with_space: SimulationSpace = SimulationSpace::World;
            /// Which way particles set off.
            heading, with_heading: Heading = Heading::Cone;
            /// With `heading = "inward"`, how far from the centre particles are as they die. It may be farther than they start.
            end_radius, with_end_radius: Range = 0.0, unit World;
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
            /// The speed that no force takes a particle past. It is enforced once a tick, before `pace` and `orbit`.
            #[doc(alias = "terminal velocity")]
            max_speed, with_max_speed: Option<f32> = None, unit Speed, in 0.0..;
            /// The particles' own acceleration, beside the pool's: flames rise as embers fall.
            acceleration, with_acceleration: [f32; 2] = [0.0, 0.0], unit Acceleration;
            /// Accelerates particles away from where the play was. Negative pulls them in.
            radial, with_radial: Range = 0.0, unit Acceleration;
            /// Accelerates particles clockwise around where the play was.
            tangential, with_tangential: Range = 0.0, unit Acceleration;
            /// Turns each particle's place, and its heading with it, clockwise around where the play was.
            /// A `trail` stays straight.
            orbit, with_orbit: Range = 0.0, unit Spin, in -360.0..=360.0;
            /// Multiplies how fast a particle moves along its path, over life. It ages as before.
            #[doc(alias = "speed over lifetime")]
            pace, with_pace: Curve = Curve::STEADY, in 0.0..=Burst::MAX_PACE;
            /// Curl noise of its own, in place of the pool's.
            turbulence, with_turbulence: Option<Turbulence> = None;
        }
        Shape {
            /// The shape that a particle is drawn as.
            style, with_style: Style = Style::Streak;
            /// How large a particle is. Its `style` says what is measured. With a `texture`, it is half a frame's width.
            size, with_size: Range = 1.0, unit World, in 0.0..;
            /// The size at death, which each particle draws apart from its `size` and goes to at a steady rate.
            end_size, with_end_size: Option<Range> = None, unit World, in 0.0..;
            /// The width of a streak or a ring. That of a beam, an arc, a bolt or a ribbon is in world units.
            width, with_width_range: Range = 1.6, unit Pixels, in 0.0..;
            /// How much of its path a streak shows. Past 1 it tapers, and curves with drag and constant
            /// acceleration.
            trail, with_trail: f32 = 1.0, unit Ticks, in 0.0..=Burst::MAX_TRAIL;
            /// Whether a dot's radius follows its `gain`.
            shrink, with_shrink: bool = true;
            /// Multiplies the size over life, or the width of a streak, a beam, a bolt or a ribbon.
            #[doc(alias = "size over lifetime")]
            growth, with_growth: Curve = Curve::STEADY, in 0.0..=1000.0;
            /// Turns the shape, beside the angle of the play. 90 turns +x to +y.
            rotation, with_rotation: Range = 0.0, unit Degrees, in -1e6..=1e6;
            /// The rotation at death, which each particle draws apart from its `rotation` and goes to at a steady rate.
            end_rotation, with_end_rotation: Option<Range> = None, unit Degrees, in -1e6..=1e6;
            /// How fast the shape turns. It stops while the particle rests on something.
            #[doc(alias = "angular velocity")]
            spin, with_spin: Range = 0.0, unit Spin, in -360.0..=360.0;
            /// Adds this direction to the rotation, in place of the angle of the play.
            align, with_align: Option<Align> = None;
            /// Scales the shape along its own x and y, before it is turned.
            stretch, with_stretch: [f32; 2] = [1.0, 1.0], in 0.001..=1000.0;
            /// Blurs the edge, and keeps the total light or cover.
            #[doc(alias = "blur")]
            softness, with_softness: f32 = 0.0, in 0.0..=1.0;
            /// The share of the shape that noise has eaten away, over life.
            #[doc(alias = "erosion")]
            dissolve, with_dissolve: Curve = Curve::ZERO, in 0.0..=1.0;
            /// The points of a star, or the corners of a polygon.
            sides, with_sides: u32 = 5, in 3..=64;
            /// How deep a star's notches go, as a share of its `size`.
            notch, with_notch: f32 = 0.6, in 0.0..=0.98;
            /// Draws each corner of a star or a polygon in by up to this share, so that no two are alike.
            irregularity, with_irregularity: f32 = 0.0, in 0.0..=0.9;
        }
        Stroke {
            /// The way from the particle to the far end of a beam or a bolt. A play turns and scales it, or gives its own.
            #[doc(alias = "target")]
            to, with_to: [f32; 2] = [100.0, 0.0], unit World;
            /// The angles at which an arc starts and ends. It may run either way, and at most once around.
            sweep, with_sweep: Span = [-60.0, 60.0], unit Degrees, in -1e6..=1e6;
            /// Multiplies the width along the part that shows, from its start to its end.
            taper, with_taper: Curve = Curve::STEADY, in 0.0..=1000.0;
            /// The share of the length that shows, from the start on, over life.
            reveal, with_reveal: Curve = Curve::STEADY, in 0.0..=1.0;
            /// The share of the length that is hidden again, from the start on, over life.
            retract, with_retract: Curve = Curve::ZERO, in 0.0..=1.0;
            /// How far a bolt strays to either side.
            jitter, with_jitter: f32 = 10.0, unit World, in 0.0..;
            /// How many thinner bolts fork from a bolt.
            branches, with_branches: u32 = 2, in 0..=Burst::MAX_BRANCHES;
            /// The time from one shape of a bolt to the next.
            every, with_every: f32 = 4.0, unit Ticks, in or_infinite(0.01..=Burst::MAX_LIFE as f64);
            /// How fast the `texture` and the noise of `dissolve` move from the start toward the end.
            scroll, with_scroll: f32 = 0.0, unit Speed, in -1e4..=1e4;
            /// How often the `texture` repeats along the length. Without it, the texture keeps its aspect.
            tiling, with_tiling: Option<f32> = None, in 0.001..=1e4;
        }
        Texture {
            /// An image, which is drawn in place of the `style`, or along a beam, an arc, a bolt or a ribbon.
            #[doc(alias = "sprite")]
            #[setter(owned)]
            texture, with_texture: Option<Texture> = None;
            /// How the texture looks when it is enlarged.
            filter, with_filter: Filter = Filter::Smooth;
            /// Cuts the texture into frames, which are read in rows. Without it, an Aseprite file has its own frames,
            /// and any other image is one.
            frames, with_frames: Option<[u32; 2]> = None, in 1..=Burst::MAX_FRAMES_A_SIDE;
            /// Uses only this many of the frames, for a sheet whose last row is not full.
            frame_count, with_frame_count: Option<u32> = None, in 1..=Burst::MAX_FRAMES_A_SIDE.pow(2);
            /// Which frame is shown: `"life"` plays them once over life, `"random"` picks one, and a number is the ticks
            /// for each frame of a loop.
            flipbook, with_flipbook: Flipbook = Flipbook::Life, in 0.001..=Burst::MAX_LIFE as f64;
            /// A WGSL function of your own, `shade`, which colours each pixel of the shape.
            #[doc(alias = "material")]
            #[setter(owned)]
            shader, with_shader: Option<Shader> = None;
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
            /// How far each particle's red, green and blue may stray from its colour at its spawn, each by itself and either way.
            color_variance, with_color_variance: Color = Color::BLACK;
            /// The same at its death, drawn anew. It goes from one to the other over life.
            end_color_variance, with_end_color_variance: Color = Color::BLACK;
            /// Multiplies the light, or the `glow` of matter. It may be far above 1.
            intensity, with_intensity: f32 = 1.0, in 0.0..;
            /// Multiplies the light, or the opacity of matter, over life.
            #[doc(alias = "alpha over lifetime")]
            gain, with_gain: Curve = Curve::FADE, in 0.0..=1000.0;
            /// How far each particle's `gain` may stray either way at its spawn. It does not take it past 1.
            #[doc(alias = "alpha variance")]
            gain_variance, with_gain_variance: f32 = 0.0, in 0.0..=1000.0;
            /// The same at its death, drawn anew. It goes from one to the other over life.
            end_gain_variance, with_end_gain_variance: f32 = 0.0, in 0.0..=1000.0;
            /// The share of life over which the light rises from nothing.
            fade_in, with_fade_in: f32 = 0.0, in 0.0..=1.0;
            /// How deeply the light flickers, around the same mean.
            #[doc(alias = "flicker")]
            twinkle, with_twinkle: f32 = 0.0, in 0.0..=1.0;
        }
        Matter {
            /// How it joins the picture.
            blend, with_blend: Blend = Blend::Add;
            /// Where it stands among the art and the other bursts.
            depth, with_depth: Depth = Depth::Back;
            /// Where each new particle of matter goes among those that are there.
            #[doc(alias = "add at back")]
            draw_order, with_draw_order: DrawOrder = DrawOrder::NewestInFront;
            /// Whether lighting acts on matter. If not, it keeps its colour in the dark.
            lit, with_lit: bool = true;
            /// The light that matter gives off over life, as a multiple of its colour. It blooms and spills. At 1,
            /// the matter keeps its colour under any lighting.
            #[doc(alias = "emission")]
            glow, with_glow: Curve = Curve::ZERO, in 0.0..=100.0;
        }
        Collision {
            /// What the pool's walls do to these particles, in place of what they do to the rest.
            walls, with_walls: Option<WallResponse> = None;
        }
        Events {
            /// Tells the game where particles hit something or die.
            #[doc(alias = "collision events")]
            report, with_report: Option<Report> = None;
            /// A number of your own, by which the game knows this burst's events from others.
            tag, with_tag: u32 = 0;
        }
        Camera {
            /// Shakes the camera by up to this much, times the `gain`. The strongest of a pool's particles counts.
            #[doc(alias = "screen shake")]
            shake, with_shake: f32 = 0.0, unit World, in 0.0..=1e4;
        }
        SubEmitters {
            /// A sub-effect, played where each particle dies of age or on a wall, with its tint and scale. Its
            /// bursts may have no `delay` or `rate`.
            #[doc(alias = "sub-emitter")]
            #[doc(alias = "sub_emitter")]
            #[setter(owned)]
            on_death, with_on_death: Option<Effect> = None, in list_of(Burst::MAX_SUB_BURSTS, any_number());
        }
    }
    rules Burst::check_rules;
}

impl Burst {
    /// The most particles in a burst.
    pub const MAX_COUNT: u32 = 16_000_000;
    /// The longest life short of immortality, and the longest delay, in ticks.
    pub const MAX_LIFE: f32 = 60_000.0;
    /// The most repeats in a tick.
    pub const MAX_RATE: f32 = 1_000_000.0;
    /// The longest that a burst repeats, short of for ever, in ticks.
    pub const MAX_DURATION: f32 = 1_000_000.0;
    /// The highest pace.
    pub(crate) const MAX_PACE: f32 = 16.0;
    /// The most columns of frames in a texture, and the most rows.
    pub(crate) const MAX_FRAMES_A_SIDE: u32 = 256;
    /// The longest trail, in ticks.
    pub const MAX_TRAIL: f32 = 120.0;
    /// The most branches of a bolt.
    pub(crate) const MAX_BRANCHES: u32 = 32;
    /// The most generations of [sub-effects](Self::with_on_death) below a burst.
    pub const MAX_DEPTH: usize = 4;
    /// The most bursts in a sub-effect.
    pub const MAX_SUB_BURSTS: usize = 8;
    /// The most particles in a burst of a sub-effect.
    pub const MAX_SUB_COUNT: u32 = 10_000;
    /// The life that an immortal particle begins when its effect is stopped.
    pub(crate) const STOPPED_LIFE: f32 = 15.0;

    /// `count` white streaks that fly every way at speed 1 and fade over 60 ticks.
    pub const fn new(count: u32) -> Self {
        Self::DEFAULT.with_count(count)
    }

    /// Gives every play this [count](Self::count).
    #[must_use]
    pub const fn with_count(self, count: u32) -> Self {
        self.with_count_range(count, count)
    }

    /// Gives every particle this [delay](Self::delay).
    #[must_use]
    pub const fn with_delay(self, delay: f32) -> Self {
        self.with_delay_range(delay, delay)
    }

    /// Gives every particle this [width](Self::width).
    #[must_use]
    pub const fn with_width(self, width: f32) -> Self {
        self.with_width_range(width, width)
    }

    /// Whether its particles move around where their play was.
    pub(crate) const fn circles(&self) -> bool {
        !(self.radial.is_zero() && self.tangential.is_zero() && self.orbit.is_zero())
    }

    /// Whether its particles have physics of their own, beyond drag and a constant acceleration.
    pub(crate) const fn steers(&self) -> bool {
        self.circles()
            || !self.pace.is_always(1.0)
            || self.max_speed.is_some()
            || self.turbulence.is_some()
            || self.meets_own_walls()
    }

    pub(crate) const fn meets_own_walls(&self) -> bool {
        self.walls.is_some() && !self.is_local()
    }

    pub(crate) const fn is_local(&self) -> bool {
        matches!(self.space, SimulationSpace::Local)
    }

    /// Whether its particles go with the far end of a running effect's beams.
    pub(crate) const fn follows_far_end(&self) -> bool {
        self.is_local() && self.along > 0.0
    }

    /// Its longest life once its effect has been stopped.
    pub(crate) const fn stopped_life(&self) -> f32 {
        if self.life.max.is_finite() { self.life.max } else { Self::STOPPED_LIFE }
    }

    /// What holds for it and its descendants together.
    pub(crate) const fn family(&self) -> Family {
        let below = if let Some(effect) = &self.on_death { effect.family } else { Family::NONE };
        Family {
            generations: below.generations + 1,
            span: below.span + self.life.max,
            stopped_span: below.stopped_span + self.stopped_life(),
            steers: below.steers || self.steers(),
            needs_host: below.needs_host
                || !self.style.is_figure()
                || self.shake > 0.0
                || self.follows_far_end(),
            is_local: below.is_local || self.is_local(),
            reports: below.reports || self.report.is_some(),
        }
    }

    /// Its texture, and how that is cut.
    pub(crate) fn sheet(&self) -> Option<(&Texture, Frames)> {
        let texture = self.texture.as_ref()?;
        let cut = |[columns, rows]: [u32; 2]| Frames {
            grid: [columns, rows].into(),
            count: columns.saturating_mul(rows),
        };
        let frames = self.frames.map_or(texture.image.frames, cut);
        Some((texture, Frames { count: self.frame_count.unwrap_or(frames.count), ..frames }))
    }

    pub(crate) fn children(&self) -> &[Burst] {
        self.on_death.as_deref().unwrap_or_default()
    }

    /// How many generations of sub-effects are below it.
    pub(crate) const fn generations(&self) -> u32 {
        self.family().generations - 1
    }

    /// Ticks from a spawn until the particle and all its descendants are gone.
    pub(crate) const fn span(&self) -> f32 {
        self.family().span
    }

    fn check_rules(&self) -> Result<()> {
        if self.rate.is_none() && self.duration.is_finite() {
            return Err(Error::invalid("duration", "needs a `rate`"));
        }
        if let Some((texture, Frames { grid, count })) = self.sheet() {
            let size = texture.image.size;
            if grid.cmpgt(size).any() {
                let problem =
                    format!("cannot cut a texture of {}×{} into {}×{}", size.x, size.y, grid.x, grid.y);
                return Err(Error::invalid("frames", problem));
            }
            within("frame_count", count, 1..=grid.element_product())?;
        }
        self.check_sub_emitters()
    }

    /// The children are an [`Effect`], so each has passed this check for its own.
    fn check_sub_emitters(&self) -> Result<()> {
        let children = self.children();
        let problem = if children.iter().any(|child| !child.delay.is_zero()) {
            "may not have a burst with a `delay`".into()
        } else if children.iter().any(|child| child.rate.is_some()) {
            "may not have a burst with a `rate`".into()
        } else if children.iter().any(|child| child.count.max > Self::MAX_SUB_COUNT) {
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
    /// Bursts share their sub-effects, so a walk would meet each many times.
    pub(crate) family: Family,
}

#[derive(Clone, Debug)]
enum Bursts {
    Preset(&'static [Burst]),
    Shared(Arc<[Burst]>),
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
        Ok(Self { family: family_of(&bursts), bursts: Bursts::Shared(bursts) })
    }

    pub(super) const fn preset(bursts: &'static [Burst]) -> Self {
        Self { family: family_of(bursts), bursts: Bursts::Preset(bursts) }
    }

    /// The same for an effect and its clones, and for no other while it lives.
    pub(crate) fn address(&self) -> *const [Burst] {
        &raw const **self
    }

    /// Whether it is this very effect, or a clone of it.
    pub(crate) fn is(&self, other: &Self) -> bool {
        std::ptr::eq(self.address(), other.address())
    }

    /// `met` holds the pairs of sub-effects that have been compared. They were equal, as the first
    /// difference ends the walk.
    fn equals(&self, other: &Self, met: &mut HashSet<[*const [Burst]; 2]>) -> bool {
        let alone = |burst: &Burst| Burst { on_death: None, ..burst.clone() };
        let same = |(a, b): (&Burst, &Burst)| match (&a.on_death, &b.on_death) {
            // One with none of its own is quick to compare again, so most effects need no memory.
            (Some(x), Some(y)) if x.family.generations > 1 => {
                alone(a) == alone(b) && (!met.insert([x.address(), y.address()]) || x.equals(y, met))
            }
            _ => a == b,
        };
        self.is(other) || (self.len() == other.len() && self.iter().zip(other.iter()).all(same))
    }
}

const fn family_of(mut bursts: &[Burst]) -> Family {
    let mut family = Family::NONE;
    while let [burst, rest @ ..] = bursts {
        (family, bursts) = (family.and(burst.family()), rest);
    }
    family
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
