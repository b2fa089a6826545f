// The source of marks for a pool: each particle is drawn by its style.

#import generated/constants
#import generated/look
#import shared/appearance
#import shared/lane
#import shared/mark
#import shared/particle
#import shared/random
#import shared/shape
#import shared/source

// The light, and the factor on the size.
fn ramp_of(particle: Particle) -> vec4f {
    let lived = select(f32(particle.age) / max(f32(particle.life), 1.0), 0.0, particle.life == FOREVER);
    let place = min(lived, 0.999999) * f32(RAMP_SAMPLES - 1u);
    let kind = kind_of(particle);
    return mix(ramp_sample(kind, u32(place)), ramp_sample(kind, u32(place) + 1u), fract(place));
}

// A triangle wave from −1 to 1, of its own phase and period.
fn flicker(particle: Particle) -> f32 {
    let phase = particle.age * (5000u + (seed_of(particle) & 0xfffu)) + particle.identity;
    return abs(unit(phase) * 4.0 - 2.0) - 1.0;
}

// Compaction moves a particle, so its place in the pool will not do.
fn identity_of(third: Lane, record: u32) -> u32 {
    return particle_of(Lane(), Lane(), third).identity;
}

fn mark_of(first: Lane, second: Lane, third: Lane, piece: u32) -> Mark {
    let particle = particle_of(first, second, third);
    let look = look_of(kind_of(particle));
    let ramp = ramp_of(particle);
    let tint = vec3f(tint_bytes_of(particle.tint_scale)) / 255.0;
    let taper = max(1.0 - f32(piece) / look.pieces, 0.0);
    let size = mix(look.size_min, look.size_max, unit(hash(seed_of(particle))));
    let appearance = Appearance(
        particle,
        look,
        to_pixels(particle.position),
        size * ramp.a * scale_of(particle.tint_scale),
        look.width * source.pixel,
        ramp.a,
        f32(piece),
        ramp.rgb * tint * tint * (taper * (1.0 + look.twinkle * flicker(particle))),
    );
    return style_mark(select(u32(look.style), STYLE_STREAK, ONLY_LINES), appearance);
}
