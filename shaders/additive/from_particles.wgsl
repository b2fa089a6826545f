// The source of marks for a pool: each particle is drawn by its style.

#import generated/constants
#import generated/look
#import shared/appearance
#import shared/lane
#import shared/mark
#import shared/math
#import shared/particle
#import shared/shape
#import shared/source
#import shared/variation

// The light, and the factor on the size.
fn ramp_of(particle: Particle) -> vec4f {
    let place = place_in_ramp(particle);
    let kind = kind_of(particle);
    return mix(ramp_sample(kind, u32(place)), ramp_sample(kind, u32(place) + 1u), fract(place));
}

// Compaction moves a particle, so its place in the pool will not do.
fn identity_of(third: Lane, record: u32) -> u32 {
    return particle_of(Lane(), Lane(), third).identity;
}

// Whether the picture's margin can do without all of its marks.
fn is_well_inside(first: Lane, second: Lane, third: Lane) -> bool {
    let particle = particle_of(first, second, third);
    let reach = dot(source.reach, vec3f(1.0, scale_of(particle.tint_scale), length(particle.velocity)));
    return is_in_hole(source.shrink_offset + rotate(source.shrink, to_pixels(particle.position)), reach * length(source.shrink));
}

fn mark_of(first: Lane, second: Lane, third: Lane, piece: u32) -> Mark {
    let particle = particle_of(first, second, third);
    let look = look_of(kind_of(particle));
    let ramp = ramp_of(particle);
    let taper = max(1.0 - f32(piece) / look.pieces, 0.0);
    let appearance = Appearance(
        particle,
        look,
        to_pixels(particle.position),
        size_of(particle, look.size_min, look.size_max) * ramp.a,
        width_of(particle, look.width_min, look.width_spread) * source.pixel,
        ramp.a,
        f32(piece),
        ramp.rgb * tint_of(particle) * (taper * (1.0 + look.twinkle * flicker(particle))),
    );
    return style_mark(select(u32(look.style), STYLE_STREAK, ONLY_LINES), appearance);
}
