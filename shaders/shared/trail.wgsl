// Where a particle was, found by integrating its motion backward.

#import shared/integrator
#import shared/math
#import shared/particle
#import shared/source

// A particle in the past, in device pixels.
struct Past {
    // From its place now.
    way: vec2f,
    velocity: vec2f,
}

// The drag and acceleration are its burst's own.
fn look_back(particle: Particle, own_log_drag: f32, own_acceleration: vec2f, ticks: f32) -> Past {
    let velocity = particle.velocity;
    let log_drag = source.log_drag + own_log_drag;
    // Along an axis where it rests, a wall takes the acceleration.
    let push = select(acceleration_with(particle, own_acceleration), vec2f(0.0), rests(velocity));
    let longest = min(particle.since_bounce, longest_look_back(log_drag, velocity, push, source.in_field == 1u));
    let back = integrator_for(log_drag, -min(ticks, longest));
    return Past(rotate(source.turn, displacement(back, velocity, push)), rotate(source.turn, velocity_after(back, velocity, push)));
}

fn acceleration_with(particle: Particle, own: vec2f) -> vec2f {
    return source.acceleration + own * scale_of(particle.tint_scale);
}
