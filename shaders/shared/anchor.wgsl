// What only some particles store: their play, and their birth. Mirrors `src/sim/anchor.rs`.

#import generated/constants

struct Anchor {
    origin: vec2f,
    carry: vec2f,
    turn: f32,
    birth: u32,
    rank: u32,
    number: u32,
}

fn running_age(anchor: Anchor, age: u32, now: u32) -> u32 {
    let step = u32(TICK / BIRTH_STEPS);
    return select((now - anchor.birth) % (OLDEST / step) * step, age, age < OLDEST);
}
