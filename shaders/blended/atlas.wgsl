// The texture that holds the frames of all textures.

@group(1) @binding(0) var atlas: texture_2d<f32>;
@group(1) @binding(1) var bilinear: sampler;

fn atlas_scale() -> f32 {
    return 1.0 / f32(textureDimensions(atlas).x);
}

fn tap(texel: vec2f, scale: f32) -> vec4f {
    return textureSampleLevel(atlas, bilinear, texel * scale, 0.0);
}
