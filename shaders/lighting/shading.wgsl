// How the composite lights the art.

#import shared/math

struct Shading {
    // From the picture to the art's pixels: two columns.
    art_from_picture: vec4f,
    // From the art's pixels to the lighting's texture: a scale, then an offset.
    field_from_art: vec4f,
    ambient: vec3f,
    bands: f32,
    // The picture's top left, in the art's pixels.
    art_corner: vec2f,
}

// Where to look up the lighting of a position in the picture. Bands follow the art's own pixels.
fn place_in_field(shading: Shading, position: vec2f) -> vec2f {
    let art = transform(shading.art_from_picture, position) + shading.art_corner;
    return select(art, floor(art) + 0.5, shading.bands > 0.0) * shading.field_from_art.xy + shading.field_from_art.zw;
}

// Rounds brightness to steps that look even, and keeps the hue.
fn banded(light: vec3f, bands: f32) -> vec3f {
    let brightness = max(max(light.r, light.g), max(light.b, 1e-9));
    let level = round(sqrt(brightness) * bands) / max(bands, 1.0);
    return select(light, light * (level * level / brightness), bands > 0.0);
}

// Art under this much light. As much of its colour as it emits is its own, and stays as it is.
fn shaded(color: vec3f, emission: vec3f, light: vec3f) -> vec3f {
    let own = min(emission, color);
    return own + (color - own) * light;
}
