//! A burst as the simulators read it. Mirrored by `shaders/sim/burst_params.wgsl`.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::contact::Surface;
use super::state::{State, TICK, pack_tint_scale};
use crate::color::Color;
use crate::effect::{Area, Blend, Burst, Report, Style, Turbulence};

/// How many colours a burst's shades are sampled at. A power of two.
pub(crate) const SHADES: usize = 16;
/// How many times over a life its pace is sampled.
pub(crate) const PACE_SAMPLES: usize = 121;
/// A pace of 0 is this, as a flight divides by it.
const LEAST_PACE: f32 = 1e-6;

/// What a burst has of its own, as bits.
pub(crate) mod has {
    /// Its particles store an [`Anchor`](crate::sim::Anchor).
    pub const ANCHOR: u32 = 1;
    pub const EVEN_SPREAD: u32 = 2;
    /// Any physics: one of those below, or an orbit.
    pub const STEERING: u32 = 4;
    pub const WALLS: u32 = 8;
    pub const TURBULENCE: u32 = 16;
    pub const PACE: u32 = 32;
    /// A radial or a tangential acceleration.
    pub const SWIRL: u32 = 64;
    /// Its particles belong to running effects.
    pub const EFFECT_ID: u32 = 128;
    pub const LOCAL_SPACE: u32 = 256;
    /// A far end, which a game may aim.
    pub const FAR_END: u32 = 512;
    pub const HIT_EVENTS: u32 = 1024;
    pub const DEATH_EVENTS: u32 = 2048;
    /// It is added to the picture.
    pub const LIGHT: u32 = 4096;
    /// Its own walls have friction, or are sticky.
    pub const GRIP: u32 = 8192;
    pub const MAX_SPEED: u32 = 16384;
    /// Its `extent` is a range of distances.
    pub const START_RADIUS: u32 = 32768;
}

/// What a simulator needs of a burst. Angles are in turns.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct BurstParams {
    pub acceleration: Vec2,
    /// A box's sides, or with `round` the squares of two radii.
    pub extent: Vec2,
    pub speed: Vec2,
    pub spray_min: Vec2,
    pub spray_max: Vec2,
    pub offset: Vec2,
    pub radial: Vec2,
    pub tangential: Vec2,
    pub orbit: Vec2,
    /// Where a round area starts, and how far around it goes.
    pub sector: Vec2,
    pub end_radius: Vec2,
    pub walls: Surface,
    /// Those of [`has`].
    pub flags: u32,
    pub tag: u32,
    pub turbulence_strength: f32,
    pub turbulence_frequency: f32,
    pub turbulence_rate: f32,
    /// The fraction of that rate in fixed point, which wraps exactly over any number of ticks.
    pub turbulence_step: u32,
    pub log_drag: f32,
    pub life_min: u32,
    pub life_spread: u32,
    pub round: u32,
    pub heading: u32,
    pub angle: f32,
    pub cone: f32,
    pub sideways: f32,
    pub inherit: f32,
    pub max_speed: f32,
    /// Fills the struct up to WGSL's alignment.
    pub spare: u32,
    pub count_min: u32,
    pub count_max: u32,
    /// The most particles that its sub-emitter spawns.
    pub sub_particles: u32,
    pub child_count: u32,
    /// The kinds of its sub-emitter: the bursts that it plays as it dies.
    pub children: [u32; Burst::MAX_SUB_BURSTS],
    pub shades: [u32; SHADES],
    pub pace: [f32; PACE_SAMPLES],
}

impl BurstParams {
    /// The children are left for the table of kinds to fill in.
    pub(super) fn new(burst: &Burst, is_held: bool) -> Self {
        let (round, extent) = match burst.area {
            _ if burst.start_radius.is_some() => (true, burst.start_radius().unwrap_or_default().into()),
            Area::Point => (false, Vec2::ZERO),
            Area::Line(length) => (false, Vec2::new(length, 0.0)),
            Area::Box(width, height) => (false, Vec2::new(width, height)),
            Area::Disc(radius) => (true, Vec2::new(0.0, radius * radius)),
            Area::Ring(inner, outer) => (true, Vec2::new(inner * inner, outer * outer)),
        };
        // The cast takes an infinite life to `FOREVER`; a life of 0 still ends in a death.
        let [life_min, life_max] = burst.life().map(|life| ((life * TICK).round() as u32).max(1));
        let shade =
            |i: usize| burst.shades.map_or(Color::WHITE, |shades| shades.at(i as f32 / (SHADES - 1) as f32));
        let walls = burst.walls.map(Surface::of_walls).unwrap_or_default();
        let flags = [
            (has::GRIP, walls.has_grip()),
            (
                has::ANCHOR,
                burst.is_blended()
                    || burst.texture.is_some()
                    || burst.circles()
                    || burst.is_local()
                    || is_held,
            ),
            (has::EVEN_SPREAD, burst.even),
            (has::STEERING, burst.steers()),
            (has::WALLS, burst.meets_own_walls()),
            (has::TURBULENCE, burst.turbulence.is_some()),
            (has::PACE, !burst.pace.is_always(1.0)),
            (has::SWIRL, !(burst.radial.is_zero() && burst.tangential.is_zero())),
            (has::MAX_SPEED, burst.max_speed.is_some()),
            (has::START_RADIUS, burst.start_radius.is_some()),
            (has::EFFECT_ID, is_held),
            (has::LOCAL_SPACE, burst.is_local()),
            (has::FAR_END, matches!(burst.style, Style::Beam | Style::Bolt) || burst.follows_far_end()),
            (has::LIGHT, burst.blend == Blend::Add),
            (has::HIT_EVENTS, matches!(burst.report, Some(Report::Hits | Report::All))),
            (has::DEATH_EVENTS, matches!(burst.report, Some(Report::Deaths | Report::All))),
        ];
        let [turbulence_strength, turbulence_frequency, turbulence_rate] = turbulence_terms(burst.turbulence);
        Self {
            offset: Vec2::from(burst.offset) + Vec2::from(burst.to) * burst.along,
            radial: burst.radial().into(),
            tangential: burst.tangential().into(),
            orbit: Vec2::from(burst.orbit()) / 360.0,
            sector: Vec2::new(turns(burst.sector.from), (burst.sector.to - burst.sector.from) / 360.0),
            end_radius: burst.end_radius().into(),
            walls,
            flags: flags.iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| flag).sum(),
            tag: burst.tag,
            turbulence_strength,
            turbulence_frequency,
            turbulence_rate,
            turbulence_step: (f64::from(turbulence_rate).fract() * 2f64.powi(32)) as u32,
            pace: std::array::from_fn(|i| {
                burst.pace.at(i as f32 / (PACE_SAMPLES - 1) as f32).clamp(LEAST_PACE, Burst::MAX_PACE)
            }),
            acceleration: burst.acceleration.into(),
            extent,
            speed: burst.speed().into(),
            spray_min: burst.spray[0].into(),
            spray_max: burst.spray[1].into(),
            log_drag: burst.drag.ln(),
            life_min,
            life_spread: life_max - life_min,
            round: round.into(),
            heading: burst.heading as u32,
            angle: turns(burst.angle),
            cone: burst.cone / 360.0,
            sideways: burst.sideways,
            inherit: burst.inherit,
            max_speed: burst.max_speed.unwrap_or_default(),
            spare: 0,
            count_min: burst.count.min,
            count_max: burst.count.max,
            sub_particles: burst.children().iter().map(|child| child.count.max).sum(),
            child_count: burst.children().len() as u32,
            children: [0; Burst::MAX_SUB_BURSTS],
            shades: std::array::from_fn(|i| pack_tint_scale(shade(i), 1.0)),
        }
    }

    pub fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    /// Whether anything comes of a particle's death.
    pub(super) fn death_matters(&self) -> bool {
        self.child_count > 0 || self.has(has::DEATH_EVENTS)
    }

    /// A particle's pace now.
    pub(super) fn pace_of(&self, state: &State) -> f32 {
        if self.has(has::PACE) { self.pace_at(state.share_at(state.age as f32)) } else { 1.0 }
    }

    /// Its pace at a share of life.
    pub(super) fn pace_at(&self, share: f32) -> f32 {
        let place = share.clamp(0.0, 0.999_999) * (PACE_SAMPLES - 1) as f32;
        let [before, after] = [0, 1].map(|next| self.pace[place as usize + next]);
        before + (after - before) * place.fract()
    }

    pub(super) fn children(&self) -> &[u32] {
        &self.children[..self.child_count as usize]
    }
}

/// The strength, the eddies in a unit, and the turns of the noise's gradients in a tick.
pub(super) fn turbulence_terms(turbulence: Option<Turbulence>) -> [f32; 3] {
    turbulence.map_or([0.0; 3], |it| [it.strength, it.size.recip(), it.speed / 60.0])
}

/// Degrees as turns from −½ to ½.
pub(super) fn turns(degrees: f32) -> f32 {
    let turns = f64::from(degrees) / 360.0;
    (turns - turns.round()) as f32
}
