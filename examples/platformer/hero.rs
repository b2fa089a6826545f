//! The hero, and the three effects that the hero holds: a torch, a jetpack and a shield.

use emberlight::{Effect, EffectHandle, EffectLibrary, Play, Pool, Result, Solids};
use glam::{Vec2, vec2};

use crate::art::{HERO_START, JET_NOZZLE, TORCH_TIP};
use crate::body::Body;

const WALK: f32 = 1.3;
const JUMP: f32 = 3.0;
const THRUST: f32 = 0.3;
const MAX_CLIMB: f32 = 1.6;
/// A slower fall raises no dust.
const HARD_LANDING: f32 = 1.5;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Controls {
    /// From −1 to 1.
    pub run: f32,
    pub jump: bool,
    pub shield: bool,
    pub throw: bool,
}

pub struct Hero {
    pub body: Body,
    pub faces_left: bool,
    pub frame: u32,
    torch: EffectHandle,
    jet: Switched,
    shield: Switched,
}

/// An effect that runs while a key is held.
#[derive(Default)]
struct Switched {
    handle: EffectHandle,
    is_on: bool,
}

impl Switched {
    fn set(&mut self, is_on: bool, pool: &mut Pool, effect: &Effect, play: Play) {
        match (std::mem::replace(&mut self.is_on, is_on), is_on) {
            (false, true) => self.handle = pool.start(effect, play),
            (true, false) => pool.effect(self.handle).stop(),
            _ => {}
        }
        // It goes with the hero while it fades. After that the handle is stale, which does no harm.
        pool.effect(self.handle).set_play(play);
    }
}

impl Hero {
    pub fn new(pool: &mut Pool, effects: &EffectLibrary) -> Result<Self> {
        Ok(Self {
            body: Body::new(HERO_START, vec2(8.0, 15.0)),
            faces_left: false,
            frame: 0,
            torch: pool.start(effects.effect("torch")?, HERO_START + TORCH_TIP),
            jet: Switched::default(),
            shield: Switched::default(),
        })
    }

    /// Multiplies an offset that is given for a hero who faces right.
    pub fn facing(&self) -> Vec2 {
        vec2(if self.faces_left { -1.0 } else { 1.0 }, 1.0)
    }

    /// Moves the hero by one tick.
    pub fn walk(&mut self, controls: Controls, solids: &Solids) -> Stride {
        let (stands, velocity) = (self.body.stands_on(solids), &mut self.body.velocity);
        velocity.x += (controls.run * WALK - velocity.x) * 0.2;
        // The jetpack takes over as a jump slows down.
        let burns = controls.jump && !stands && (self.jet.is_on || velocity.y > -MAX_CLIMB / 2.0);
        if burns {
            velocity.y = (velocity.y - THRUST).max(-MAX_CLIMB);
        } else if controls.jump && stands {
            velocity.y = -JUMP;
        }
        let impact = self.body.step(solids).y;
        self.faces_left = if controls.run == 0.0 { self.faces_left } else { controls.run < 0.0 };
        self.frame = match (stands, controls.run != 0.0) {
            (false, _) => 5,
            (true, true) => 1 + (self.body.position.x / 6.0) as u32 % 4,
            (true, false) => 0,
        };
        Stride { burns, impact }
    }

    /// Starts, moves and stops the hero's effects.
    pub fn show(
        &mut self,
        stride: Stride,
        shields: bool,
        pool: &mut Pool,
        effects: &EffectLibrary,
    ) -> Result<()> {
        // The sprite stands on whole pixels, and what it holds must stay in its hand.
        let feet = self.body.position.round();
        let held = |offset: Vec2| Play::at(feet + offset * self.facing()).with_flip([self.faces_left, false]);
        let [torch, nozzle, middle] = [TORCH_TIP, JET_NOZZLE, vec2(0.0, -8.0)].map(held);
        pool.effect(self.torch).set_play(torch.with_velocity(self.body.velocity));
        self.jet.set(stride.burns, pool, effects.effect("jet")?, nozzle);
        self.shield.set(shields, pool, effects.effect("shield")?, middle);
        if stride.impact > HARD_LANDING {
            pool.play(effects.effect("landing")?, Play::at(feet).with_scale(stride.impact / JUMP));
        }
        Ok(())
    }
}

/// What happened to the hero in one tick.
#[derive(Clone, Copy)]
pub struct Stride {
    burns: bool,
    /// The downward speed that the ground has stopped.
    impact: f32,
}
