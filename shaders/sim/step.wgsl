// Takes one particle through a step: flight, kicks and death, in their order. Mirrors `src/sim/cpu/step.rs`.

#import generated/constants
#import shared/integrator
#import shared/particle
#import sim/burst_params
#import sim/directive
#import sim/flight
#import sim/forces
#import sim/grid
#import sim/params
#import sim/path
#import sim/steering
#import sim/walls

// A time of the pool, and a particle's age then.
struct Moment {
    time: f32,
    age: u32,
}

fn whole_age(age: f32) -> u32 {
    return u32(min(age, 4.2e9));
}

fn step_particle(particle: ptr<function, Particle>) {
    let interval = command.interval;
    let time_scale = band_of(*particle) * time_scale_of(anchor.effect_id);
    let ageing = select(whole_age(f32(interval.ageing) * time_scale + interval.rounding), interval.ageing, time_scale == 1.0);
    advance(particle, interval.now - interval.ticks, interval.ticks, ageing, time_scale);
}

// Takes a new particle through the ticks since its spawn.
fn catch_up(particle: ptr<function, Particle>, ticks: f32) {
    let time_scale = band_of(*particle) * time_scale_of(anchor.effect_id);
    let ageing = whole_age(ticks * time_scale * command.params.ageing * TICK + 0.5);
    let start = snap(command.interval.now - ticks);
    aim(particle, paced(time_scale, *particle, Moment(start, 0u), start), start);
    advance(particle, start, ticks, ageing, time_scale);
}

fn flight_of(particle: Particle, time_scale: f32) -> Flight {
    let drag = drag_of(log_drag_on(kind_of(particle)));
    // An orbit is not slowed by drag.
    let sustain = select(vec2f(0.0), anchor.carry * (-drag.log / drag.gain), orbits());
    return Flight(drag, acceleration_on(particle) + sustain, time_scale);
}

// A particle that dies is left as it was at its death, with the ticks since then as its `since_bounce`.
fn advance(p: ptr<function, Particle>, start: f32, ticks: f32, ageing: u32, time_scale: f32) {
    let age = (*p).age;
    (*p).age += min(ageing, OLDEST - age);
    let to_death = f32((*p).life - min(age, (*p).life)) / max(command.params.ageing * time_scale * TICK, 1e-9);
    var lived = select(min(ticks, to_death), ticks, is_alive((*p).age, (*p).life));
    if BALLISTIC {
        let acceleration = acceleration_on(*p);
        let integrator = integrator_for(log_drag_on(kind_of(*p)), lived);
        (*p).position += displacement(integrator, (*p).velocity, acceleration);
        (*p).velocity = velocity_after(integrator, (*p).velocity, acceleration);
        (*p).since_bounce += lived;
    } else if lived > 0.0 && time_scale > 0.0 {
        let now = command.interval.now;
        let end = select(now, min(snap(start + lived), now), lived < ticks);
        // Off the grid, the times are the step's own, which are finer.
        let span = select(vec2f(0.0, lived), vec2f(start, end), needs_grid());
        let death = follow(p, flight_of(*p, time_scale), Moment(span.x, age), span.y);
        lived = select(lived, death - span.x, death < NEVER);
        (*p).position = clamp((*p).position, vec2f(-LARGEST), vec2f(LARGEST));
        (*p).velocity = clamp((*p).velocity, vec2f(-LARGEST), vec2f(LARGEST));
    }
    (*p).since_bounce = select(max(ticks - lived, 0.0), (*p).since_bounce, is_alive((*p).age, (*p).life));
}

// These two use `|`, since each `||` is a branch wherever they are inlined. With those branches around the
// loop in `follow`, SwiftShader takes up to a minute to compile a kernel, and not a second.
fn has_field() -> bool {
    return (attractor_count() > 0u) | (turbulence_params().strength > 0.0) | has_own(HAS_SWIRL);
}

fn needs_grid() -> bool {
    let has_contacts = is_barrier(bounds_contact()) | (walls_contact() != CONTACT_NONE);
    return has_own(HAS_STEERING) | has_field() | has_contacts;
}

// Flies and kicks by turns. Returns when a contact ended the particle's life, or `NEVER`.
fn follow(p: ptr<function, Particle>, steady: Flight, start: Moment, end: f32) -> f32 {
    let older = select(LARGEST, f32(start.age) / TICK / max(command.params.ageing, 1e-9), command.params.ageing > 0.0);
    let on_grid = needs_grid();
    var time = select(start.time, max(start.time, command.interval.now - command.params.longest_step), on_grid);
    var flight = Flight(steady.drag, steady.acceleration, paced(steady.time_scale, *p, start, time));
    var death = NEVER;
    while time < end {
        let level = level_ahead(*p, flight, time);
        // A GPU's division is not exact, and a point of the grid must be.
        let point = select(end, (floor(time * level) + 1.0) * (round(FINEST / level) * (1.0 / FINEST)), on_grid);
        death = fly(p, flight, time, min(point, end));
        time = point;
        if death == NEVER && is_stuck((*p).position, (*p).velocity) {
            (*p).since_bounce += max(end - time, 0.0) * flight.time_scale;
            anchor.carry = vec2f(0.0);
            break;
        }
        if death == NEVER && time <= end && has_field() {
            let lived = older + (time - start.time) * steady.time_scale;
            kick(p, flight, time, lived * select(1.0, flight.time_scale / steady.time_scale, has_own(HAS_PACE)));
        }
        if death == NEVER && time <= end && has_own(HAS_STEERING) && time == floor(time) {
            let time_scale = paced(steady.time_scale, *p, start, time);
            aim(p, time_scale, time);
            flight = flight_of(*p, time_scale);
        }
        if death < NEVER || time >= end { break; }
    }
    return death;
}

fn paced(time_scale: f32, particle: Particle, known: Moment, time: f32) -> f32 {
    if !has_own(HAS_PACE) {
        return time_scale;
    }
    let ageing = command.params.ageing * time_scale * TICK;
    let first = f32(known.age) + (floor(time) - known.time) * ageing;
    return time_scale * pace_at(kind_of(particle), share_at(particle, (max(first, 0.0) + first + ageing) / 2.0));
}

fn aim(p: ptr<function, Particle>, time_scale: f32, time: f32) {
    if has_own(HAS_MAX_SPEED) {
        limit_speed(p);
    }
    if orbits() {
        orbit(p, (floor(time) + 1.0 - time) * time_scale);
    }
}

fn level_ahead(particle: Particle, flight: Flight, time: f32) -> f32 {
    let ticks = (floor(time) + 1.0 - time) * flight.time_scale;
    let speed = length(particle.velocity) + length(flight.acceleration) * (ticks + 1.0);
    let reach = speed * flight.drag.gain * ticks;
    let to_edges = min(particle.position - command.params.bounds_min, command.params.bounds_max - particle.position);
    let may_wrap = bounds_contact() == CONTACT_WRAP && reach >= min(to_edges.x, to_edges.y);
    return finest_level(particle.position, select(reach, LARGEST, may_wrap), flight.time_scale);
}

fn kick(p: ptr<function, Particle>, flight: Flight, time: f32, lived: f32) {
    let due = progress(time) == vec4f(0.0);
    let field = field_at((*p).position, time, flight.time_scale, due.x);
    let ticks = select(vec4f(0.0), min(flight.time_scale / LEVELS, vec4f(lived)), due);
    let support = support_of((*p).position, (*p).velocity, flight.acceleration + field_total(field));
    (*p).velocity += select(vec2f(0.0), impulse(field, ticks), support == vec2f(0.0));
}
