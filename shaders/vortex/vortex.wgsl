// Draws each vortex as a polygon of light, and its lens as a ring of distortion around that.

#import generated/constants
#import shared/math
#import vortex/whirl

// A row for each vortex, from its rim to its centre.
@group(0) @binding(0) var gradients: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;

// Across each texel of the margin.
const MARGIN_SAMPLES = 3u;

struct Vortex {
    // Its centre in the picture, and the direction of its x axis.
    @location(0) place: vec4f,
    // Its radii, and the picture's size.
    @location(1) size: vec4f,
    // Their number and twist; the turns that they have made; and the cells that the noise has flowed by.
    @location(2) arms: vec4f,
    // Its wisps, how ragged it is, its core, and its opacity.
    @location(3) edges: vec4f,
    // The gain of all of it, of its rim and of its core; and its row of `gradients`.
    @location(4) light: vec4f,
    // The strength of its lens, and its seed.
    @location(5) lens: vec4f,
}

struct Fragment {
    @builtin(position) position: vec4f,
    // Along its axes, in radii.
    @location(0) place: vec2f,
    @location(1) @interpolate(flat, either) arms: vec4f,
    @location(2) @interpolate(flat, either) edges: vec4f,
    @location(3) @interpolate(flat, either) light: vec4f,
    // The size of a pixel along each axis, in radii; its seed; and the share of its light that it keeps.
    @location(4) @interpolate(flat, either) grain: vec4f,
}

fn radii_of(it: Vortex) -> vec2f {
    return max(it.size.xy, vec2f(VORTEX_LEAST_RADIUS));
}

fn clip_of(it: Vortex, place: vec2f) -> vec4f {
    return to_clip(it.place.xy + rotate(it.place.zw, place * radii_of(it)), it.size.zw);
}

// A corner of the polygon around a circle.
fn corner_of(corner: u32, radius: f32) -> vec2f {
    let step = 1.0 / f32(VORTEX_SIDES);
    return direction(f32(corner) * step) * (radius / direction(step / 2.0).x);
}

@vertex
fn vs_vortex(@builtin(vertex_index) vertex: u32, it: Vortex) -> Fragment {
    // The strip goes from side to side.
    let place = corner_of(select(VORTEX_SIDES - vertex / 2u, vertex / 2u + 1u, vertex % 2u == 1u), VORTEX_REACH);
    let kept = it.size.xy / radii_of(it);
    return Fragment(clip_of(it, place), place, it.arms, it.edges, it.light, vec4f(1.0 / radii_of(it), it.lens.y, kept.x * kept.y));
}

fn shade(in: Fragment, place: vec2f, pixel: vec2f) -> vec4f {
    let form = Form(in.arms.x, in.arms.y, in.arms.z, in.arms.w, in.edges.x, in.edges.y, in.edges.z, in.light.y, in.light.z, u32(in.grain.z));
    let it = whirl_at(form, place, pixel);
    let texel = vec2f(it.depth * f32(VORTEX_SHADES - 1u), in.light.w) + 0.5;
    let color = textureSampleLevel(gradients, bilinear, texel / vec2f(textureDimensions(gradients)), 0.0);
    return vec4f(min(color.rgb * (color.a * it.light * in.light.x), vec3f(MAX_LIGHT)), it.cover * in.edges.w) * in.grain.w;
}

@fragment
fn fs_vortex(in: Fragment) -> @location(0) vec4f {
    return shade(in, in.place, in.grain.xy);
}

// Shaded once for a texel as coarse as the margin's, its blurred rim and arms would give too much light.
@fragment
fn fs_vortex_in_margin(in: Fragment) -> @location(0) vec4f {
    let pixel = in.grain.xy / f32(MARGIN_SAMPLES);
    var sum = vec4f(0.0);
    for (var i = 0u; i < MARGIN_SAMPLES * MARGIN_SAMPLES; i++) {
        let sample = vec2f(vec2u(i % MARGIN_SAMPLES, i / MARGIN_SAMPLES)) + 0.5;
        sum += shade(in, in.place + sample * pixel - in.grain.xy / 2.0, pixel);
    }
    return sum / f32(MARGIN_SAMPLES * MARGIN_SAMPLES);
}

struct LensFragment {
    @builtin(position) position: vec4f,
    @location(0) place: vec2f,
    // From radii along its axes to pixels, times the lens's strength: two columns.
    @location(1) @interpolate(flat, either) to_pixels: vec4f,
    // The way that it turns, and the phase of its ripples.
    @location(2) @interpolate(flat, either) motion: vec2f,
}

@vertex
fn vs_lens(@builtin(vertex_index) vertex: u32, it: Vortex) -> LensFragment {
    let is_inner = vertex % 2u == 0u;
    let place = corner_of(vertex / 2u, select(LENS_REACH, 0.95, is_inner)) * f32(it.lens.x > 0.0);
    let scale = it.size.xy * it.lens.x;
    let to_pixels = vec4f(it.place.zw * scale.x, perp(it.place.zw) * scale.y);
    return LensFragment(clip_of(it, place), place, to_pixels, vec2f(clamp(8.0 * it.arms.y, -1.0, 1.0), it.arms.w));
}

// The world is drawn in, and dragged around. The rim itself stays where it is, and so does all past the lens's reach.
@fragment
fn fs_lens(in: LensFragment) -> @location(0) vec4f {
    let away = length(in.place);
    let out = saturate((away - 1.0) / (LENS_REACH - 1.0));
    let fall = (1.0 - out) * (1.0 - out);
    let pull = out * fall * (1.0 - out) * (1.0 + 0.22 * direction(3.0 * out + in.motion.y).x);
    let push = (1.5 * in.motion.x * perp(in.place) - in.place) * (1.7 * pull / away);
    return vec4f(clamp(transform(in.to_pixels, push), vec2f(-MAX_PUSH), vec2f(MAX_PUSH)), 0.0, 0.0);
}
