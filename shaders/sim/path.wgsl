// A stretch of a particle's curve on which neither coordinate turns back. Mirrors `src/sim/cpu/path.rs`.

#import generated/constants
#import shared/integrator

struct Drag {
    log: f32,
    lead: f32,
    gain: f32,
}

struct Path {
    start: vec2f,
    end: vec2f,
    ticks: f32,
    push: vec2f,
    drag: Drag,
    velocity: vec2f,
}

fn drag_of(log_drag: f32) -> Drag {
    let tick = phi(log_drag);
    return Drag(log_drag, tick.y / tick.x, 1.0 / tick.x);
}

// The next `most` ticks of flight, or as many as come before a turn.
fn path_from(start: vec2f, velocity: vec2f, push: vec2f, drag: Drag, most: f32) -> Path {
    let tangent = velocity - push * drag.lead;
    let without_drag = abs(tangent) / max(abs(push), vec2f(1e-18));
    let slowing = -drag.log * without_drag;
    let with_drag = log(1.0 + slowing) / max(-drag.log, 1e-30);
    let times = select(with_drag, without_drag * (1.0 - slowing / 2.0), slowing < vec2f(0.01));
    let turns = select(vec2f(most), times, (tangent * push < vec2f(0.0)) & (times > vec2f(LEAST_TURN)));
    let ticks = min(most, min(turns.x, turns.y));
    return Path(start, start + displacement(integrator_for(drag.log, ticks), velocity, push), ticks, push, drag, velocity);
}

fn straight_path(start: vec2f, end: vec2f) -> Path {
    return Path(start, end, 1.0, vec2f(0.0), Drag(0.0, 0.5, 1.0), end - start);
}

fn position_at(path: Path, ticks: f32) -> vec2f {
    return path.start + displacement(integrator_for(path.drag.log, ticks), path.velocity, path.push);
}

// When each coordinate that is `wanted` reaches its goal. The others get a time that is later than any.
fn times_to(path: Path, goal: vec2f, wanted: vec2<bool>) -> vec2f {
    let way = select(vec2f(1.0), vec2f(-1.0), path.end < path.start);
    let velocity = way * path.velocity;
    let push = way * path.push;
    var ticks = vec2f(0.0);
    for (var i = 0u; i < MAX_REFINEMENTS; i++) {
        let x = integrator_for(path.drag.log, ticks.x);
        let y = integrator_for(path.drag.log, ticks.y);
        let miss = way * (goal - path.start) - vec2f(displacement(x, velocity, push).x, displacement(y, velocity, push).y);
        let tangent = vec2f(velocity_after(x, velocity, push).x, velocity_after(y, velocity, push).y) - push * path.drag.lead;
        let speed = path.drag.gain * tangent;
        let bend = path.drag.gain * (path.drag.log * tangent + push);
        let root = sqrt(max(speed * speed + 2.0 * bend * miss, vec2f(0.0)));
        let change = select(vec2f(0.0), 2.0 * miss / max(max(speed, vec2f(0.0)) + root, vec2f(1e-12)), wanted);
        ticks = clamp(ticks + change, vec2f(0.0), vec2f(path.ticks));
        if path.drag.log == 0.0 || all(abs(change) < vec2f(1e-4)) { break; }
    }
    return select(vec2f(1e30), ticks, wanted);
}
