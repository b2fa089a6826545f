//! Explosions on the bank of a lake: a pool, effects as data, matter that its own fire lights, and a cycling palette.

#[path = "../common/mod.rs"]
mod common;
mod scenery;
mod sparks;

use std::process::ExitCode;

use common::paint::SIZE;
use common::ship::Ship;
use common::switches::{KEYS, Switches};
use emberlight::app::{App, Game, Input, Key};
use emberlight::{
    Bounds, BoundsMode, Camera, Color, FixedLoop, Frame, Mark, Physics, Play, Pool, Result, Simulator,
    presets,
};
use glam::{Vec2, vec2};
use scenery::{GROUND, SHORE, Scenery};

#[derive(Clone, Copy, PartialEq)]
enum Show {
    Grenades,
    Sparks,
    /// The plain bursts of an arcade game.
    Arcade,
}

impl Show {
    /// The ticks from one blast to the next.
    fn interval(self) -> u64 {
        if self == Self::Grenades { 130 } else { 28 }
    }

    fn physics(self) -> Physics {
        let ground = Bounds::new(BoundsMode::Bounce, [-1000.0; 2], [2000.0, GROUND + 2.0]);
        match self {
            Self::Grenades => Physics::new().with_bounds(ground.with_restitution(0.4).with_roughness(0.4)),
            Self::Sparks => Physics::new().with_gravity([0.0, sparks::GRAVITY]),
            Self::Arcade => Physics::new(),
        }
    }
}

struct Explosion {
    scenery: Scenery,
    show: Show,
    pool: Pool,
    ship: Ship,
    hull: [Mark; 4],
    switches: Switches,
    logic: FixedLoop,
    /// The tick of the next blast.
    next_blast: u64,
    blasts: u32,
    random: fastrand::Rng,
}

impl Explosion {
    fn new() -> Result<Self> {
        // For a compute shader, this says `Simulator::Gpu`, and nothing else changes.
        let mut pool = Pool::new(50_000, Simulator::Cpu)?;
        let (show, ship) = (Show::Grenades, Ship::new(flight_path(-0.01))?);
        pool.set_physics(show.physics())?;
        Ok(Self {
            scenery: Scenery::new(false)?,
            show,
            pool,
            hull: ship.hull(Color::WHITE),
            ship,
            switches: Switches::default(),
            logic: FixedLoop::new(),
            next_blast: 12,
            blasts: 0,
            random: fastrand::Rng::with_seed(4),
        })
    }

    fn explode(&mut self, at: Vec2, scale: f32) {
        match self.show {
            Show::Grenades => {
                self.pool.play(&presets::GRENADE, Play::at([at.x, GROUND]).with_scale(1.7 * scale))
            }
            Show::Sparks => {
                self.pool.play(sparks::BLAST, Play::at(at).with_scale(scale));
                self.pool.play(sparks::GLITTER, [at.x, SHORE + 18.0]);
            }
            Show::Arcade => self.pool.play(&presets::EXPLOSION, at),
        }
    }

    fn follow_keys(&mut self, input: &Input) -> Result<()> {
        for (key, show) in [('1', Show::Grenades), ('2', Show::Sparks), ('3', Show::Arcade)] {
            if input.pressed(Key::Char(key)) {
                (self.show, self.next_blast) = (show, 0);
                self.pool.clear();
                self.pool.set_physics(show.physics())?;
            }
        }
        if input.pressed(Key::Char('d')) {
            self.scenery = Scenery::new(!self.scenery.is_day)?;
        }
        if let Some(pointer) = input.pointer().filter(|_| input.pressed(Key::MouseLeft)) {
            self.explode(pointer.into(), 1.3);
        }
        Ok(())
    }
}

impl Game for Explosion {
    fn update(&mut self, input: &Input) -> Result<()> {
        let ticks = self.switches.update(input, &mut self.pool)?;
        self.pool.step(ticks);
        self.ship.fly_to(flight_path(self.switches.seconds), 1.0, &mut self.pool, ticks);
        self.hull = self.ship.hull(Color::hex(0xc8f0ff));

        for tick in self.logic.advance(ticks) {
            if tick >= self.next_blast {
                self.next_blast = tick + self.show.interval();
                // The golden ratio keeps each blast well away from the last few.
                let across = (self.blasts as f32 * 0.618 + 0.62).fract();
                let at = vec2(110.0 + 420.0 * across, 80.0 + 90.0 * self.random.f32());
                let scale = 0.9 + 0.4 * self.random.f32();
                self.explode(at, scale);
                self.blasts += 1;
            }
            if tick % 7 == 0 {
                self.scenery.shimmer()?;
            }
        }
        self.follow_keys(input)
    }

    fn frame(&self) -> Frame<'_> {
        Frame::new(Camera::new(SIZE))
            .with_bloom(self.switches.bloom(0.8))
            .with_lighting(self.scenery.lighting())
            .tiles(&self.scenery.map, &self.scenery.palette)
            .particles(&self.pool)
            .marks(&self.hull)
    }
}

/// A figure of eight.
fn flight_path(seconds: f64) -> Vec2 {
    let turn = 0.55 * seconds + 1.2;
    vec2(320.0 + 250.0 * turn.cos() as f32, 90.0 - 55.0 * (2.0 * turn).sin() as f32)
}

fn main() -> ExitCode {
    let own = [("Click", "explode"), ("1 2 3", "grenades, sparks or arcade bursts"), ("D", "day or night")];
    App::new("explosion").with_keys(&[&own[..], &KEYS[..]].concat()).with_ticks(172).run(Explosion::new)
}
