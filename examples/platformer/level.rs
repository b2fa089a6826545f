//! The keep and all that happens in it. One pool runs every effect, and its walls are the game's walls.

use emberlight::{
    EffectHandle, EffectLibrary, Error, Event, Physics, Play, Pool, Result, Simulator, Solids, TileMap, Walls,
};
use glam::{IVec2, Vec2, vec2};

use crate::art::{self, BLOCKS, DUMMY_START, SOLID_LAYERS, TILE};
use crate::body::Body;
use crate::hero::{Controls, Hero};

/// The `tag` of the blast's first burst in `effects.toml`.
const SHRAPNEL: u32 = 1;
const FUSE_TICKS: u32 = 80;
const BLAST_RADIUS: f32 = 60.0;
const MAX_SOOT: usize = 48;

pub struct Grenade {
    pub body: Body,
    pub angle: f32,
    fuse: EffectHandle,
    ticks_left: u32,
}

pub struct Level {
    pub map: TileMap,
    pub pool: Pool,
    pub hero: Hero,
    pub grenades: Vec<Grenade>,
    /// The hits that have left a mark.
    pub soot: Vec<Event>,
    /// How many ticks ago a blast reached the dummy.
    pub dummy_hit: f32,
    pub ticks: u32,
}

impl Level {
    pub fn new(effects: &EffectLibrary) -> Result<Self> {
        let (map, mut pool) = (art::map()?, Pool::new(4000, Simulator::Cpu)?);
        pool.set_physics(Physics::new().with_walls(Walls::new(map.solids(SOLID_LAYERS)?)))?;
        pool.start(effects.effect("rain")?, [210.0, -10.0]);
        let hero = Hero::new(&mut pool, effects)?;
        // The rain has been falling for a while.
        pool.step(60.0);
        Ok(Self { map, pool, hero, grenades: Vec::new(), soot: Vec::new(), dummy_hit: 1000.0, ticks: 0 })
    }

    /// One tick: things move and move their effects, the pool takes its step, and then the game hears its events.
    pub fn step(&mut self, controls: Controls, effects: &EffectLibrary) -> Result<()> {
        let stride = self.hero.walk(controls, solids_of(&self.pool)?);
        self.hero.show(stride, controls.shield, &mut self.pool, effects)?;
        if controls.throw {
            self.throw(effects)?;
        }
        self.move_grenades(effects)?;
        self.pool.step(1.0);
        while let Some(event) = self.pool.poll_event() {
            if event.tag == SHRAPNEL {
                self.strike(event, effects)?;
            }
        }
        (self.ticks, self.dummy_hit) = (self.ticks + 1, self.dummy_hit + 1.0);
        Ok(())
    }

    fn throw(&mut self, effects: &EffectLibrary) -> Result<()> {
        let mut body = Body::new(self.hero.body.center(), Vec2::splat(4.0));
        body.velocity = vec2(2.0, -3.2) * self.hero.facing() + self.hero.body.velocity / 2.0;
        let fuse = self.pool.start(effects.effect("fuse")?, body.center());
        self.grenades.push(Grenade { body, angle: 0.0, fuse, ticks_left: FUSE_TICKS });
        Ok(())
    }

    fn move_grenades(&mut self, effects: &EffectLibrary) -> Result<()> {
        for Grenade { body, angle, fuse, ticks_left } in &mut self.grenades {
            let stopped = body.step(solids_of(&self.pool)?);
            if stopped != Vec2::ZERO {
                body.velocity = 0.7 * body.velocity - 0.35 * stopped;
            }
            (*angle, *ticks_left) = (*angle + 12.0 * body.velocity.x, *ticks_left - 1);
            self.pool.effect(*fuse).set_position(body.center()).set_angle(*angle);
            if *ticks_left == 0 {
                self.pool.effect(*fuse).kill();
                self.pool.play(effects.effect("blast")?, body.center());
                if body.position.distance(DUMMY_START) < BLAST_RADIUS {
                    self.dummy_hit = 0.0;
                }
            }
        }
        self.grenades.retain(|grenade| grenade.ticks_left > 0);
        Ok(())
    }

    /// Shrapnel breaks a block, or leaves soot on stone.
    fn strike(&mut self, hit: Event, effects: &EffectLibrary) -> Result<()> {
        let (solids, inside) = (solids_of(&self.pool)?, Vec2::from(hit.position) - Vec2::from(hit.normal));
        // An earlier piece may have broken the block.
        let Some(cell) = solids.cell_at(inside).filter(|_| solids.contains(inside)) else { return Ok(()) };
        if self.map.get(BLOCKS, cell).is_none() {
            self.soot.drain(..(self.soot.len() + 1).saturating_sub(MAX_SOOT));
            self.soot.push(hit);
            return Ok(());
        }
        self.map.set(BLOCKS, cell, None)?;
        self.pool.set_solid(cell, false)?;
        let middle = (IVec2::from(cell).as_vec2() + 0.5) * TILE as f32;
        self.pool.play(effects.effect("rubble")?, Play::at(middle).with_flip([hit.velocity[0] < 0.0, false]));
        Ok(())
    }
}

fn solids_of(pool: &Pool) -> Result<&Solids> {
    pool.solids().ok_or_else(|| Error::other("the pool has no walls"))
}
