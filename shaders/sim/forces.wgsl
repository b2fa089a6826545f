// The accelerations that depend on where a particle is. Mirrors `src/sim/cpu/forces.rs`.

#import generated/constants
#import shared/math
#import shared/random
#import sim/grid
#import sim/params
#import sim/steering

// An acceleration, as a sum of one part for each level of the grid of time.
struct Field {
    x: vec4f,
    y: vec4f,
}

fn field_at(position: vec2f, time: f32, time_scale: f32, is_whole: bool) -> Field {
    var field: Field;
    var coarse = vec2f(0.0);
    for (var i = 0u; i < attractor_count(); i++) {
        let attractor = command.params.attractors[i];
        let toward = attractor.position - position;
        let inverse = 1.0 / (dot(toward, toward) + attractor.softening);
        let parts = split(stiffness_of(attractor, inverse), stiffness_limits(time_scale)) * sign(attractor.strength);
        field = Field(field.x + parts * toward.x, field.y + parts * toward.y);
        coarse -= perp(toward) * attractor.swirl * inverse;
    }
    let stir = turbulence_params();
    if is_whole && stir.strength > 0.0 {
        let place = position - select(vec2f(0.0), anchor.origin, is_local());
        coarse += curl(place * stir.frequency, direction(stir.turns + (time - command.interval.now) * stir.rate)) * stir.strength;
    }
    if is_whole && has_own(HAS_SWIRL) {
        coarse += swirl_at(position);
    }
    field.x[0] += coarse.x;
    field.y[0] += coarse.y;
    return field;
}

fn impulse(field: Field, ticks: vec4f) -> vec2f {
    return vec2f(dot(field.x, ticks), dot(field.y, ticks));
}

fn field_total(field: Field) -> vec2f {
    return impulse(field, vec4f(1.0));
}

// The points in a tick of the finest level that can kick a particle within `reach` of this place.
fn finest_level(position: vec2f, reach: f32, time_scale: f32) -> f32 {
    var stiffest = 0.0;
    for (var i = 0u; i < attractor_count(); i++) {
        let attractor = command.params.attractors[i];
        let gap = max(distance(attractor.position, position) - reach, 0.0);
        stiffest = max(stiffest, stiffness_of(attractor, 1.0 / (gap * gap + attractor.softening)));
    }
    let needed = select(vec3f(1.0), LEVELS.yzw, vec3f(stiffest) > stiffness_limits(time_scale).xyz);
    return max(needed.x, max(needed.y, needed.z));
}

fn stiffness_of(attractor: AttractorParams, inverse: f32) -> f32 {
    return abs(attractor.strength) * inverse * sqrt(inverse);
}

fn stiffness_limits(time_scale: f32) -> vec4f {
    return LEVELS * LEVELS * (SOFTEST / max(time_scale * time_scale, 1.0));
}

fn split(stiffness: f32, limits: vec4f) -> vec4f {
    let excess = clamp(stiffness / limits - 1.0, vec4f(0.0), vec4f(1e4));
    let sums = min(limits, vec4f(stiffness)) + limits * excess / sqrt(excess * excess + 1.0);
    return sums - vec4f(0.0, sums.xyz);
}

fn curl(anywhere: vec2f, turn: vec2f) -> vec2f {
    let point = clamp(anywhere, vec2f(-LARGEST), vec2f(LARGEST));
    let cell = bitcast<vec2u>(vec2i(floor(point)));
    let inside = point - floor(point);
    let ease = inside * inside * inside * (inside * (inside * 6.0 - 15.0) + 10.0);
    let ease_slope = 30.0 * inside * inside * (inside - 1.0) * (inside - 1.0);
    var slope = vec2f(0.0);
    for (var i = 0u; i < 4u; i++) {
        let corner = vec2u(i & 1u, i >> 1u);
        let bits = draw(hash(cell.x + corner.x), cell.y + corner.y);
        let still = vec2f(vec2u(bits & 0xffffu, bits >> 16u)) / 32768.0 - 1.0;
        let gradient = rotate(vec2f(turn.x, select(-turn.y, turn.y, (bits & 1u) == 0u)), still);
        let side = vec2f(corner) * 2.0 - 1.0;
        let weight = 1.0 - vec2f(corner) + side * ease;
        slope += gradient * (weight.x * weight.y) + side * ease_slope * weight.yx * dot(gradient, inside - vec2f(corner));
    }
    return perp(slope);
}
