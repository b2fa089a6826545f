// The light that falls on each pixel of the picture: ambient, lamps and spill, shaped by normal maps.

#import lighting/shading
#import shared/math
#import shared/srgb

struct Resolve {
    // The picture's corners in clip space.
    corners: vec4f,
    size: vec2f,
    relief: f32,
    // 1 if reading `normals` has decoded them, as an sRGB format does.
    normals_are_decoded: u32,
    shading: Shading,
}

@group(0) @binding(0) var<uniform> resolve: Resolve;
@group(0) @binding(1) var bilinear: sampler;
@group(0) @binding(2) var lighting: texture_2d<f32>;
// That light, weighted by the world's x and y of the way to its sources.
@group(0) @binding(3) var from_x: texture_2d<f32>;
@group(0) @binding(4) var from_y: texture_2d<f32>;
// The art's normals and its coverage, premultiplied.
@group(0) @binding(5) var surface: texture_2d<f32>;
// The normal map of what is behind the art.
@group(0) @binding(6) var normals: texture_2d<f32>;

override HAS_SURFACE: bool = false;
// Whether the target holds linear values.
override LINEAR_OUTPUT: bool = true;

// Light from far off falls at this slope: its run over its rise. Seen from above, a true one would leave flat art dark.
const GRAZING = 2.0;
// Strong relief multiplies the light, which must still fit a half float.
const BRIGHTEST = 60000.0;

struct Fragment {
    @builtin(position) clip: vec4f,
    // Interpolated, so that it holds in any viewport.
    @location(0) position: vec2f,
}

fn corner_within(vertex: u32, corners: vec4f) -> Fragment {
    let corner = vec2f(vec2u(vertex & 1u, vertex >> 1u));
    return Fragment(vec4f(mix(corners.xy, corners.zw, corner), 0.0, 1.0), corner * resolve.size);
}

@vertex
fn vs_in_view(@builtin(vertex_index) vertex: u32) -> Fragment {
    return corner_within(vertex, resolve.corners);
}

@vertex
fn vs_picture(@builtin(vertex_index) vertex: u32) -> Fragment {
    return corner_within(vertex, vec4f(-1.0, 1.0, 1.0, -1.0));
}

fn texel_at(layer: texture_2d<f32>, point: vec2f) -> vec4f {
    return textureLoad(layer, vec2i(point * (vec2f(textureDimensions(layer)) / resolve.size)), 0);
}

// The byte 128 is flat. Less than one step of a byte is only rounding.
fn slope_of(stored: vec2f, coverage: f32) -> vec2f {
    let steps = stored * 255.0 - 128.0 * coverage;
    return select(steps / 127.0, vec2f(0.0), abs(steps) < vec2f(0.75));
}

// Lambert's law, over what it gives for flat art. So a flat normal map changes nothing.
fn shaped(light: vec3f, place: vec2f, slope: vec2f) -> vec3f {
    let axes = resolve.shading.art_from_picture;
    let in_world = transform(axes, slope) / length(axes.xy);
    let toward = textureSampleLevel(from_x, bilinear, place, 0.0).rgb * in_world.x
        + textureSampleLevel(from_y, bilinear, place, 0.0).rgb * in_world.y;
    let upright = mix(1.0, sqrt(saturate(1.0 - dot(slope, slope))), saturate(resolve.relief));
    return clamp(light * upright + toward * (GRAZING * resolve.relief), vec3f(0.0), vec3f(BRIGHTEST));
}

fn falling_on(position: vec2f) -> vec3f {
    let point = floor(clamp(position, vec2f(0.0), resolve.size - 1.0)) + 0.5;
    let place = place_in_field(resolve.shading, point);
    var light = textureSampleLevel(lighting, bilinear, place, 0.0).rgb;
    if HAS_SURFACE {
        let art = texel_at(surface, point);
        let behind = texel_at(normals, point);
        let stored = select(behind.rg, encode(behind.rgb).rg, resolve.normals_are_decoded == 1u);
        let slope_behind = slope_of(saturate(stored), 1.0) * vec2f(1.0, -1.0) * saturate(behind.a);
        light = shaped(light, place, slope_of(art.rg, art.a) + slope_behind * (1.0 - art.a));
    }
    return resolve.shading.ambient + banded(light, resolve.shading.bands);
}

@fragment
fn fs_lighting(in: Fragment) -> @location(0) vec4f {
    return vec4f(falling_on(in.position), 1.0);
}

// The target is multiplied by the colour plus the alpha. Most formats clamp each to 1, so light can pass 1 only by the sum.
@fragment
fn fs_multiply(in: Fragment) -> @location(0) vec4f {
    let light = falling_on(in.position);
    let factor = select(pow(max(light, vec3f(1e-12)), vec3f(1.0 / 2.2)), light, LINEAR_OUTPUT);
    let grey = min(min(factor.r, factor.g), min(factor.b, 1.0));
    return vec4f(factor - grey, grey);
}
