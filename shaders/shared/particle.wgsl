// What is stored for a particle. Mirrors `src/sim/state.rs`.

#import generated/constants
#import shared/lane

struct Particle {
    position: vec2f,
    age: u32,
    velocity: vec2f,
    since_bounce: f32,
    life: u32,
    identity: u32,
    tint_scale: u32,
}

fn particle_of(first: Lane, second: Lane, third: Lane) -> Particle {
    return Particle(pair_of(first), first.z, pair_of(second), bitcast<f32>(second.z), third.x, third.y, third.z);
}

fn is_alive(age: u32, life: u32) -> bool {
    return age + SLACK < life;
}

fn kind_of(particle: Particle) -> u32 {
    return particle.identity & KIND_MASK;
}

// The seed of whatever is random about it after its spawn.
fn seed_of(particle: Particle) -> u32 {
    return particle.identity >> KIND_BITS;
}

// The share of its life that has passed at this age, which is always 0 for an immortal.
fn share_at(particle: Particle, age: f32) -> f32 {
    return select(age / max(f32(particle.life), 1.0), 0.0, particle.life == FOREVER);
}

fn tint_bytes_of(tint_scale: u32) -> vec3u {
    return (vec3u(tint_scale) >> vec3u(0u, 8u, 16u)) & vec3u(255u);
}

// The tint of one, and the scale of the other.
fn tint_and_scale(tint: u32, scale: u32) -> u32 {
    return (tint & UNTINTED) | (scale & ~UNTINTED);
}

// Multiplies the tint by that of `shade`, and keeps the scale.
fn multiply_tint(tint_scale: u32, shade: u32) -> u32 {
    let tint = (tint_bytes_of(tint_scale) * tint_bytes_of(shade) + 127u) / 255u;
    return tint.r | (tint.g << 8u) | (tint.b << 16u) | (tint_scale & ~UNTINTED);
}

// For each axis, whether it stands still along it.
fn rests(velocity: vec2f) -> vec2<bool> {
    return abs(velocity) < vec2f(AT_REST);
}

// The same direction, with a longer side of 1. Even a particle that has stopped has one.
fn heading_of(velocity: vec2f) -> vec2f {
    return velocity / max(max(abs(velocity.x), abs(velocity.y)), 1e-30);
}

fn scale_of(tint_scale: u32) -> f32 {
    return exp2(f32(tint_scale >> SCALE_SHIFT) / SCALE_STEPS - SCALE_BIAS);
}
