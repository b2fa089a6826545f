// Flies one particle by the closed form, from contact to contact. Mirrors `src/sim/cpu/flight.rs`.

#import generated/constants
#import shared/integrator
#import shared/particle
#import shared/random
#import sim/burst_params
#import sim/events
#import sim/forces
#import sim/grid
#import sim/params
#import sim/path
#import sim/steering
#import sim/walls

struct Flight {
    drag: Drag,
    acceleration: vec2f,
    time_scale: f32,
}

// Moves the particle between two times of the pool. Returns when a contact ended its life, or `NEVER`.
fn fly(p: ptr<function, Particle>, flight: Flight, start: f32, end: f32) -> f32 {
    bring_inside(p);
    var left = (end - start) * flight.time_scale;
    var walk = Walk(vec2f(0.0), false, MAX_CELLS);
    for (var i = 0u; i < MAX_EVENTS; i++) {
        if is_stuck((*p).position, (*p).velocity) {
            (*p).since_bounce += left;
            break;
        }
        walk.support = support_of((*p).position, (*p).velocity, flight.acceleration);
        let push = select(vec2f(0.0), flight.acceleration, walk.support == vec2f(0.0));
        let friction = friction_of((*p).position, walk.support);
        var drag = flight.drag;
        if friction > 0.0 {
            drag = drag_of(drag.log + log(max(1.0 - friction, LEAST_KEPT)));
        }
        let path = path_from((*p).position, (*p).velocity, push, drag, left);
        let hit = first_hit(path, &walk);
        let ticks = min(hit.ticks, path.ticks);
        (*p).position = path.end;
        (*p).velocity = velocity_after(integrator_for(drag.log, ticks), path.velocity, push);
        let has_stopped = (friction > 0.0) & all(push == vec2f(0.0)) & all(abs((*p).velocity) < vec2f(LEAST_SLIDE));
        (*p).velocity = select((*p).velocity, heading_of(path.velocity) * TRACE, has_stopped);
        (*p).since_bounce += ticks;
        left -= ticks;
        if hit.ticks < NEVER {
            let time = end - left / flight.time_scale;
            touch(p, flight, hit, path, max(min(time, end - SNAP), start));
            if (*p).life <= 1u {
                return time;
            }
        } else if bounds_contact() == CONTACT_WRAP {
            wrap(p, path);
        }
        if left <= 0.0 { break; }
    }
    return NEVER;
}

fn touch(p: ptr<function, Particle>, flight: Flight, hit: Hit, path: Path, time: f32) {
    let on_axis = hit.axis == vec2f(1.0);
    let inward = select(1.0, -1.0, dot(path.end - path.start, hit.axis) < 0.0);
    let velocity = (*p).velocity;
    (*p).position = hit.point;
    if hit.surface.contact == CONTACT_NONE {
        (*p).velocity += (flight.acceleration - path.push) * flight.drag.lead;
    } else if hit.surface.contact == CONTACT_REMOVE {
        (*p).life = 0u;
    } else if hit.surface.contact == CONTACT_WRAP {
        (*p).position = select(hit.point, select(command.params.bounds_max, command.params.bounds_min, inward > 0.0), on_axis);
        (*p).since_bounce = 0.0;
    } else if hit.surface.contact == CONTACT_KILL {
        let only_lifted = dot(path.push, hit.axis) * inward < 0.0 && dot((*p).velocity, hit.axis) * inward <= 0.0;
        (*p).velocity = select((*p).velocity, path.push * flight.drag.lead * f32(only_lifted), on_axis);
        (*p).life = select(1u, (*p).life, only_lifted);
    } else if hit.surface.contact == CONTACT_STICK {
        (*p).velocity = heading_of(velocity) * TRACE;
        (*p).since_bounce = 0.0;
    } else {
        bounce(p, flight, hit, path.push, inward, time);
    }
    if INTERACTIVE && has_own(HAS_HIT_EVENTS) {
        let is_fast = dot(velocity, hit.axis) * inward > 2.0 * abs(dot(path.push, hit.axis));
        if select((hit.surface.contact == CONTACT_STICK) | ((*p).life == 1u), is_fast, hit.surface.contact == CONTACT_BOUNCE) {
            let effect_id = select(0u, anchor.effect_id, kind_has(steering.kind, HAS_EFFECT_ID));
            push_event(steering.kind, effect_id, hit.point, velocity * flight.time_scale, -hit.axis * inward, time);
        }
    }
}

fn bounce(p: ptr<function, Particle>, flight: Flight, hit: Hit, push: vec2f, inward: f32, time: f32) {
    let on_axis = hit.axis == vec2f(1.0);
    let normal = hit.axis * inward;
    let field = field_at((*p).position, time, flight.time_scale, true);
    let lag = impulse(field, (progress(time) - 0.5) / LEVELS * flight.time_scale);
    let lead = push * flight.drag.lead - lag;
    let before = (*p).velocity - lead;

    let speed = max(dot(before, normal), 0.0) * hit.surface.restitution;
    var after = select(before, -normal * speed, on_axis);
    if hit.surface.roughness > 0.0 {
        let scatter = unit(draw(seed_of(*p), u32(hit.axis.y) * 2u + u32(inward > 0.0)));
        after += hit.axis.yx * (2.0 * scatter - 1.0) * hit.surface.roughness * speed;
        after *= clamp(length(after), length(before) * hit.surface.restitution, length(before)) / max(length(after), 1e-18);
        (*p).velocity = after + flight.acceleration * flight.drag.lead - lag;
    }
    (*p).velocity -= after * hit.axis.yx * hit.surface.friction;
    let leaves = -dot(after, normal) >= dot(push + field_total(field), normal) && dot(after - lag, normal) < 0.0;
    let at_rest = select(push * flight.drag.lead, vec2f(0.0), dot(push, normal) > 0.0);
    (*p).velocity = select((*p).velocity, select(at_rest, after + lead, leaves), on_axis);
    (*p).since_bounce = 0.0;
}

fn bring_inside(p: ptr<function, Particle>) {
    let low = command.params.bounds_min;
    let high = command.params.bounds_max;
    let wraps = bounds_contact() == CONTACT_WRAP;
    if (wraps || is_barrier(bounds_contact())) && any(clamp((*p).position, low, high) != (*p).position) {
        (*p).position = clamp(select((*p).position, wrapped((*p).position), wraps), low, high);
        (*p).since_bounce = 0.0;
    }
}

fn wrap(p: ptr<function, Particle>, path: Path) {
    (*p).position = wrapped(path.end);
    let crossed = (*p).position != path.end;
    if any(crossed) {
        let entered = select(command.params.bounds_max, command.params.bounds_min, path.end > path.start);
        let crossings = select(vec2f(0.0), times_to(path, path.end - (*p).position + entered, crossed), crossed);
        (*p).since_bounce = min((*p).since_bounce, path.ticks - max(crossings.x, crossings.y));
    }
}

fn wrapped(position: vec2f) -> vec2f {
    let low = command.params.bounds_min;
    let high = command.params.bounds_max;
    let is_outside = (position < low) | (position >= high);
    return select(position, position - floor((position - low) / (high - low)) * (high - low), is_outside);
}
