// The source of particles' marks.

// A row for each kind of particle: see `src/particles/look.rs`.
@group(0) @binding(1) var looks: texture_2d<f32>;

const RAMP_START = 3u;
const RAMP_STEPS = 60.0;

const STREAK = 0.0;
const DOT = 1.0;
const RING = 2.0;
const SPLAT = 3.0;

fn look(particle: Particle, texel: u32) -> vec4f {
    return textureLoad(looks, vec2u(texel, kind_of(particle)), 0);
}

// The light, and the factor on the size.
fn ramp_of(particle: Particle) -> vec4f {
    let lived = select(f32(particle.age) / max(f32(particle.life), 1.0), 0.0, particle.life == FOREVER);
    let place = min(lived, 0.999999) * RAMP_STEPS;
    let texel = RAMP_START + u32(place);
    return mix(look(particle, texel), look(particle, texel + 1u), fract(place));
}

// A triangle wave from −1 to 1, of its own phase and period.
fn flicker(particle: Particle) -> f32 {
    let phase = particle.age * (5000u + ((particle.identity >> 12u) & 0xfffu)) + particle.identity;
    return abs(unit(phase) * 4.0 - 2.0) - 1.0;
}

fn to_pixels(world: vec2f) -> vec2f {
    return source.offset + rotate(source.turn, world - source.anchor);
}

// One piece of the path behind a particle, found by running its motion backward.
fn streak(particle: Particle, piece: f32, width: f32, light: vec3f) -> Mark {
    let path = look(particle, 0u);
    let log_drag = source.log_drag + path.z;
    // Along an axis where it rests, a wall bears the acceleration.
    let push = select(source.acceleration + path.xy, vec2f(0.0), particle.velocity == vec2f(0.0));
    let ago = min(vec2f(piece, piece + 1.0) * path.w, vec2f(clamp_look_back(log_drag, particle.since_bounce)));
    let head = to_pixels(particle.position);
    let start = head + rotate(source.turn, displacement(integrator_for(log_drag, -ago.x), particle.velocity, push));
    let end = head + rotate(source.turn, displacement(integrator_for(log_drag, -ago.y), particle.velocity, push));
    return line_mark(start, end, width, select(0.0, width, piece == 0.0), light);
}

fn square(corner: vec2f, side: vec2f, light: vec3f) -> Mark {
    return Mark(corner + side / 2.0, vec2f(1.0, 0.0), side / 2.0, light);
}

// Whole units of the world, and then whole pixels, as art is drawn.
fn hard_square(position: vec2f, size: f32, light: vec3f) -> Mark {
    let side = max(floor(size + 0.5), 1.0);
    let center = to_pixels(floor(position - side / 2.0 + 0.5) + side / 2.0);
    let corner = ceil(center - side * source.unit / 2.0 - 0.5);
    return square(corner, max(ceil(center + side * source.unit / 2.0 - 0.5) - corner, vec2f(1.0)), light);
}

fn mark_of(place: Lane, pace: Lane, traits: Lane, piece: u32) -> Mark {
    let particle = particle_of(place, pace, traits);
    let stroke = look(particle, 1u);
    let style = stroke.x;
    let width = stroke.y * source.pixel;
    let ramp = ramp_of(particle);
    let tint = vec3f(channels_of(particle.tint_scale)) / 255.0;
    let taper = max(1.0 - f32(piece) / stroke.z, 0.0);
    let light = ramp.rgb * tint * tint * (taper * (1.0 + stroke.w * flicker(particle)));
    if ONLY_THIN || style == STREAK {
        return streak(particle, f32(piece), width * ramp.a, light);
    }

    let sizes = look(particle, 2u);
    let size = mix(sizes.x, sizes.y, unit(hash(particle.identity >> 12u))) * ramp.a * scale_of(particle.tint_scale);
    let center = to_pixels(particle.position);
    if style == DOT {
        return dot_mark(center, size * source.unit, light);
    } else if style == RING {
        return ring_mark(center, size * source.unit, width, light);
    } else if style == SPLAT {
        return square(center - source.pixel / 2.0, vec2f(source.pixel), light);
    }
    return hard_square(particle.position, size, light);
}
