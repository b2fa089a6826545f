// Moves one particle under every force and collider. Mirrors `src/sim/cpu/step.rs`.

#import generated/constants
#import shared/integrator
#import shared/particle
#import shared/random
#import sim/burst_params
#import sim/forces
#import sim/params
#import sim/walls

// What `substep` returns unless a wall kills the particle.
const SPARED = -1.0;

fn whole_age(age: f32) -> u32 {
    return u32(min(age + 0.5, 4.2e9));
}

fn step_particle(particle: ptr<function, Particle>) {
    let scale = band_of(*particle);
    advance(particle, command.ticks * scale, select(whole_age(f32(command.ageing) * scale), command.ageing, scale == 1.0));
}

// Takes a new particle through the ticks since its spawn.
fn catch_up(particle: ptr<function, Particle>, since: f32) {
    let ticks = since * band_of(*particle);
    advance(particle, ticks, whole_age(ticks * command.params.ageing * TICK));
}

fn advance(p: ptr<function, Particle>, ticks: f32, ageing: u32) {
    let forces = forces_on(kind_of(*p));
    (*p).age += min(ageing, OLDEST - (*p).age);
    if BALLISTIC {
        integrate(p, integrator_for(forces.log_drag, ticks), forces.acceleration, ticks);
    } else if ticks > 0.0 {
        let curved = command.params.attractor_count > 0u || command.params.turbulence_strength > 0.0;
        let barred = command.params.bounds == CONTACT_BOUNCE || command.params.walls != CONTACT_NONE;
        let substeps = select(1.0, clamp(ceil(ticks - SUBSTEP_SLACK), 1.0, MAX_SUBSTEPS), curved || barred);
        let span = ticks / substeps;
        for (var done = 1.0; done <= substeps; done += 1.0) {
            let unspent = substep(p, forces, span);
            if unspent != SPARED {
                let since = whole_age((unspent + span * (substeps - done)) * command.params.ageing * TICK);
                (*p).life = min((*p).life, max((*p).age - min(since, (*p).age), 1u));
                break;
            }
            if done >= substeps { break; }
        }
        (*p).position = clamp((*p).position, vec2f(-LARGEST), vec2f(LARGEST));
        (*p).velocity = clamp((*p).velocity, vec2f(-LARGEST), vec2f(LARGEST));
    }
}

fn integrate(p: ptr<function, Particle>, integrator: Integrator, push: vec2f, ticks: f32) {
    (*p).position += displacement(integrator, (*p).velocity, push);
    (*p).velocity = velocity_after(integrator, (*p).velocity, push);
    (*p).since_bounce += ticks;
}

// Returns the ticks left unspent if a wall kills the particle.
fn substep(p: ptr<function, Particle>, forces: Forces, span: f32) -> f32 {
    let inside = clamp((*p).position, command.params.bounds_min, command.params.bounds_max);
    if command.params.bounds == CONTACT_BOUNCE && any(inside != (*p).position) {
        (*p).position = inside;
        (*p).since_bounce = 0.0;
    }
    let free_push = forces.acceleration + force_field((*p).position + (*p).velocity * (0.5 * span + 0.5));
    var left = span;
    for (var i = 0u; i < MAX_BOUNCES && left > 0.0; i++) {
        let velocity = (*p).velocity;
        let rests = vec2(
            velocity.x == 0.0 && supports((*p).position, vec2f(free_push.x, 0.0)),
            velocity.y == 0.0 && supports((*p).position, vec2f(0.0, free_push.y)),
        );
        let push = select(free_push, vec2f(0.0), rests);
        let integrator = integrator_for(forces.log_drag, left);
        let path = displacement(integrator, velocity, push);
        let hit = first_hit((*p).position, path);
        if hit.share == CLEAR {
            integrate(p, integrator, push, left);
            leave_bounds(p, path / left);
            break;
        }
        let inward = dot(path, hit.axis);
        let middle = dot(displacement(integrator_for(forces.log_drag, left / 2.0), velocity, push), hit.axis) / inward;
        let until = left * time_of(hit.share, middle);
        let approach = integrator_for(forces.log_drag, until);
        let stray = (displacement(approach, velocity, push) - path * hit.share) * hit.axis.yx;
        (*p).position = select(hit.point, hit.point + stray, first_hit(hit.point, stray).share == CLEAR);
        (*p).velocity = velocity_after(approach, velocity, push);
        (*p).since_bounce = 0.0;
        left -= until;
        if hit.kills {
            (*p).velocity *= hit.axis.yx;
            return left;
        }
        bounce(p, hit, forces.log_drag, dot(push, hit.axis), inward);
    }
    return SPARED;
}

// Where the parabola through (0, 0), (½, `middle`) and (1, 1) rises through `share`.
fn time_of(share: f32, middle: f32) -> f32 {
    let slope = 4.0 * middle - 1.0;
    let bend = 2.0 - 4.0 * middle;
    let root = sqrt(max(slope * slope + 4.0 * bend * share, 0.0));
    let fraction = select(vec2f(root - slope, 2.0 * bend), vec2f(2.0 * share, slope + root), slope > 0.0);
    return saturate(fraction.x / fraction.y);
}

fn bounce(p: ptr<function, Particle>, hit: Hit, log_drag: f32, push: f32, inward: f32) {
    let tick = phi(log_drag);
    let lead = push * tick.y / tick.x;
    let speed = abs(dot((*p).velocity, hit.axis) - lead) * hit.bounce.x;
    let normal = select(lead - speed * sign(inward), 0.0, push * inward > 0.0 && speed < abs(push));
    let scatter = unit(draw(seed_of(*p), u32(hit.axis.y) * 2u + u32(inward > 0.0)));
    let along = dot((*p).velocity, hit.axis.yx) + (2.0 * scatter - 1.0) * hit.bounce.y * speed;
    (*p).velocity = hit.axis * normal + hit.axis.yx * along;
}

fn leave_bounds(p: ptr<function, Particle>, speed: vec2f) {
    let low = command.params.bounds_min;
    let high = command.params.bounds_max;
    let position = (*p).position;
    if command.params.bounds == CONTACT_KILL && any(clamp(position, low, high) != position) {
        (*p).life = 0u;
    }
    if command.params.bounds == CONTACT_WRAP {
        let left = (position < low) | (position >= high);
        let wrapped = position - floor((position - low) / (high - low)) * (high - low);
        let inside = select(vec2f(1e20), abs(wrapped - select(high, low, speed > vec2f(0.0))), left);
        let since = inside / max(abs(speed), vec2f(1e-9));
        (*p).position = select(position, wrapped, left);
        (*p).since_bounce = min((*p).since_bounce, min(since.x, since.y));
    }
}
