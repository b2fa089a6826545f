// One piece of the trail behind a particle.

#import generated/constants
#import shapes/line
#import shapes/link
#import shared/appearance
#import shared/mark
#import shared/math
#import shared/trail

fn streak_mark(it: Appearance) -> Mark {
    let acceleration = vec2f(it.look.acceleration_x, it.look.acceleration_y);
    let head = look_back(it.particle, it.look.log_drag, acceleration, it.piece * it.look.piece_ticks);
    let tail = look_back(it.particle, it.look.log_drag, acceleration, (it.piece + 1.0) * it.look.piece_ticks);
    let width = it.width * it.growth;
    let is_first = it.piece == 0.0;
    if ONLY_LINES || width <= THIN_WIDTH || it.look.pieces == 1.0 {
        return make_line(it.center + head.way, it.center + tail.way, width, select(0.0, width, is_first), it.light);
    }
    // A slow head grows into a square, but not back over the other pieces while they are long.
    let whole = look_back(it.particle, it.look.log_drag, acceleration, it.look.pieces * it.look.piece_ticks).way;
    let path = clamp(tail.way - head.way, vec2f(-1e15), vec2f(1e15));
    let axis = direction_of(path, direction_of(whole, vec2f(1.0, 0.0)));
    let grown = select(vec2f(0.0), max(width - vec2f(length(path), max(length(path), length(whole))), vec2f(0.0)) / 2.0, is_first);
    let center = it.center + head.way + (path + axis * (grown.y - grown.x)) / 2.0;
    let reach = vec2f(length(path) + grown.x + grown.y, width) / 2.0;
    // Its light is that of its middle, and each piece is one step fainter than the last.
    let fade = select(0.5, -0.5, is_first) / (it.look.pieces - it.piece);
    let headings = array(select(head.velocity, axis, is_first), tail.velocity);
    return make_link(center, axis, reach, headings, fade * saturate(1.0 - 2.0 * grown.y / width), it.light);
}
