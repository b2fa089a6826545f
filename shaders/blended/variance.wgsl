// What each billboard draws for itself of its colour, and of how it ends.

#import blended/output
#import generated/billboard_look
#import generated/constants
#import shared/particle
#import shared/random
#import shared/srgb

// Whether any burst of the layer has such keys. No other pipeline pays for them.
override VARIES: bool = false;

// A value that goes from `start` to the particle's own number of the range `end`, if `has_end` is 1.
fn on_its_way(particle: Particle, start: f32, end: vec2f, has_end: f32, lot: u32) -> f32 {
    let share = min(share_at(particle, f32(particle.age)), 1.0);
    return mix(start, between(end, draw(seed_of(particle), lot)), share * has_end);
}

// A colour of the ramp as sRGB values, on which it varies.
fn as_painted(color: vec4f, look: BillboardLook) -> vec4f {
    return select(color, vec4f(encode(saturate(color.rgb / max(look.intensity, 1e-18))), color.a), IS_LIGHT);
}

fn strayed(color: vec4f, by: vec4f) -> vec4f {
    return clamp(color + by, vec4f(0.0), max(color, vec4f(1.0)));
}

// How far the particle's colour is from the ramp's: at its spawn if `end` is 0, and at its death if that is 1.
fn stray_at(particle: Particle, look: BillboardLook, end: u32, lot: u32) -> vec4f {
    let kind = kind_of(particle);
    let color = as_painted(billboard_texel(kind, BILLBOARD_RAMPS + end * 2u * (RAMP_SAMPLES - 1u)), look);
    let bytes = (vec4u(draw(seed_of(particle), lot)) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u);
    return strayed(color, (vec4f(bytes) / 127.5 - 1.0) * billboard_texel(kind, BILLBOARD_VARIANCE + end)) - color;
}

// The particle's own version of the ramp's colour and gain.
fn varied(particle: Particle, look: BillboardLook, color: vec4f) -> vec4f {
    let share = min(share_at(particle, f32(particle.age)), 1.0);
    let stray = mix(stray_at(particle, look, 0u, SEED_STREAM_COLOR), stray_at(particle, look, 1u, SEED_STREAM_END_COLOR), share);
    let risen = select(1.0, share / max(look.fade_in, 1e-9), share < look.fade_in);
    let own = strayed(as_painted(color, look), vec4f(stray.rgb, stray.a * risen));
    let rgb = select(select(own.rgb, decode(own.rgb) * look.intensity, IS_LIGHT), color.rgb, DISTORTS);
    return select(color, vec4f(rgb, own.a), look.varies_in_color > 0.0);
}
