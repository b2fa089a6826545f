//! The scenery: the bank of a lake, by night or by day, painted in palette slots.

use emberlight::{Color, Lighting, Palette, Result, TileMap};
use glam::{Vec2, vec2};

use crate::common::paint::{Ramp, chance, noise, tile_map};

/// The height of the far shore.
pub const SHORE: f32 = 272.0;
/// The height on the near bank at which things stand and land.
pub const GROUND: f32 = 334.0;
/// By day it is the sun.
const MOON: Vec2 = vec2(528.0, 62.0);

const SKY: Ramp = Ramp { first: 1, len: 20 };
const PALE: Ramp = Ramp { first: 21, len: 6 };
const ROCK: Ramp = Ramp { first: 27, len: 10 };
const PINE: Ramp = Ramp { first: 37, len: 4 };
const WINDOW: Ramp = Ramp { first: 41, len: 2 };
/// The water is the scene above it in a second, darker copy of those slots.
const MIRRORED: u16 = 42;
/// Cycling these makes the water shimmer, with no other upload.
const RIPPLE: Ramp = Ramp { first: 85, len: 12 };
const GLINT: Ramp = Ramp { first: 97, len: 12 };
const EARTH: Ramp = Ramp { first: 109, len: 10 };
const GRASS: Ramp = Ramp { first: 119, len: 6 };
const STONE: Ramp = Ramp { first: 125, len: 8 };

/// The colours of the far ramps, by night and by day.
const COLORS: [(Ramp, [&[u32]; 2]); 7] = [
    (SKY, [&[0x04050f, 0x0b1029, 0x1a2048, 0x3a3563], &[0x3868b4, 0x5088cc, 0x80acd8, 0xbcd0dc]]),
    (PALE, [&[0x3f4876, 0x9aa4cc, 0xf0eedc], &[0xfff4d0, 0xfffae8, 0xffffff]]),
    (ROCK, [&[0x11162e, 0x242b50, 0x3c466e, 0x8793bb], &[0x3c5468, 0x5c7490, 0x8898b0, 0xe8ecf4]]),
    (PINE, [&[0x05090f, 0x1b3038], &[0x1c3830, 0x407050]]),
    (WINDOW, [&[0xff9838, 0xffdc90], &[0x202838, 0x303c50]]),
    (
        RIPPLE,
        [
            &[0x101a38, 0x1a2a50, 0x38507e, 0x1a2a50, 0x101a38],
            &[0x3c6490, 0x5880a8, 0x90b0cc, 0x5880a8, 0x3c6490],
        ],
    ),
    (
        GLINT,
        [
            &[0x18244a, 0x56659a, 0xd8dce0, 0x56659a, 0x18244a],
            &[0x5078a0, 0xa0bcd4, 0xffffff, 0xa0bcd4, 0x5078a0],
        ],
    ),
];

pub struct Scenery {
    pub is_day: bool,
    pub map: TileMap,
    pub palette: Palette,
}

impl Scenery {
    pub fn new(is_day: bool) -> Result<Self> {
        let far = |at: Vec2| if at.y < SHORE { land(at, is_day) } else { water(at, is_day) };
        Ok(Self {
            is_day,
            map: tile_map(|at| bank(at).unwrap_or_else(|| far(at)))?,
            palette: palette(is_day)?,
        })
    }

    pub fn lighting(&self) -> Lighting {
        let night = Lighting::new(0.1).with_ambient_color(Color::hex(0xa0b4ff)).with_spill(1.3);
        if self.is_day { Lighting::new(1.0).with_spill(0.4) } else { night }.with_reach(400.0)
    }

    /// Moves the water on by one step.
    pub fn shimmer(&mut self) -> Result<()> {
        [RIPPLE, GLINT].iter().try_for_each(|it| self.palette.cycle(it.first..=it.first + it.len - 1, 1))
    }
}

fn palette(is_day: bool) -> Result<Palette> {
    let mut palette = Palette::new();
    COLORS.iter().try_for_each(|(ramp, colors)| ramp.set(&mut palette, colors[usize::from(is_day)]))?;
    let depths = Color::hex(if is_day { 0x204868 } else { 0x061224 });
    for slot in 1..=MIRRORED {
        palette.set(slot + MIRRORED, palette.get(slot).lerp(depths, 0.42))?;
    }
    // The distance is painted as it looks at night and mostly shines by itself, so a blast only tinges it.
    if !is_day {
        (1..EARTH.first).try_for_each(|slot| palette.set_emission(slot, 0.6))?;
        (PALE.first..PALE.first + PALE.len).try_for_each(|slot| palette.set_emission(slot, 1.0))?;
    }
    // The near bank has its true colours, and the lighting makes it night or day.
    EARTH.set(&mut palette, &[0x382c24, 0x6c5840, 0x9c8660])?;
    GRASS.set(&mut palette, &[0x283c20, 0x506c30, 0x88984c])?;
    STONE.set(&mut palette, &[0x343438, 0x74726c, 0xb0aca0])?;
    Ok(palette)
}

/// The near bank: boulders, grass along the water, and bare earth.
fn bank(at: Vec2) -> Option<u16> {
    let edge = 306.0 + 14.0 * noise(vec2(at.x / 110.0, 7.0));
    let boulder = |&(middle, radius): &(Vec2, f32)| {
        let place = (at - middle) / vec2(radius, 0.7 * radius);
        let is_inside = place.length() < 0.7 + 0.6 * noise(at / 14.0) && place.y < 0.5;
        is_inside.then(|| STONE.slot(0.15 + 0.25 * place.x - 0.35 * place.y + 0.5 * noise(at / 5.0), at))
    };
    let boulders = [
        (vec2(58.0, 338.0), 9.0),
        (vec2(30.0, 324.0), 26.0),
        (vec2(612.0, 328.0), 20.0),
        (vec2(436.0, 319.0), 8.0),
    ];
    let blade = 7.0 * chance(vec2(at.x, 3.0)).powi(3) * noise(vec2(at.x / 20.0, 5.0)) * 2.0;
    let is_grass = noise(at / vec2(44.0, 9.0)) > 0.3 + (at.y - edge).min(372.0 - at.y) / 44.0;
    let grain = 0.3 * (chance(at / vec2(2.0, 1.0)) - 0.5);
    boulders.iter().find_map(boulder).or(match at.y - edge {
        depth if depth < -blade => None,
        depth if depth < 0.0 || is_grass => {
            Some(GRASS.slot(noise(at / vec2(9.0, 4.0)) - depth / 90.0 + grain, at))
        }
        depth => Some(EARTH.slot(0.2 + noise(at / vec2(26.0, 4.0)) - depth / 110.0 + grain, at)),
    })
}

fn land(at: Vec2, is_day: bool) -> u16 {
    tower(at).or_else(|| pines(at)).or_else(|| mountains(at)).unwrap_or_else(|| sky(at, is_day))
}

fn sky(at: Vec2, is_day: bool) -> u16 {
    let from_moon = at.distance(MOON);
    if from_moon < 17.0 {
        return PALE.slot(0.35 + noise(at / 9.0) - at.distance(MOON + vec2(6.0, -5.0)) / 70.0 + 0.15, at);
    }
    if !is_day && chance(at) < 0.004 * (1.0 - at.y / 230.0) {
        return PALE.slot(chance(at + 500.0).powi(2), at);
    }
    let cloud = (noise(at / vec2(150.0, 24.0)) - 0.52).max(0.0) * (0.5 + 90.0 / (from_moon + 40.0));
    SKY.slot((at.y / 250.0).powi(2) + 0.08 + 0.55 * (-from_moon / 42.0).exp() + cloud, at)
}

fn mountains(at: Vec2) -> Option<u16> {
    let ridge = |x: f32, row: f32| (2.0 * noise(vec2(x / 190.0, row)) - 1.0).abs();
    let near = 222.0 + 60.0 * ridge(at.x * 1.3, 11.0);
    let far = 158.0 + 120.0 * ridge(at.x, 3.0) + 26.0 * (-((at.x - 330.0) / 110.0).powi(2)).exp();
    // Slopes that face the moon are lighter.
    let relief = |at: Vec2| noise((at + vec2(0.0, 30.0 * noise(at / 40.0))) / vec2(26.0, 44.0));
    let facing = (relief(at - Vec2::X) - relief(at + Vec2::X)) * 9.0;
    if at.y > near {
        Some(ROCK.slot(0.08 + 0.12 * facing + (at.y - near) / 300.0, at))
    } else if at.y > far {
        let snow = if at.y < 168.0 + 48.0 * noise(at / 12.0) { 0.36 } else { 0.0 };
        Some(ROCK.slot(0.36 + snow + 0.3 * facing.clamp(-0.7, 0.9) * (250.0 - at.y) / 80.0, at))
    } else {
        None
    }
}

fn pines(at: Vec2) -> Option<u16> {
    let tree = |column: f32| {
        let x = (column + chance(vec2(column, 1.0))) * 5.0;
        let height = (8.0 + 12.0 * chance(vec2(column, 2.0))) * (0.55 + ((x - 340.0) / 240.0).powi(2));
        let down = at.y - (SHORE - 2.0 - height);
        let half_width = down * 0.2 + down.rem_euclid(4.0) * 0.4;
        (down > 0.0 && (at.x - x).abs() < half_width)
            .then(|| PINE.slot(0.3 + (at.x - x) / half_width * 0.7 - down / 70.0, at))
    };
    (-2..=2).find_map(|near| tree((at.x / 5.0).floor() + near as f32))
}

/// A keep on the shore, with a turret to each side.
fn tower(at: Vec2) -> Option<u16> {
    [(204.0, 4.5, 238.0), (236.0, 5.5, 232.0), (219.0, 7.5, 214.0), (220.0, 19.5, 252.0)]
        .into_iter()
        .find_map(|(middle, half_width, top): (f32, f32, f32)| {
            let (across, down) = (at.x - middle, at.y - top);
            let roof = half_width < 10.0 && down < 0.0 && across.abs() < half_width + 2.0 + down * 0.5;
            let wall = down >= 0.0 && across.abs() < half_width;
            let window = wall && down > 4.0 && (across + 1.0).rem_euclid(9.0) < 2.0 && down % 11.0 > 7.0;
            match (window, wall, roof) {
                (true, ..) => Some(WINDOW.slot(chance(at / 6.0), at)),
                (_, true, _) => {
                    Some(ROCK.slot(0.2 + 0.22 * across / half_width + 0.1 * chance(at / vec2(3.0, 2.0)), at))
                }
                (.., true) => Some(PINE.slot(0.4 + across / half_width, at)),
                _ => None,
            }
        })
}

fn water(at: Vec2, is_day: bool) -> u16 {
    let depth = at.y - SHORE;
    // Waves are longer nearer the eye. Each row starts its own at a different place.
    let wave = vec2(at.x / (4.0 + depth / 6.0) + 9.0 * chance(vec2(0.0, at.y)), at.y);
    let phase = ((chance(wave + 700.0) * 12.0 + wave.x.fract() * 3.0) as u16) % 12;
    let moon_path = (-((at.x - MOON.x) / (10.0 + depth * 0.3)).powi(2)).exp();
    if chance(wave) < 0.42 * moon_path {
        GLINT.first + phase
    } else if chance(wave) > 0.93 {
        RIPPLE.first + phase
    } else {
        let sway = (noise(at / vec2(30.0, 1.3)) - 0.5) * (3.0 + depth / 4.0);
        land(vec2(at.x + sway.round(), (SHORE - 1.0 - depth * 1.6).floor()), is_day) + MIRRORED
    }
}
