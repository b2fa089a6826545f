// The fixed grid of time on which forces with no closed form act. Mirrors `src/sim/grid.rs`.

#import generated/constants

const LEVELS = FINEST / vec4f(64.0, 16.0, 4.0, 1.0);

fn snap(time: f32) -> f32 {
    let point = round(time * FINEST) * (1.0 / FINEST);
    return select(time, point, abs(point - time) <= SNAP);
}

fn progress(time: f32) -> vec4f {
    return fract(LEVELS * time);
}
