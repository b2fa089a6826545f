// What is stored for a particle. Mirrors `src/particles/state.rs`.

const TICK = 65536.0;
const FOREVER = 0xffffffffu;
const OLDEST = 0xfff00000u;
const SLACK = 64u;

// One particle's share of one of a pool's three buffers. A `vec3` would be padded to 16 bytes.
struct Lane {
    x: u32,
    y: u32,
    z: u32,
}

struct Particle {
    position: vec2f,
    age: u32,
    velocity: vec2f,
    since_bounce: f32,
    life: u32,
    identity: u32,
    tint_scale: u32,
}

fn pair_of(lane: Lane) -> vec2f {
    return bitcast<vec2f>(vec2u(lane.x, lane.y));
}

fn particle_of(place: Lane, pace: Lane, traits: Lane) -> Particle {
    return Particle(pair_of(place), place.z, pair_of(pace), bitcast<f32>(pace.z), traits.x, traits.y, traits.z);
}

fn is_alive(age: u32, life: u32) -> bool {
    return age + SLACK < life;
}

fn kind_of(particle: Particle) -> u32 {
    return particle.identity & 0xfffu;
}

fn channels_of(tint_scale: u32) -> vec3u {
    return (vec3u(tint_scale) >> vec3u(0u, 8u, 16u)) & vec3u(255u);
}

fn scale_of(tint_scale: u32) -> f32 {
    return exp2(f32(tint_scale >> 24u) / 32.0 - 4.0);
}
