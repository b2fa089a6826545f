// Finds where a straight path first meets an edge or a wall. Mirrors `src/sim/cpu/walls.rs`.

#import generated/constants
#import sim/params

@group(0) @binding(5) var solids: texture_2d<f32>;

// The share of a path that meets nothing.
const CLEAR = 2.0;

struct Hit {
    share: f32,
    point: vec2f,
    // The unit vector along which the way is barred.
    axis: vec2f,
    bounce: vec2f,
    kills: bool,
}

fn no_hit() -> Hit {
    return Hit(CLEAR, vec2f(0.0), vec2f(0.0), vec2f(0.0), false);
}

fn first_hit(start: vec2f, path: vec2f) -> Hit {
    let edge = edge_hit(start, path);
    let wall = wall_hit(start, path);
    if wall.share <= edge.share {
        return wall;
    }
    return edge;
}

// Whether a particle here leans on something when pushed along this axis.
fn supports(position: vec2f, push: vec2f) -> bool {
    let hit = first_hit(position, sign(push) * 3.0 * skin(position));
    return hit.share < CLEAR && !hit.kills;
}

fn skin(position: vec2f) -> vec2f {
    return (abs(position) + abs(command.params.walls_origin) + command.params.walls_cell) * SKIN_SHARE + SKIN_UNITS;
}

// The shares of `path` that cover `distance`, on the axes that count.
fn shares_of(distance: vec2f, path: vec2f, counts: vec2<bool>) -> vec2f {
    return select(vec2f(1e30), distance / select(path, vec2f(1.0), path == vec2f(0.0)), counts);
}

fn sooner(shares: vec2f) -> vec2f {
    return select(vec2f(1.0, 0.0), vec2f(0.0, 1.0), shares.y < shares.x);
}

fn edge_hit(start: vec2f, path: vec2f) -> Hit {
    let end = start + path;
    let stop = clamp(end, command.params.bounds_min, command.params.bounds_max);
    if command.params.bounds != CONTACT_BOUNCE || all(stop == end) {
        return no_hit();
    }
    let shares = shares_of(stop - start, path, stop != end);
    let axis = sooner(shares);
    let share = saturate(min(shares.x, shares.y));
    let point = clamp(start + path * share, command.params.bounds_min, command.params.bounds_max);
    return Hit(share, select(point, stop, axis == vec2f(1.0)), axis, command.params.bounds_bounce, false);
}

fn is_solid(cell: vec2f) -> bool {
    let inside = all(cell >= vec2f(0.0)) && all(cell < vec2f(textureDimensions(solids)));
    return inside && textureLoad(solids, vec2i(cell), 0).x > 0.5;
}

fn wall_hit(start: vec2f, path: vec2f) -> Hit {
    if command.params.walls == CONTACT_NONE {
        return no_hit();
    }
    let origin = command.params.walls_origin;
    let size = command.params.walls_cell;
    var cell = floor((start - origin) / size);
    let last = floor((start + path - origin) / size);
    if all(cell == last) || is_solid(cell) {
        return no_hit();
    }
    let ahead = select(vec2f(0.0), vec2f(1.0), path > vec2f(0.0));
    for (var i = 0u; i < MAX_CELLS && any(cell != last); i++) {
        let corner = origin + cell * size;
        let shares = shares_of(corner + ahead * size - start, path, cell != last);
        let axis = sooner(shares);
        cell += axis * (ahead * 2.0 - 1.0);
        if is_solid(cell) {
            let share = saturate(min(shares.x, shares.y));
            let point = min(max(start + path * share, corner + skin(corner)), corner + size - skin(corner));
            return Hit(share, point, axis, command.params.walls_bounce, command.params.walls == CONTACT_KILL);
        }
    }
    return no_hit();
}
