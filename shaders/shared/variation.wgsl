// What a particle's look takes from its age and its identity, however it is drawn.

#import generated/constants
#import shared/particle
#import shared/random

// Where it is in a ramp over its life, counted in samples.
fn place_in_ramp(particle: Particle) -> f32 {
    return min(share_at(particle, f32(particle.age)), 0.999999) * f32(RAMP_SAMPLES - 1u);
}

// A triangle wave from −1 to 1, of its own phase and period.
fn flicker(particle: Particle) -> f32 {
    let phase = particle.age * (5000u + (seed_of(particle) & 0xfffu)) + particle.identity;
    return abs(unit(phase) * 4.0 - 2.0) - 1.0;
}

// Its own size in world units, with the scale of its play.
fn size_of(particle: Particle, least: f32, most: f32) -> f32 {
    return mix(least, most, unit(hash(seed_of(particle)))) * scale_of(particle.tint_scale);
}

fn width_of(particle: Particle, least: f32, spread: f32) -> f32 {
    return least + spread * unit(particle.identity);
}

// As linear light.
fn tint_of(particle: Particle) -> vec3f {
    let roots = vec3f(tint_bytes_of(particle.tint_scale)) / 255.0;
    return roots * roots;
}
