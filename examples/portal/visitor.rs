//! A ship that spirals out of the gate, and leaves through a vortex of its own.

use emberlight::{Burst, Color, Curve, Easing, Emitter, Mark, Play, Pool, Portal, Result, Style, Vortex};
use glam::Vec2;

use crate::common::ship::Ship;
use crate::gate::CENTER;

/// The ticks from the gate's core to the exit, and those in which that opens or closes.
const FLIGHT: f32 = 170.0;
const OPENING: f32 = 36.0;

/// One band through all its particles, so it follows the ship's true path.
const TRAIL: Burst = Burst::new(1)
    .with_life(70.0, 70.0)
    .with_speed(0.0, 0.0)
    .with_style(Style::Ribbon)
    .with_width(2.6)
    .with_growth(Curve::new(1.0, 0.2))
    .with_softness(0.7)
    .with_intensity(1.8)
    .with_gain(Curve::FADE.with_easing(Easing::EaseOut));

pub struct Visitor {
    ship: Ship,
    trail: Emitter,
    exit: Vec2,
    color: Color,
    /// Ticks since it set off.
    age: f32,
}

impl Visitor {
    pub fn new(exit: Vec2, color: Color) -> Result<Self> {
        Ok(Self { ship: Ship::new(CENTER)?, trail: Emitter::new(&[TRAIL], 1.0)?, exit, color, age: 0.0 })
    }

    /// Its place after this share of the flight. It unwinds against the vortex's turn.
    fn path(&self, flown: f32) -> Vec2 {
        CENTER + Vec2::from_angle(4.5 * (1.0 - flown).powi(3)).rotate(self.exit - CENTER) * flown.powf(1.6)
    }

    /// Returns false once its exit has closed.
    pub fn fly(&mut self, pool: &mut Pool, ticks: f32) -> bool {
        self.age += ticks;
        let flown = self.age / FLIGHT;
        if flown < 1.0 {
            // It comes from far away, and goes far away.
            let (place, scale) = (self.path(flown), 1.3 * (2.0 * flown).min(1.0) * (1.0 - flown.powi(24)));
            self.ship.fly_to(place, scale, pool, ticks);
            self.trail.step(pool, Play::at(place).with_tint(self.color).with_scale(scale.max(0.1)), ticks);
        }
        self.age < FLIGHT + 2.0 * OPENING
    }

    pub fn hull(&self) -> impl Iterator<Item = Mark> {
        (self.age < FLIGHT).then(|| self.ship.hull(self.color)).into_iter().flatten()
    }

    /// An oval that faces the ship.
    pub fn exit(&self) -> Portal {
        let open = (2.0 - (self.age - FLIGHT).abs() / OPENING).clamp(0.0, 1.0);
        let facing = (self.exit - CENTER).to_angle().to_degrees();
        let vortex =
            Vortex::new().with_open(open).with_stretch([0.6, 1.0]).with_rotation(facing).with_lens(0.25);
        Portal::new(self.exit, 27.0)
            .with_color(self.color)
            .with_intensity(1.8)
            .with_speed(1.5)
            .with_vortex(vortex)
    }
}
