// Integrates motion under drag and a constant acceleration, in closed form. Mirrors `src/sim/integrator.rs`.

#import generated/constants

struct Integrator {
    loss: f32,
    reach: f32,
    fall: f32,
}

// (eˣ − 1)/x and (eˣ − 1 − x)/x², by their series where the differences would cancel.
fn phi(x: f32) -> vec2f {
    let near = abs(x) < 0.5;
    let series = 0.5 + x * (1.0 / 6.0 + x * (1.0 / 24.0 + x * (1.0 / 120.0 + x * (1.0 / 720.0 + x * (1.0 / 5040.0 + x / 40320.0)))));
    let inverse = 1.0 / select(x, 1.0, near);
    let first = (exp(max(x, -80.0)) - 1.0) * inverse;
    return select(vec2f(first, (first - 1.0) * inverse), vec2f(1.0 + x * series, series), near);
}

fn integrator_for(log_drag: f32, ticks: f32) -> Integrator {
    let tick = phi(log_drag);
    let span = phi(log_drag * ticks);
    let inverse = 1.0 / tick.x;
    let fall = ticks * (ticks * span.y - tick.y) * inverse * inverse;
    return Integrator(-log_drag * ticks * span.x, ticks * span.x * inverse, fall);
}

fn displacement(integrator: Integrator, velocity: vec2f, acceleration: vec2f) -> vec2f {
    return velocity * integrator.reach + acceleration * integrator.fall;
}

fn velocity_after(integrator: Integrator, velocity: vec2f, acceleration: vec2f) -> vec2f {
    return velocity + (acceleration * integrator.reach - velocity * integrator.loss);
}

// Cuts a look back along the path short before undoing the drag magnifies rounding errors.
fn clamp_look_back(log_drag: f32, ticks: f32) -> f32 {
    return min(ticks, MAX_LOOK_BACK / max(-log_drag, 1e-6));
}
