// Turns an image upside down.

@group(0) @binding(0) var image: texture_2d<f32>;

@vertex
fn vs_fill(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(vertex & 1u, vertex >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fs_upside_down(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return textureLoad(image, vec2u(u32(position.x), textureDimensions(image).y - 1u - u32(position.y)), 0);
}
