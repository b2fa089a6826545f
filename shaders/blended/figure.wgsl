// What a file `figures/name` works with. A figure is a `Style` as a billboard draws it.
//
// Such a file defines `name_figure`, which places it, and `name_sample`, which shades a pixel. As distortion it
// magnifies, unless it defines `name_push` too.

#import blended/noise
#import generated/billboard_look
#import generated/constants
#import shared/particle

// Half the width of a sharp edge, in pixels.
const PIXEL_BLUR = 0.75;

// A particle, with its lengths in device pixels.
struct Body {
    particle: Particle,
    look: BillboardLook,
    center: vec2f,
    size: f32,
    width: f32,
    growth: f32,
    pace: f32,
    dissolve: f32,
    // Half the width of a soft edge, as a share of a radius.
    blur: f32,
}

struct Figure {
    center: vec2f,
    // The direction of its x axis, or 0 if it follows the play.
    axis: vec2f,
    // Half its size along each axis, before its stretch.
    radii: vec2f,
    blur: f32,
    // A smaller radius would flicker, so it is widened to this and made fainter.
    least_radius: f32,
    // Whether it fits in the ellipse of its radii. If not, it is a box.
    is_round: bool,
    // Whatever else its pixels need.
    detail: vec4f,
}

// One pixel of a figure.
struct Pixel {
    // From the centre, along the figure's axes, and as a share of its radii.
    place: vec2f,
    radii: vec2f,
    blur: f32,
    detail: vec4f,
    // The particle's own place in the noise, and the level of detail to read that at.
    noise: vec3f,
    // The noise at this pixel, if it is a puff or is dissolving.
    grain: Noise,
    // Toward the light, along the figure's axes. It is longer where the light is more one-sided.
    relief: vec2f,
    // 1 if it is light or glows, and 0 if it is only lit.
    heat: f32,
}

struct Sample {
    cover: f32,
    // Multiplies the colour.
    shade: f32,
    // How much the colour is saturated.
    depth: f32,
}

fn flat_sample(cover: f32) -> Sample {
    return Sample(cover, 1.0, 0.0);
}

fn round_figure(it: Body, detail: vec4f) -> Figure {
    return Figure(it.center, vec2f(0.0), vec2f(it.size), it.blur, 1.0, true, detail);
}

fn box_figure(it: Body, center: vec2f, radii: vec2f) -> Figure {
    return Figure(center, vec2f(1.0, 0.0), radii, it.blur, 0.5, false, vec4f(0.0));
}

// How much a length of `place` changes from one pixel to the next.
fn radial_slope(it: Pixel) -> f32 {
    return length((abs(it.place) + 1e-6) / it.radii) / length(abs(it.place) + 1e-6);
}

// The cover of a shape around its centre. `gauge` is 0 there and 1 on the outline, and changes by `slope` in a pixel.
//
// A smoothstep of half-width h adds h²/5 to the square of a radius, so the edge is moved in by that, and the total
// holds along every ray. What is too small for its blur grows, and gets fainter.
fn soft_edge(gauge: f32, slope: f32, blur: f32) -> f32 {
    let half = length(vec2f(blur, slope * PIXEL_BLUR));
    let size = max(half / SOFTEST_EDGE, 1.0);
    return smoothstep(-half, half, sqrt(size * size - half * half / 5.0) - gauge) / (size * size);
}

// The cover of a box, whose blur is a share of its shorter radius. A sharp one has the exact share of each pixel.
fn soft_box(it: Pixel) -> f32 {
    let blur = it.blur * min(it.radii.x, it.radii.y);
    let inside = vec4f(it.radii, -it.radii) - (it.place * it.radii).xyxy;
    let ramp = saturate(inside / (2.0 * length(vec2f(blur, 0.5))) + 0.5);
    let shares = mix(ramp, ramp * ramp * (3.0 - 2.0 * ramp), saturate(blur));
    return (shares.x - shares.z) * (shares.y - shares.w);
}
