// A burst as the simulator reads it. Mirrors `src/sim/burst_params.rs`.

#import generated/constants
#import shared/particle
#import sim/params

struct BurstParams {
    acceleration: vec2f,
    extent: vec2f,
    speed: vec2f,
    spray_min: vec2f,
    spray_max: vec2f,
    offset: vec2f,
    radial: vec2f,
    tangential: vec2f,
    orbit: vec2f,
    sector: vec2f,
    end_radius: vec2f,
    walls: Surface,
    flags: u32,
    tag: u32,
    turbulence_strength: f32,
    turbulence_frequency: f32,
    turbulence_rate: f32,
    turbulence_step: u32,
    log_drag: f32,
    life_min: u32,
    life_spread: u32,
    round: u32,
    heading: u32,
    angle: f32,
    cone: f32,
    sideways: f32,
    inherit: f32,
    max_speed: f32,
    spare: u32,
    count_min: u32,
    count_max: u32,
    sub_particles: u32,
    child_count: u32,
    children: array<u32, MAX_SUB_BURSTS>,
    shades: array<u32, SHADES>,
    pace: array<f32, PACE_SAMPLES>,
}

// One for each kind of particle.
@group(0) @binding(4) var<storage> burst_params: array<BurstParams>;

fn kind_has(kind: u32, flag: u32) -> bool {
    return (burst_params[kind].flags & flag) != 0u;
}

fn pace_at(kind: u32, share: f32) -> f32 {
    let place = clamp(share, 0.0, 0.999999) * f32(PACE_SAMPLES - 1u);
    return mix(burst_params[kind].pace[u32(place)], burst_params[kind].pace[u32(place) + 1u], fract(place));
}

fn log_drag_on(kind: u32) -> f32 {
    return command.params.log_drag + burst_params[kind].log_drag;
}

fn acceleration_on(particle: Particle) -> vec2f {
    return command.params.acceleration + burst_params[kind_of(particle)].acceleration * scale_of(particle.tint_scale);
}
