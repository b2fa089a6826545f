// Makes the viewport transparent, with one triangle that covers it.

@vertex
fn vs_erase(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(vertex & 1u, vertex >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fs_erase() -> @location(0) vec4f {
    return vec4f(0.0);
}
