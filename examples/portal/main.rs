//! A vortex in a stone gate, and ships that come through it. A portal has no state: it is a value in the frame,
//! drawn by a shader from the clock.

#[path = "../common/mod.rs"]
mod common;
mod gate;
mod visitor;

use std::process::ExitCode;

use common::paint::SIZE;
use common::switches::{KEYS, Switches};
use emberlight::app::{App, Game, Input, Key};
use emberlight::{
    Area, Burst, Camera, Color, Curve, Emitter, FixedLoop, Frame, Heading, Lighting, Mark, Palette, Play,
    Pool, Portal, Result, Simulator, Style, TileMap, Timer, Vortex,
};
use gate::{CENTER, RADIUS};
use glam::{Vec2, vec2};
use visitor::Visitor;

const COLORS: [Color; 3] = [Color::hex(0xffa040), Color::hex(0xff60b8), Color::hex(0x70ffa0)];
/// Where the ships go, in turn.
const EXITS: [Vec2; 4] = [vec2(572.0, 66.0), vec2(70.0, 112.0), vec2(576.0, 214.0), vec2(96.0, 52.0)];

/// Dust that the gate draws in.
const DUST: Burst = Burst::new(1)
    .with_life(70.0, 130.0)
    .with_area(Area::Ring(RADIUS + 30.0, RADIUS + 150.0))
    .with_heading(Heading::Inward)
    .with_orbit(0.3, 0.9)
    .with_style(Style::Dot)
    .with_size(0.5, 0.9)
    .with_shrink(false)
    .with_color(Color::hex(0x90d8ff))
    .with_intensity(1.5)
    .with_gain(Curve::even(&[0.0, 1.0, 1.0, 0.0]))
    .with_twinkle(0.6);

/// Lightning from the rim. Each play aims it.
const DISCHARGE: Burst = Burst::new(1)
    .with_life(26.0, 26.0)
    .with_speed(0.0, 0.0)
    .with_style(Style::Bolt)
    .with_width(1.0)
    .with_taper(Curve::new(1.0, 0.4))
    .with_jitter(9.0)
    .with_branches(3)
    .with_color(Color::hex(0x90c8ff))
    .with_intensity(4.0);

struct Gate {
    map: TileMap,
    palette: Palette,
    pool: Pool,
    dust: Emitter,
    visitors: Vec<Visitor>,
    exits: Vec<Portal>,
    hulls: Vec<Mark>,
    switches: Switches,
    logic: FixedLoop,
    next_visitor: Timer,
    summoned: usize,
}

impl Gate {
    fn new() -> Result<Self> {
        Ok(Self {
            map: gate::map()?,
            palette: gate::palette()?,
            pool: Pool::new(20_000, Simulator::Cpu)?,
            dust: Emitter::new(&[DUST], 1.2)?.with_prewarm(130.0)?,
            visitors: Vec::new(),
            exits: Vec::new(),
            hulls: Vec::new(),
            switches: Switches::default(),
            logic: FixedLoop::new(),
            next_visitor: Timer::new(48),
            summoned: 0,
        })
    }

    fn summon(&mut self, exit: Vec2) -> Result<()> {
        self.visitors.push(Visitor::new(exit, COLORS[self.summoned % COLORS.len()])?);
        self.summoned += 1;
        Ok(())
    }

    fn strike(&mut self, pillar: Vec2) {
        let rim = CENTER + RADIUS * (pillar - CENTER).normalize();
        self.pool.play(&[DISCHARGE], Play::at(rim).with_to(pillar - rim));
    }
}

impl Game for Gate {
    fn update(&mut self, input: &Input) -> Result<()> {
        let ticks = self.switches.update(input, &mut self.pool)?;
        self.pool.step(ticks);
        self.dust.step(&mut self.pool, CENTER, ticks);

        for tick in self.logic.advance(ticks) {
            if self.next_visitor.poll(tick) {
                self.summon(EXITS[self.summoned % EXITS.len()])?;
            }
            if tick % 58 == 0 {
                self.strike(gate::pillar_top(tick as usize / 58));
            }
            if tick % 6 == 0 {
                self.palette.cycle(gate::RUNES.first..=gate::RUNES.first + gate::RUNES.len - 1, -1)?;
            }
        }
        if let Some(pointer) = input.pointer().filter(|_| input.pressed(Key::MouseLeft)) {
            self.summon(pointer.into())?;
        }

        self.visitors.retain_mut(|visitor| visitor.fly(&mut self.pool, ticks));
        self.exits = self.visitors.iter().map(Visitor::exit).collect();
        self.hulls = self.visitors.iter().flat_map(Visitor::hull).collect();
        Ok(())
    }

    fn frame(&self) -> Frame<'_> {
        let vortex = Vortex::new().with_lens(0.35).with_ragged(0.8).with_rim(0.7);
        Frame::new(Camera::new(SIZE))
            .with_seconds(self.switches.seconds)
            .with_bloom(self.switches.bloom(0.35))
            .with_lighting(Lighting::new(0.55).with_spill(1.0))
            .tiles(&self.map, &self.palette)
            .portal(
                Portal::new(CENTER, RADIUS - 3.0)
                    .with_color(Color::hex(0x60e8ff))
                    .with_intensity(1.4)
                    .with_vortex(vortex),
            )
            .portals(&self.exits)
            .particles(&self.pool)
            .marks(&self.hulls)
    }
}

fn main() -> ExitCode {
    let keys = [&[("Click", "send a ship there")], &KEYS[..]].concat();
    App::new("portal").with_keys(&keys).with_ticks(240).run(Gate::new)
}
