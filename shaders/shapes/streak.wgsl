// One piece of the trail behind a particle, found by integrating its motion backward.

#import shapes/line
#import shared/appearance
#import shared/integrator
#import shared/mark
#import shared/math
#import shared/particle
#import shared/source

fn streak_mark(it: Appearance) -> Mark {
    let velocity = it.particle.velocity;
    let log_drag = source.log_drag + it.look.log_drag;
    let own = vec2f(it.look.acceleration_x, it.look.acceleration_y) * scale_of(it.particle.tint_scale);
    let acceleration = source.acceleration + own;
    // Along an axis where it rests, a wall takes the acceleration.
    let push = select(acceleration, vec2f(0.0), velocity == vec2f(0.0));
    let longest = min(it.particle.since_bounce, longest_look_back(log_drag, velocity, push, source.in_field == 1u));
    let ago = min(vec2f(it.piece, it.piece + 1.0) * it.look.piece_ticks, vec2f(longest));
    let start = it.center + rotate(source.turn, displacement(integrator_for(log_drag, -ago.x), velocity, push));
    let end = it.center + rotate(source.turn, displacement(integrator_for(log_drag, -ago.y), velocity, push));
    let width = it.width * it.growth;
    return make_line(start, end, width, select(0.0, width, it.piece == 0.0), it.light);
}
