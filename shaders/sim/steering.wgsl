// The physics that a burst has of its own. Mirrors `src/sim/cpu/steering.rs`.

#import generated/constants
#import shared/anchor
#import shared/math
#import shared/particle
#import shared/random
#import sim/burst_params
#import sim/params

struct TurbulenceParams {
    strength: f32,
    frequency: f32,
    turns: f32,
    rate: f32,
}

struct Steering {
    kind: u32,
    seed: u32,
    scale: f32,
    flags: u32,
}

// Those of the particle that this thread is moving. Without `STEERED`, only a spawn sets the anchor.
var<private> steering: Steering;
var<private> anchor: Anchor;

fn steer(identity: u32, tint_scale: u32) {
    if STEERED {
        let kind = identity & KIND_MASK;
        steering = Steering(kind, identity >> KIND_BITS, scale_of(tint_scale), burst_params[kind].flags);
    }
}

fn has_own(flag: u32) -> bool {
    return STEERED && (steering.flags & flag) != 0u;
}

// Such particles meet no bounds, walls or attractors, and their turbulence goes with their effect.
fn is_local() -> bool {
    return INTERACTIVE && has_own(HAS_LOCAL_SPACE);
}

fn bounds_contact() -> u32 {
    return select(command.params.bounds.contact, CONTACT_NONE, is_local());
}

fn attractor_count() -> u32 {
    return select(command.params.attractor_count, 0u, is_local());
}

fn walls_surface() -> Surface {
    var surface = command.params.walls;
    surface.contact = select(surface.contact, CONTACT_NONE, is_local());
    if has_own(HAS_WALLS) {
        surface = burst_params[steering.kind].walls;
        surface.contact = select(surface.contact, CONTACT_NONE, command.params.walls_cell.x == 0.0);
    }
    return surface;
}

fn walls_contact() -> u32 {
    return walls_surface().contact;
}

fn turbulence_params() -> TurbulenceParams {
    if has_own(HAS_TURBULENCE) {
        let burst = &burst_params[steering.kind];
        let turns = unit(command.interval.tick * (*burst).turbulence_step) + command.interval.now * (*burst).turbulence_rate;
        let frequency = (*burst).turbulence_frequency / steering.scale;
        return TurbulenceParams((*burst).turbulence_strength * steering.scale, frequency, turns, (*burst).turbulence_rate);
    }
    let params = &command.params;
    return TurbulenceParams((*params).turbulence_strength, (*params).turbulence_frequency, command.interval.turbulence_turns, (*params).turbulence_rate);
}

fn swirl_at(position: vec2f) -> vec2f {
    let radial = between(burst_params[steering.kind].radial, draw(steering.seed, SEED_STREAM_RADIAL));
    let tangential = between(burst_params[steering.kind].tangential, draw(steering.seed, SEED_STREAM_TANGENTIAL));
    let escape = direction(unit(draw(steering.seed, SEED_STREAM_ESCAPE)));
    if keeps_angles(anchor) {
        return rotate(direction_of(position - anchor.origin, escape), vec2f(radial, tangential) * steering.scale);
    }
    return to_world(anchor, rotate(direction_of(to_own(anchor, position - anchor.origin), escape), vec2f(radial, tangential)));
}

fn orbits() -> bool {
    return has_own(HAS_STEERING) && any(burst_params[steering.kind].orbit != vec2f(0.0));
}

fn orbit(p: ptr<function, Particle>, ticks: f32) {
    let half = small_direction(0.5 * between(burst_params[steering.kind].orbit, draw(steering.seed, SEED_STREAM_ORBIT)) * ticks);
    let chord = 2.0 * half.y * perp(half);
    let free = (*p).velocity - anchor.carry;
    anchor.carry = rotate_in_play(chord, (*p).position - anchor.origin) / max(ticks, 1e-18);
    (*p).velocity = free + rotate_in_play(chord, free) + anchor.carry;
}

fn limit_speed(p: ptr<function, Particle>) {
    let carry = select(vec2f(0.0), anchor.carry, orbits());
    let free = (*p).velocity - carry;
    let most = burst_params[steering.kind].max_speed * steering.scale;
    (*p).velocity = select((*p).velocity, free * (most / max(length(free), 1e-18)) + carry, length(free) > most);
}

fn rotate_in_play(turn: vec2f, vector: vec2f) -> vec2f {
    if keeps_angles(anchor) {
        return rotate(turn, vector);
    }
    return to_world(anchor, rotate(turn, to_own(anchor, vector)));
}
