// Ways to read a texture.

// As if it had an empty border.
fn load_or_zero(texture: texture_2d<f32>, texel: vec2i) -> vec4f {
    let nearest = clamp(texel, vec2i(0), vec2i(textureDimensions(texture)) - 1);
    return select(vec4f(0.0), textureLoad(texture, nearest, 0), all(nearest == texel));
}

// The texel under a point of the picture, for a texture of any size. `span` is the top left and the size of what it covers.
fn load_in_span(texture: texture_2d<f32>, span: vec4f, point: vec2f) -> vec4f {
    return textureLoad(texture, vec2i((point - span.xy) * (vec2f(textureDimensions(texture)) / span.zw)), 0);
}

// Moves a place, so that a bilinear tap there narrows the ramp from each texel to the next by a factor.
fn sharpened(texel: vec2f, sharpness: vec2f) -> vec2f {
    let seam = round(texel);
    return seam + clamp((texel - seam) * sharpness, vec2f(-0.5), vec2f(0.5));
}
