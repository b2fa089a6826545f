// What only some particles store: their play, and their birth. Mirrors `src/sim/anchor.rs`.

#import generated/constants
#import shared/math
#import shared/particle

struct Anchor {
    origin: vec2f,
    carry: vec2f,
    axes: vec2f,
    turn: f32,
    birth: u32,
    rank: u32,
    number: u32,
    effect_id: u32,
    shade: u32,
}

fn to_world(anchor: Anchor, vector: vec2f) -> vec2f {
    return rotate(direction(anchor.turn), vector * anchor.axes);
}

fn to_own(anchor: Anchor, vector: vec2f) -> vec2f {
    let turn = direction(anchor.turn);
    return rotate(turn * vec2f(1.0, -1.0), vector) / (anchor.axes * dot(turn, turn));
}

fn keeps_angles(anchor: Anchor) -> bool {
    return anchor.axes.x == anchor.axes.y;
}

fn stance_of(anchor: Anchor) -> u32 {
    let facing = u32(fract(anchor.turn + select(0.0, 0.5, anchor.axes.x < 0.0)) * FACING_STEPS + 0.5);
    return tint_and_scale((facing << 1u) | u32(anchor.axes.x * anchor.axes.y < 0.0), anchor.shade);
}

fn running_age(anchor: Anchor, age: u32, now: u32) -> u32 {
    let step = u32(TICK / BIRTH_STEPS);
    return select((now - anchor.birth) % (OLDEST / step) * step, age, age < OLDEST);
}
