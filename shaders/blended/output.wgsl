// What a draw of billboards or strokes gives: light, matter, the light of matter, or distortion.

#import generated/constants
#import shared/srgb

// Whether the pipeline draws light.
override IS_LIGHT: bool = false;
// Whether it draws the light that matter gives off in place of its colour, at low resolution.
override EMISSION: bool = false;
// Whether there is a second target, for the colour that is matter's own.
override HAS_OWN: bool = false;
// Whether it draws the pixels by which the picture is moved.
override DISTORTS: bool = false;

struct Targets {
    @location(0) color: vec4f,
    // Only some pipelines have a target for it.
    @location(1) own: vec4f,
}

// The factor from matter's colour to the light that it gives off, or to the sRGB values that are its own.
fn own_share(premultiplied: vec4f, glow: f32, is_lit: f32) -> vec3f {
    let color = max(premultiplied.rgb / max(premultiplied.a, 1e-9), vec3f(0.1));
    let own = encode(decode(color) * saturate(max(glow, 1.0 - is_lit))) / color;
    return select(vec3f(glow), own, HAS_OWN);
}

// A gain above 1 makes matter denser, up to opaque.
fn at_most_opaque(color: vec4f) -> vec4f {
    return select(min(color, color.aaaa) / max(color.a, 1.0), color, IS_LIGHT);
}

fn finish(color: vec4f, share: vec3f) -> Targets {
    if IS_LIGHT {
        return Targets(min(color, vec4f(MAX_LIGHT)), vec4f(0.0));
    }
    if EMISSION {
        let light = min(decode(color.rgb / max(color.a, 1e-6)) * share, vec3f(MAX_LIGHT));
        return Targets(vec4f(light * BOOST, 1.0) * color.a, vec4f(0.0));
    }
    return Targets(color, color * vec4f(share, 1.0));
}

// The push of a premultiplied texel of a normal map, in which 128 of red and green is none.
fn push_of(texel: vec4f) -> vec2f {
    return (texel.rg * 255.0 - texel.a * 128.0) / 127.0;
}

// A push from the middle of a unit disc that magnifies it. It peaks at 1, and comes gently to nothing at the edge.
fn magnifier(place: vec2f) -> vec2f {
    let inside = max(1.0 - dot(place, place), 0.0);
    return place * (inside * inside * 3.49);
}

// `amount` is in pixels.
fn finish_push(push: vec2f, amount: f32) -> Targets {
    return Targets(vec4f(push * (min(amount, MAX_PUSH) / max(length(push), 1.0)), 0.0, 0.0), vec4f(0.0));
}
