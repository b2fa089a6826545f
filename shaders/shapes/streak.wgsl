// One piece of the trail behind a particle.

#import shapes/line
#import shared/appearance
#import shared/mark
#import shared/trail

fn streak_mark(it: Appearance) -> Mark {
    let acceleration = vec2f(it.look.acceleration_x, it.look.acceleration_y);
    let start = it.center + way_back(it.particle, it.look.log_drag, acceleration, it.piece * it.look.piece_ticks);
    let end = it.center + way_back(it.particle, it.look.log_drag, acceleration, (it.piece + 1.0) * it.look.piece_ticks);
    let width = it.width * it.growth;
    return make_line(start, end, width, select(0.0, width, it.piece == 0.0), it.light);
}
