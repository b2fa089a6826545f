// The accelerations that depend on where a particle is. Mirrors `src/sim/cpu/forces.rs`.

#import generated/constants
#import shared/math
#import shared/random
#import sim/params

fn force_field(position: vec2f) -> vec2f {
    var sum = vec2f(0.0);
    for (var i = 0u; i < command.params.attractor_count; i++) {
        let attractor = command.params.attractors[i];
        let toward = attractor.position - position;
        let inverse = 1.0 / (dot(toward, toward) + attractor.softening);
        sum += (toward * sqrt(inverse) * attractor.strength - perp(toward) * attractor.swirl) * inverse;
    }
    if command.params.turbulence_strength > 0.0 {
        let point = position * command.params.turbulence_frequency;
        sum += curl(point, command.params.turbulence_phase) * command.params.turbulence_strength;
    }
    return sum;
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
