// Integrates motion under drag and a constant acceleration, in closed form. Mirrors `src/sim/integrator.rs`.

#import generated/constants

struct Integrator {
    kept: f32,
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
    let loss = -log_drag * ticks * span.x;
    let kept = select(vec2f(1.0, loss), vec2f(exp(max(log_drag * ticks, -80.0)), 0.0), loss > 0.5);
    return Integrator(kept.x, kept.y, ticks * span.x * inverse, fall);
}

fn displacement(integrator: Integrator, velocity: vec2f, acceleration: vec2f) -> vec2f {
    return velocity * integrator.reach + acceleration * integrator.fall;
}

fn velocity_after(integrator: Integrator, velocity: vec2f, acceleration: vec2f) -> vec2f {
    return velocity * integrator.kept + (acceleration * integrator.reach - velocity * integrator.loss);
}

// The most ticks that a path can be followed back, before undoing the drag magnifies rounding errors.
// A speed that only drag has made small has all its digits, but one that a force field keeps up has not.
fn longest_look_back(log_drag: f32, velocity: vec2f, acceleration: vec2f, in_field: bool) -> f32 {
    let sizes = abs(velocity) + abs(acceleration);
    let growth = log(LOOK_BACK_SPEED) - log(max(max(sizes.x, sizes.y), LEAST_SPEED));
    return max(select(growth, 0.0, in_field), MAX_LOOK_BACK) / max(-log_drag, 1e-6);
}
