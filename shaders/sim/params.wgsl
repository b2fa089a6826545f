// A pool's physics as one step sees them, and the command that holds them. Mirrors `src/sim/params.rs`
// and `commands.rs`.

#import generated/constants
#import shared/particle

struct AttractorParams {
    position: vec2f,
    strength: f32,
    swirl: f32,
    // The square of the radius.
    @size(16) softening: f32,
}

// Mirrors `src/sim/contact.rs`.
struct Surface {
    contact: u32,
    restitution: f32,
    roughness: f32,
    friction: f32,
}

struct SimParams {
    bounds: Surface,
    walls: Surface,
    acceleration: vec2f,
    log_drag: f32,
    ageing: f32,
    bounds_min: vec2f,
    bounds_max: vec2f,
    walls_origin: vec2f,
    walls_cell: vec2f,
    time_scales: vec2f,
    attractor_count: u32,
    band_count: u32,
    longest_step: f32,
    turbulence_rate: f32,
    turbulence_strength: f32,
    turbulence_frequency: f32,
    is_steered: u32,
    wall_changes: u32,
    @align(16) attractors: array<AttractorParams, MAX_ATTRACTORS>,
    bands: array<vec4f, MAX_BANDS / 4>,
}

struct Interval {
    ticks: f32,
    ageing: u32,
    now: f32,
    turbulence_turns: f32,
    rounding: f32,
    @size(12) tick: u32,
}

// A step, and then the spawns that followed it.
struct Command {
    params: SimParams,
    @align(16) interval: Interval,
    scope: u32,
    spawn_count: u32,
    directive_count: u32,
    orders: u32,
    first_directive: u32,
    first_spawn: u32,
    particle_count: u32,
    is_surplus: u32,
    capacity: u32,
    max_expired: u32,
    // The most threads that share the children of one parent.
    threads_per_parent: u32,
}

@group(1) @binding(0) var<uniform> command: Command;

// Whether the closed form alone moves every particle, so that the rest can be compiled out.
override BALLISTIC: bool = false;
// Whether any burst has physics of its own. If not, those are compiled out.
override STEERED: bool = false;
// The same for friction, sticking, reports of hits, and running effects. A step needs `STEERED` for it.
override INTERACTIVE: bool = false;

// Whether a particle may belong to a running effect.
fn may_be_held() -> bool {
    return BALLISTIC || INTERACTIVE;
}

fn is_barrier(contact: u32) -> bool {
    return (contact == CONTACT_BOUNCE) | (contact == CONTACT_STICK);
}

fn band_of(particle: Particle) -> f32 {
    if BALLISTIC || command.params.band_count == 0u {
        return 1.0;
    }
    let band = seed_of(particle) % command.params.band_count;
    return command.params.bands[band / 4u][band % 4u];
}
