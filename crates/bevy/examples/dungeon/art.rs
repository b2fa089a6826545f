//! The dungeon's surfaces, seen from above. None has any shading painted in.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::canvas::{Texel, noise, ramp, random};

/// The floor and the walls repeat after this many units.
pub const PATTERN: f32 = 240.0;

const IRON: Vec3 = vec3(0.42, 0.43, 0.47);
const STEEL: Vec3 = vec3(0.74, 0.77, 0.82);
const BRASS: Vec3 = vec3(0.85, 0.66, 0.3);
const OAK: Vec3 = vec3(0.6, 0.42, 0.25);
const MARBLE: Vec3 = vec3(0.68, 0.66, 0.62);

/// From -0.5 to 0.5.
fn grit(point: Vec2) -> f32 {
    0.55 * noise(point / 5.0) + 0.3 * noise(point / 1.9) + 0.15 * noise(point / 0.8) - 0.5
}

/// The height of a dome at this distance from its middle.
fn dome(distance: f32, radius: f32) -> f32 {
    (radius * radius - distance * distance).max(0.0).sqrt()
}

/// Courses of worn blocks, each row with its own length and offset.
fn masonry(point: Vec2, course: f32, lengths: [f32; 3], tones: [Vec3; 2]) -> Texel {
    let point = point + PATTERN / 2.0;
    let row = (point.y / course) as i32;
    let length = lengths[(random(row, 1) * 3.0) as usize];
    let along = (point.x + random(row, 2) * PATTERN) % PATTERN / length;
    let chance = |salt| random(along as i32 + 40 * salt, row);
    let half = vec2(length, course) / 2.0;
    let local = (vec2(along, point.y / course).fract() * 2.0 - 1.0) * half;
    // Each block has its own grain, so the pattern's seams do not show.
    let grain = local + 900.0 * chance(1);
    let (rough, rounding) = (grit(grain), course * (0.08 + 0.1 * chance(2)));
    let corner = local.abs() - half + rounding;
    let depth = rounding - corner.max(Vec2::ZERO).length() - corner.max_element().min(0.0)
        + course * (0.075 * rough - 0.025);
    let vein = (noise(grain / 13.0) - 0.5 + 0.12 * rough).abs();
    let crack = if chance(3) < 0.15 { 1.0 - ramp(0.0, 0.025, vein) } else { 0.0 };

    let tilt = local.dot(vec2(chance(4), chance(5)) - 0.5) * 0.12;
    let height = ramp(-0.4, 2.2, depth) * (1.1 + tilt * 0.6) + 0.6 * rough - 0.3 * crack;
    let stone = tones[0].lerp(tones[1], chance(6)) * (0.86 + 0.2 * chance(7) + 0.22 * rough - 0.35 * crack);
    let joint = vec3(0.2, 0.19, 0.18).lerp(vec3(0.24, 0.32, 0.16), ramp(0.45, 0.7, noise(point / 24.0)));
    Texel::new(joint.lerp(stone, ramp(-0.3, 0.8, depth)), height)
}

pub fn flagstones(point: Vec2) -> Texel {
    masonry(point, 20.0, [20.0, 24.0, 20.0], [vec3(0.42, 0.45, 0.5), vec3(0.5, 0.48, 0.44)])
}

pub fn bricks(point: Vec2) -> Texel {
    masonry(point, 5.0, [8.0, 10.0, 12.0], [vec3(0.4, 0.31, 0.28), vec3(0.32, 0.31, 0.34)])
}

/// The edge of a wall that lies toward +x, and its shadow on the floor.
pub fn coping(point: Vec2) -> Texel {
    let rough = grit(point);
    let depth = point.x.min(6.0 - point.x).min((point.y.abs() - 5.0).abs() + 0.1);
    let color = MARBLE * (0.45 + 0.5 * ramp(0.0, 0.8, depth) + 0.3 * rough);
    let stone = Texel::new(color, 1.2 * ramp(-0.4, 1.8, depth) + 0.6 * rough);
    let shadow = Texel { alpha: 0.85 * ramp(-9.0, 2.0, point.x) * ramp(9.0, 6.0, point.x), ..Texel::CLEAR };
    shadow.under(stone, point.x.min(6.0 - point.x))
}

/// Darkens the floor around the foot of something.
fn contact_shadow(depth: f32) -> Texel {
    Texel { alpha: 0.65 * ramp(-3.5, 0.5, depth), ..Texel::CLEAR }
}

fn disc(point: Vec2, radius: f32, top: Texel) -> Texel {
    let depth = radius - point.length();
    contact_shadow(depth).under(top, depth)
}

pub fn pillar(point: Vec2) -> Texel {
    let (distance, rough) = (point.length(), grit(point));
    let flutes = (point.to_angle() * 14.0).cos() * ramp(4.5, 6.0, distance) * ramp(8.6, 7.6, distance);
    let height =
        1.2 * ramp(10.2, 8.8, distance) + 2.6 * ramp(8.4, 4.2, distance) + 0.3 * flutes + 0.5 * rough;
    disc(point, 10.0, Texel::new(MARBLE * (0.9 + 0.3 * rough + 0.06 * flutes), height))
}

/// Boards that run along y.
fn planks(point: Vec2, width: f32) -> Texel {
    let board = (point.x / width).floor();
    let face = ramp(0.0, 0.6, width * (0.5 - (point.x / width - board - 0.5).abs()));
    let grain = noise(point * vec2(1.6, 0.15) + 31.0 * board);
    Texel::new(OAK * (0.45 + 0.4 * face + 0.25 * grain), 0.4 * face + 0.2 * grain)
}

pub fn barrel(point: Vec2) -> Texel {
    let distance = point.length();
    let hoop = Texel::new(IRON * (1.0 + grit(point)), 0.5 + dome(distance - 7.0, 1.3));
    disc(point, 8.0, planks(point, 3.2).under(hoop, distance - 6.0))
}

pub fn wooden_box(point: Vec2) -> Texel {
    let depth = (vec2(9.0, 9.0) - point.abs()).min_element();
    let batten = (2.6 - depth).max(1.5 - (point.x - point.y).abs() * 0.7);
    let frame = Texel::new(OAK * (1.1 + 0.4 * grit(point)), 0.4 + 0.7 * ramp(-0.2, 0.8, batten.min(depth)));
    let to_nail = (point.abs() - 7.6).length();
    let top = planks(point, 3.4)
        .under(frame, batten)
        .under(Texel::new(IRON, 1.1 + dome(to_nail, 0.8)), 0.8 - to_nail);
    contact_shadow(depth).under(top, depth)
}

pub fn brazier(point: Vec2) -> Texel {
    let (distance, lumps) = (point.length(), noise(point / 1.5));
    let coals = Texel::new(vec3(0.1, 0.08, 0.08).lerp(vec3(0.7, 0.2, 0.05), lumps * lumps), lumps);
    disc(point, 10.0, coals.under(Texel::new(BRASS * 0.6, dome(distance - 8.6, 1.7)), distance - 7.2))
}

pub fn grindstone(point: Vec2) -> Texel {
    let (distance, rough) = (point.length(), grit(point * 2.0));
    let furrows = ramp(0.7, 1.0, (point.to_angle() * 8.0 + distance * 0.5).cos());
    let wheel = Texel::new(
        MARBLE * (0.9 + 0.3 * rough - 0.25 * furrows),
        1.5 * ramp(12.2, 10.0, distance) - 0.4 * furrows,
    );
    disc(point, 12.0, wheel.under(Texel::new(IRON, 1.5 + dome(distance, 3.0)), 3.0 - distance))
}

/// The corners of a standing stone.
pub const MENHIR: [Vec2; 4] = [vec2(5.0, 0.0), vec2(0.0, 9.0), vec2(-5.0, 0.0), vec2(0.0, -9.0)];

pub fn menhir(point: Vec2) -> Texel {
    let depth = (45.0 - point.abs().dot(vec2(9.0, 5.0))) / 10.3;
    let color = vec3(0.6, 0.62, 0.75) * (1.0 + 0.3 * grit(point));
    contact_shadow(depth).under(Texel::new(color, 0.9 * depth), depth)
}

/// A round step, with a ring of carved signs.
pub fn dais(point: Vec2) -> Texel {
    let (distance, rough, turns) = (point.length(), grit(point), point.to_angle() / TAU + 0.5);
    let groove = |offset: f32| ramp(0.9, 0.2, offset.abs());
    let across = ((turns * 20.0).fract() - 0.5) * TAU * distance / 20.0;
    let sign = noise(vec2(across.abs() / 2.2 + 9.0 * (turns * 20.0).floor(), distance / 2.2)) - 0.5;
    let carved = groove(sign * 7.0) * ramp(3.6, 3.0, across.abs().max((distance - 41.0).abs()));
    let spokes = if distance > 47.0 { groove(across) } else { 0.0 };
    let cut = groove(distance - 47.0).max(groove(distance - 35.0)).max(carved).max(spokes);
    let height = 1.6 * ramp(56.2, 53.5, distance) - 0.6 * cut + 0.6 * rough;
    disc(point, 56.0, Texel::new(MARBLE * (0.85 + 0.25 * rough - 0.45 * cut), height))
}

/// He faces +x.
pub fn knight(point: Vec2) -> Texel {
    let ball = |texel: Texel, center: Vec2, radius: f32, color: Vec3, base: f32| {
        let distance = point.distance(center);
        let color = color * (0.55 + 0.45 * ramp(radius, radius - 1.0, distance));
        texel.under(Texel::new(color, base + 0.8 * dome(distance, radius)), radius - distance)
    };
    let folds = ((point - Vec2::X * 4.0).to_angle() * 17.0).sin();
    let depth = 9.5 + 0.4 * folds - ((point + Vec2::X * 3.0) * vec2(1.2, 1.0)).length();
    let cloak = Texel::new(vec3(0.66, 0.12, 0.14) * (0.9 + 0.1 * folds), 0.5 * depth + 0.35 * folds);
    let mut texel = contact_shadow(depth).under(cloak, depth);
    texel = ball(texel, vec2(5.0, -5.5), 2.4, STEEL, 1.0);
    texel = ball(texel, vec2(9.0, -4.0), 2.6, BRASS, 1.0);
    texel = ball(texel, vec2(4.5, 6.0), 2.2, STEEL, 1.0);
    texel = ball(texel, vec2(0.0, -7.0), 3.8, STEEL, 2.0);
    texel = ball(texel, vec2(0.0, 7.0), 3.8, STEEL, 2.0);
    texel = ball(texel, vec2(1.0, 0.0), 4.8, STEEL, 3.0);
    let crest = (1.0 - point.y.abs()).min(4.6 - point.x.abs());
    texel.under(Texel::new(BRASS, texel.height + crest), crest)
}

pub fn sconce(point: Vec2) -> Texel {
    let distance = point.length();
    let arm = (1.1 - point.y.abs()).min(3.5 - (point.x + 4.0).abs());
    Texel::CLEAR
        .under(Texel::new(IRON, arm), arm)
        .under(Texel::new(IRON * 0.6, dome(distance - 2.2, 1.2)), 3.2 - distance)
}

/// The light of a stained-glass window.
pub fn rose_window(point: Vec2) -> Vec3 {
    let (distance, sectors) = (point.length(), (point.to_angle() / TAU + 0.5) * 12.0);
    let in_sector = Vec2::from_angle((sectors.fract() - 0.5) * TAU / 12.0) * distance;
    let is_odd = sectors as u32 % 2 == 1;
    let spoke = in_sector.x * 0.26 - in_sector.y.abs() - 0.015;
    let petal = spoke.min(distance - 0.2).min(0.135 - in_sector.distance(Vec2::X * in_sector.x.min(0.56)));
    let between = Vec2::from_angle(((sectors + 0.5).fract() - 0.5) * TAU / 12.0) * distance;
    let to_rose = between - Vec2::X * 0.76;
    let lobes = 0.06 - (to_rose.abs() - 0.052).length();
    let leads = ((distance - 0.4).abs().min((distance - 0.55).abs())).min(in_sector.y.abs() + 0.002);
    let (gold, ruby) = (vec3(1.0, 0.82, 0.45), vec3(1.0, 0.36, 0.4));
    let panes = [
        ((0.17 - distance).min((distance - 0.08).abs()), gold),
        (petal.min(leads), if is_odd { vec3(0.35, 0.56, 1.0) } else { vec3(0.45, 0.85, 0.95) }),
        (lobes, ruby),
        (0.035 - to_rose.length(), gold),
        (0.04 - in_sector.distance(Vec2::X * 0.8), gold),
        ((0.035 - (distance - 0.93).abs()).min(in_sector.y.abs()).min(between.y.abs()), vec3(0.35, 0.5, 0.9)),
    ];
    let haze = vec3(0.16, 0.2, 0.3) * ramp(1.0, 0.8, distance);
    panes.iter().fold(haze, |light, &(depth, color)| light.lerp(color, ramp(-0.012, 0.018, depth)))
}
