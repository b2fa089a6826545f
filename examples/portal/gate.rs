//! The scenery: a stone gate on a floating rock, painted in palette slots.

use std::f32::consts::TAU;

use emberlight::{Palette, Result, TileMap};
use glam::{Vec2, vec2};

use crate::common::paint::{Ramp, chance, noise, tile_map};

pub const CENTER: Vec2 = vec2(320.0, 152.0);
/// The radius of the gate's opening.
pub const RADIUS: f32 = 78.0;
const GROUND: f32 = 262.0;
/// The x and the height of each.
const PILLARS: [(f32, f32); 4] = [(186.0, 78.0), (494.0, 26.0), (146.0, 44.0), (456.0, 60.0)];

const VIOLET: Ramp = Ramp { first: 1, len: 16 };
const TEAL: Ramp = Ramp { first: 17, len: 16 };
const STAR: Ramp = Ramp { first: 33, len: 5 };
const STONE: Ramp = Ramp { first: 38, len: 9 };
const MOSS: Ramp = Ramp { first: 47, len: 4 };
/// Cycling these sends a glow around the runes.
pub const RUNES: Ramp = Ramp { first: 51, len: 12 };

pub fn palette() -> Result<Palette> {
    let mut palette = Palette::new();
    VIOLET.set(&mut palette, &[0x04040c, 0x170f30, 0x3a1c52, 0x70326c])?;
    TEAL.set(&mut palette, &[0x04040c, 0x0a1630, 0x10304e, 0x1c5a6c])?;
    STAR.set(&mut palette, &[0x384070, 0xf0f0ff])?;
    STONE.set(&mut palette, &[0x0a0a16, 0x2c2c44, 0x5c5c74, 0x9898a8])?;
    MOSS.set(&mut palette, &[0x142c2c, 0x4c8468])?;
    RUNES.set(&mut palette, &[0x185868, 0x28a0b0, 0xb0ffff, 0x28a0b0, 0x185868])?;
    Ok(palette)
}

pub fn map() -> Result<TileMap> {
    tile_map(|at| {
        steps(at)
            .or_else(|| ring(at))
            .or_else(|| pillars(at))
            .or_else(|| rocks(at))
            .unwrap_or_else(|| space(at))
    })
}

/// The number wraps.
pub fn pillar_top(number: usize) -> Vec2 {
    let (x, height) = PILLARS[number % PILLARS.len()];
    vec2(x, GROUND - height - 6.0)
}

fn space(at: Vec2) -> u16 {
    if chance(at) < 0.0035 {
        return STAR.slot(chance(at + 500.0).powi(3), at);
    }
    let band = (-((at.y - 330.0 + 0.48 * at.x) / 130.0).powi(2)).exp();
    // It is thin behind the gate, whose light would make it glare.
    let cloud =
        noise(at / 110.0 + 1.2 * noise(at / 70.0 + 9.0)) * (at.distance(CENTER) / 190.0).min(1.0).sqrt();
    let ramp =
        if noise(at / 260.0 + 4.0) + 0.25 * chance(at + 900.0) > 1.5 - at.x / 330.0 { TEAL } else { VIOLET };
    ramp.slot(0.04 + 2.1 * band * cloud.powf(2.2), at)
}

/// Twenty-four wedges of stone, with a rune on every other.
fn ring(at: Vec2) -> Option<u16> {
    let out = at.distance(CENTER) - RADIUS;
    let around = ((at - CENTER).to_angle() / TAU + 1.0) * 24.0 + 0.5;
    let (wedge, along) = (around as u16 % 24, (around.fract() - 0.5) * 23.0);
    let depth = if wedge % 2 == 0 { 23.0 } else { 18.0 };
    if !(0.0..depth).contains(&out) {
        return None;
    }
    let stroke = vec2((along.abs() / 2.0 + 0.5).floor(), (out / 2.0).floor());
    if wedge % 2 == 0
        && stroke.x < 3.0
        && (3.0..8.0).contains(&stroke.y)
        && chance(stroke + f32::from(wedge) * 9.0) < 0.5
    {
        return Some(RUNES.first + wedge / 2);
    }
    let shade = match (along.abs(), out) {
        (10.6.., _) => 0.02,
        _ if out > depth - 1.5 => 0.12,
        _ => 0.46 - out / 100.0 - along / 110.0,
    };
    Some(STONE.slot(shade + 0.3 * (noise(at / 7.0) - 0.5), at))
}

fn steps(at: Vec2) -> Option<u16> {
    let (down, across) = (at.y - (GROUND - 24.0), (at.x - CENTER.x).abs());
    let step = (down / 6.0).floor();
    if !(0.0..4.0).contains(&step) || across > 50.0 + 13.0 * step {
        return None;
    }
    let joint = (at.x + 11.0 * step) % 22.0 == 0.0;
    let shade = if down % 6.0 == 0.0 {
        0.85
    } else if joint {
        0.12
    } else {
        0.5 - down % 6.0 / 22.0
    };
    Some(STONE.slot(shade + 0.25 * (noise(at / 6.0) - 0.5), at))
}

/// Broken columns, lighter on the side that faces the gate.
fn pillars(at: Vec2) -> Option<u16> {
    PILLARS.into_iter().find_map(|(x, height)| {
        let (inward, up) = ((at.x - x) * (CENTER.x - x).signum(), GROUND - at.y);
        let half_width = if up < 6.0 { 10.5 } else { 7.5 };
        let standing =
            inward.abs() < half_width && up > 0.0 && up < height + 16.0 * noise(vec2(at.x / 9.0, 0.0));
        let groove = if (up > 6.0 && at.x % 4.0 == 0.0) || up % 19.0 == 6.0 { 0.17 } else { 0.0 };
        standing.then(|| STONE.slot(0.42 + inward / 26.0 - groove + 0.25 * (noise(at / 6.0) - 0.5), at))
    })
}

/// The island and its shards: flat on top, and jagged below.
fn rocks(at: Vec2) -> Option<u16> {
    let islands = [
        (vec2(320.0, GROUND), 200.0),
        (vec2(62.0, 214.0), 24.0),
        (vec2(580.0, 292.0), 30.0),
        (vec2(560.0, 128.0), 12.0),
    ];
    islands.into_iter().find_map(|(top, half_width): (Vec2, f32)| {
        let (across, down) = ((at.x - top.x) / half_width, at.y - top.y);
        let keel = (1.0 - across.abs()).max(0.0).powf(0.7)
            * half_width.powf(0.6)
            * (1.6 + 4.2 * noise(vec2(at.x / 16.0, 5.0)));
        if !(0.0..keel).contains(&down) {
            None
        } else if down < 1.0 + 7.0 * noise(vec2(at.x / 5.0, 2.0)).powi(2) {
            Some(MOSS.slot(1.0 - down / 4.0, at))
        } else {
            let facet = noise(at / vec2(12.0, 26.0)) - noise((at + 2.0) / vec2(12.0, 26.0));
            Some(STONE.slot(0.34 - 0.26 * down / keel + 0.9 * facet, at))
        }
    })
}
