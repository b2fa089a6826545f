// Finds where a path first meets an edge or a wall. Mirrors `src/sim/cpu/walls.rs`.

#import generated/constants
#import shared/particle
#import sim/params
#import sim/path
#import sim/steering

@group(0) @binding(5) var solids: texture_2d<f32>;

// The time of a hit on a path that meets nothing.
const NEVER = 1e30;

struct Hit {
    ticks: f32,
    point: vec2f,
    // The unit vector along which the way is barred.
    axis: vec2f,
    surface: Surface,
}

struct Walk {
    support: vec2f,
    through: bool,
    cells_left: u32,
}

fn no_hit() -> Hit {
    return Hit(NEVER, vec2f(0.0), vec2f(0.0), Surface());
}

fn first_hit(path: Path, walk: ptr<function, Walk>) -> Hit {
    let edge = edge_hit(path);
    let wall = wall_hit(path, walk);
    if wall.ticks <= edge.ticks {
        return wall;
    }
    return edge;
}

// For each axis, whether a particle touches a barrier on the side that `way` points to.
fn touches_edges(position: vec2f, way: vec2f) -> vec2<bool> {
    let probe = position + way * 3.0 * skin(position);
    return vec2(is_barrier(bounds_contact())) & (clamp(probe, command.params.bounds_min, command.params.bounds_max) != probe);
}

fn touches_walls(position: vec2f, way: vec2f) -> vec2<bool> {
    if is_barrier(walls_contact()) && any(way != vec2f(0.0)) {
        let reach = way * 3.0 * skin(position);
        return vec2(enters_wall(position, vec2f(reach.x, 0.0)), enters_wall(position, vec2f(0.0, reach.y)));
    }
    return vec2(false);
}

// For each axis, the sign of `push` if the particle rests on something there, and otherwise 0.
fn support_of(position: vec2f, velocity: vec2f, push: vec2f) -> vec2f {
    let way = select(vec2f(0.0), sign(push), velocity == vec2f(0.0));
    return select(vec2f(0.0), way, touches_edges(position, way) | touches_walls(position, way));
}

fn friction_of(position: vec2f, support: vec2f) -> f32 {
    let on_edges = touches_edges(position, support);
    let friction = select(walls_surface().friction, command.params.bounds.friction, select(on_edges.y, on_edges.x, support.y == 0.0));
    return select(friction, 0.0, !INTERACTIVE || all(support == vec2f(0.0)));
}

fn is_stuck(position: vec2f, velocity: vec2f) -> bool {
    let sticks = vec2u(bounds_contact(), walls_contact()) == vec2u(CONTACT_STICK);
    var is_held = false;
    if INTERACTIVE && (any(sticks) & all(rests(velocity))) {
        for (var way = -1.0; way < 2.0; way += 2.0) {
            is_held |= any(sticks & vec2(any(touches_edges(position, vec2f(way))), any(touches_walls(position, vec2f(way)))));
        }
    }
    return is_held;
}

fn birthplace(origin: vec2f, position: vec2f, is_child: bool) -> vec2f {
    if BALLISTIC || walls_contact() == CONTACT_NONE || !(is_child || is_in_wall(position)) {
        return position;
    }
    var walk = Walk(vec2f(0.0), !is_child, MAX_CELLS);
    let hit = wall_hit(straight_path(origin, position), &walk);
    return select(position, hit.point, hit.ticks < NEVER);
}

fn skin(position: vec2f) -> vec2f {
    return (abs(position) + abs(command.params.walls_origin) + command.params.walls_cell) * SKIN_SHARE + SKIN_UNITS;
}

fn sooner(times: vec2f) -> vec2f {
    return select(vec2f(1.0, 0.0), vec2f(0.0, 1.0), times.y < times.x);
}

fn edge_hit(path: Path) -> Hit {
    let contact = bounds_contact();
    if contact == CONTACT_NONE || (contact == CONTACT_WRAP && walls_contact() == CONTACT_NONE) {
        return no_hit();
    }
    let lift = select(vec2f(0.0), path.push * path.drag.lead * path.drag.lead, contact == CONTACT_REMOVE);
    let low = command.params.bounds_min - max(lift, vec2f(0.0));
    let high = command.params.bounds_max - min(lift, vec2f(0.0));
    if contact == CONTACT_REMOVE && any(clamp(path.start, low, high) != path.start) {
        return Hit(0.0, path.start, vec2f(1.0, 0.0), command.params.bounds);
    }
    let stop = clamp(path.end, low, high);
    if all(stop == path.end) {
        return no_hit();
    }
    let times = times_to(path, stop, stop != path.end);
    let ticks = min(times.x, times.y);
    let point = select(clamp(position_at(path, ticks), low, high), stop, sooner(times) == vec2f(1.0));
    return Hit(ticks, point, sooner(times), command.params.bounds);
}

// A cell that changes after this command is still what it was. `src/gpu/sim/solids.rs` describes the texels.
fn is_solid(cell: vec2f) -> bool {
    if all(cell >= vec2f(0.0)) && all(cell < vec2f(textureDimensions(solids))) {
        let texel = u32(textureLoad(solids, vec2i(cell), 0).x * 255.0 + 0.5);
        return (texel > 127u) != (min(texel, 255u - texel) > command.params.wall_changes);
    }
    return false;
}

// A point on a border has not crossed it yet. A GPU's division is not exact, so the borders check its result.
fn cell_of(point: vec2f, forward: vec2<bool>) -> vec2f {
    let line = round((point - command.params.walls_origin) / command.params.walls_cell);
    let border = command.params.walls_origin + line * command.params.walls_cell;
    return line - vec2f((point < border) | ((point == border) & forward));
}

fn is_in_wall(point: vec2f) -> bool {
    return is_solid(cell_of(point, vec2(false)));
}

fn enters_wall(position: vec2f, reach: vec2f) -> bool {
    return is_in_wall(position + reach) && !is_in_wall(position - reach);
}

fn wall_hit(path: Path, walk: ptr<function, Walk>) -> Hit {
    var hit = no_hit();
    if walls_contact() == CONTACT_NONE {
        return hit;
    }
    let origin = command.params.walls_origin;
    let size = command.params.walls_cell;
    let support = (*walk).support;
    let forward = path.end - path.start + support > vec2f(0.0);
    let ahead = vec2f(forward);
    let last = cell_of(path.end, forward);
    var cell = cell_of(path.start, forward);
    while any(cell != last) && (*walk).cells_left > 0u && (hit.ticks == NEVER || (*walk).through) {
        (*walk).cells_left--;
        let times = times_to(path, origin + (cell + ahead) * size, cell != last);
        let next = cell + sooner(times) * (ahead * 2.0 - 1.0);
        let is_barred = is_solid(next);
        if !is_solid(cell) && (is_barred || (is_solid(cell + support) && !is_solid(next + support))) {
            let ticks = min(times.x, times.y);
            let corner = origin + select(next, cell, is_barred) * size;
            let point = min(max(position_at(path, ticks), corner + skin(corner)), corner + size - skin(corner));
            hit = Hit(ticks, point, sooner(times), walls_surface());
            hit.surface.contact = select(CONTACT_NONE, hit.surface.contact, is_barred);
        }
        cell = next;
    }
    return hit;
}
