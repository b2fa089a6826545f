// The picture of a vortex, on the unit disc.
//
// It is drawn in log-polar coordinates, where a spiral is a straight line and falling inward is scrolling. So it
// winds no tighter as time goes on. Each detail fades to its mean before it is as small as a pixel, and finer octaves
// appear as it grows.

#import generated/constants
#import shared/gradient_noise
#import shared/math
#import shared/random

// The cells around the circle in the coarsest octave of the arms, and of the rim.
const ARM_CELLS = 8u;
const RIM_CELLS = 16u;
const MAX_OCTAVES = 7u;
const SPARK_LANES = 64u;

struct Form {
    arms: f32,
    // In turns, for each halving of the radius.
    twist: f32,
    turn: f32,
    flow: f32,
    wisps: f32,
    ragged: f32,
    core: f32,
    rim: f32,
    core_glow: f32,
    seed: u32,
}

struct Whirl {
    light: f32,
    // The place in the gradient.
    depth: f32,
    cover: f32,
}

// How much shows of a detail that has this many cycles in a pixel.
fn resolved(frequency: f32) -> f32 {
    return 1.0 - smoothstep(0.15, 0.4, frequency);
}

struct Fractal {
    // Its first octave alone, and all of them.
    coarse: f32,
    sum: f32,
    // The share of its variance that is too fine to show.
    lost: f32,
}

// `point` is in turns and in cells. Each octave flows at a pace of its own, so that the wisps change as they go.
fn fractal(point: vec2f, cells: u32, flow: f32, turns_in_pixel: f32, persistence: f32, seed: u32) -> Fractal {
    var it = Fractal(0.0, 0.0, 1.0);
    var weight = sqrt(1.0 - persistence * persistence);
    for (var octave = 0u; octave < MAX_OCTAVES; octave++) {
        let scale = f32(1u << octave);
        let shown = weight * resolved(turns_in_pixel * f32(cells) * scale);
        let place = vec2f((point.x * f32(cells) + 0.2 * it.sum) * scale, point.y * scale + flow * (scale + f32(octave % 2u)));
        it.sum += shown * gradient_noise(place, vec2u(cells << octave, NOISE_PERIOD), seed + octave);
        it.coarse = select(it.coarse, it.sum, octave == 0u);
        it.lost -= shown * shown;
        weight *= persistence;
        if turns_in_pixel * f32(cells) * scale > 0.2 { break; }
    }
    return it;
}

// Wisps: mostly faint and here and there bright, with the same mean however many octaves show.
fn wisps_of(it: Fractal, contrast: f32) -> f32 {
    return exp(contrast * (it.sum + 0.055 * contrast * (it.lost - 1.0)));
}

// A thin line of light at `distance` 0, which keeps its total as it is widened to a pixel.
fn line_of_light(distance: f32, width: f32, pixel: f32) -> f32 {
    let square = width * width + 0.8 * pixel * pixel;
    let bell = square / (square + distance * distance);
    return bell * bell * width * inverseSqrt(square);
}

// Fine streaks that race down the arms, one in some of the cells of a grid. `pixel` is the size of one, in the
// turns and the levels that `point` counts.
fn sparks_at(point: vec2f, flow: f32, pixel: vec2f, seed: u32) -> f32 {
    let cells = vec2f(f32(SPARK_LANES), 2.0);
    let across = point.x * cells.x;
    let lane = hash((bitcast<u32>(i32(floor(across))) & (SPARK_LANES - 1u)) + seed * SPARK_LANES);
    let along = point.y * cells.y + flow * f32(2u + lane % 3u) + unit(lane);
    let lot = unit(draw(lane, bitcast<u32>(i32(floor(along))) & (NOISE_PERIOD - 1u)));
    let behind = fract(along);
    let fade = smoothstep(0.0, 0.03 + pixel.y * cells.y, behind) * pow(max(1.0 - behind, 1e-6), 7.0);
    let middle = fract(across) - 0.5;
    let width = line_of_light(middle, 0.05, pixel.x * cells.x) * (1.0 - 4.0 * middle * middle);
    return max(lot - 0.6, 0.0) * fade * width * resolved(0.6 * pixel.x * cells.x);
}

// `pixels` is the size of a pixel along each axis.
fn whirl_at(form: Form, place: vec2f, pixels: vec2f) -> Whirl {
    let radius = max(length(place), 1e-4);
    let outward = place / radius;
    let pixel = max(length(outward * pixels), min(pixels.x, pixels.y));
    let sense = select(1.0, -1.0, form.twist < 0.0);
    let angle = sense * atan2(place.y, place.x + 1e-9) / TAU - form.turn;
    let level = log2(radius);
    let twist = abs(form.twist);
    let around_pixel = length(perp(outward) * pixels) / TAU;

    // The arms.
    let spiral = angle + twist * level;
    let spiral_pixel = length(vec2f(around_pixel, twist * pixel * 1.44)) / radius;
    // Past the rim, where they are hidden, they need no detail. Nor does the rim, far inside.
    let hidden = saturate(radius - 1.02 - 0.1 * form.ragged - pixel);
    let streams = fractal(vec2f(spiral, 1.3 * level), ARM_CELLS, form.flow, spiral_pixel + hidden, 0.72, form.seed);
    let wave = direction(form.arms * spiral + 0.3 * form.wisps * streams.coarse).x;
    let arm = wave * resolved(2.0 * form.arms * spiral_pixel) * min(form.arms, 1.0);
    let gas = exp(1.5 * arm) * wisps_of(streams, 3.8 * form.wisps);
    let sparks = form.wisps * sparks_at(vec2f(spiral, level), form.flow, vec2f(spiral_pixel, 1.44 * pixel / radius), form.seed);

    // The rim, whose flames lean with the turn.
    let flame_pixel = length(vec2f(around_pixel, 0.25 * pixel)) / radius + 0.1 * saturate(0.8 - radius);
    let flames = fractal(vec2f(angle + 0.13 * level - form.turn, 2.2 * level), RIM_CELLS, -form.flow, flame_pixel, 0.62, form.seed + 16u);
    let past_rim = radius - 1.0 - 0.075 * form.ragged * flames.sum;
    let heat = wisps_of(flames, 4.5 * form.ragged);
    let inside = saturate(0.5 - past_rim / (0.03 + 2.0 * pixel));
    let corona = exp(-abs(past_rim) / (0.03 + 0.07 * form.ragged + pixel));
    let rim = 3.2 * line_of_light(past_rim, 0.016, pixel) * (0.4 + 0.6 * heat) + 0.4 * corona * heat;

    // The core, and the ring where the arms fall into it.
    let past_core = radius - form.core;
    let out_of_core = smoothstep(-pixel, pixel + 0.2 * form.core, past_core);
    let has_core = saturate(form.core * 20.0);
    let horizon = has_core * line_of_light(past_core - 0.1 * form.core, 0.05 * form.core + 0.004, pixel);
    let glow = form.core_glow * 4.0 * line_of_light(radius, form.core + 0.05, pixel) * (0.8 + 0.2 * gas);

    let profile = 0.05 + 0.16 * pow(radius, 6.0) + 0.24 * exp(-max(past_core, 0.0) * 7.0);
    let light = (gas * profile + 16.0 * sparks) * inside * out_of_core + horizon * (0.5 + 0.6 * gas) + glow + rim * form.rim;
    let depth = abs(past_rim) * select(1.0, 2.4, past_rim > 0.0) - (0.3 * saturate(-3.0 * past_rim) + 0.03) * (streams.sum + 0.25 * arm + 6.0 * sparks);
    return Whirl(light * (1.0 - smoothstep(1.1, VORTEX_REACH, radius)), saturate(depth), inside);
}
