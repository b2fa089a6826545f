// Reads a texture that has no border.

fn load_or_zero(texture: texture_2d<f32>, texel: vec2i) -> vec4f {
    let nearest = clamp(texel, vec2i(0), vec2i(textureDimensions(texture)) - 1);
    return select(vec4f(0.0), textureLoad(texture, nearest, 0), all(nearest == texel));
}
