// Reads the light that `quads` has blended.

#import generated/constants

@group(1) @binding(0) var light_texture: texture_2d<f32>;

// A frame with no light binds one black texel, whatever its size.
fn light_at(pixel: vec2i, width: i32) -> vec3f {
    let last = vec2i(textureDimensions(light_texture)) - 1;
    return min(textureLoad(light_texture, min(pixel, last), 0).rgb, vec3f(MAX_LIGHT));
}

fn may_have_light(first: vec2i, last: vec2i, size: vec2i) -> bool {
    return true;
}
