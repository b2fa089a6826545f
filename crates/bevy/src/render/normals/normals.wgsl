// Draws sprites' normals, turned to the picture's right and up. A sprite covers as much as its own image does.

struct Quad {
    @location(0) axes: vec4f,
    @location(1) corner: vec3f,
    // The opacity, and whether the normal map's format is sRGB.
    @location(2) look: vec2f,
    @location(3) uv: vec4f,
    @location(4) frame: vec4f,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat, either) look: vec2f,
    @location(2) @interpolate(flat, either) frame: vec4f,
}

@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var image_sampler: sampler;
@group(0) @binding(2) var normal_map: texture_2d<f32>;
@group(0) @binding(3) var normal_map_sampler: sampler;

@vertex
fn vs_quad(@builtin(vertex_index) vertex: u32, quad: Quad) -> Fragment {
    let along = vec2f(vec2u(vertex & 1u, vertex >> 1u));
    let clip = quad.corner.xy + quad.axes.xy * along.x + quad.axes.zw * along.y;
    return Fragment(vec4f(clip, quad.corner.z, 1.0), quad.uv.xy + quad.uv.zw * along, quad.look, quad.frame);
}

fn cover(in: Fragment) -> f32 {
    return textureSample(image, image_sampler, in.uv).a * in.look.x;
}

// Undoes what the sampler does to an sRGB format.
fn encode(linear: vec3f) -> vec3f {
    return select(1.055 * pow(linear, vec3f(1.0 / 2.4)) - 0.055, 12.92 * linear, linear <= vec3f(0.0031308));
}

@fragment
fn fs_flat(in: Fragment) -> @location(0) vec4f {
    return vec4f(0.5, 0.5, 1.0, cover(in));
}

@fragment
fn fs_mapped(in: Fragment) -> @location(0) vec4f {
    let texel = textureSample(normal_map, normal_map_sampler, in.uv);
    let stored = select(texel.rgb, encode(texel.rgb), in.look.y > 0.0);
    let normal = mix(vec3f(0.0, 0.0, 1.0), 2.0 * stored - 1.0, texel.a);
    let turned = vec3f(in.frame.xy * normal.x + in.frame.zw * normal.y, normal.z);
    return vec4f(0.5 * turned + 0.5, cover(in));
}
