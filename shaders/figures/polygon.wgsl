// A polygon with a corner toward +x.
//
// Its detail is the number of corners, the radius of every second one, their irregularity, and the turn of the first.

#import blended/figure
#import generated/constants
#import shared/math
#import shared/random

fn polygon_figure(it: Body) -> Figure {
    return round_figure(it, vec4f(it.look.sides, 1.0, it.look.irregularity, 0.0));
}

fn polygon_corner(it: Pixel, number: f32) -> vec2f {
    let index = u32(number + it.detail.x) % u32(it.detail.x);
    let drawn_in = it.detail.z * unit(draw(bitcast<u32>(it.noise.x), index));
    return direction(number / it.detail.x + it.detail.w) * select(1.0, it.detail.y, index % 2u == 1u) * (1.0 - drawn_in);
}

// The square of the radius as a blur leaves it, `corners` from the first: its mean, and its first harmonic.
fn polygon_blurred(it: Pixel, corners: f32) -> f32 {
    let step = direction(1.0 / it.detail.x);
    let shrunk = 1.0 - it.detail.z / 2.0;
    let mean = it.detail.y * shrunk * shrunk * step.y * it.detail.x / TAU;
    let notches = (1.0 - it.detail.y) / (1.0 + it.detail.y) * mean * direction(corners / 2.0).x;
    let tips = 0.19 * (1.0 - step.x) * it.detail.y * shrunk * shrunk * direction(corners).x;
    return mean + select(tips, 1.2 * notches, it.detail.y < 1.0) * 0.8 * saturate(1.0 - it.blur);
}

fn polygon_sample(it: Pixel) -> Sample {
    let place = it.place + vec2f(1e-6, 0.0);
    let corners = fract(atan2(place.y, place.x) / TAU - it.detail.w) * it.detail.x;
    let first = polygon_corner(it, floor(corners));
    let side = perp(first - polygon_corner(it, floor(corners) + 1.0));
    let normal = side / dot(side, first);

    // Mixing the squares of radii rounds the corners off, and keeps the area.
    let square = dot(place, place);
    let radius = sqrt(square) / dot(place, normal);
    let sharpness = 1.0 - it.blur / SOFTEST_EDGE;
    let gauge = sqrt(square / mix(polygon_blurred(it, corners), radius * radius, sharpness * sharpness * sharpness));
    return flat_sample(soft_edge(gauge, length(normal / it.radii), it.blur));
}
