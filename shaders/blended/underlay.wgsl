// Copies a depth's art, which may be at the size of the logical pixels, to the texture that its matter is blended in.

@group(0) @binding(0) var art: texture_2d<f32>;
// The unlit part of that art, at the same size. Without any, it is one clear texel.
@group(0) @binding(1) var unlit: texture_2d<f32>;

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) texel: vec2f,
}

@vertex
fn vs_underlay(@builtin(vertex_index) vertex: u32) -> Fragment {
    let share = vec2f(vec2u(vertex & 1u, vertex >> 1u)) * 2.0;
    return Fragment(vec4f((share * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0), share * vec2f(textureDimensions(art)));
}

struct Targets {
    @location(0) color: vec4f,
    @location(1) own: vec4f,
}

@fragment
fn fs_underlay(in: Fragment) -> Targets {
    let texel = vec2u(in.texel);
    return Targets(textureLoad(art, texel, 0), textureLoad(unlit, min(texel, textureDimensions(unlit) - 1u), 0));
}
