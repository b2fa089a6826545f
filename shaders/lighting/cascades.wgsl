// Carries light from every probe to every other, around the walls, in a logarithmic number of passes.
//
// After Holographic Radiance Cascades (arXiv 2505.02041). Each of four
// quadrants looks along its own +x. Level n keeps every 2ⁿth column of probes, and its ray k runs to
// the next such column, k rows across. Going up, short rays are joined into long ones; coming down,
// each level hands the light that it sees to the one below. Every ray is a mean of unbroken paths
// from probe to probe, so none crosses a wall.
//
// Directions are interpolated with a quadratic B-spline, which blurs all of them alike, and reach one
// step past the quadrant's diagonals. Linear weights leave the axes and diagonals sharper than the
// rest, and a spark then shines as an eight-pointed star.

#import generated/constants
#import lighting/field
#import lighting/planes
#import shared/fullscreen
#import shared/math
#import shared/texels

// The light along each ray of a level, and in alpha the share of the ray that is clear.
@group(1) @binding(0) var rays: texture_2d<f32>;
// The light that the level above sees from its columns, in this level's directions, weighted by the
// width of each, which is in alpha.
@group(1) @binding(1) var seen: texture_2d<f32>;
// What `collect` found at each probe.
@group(1) @binding(2) var sources: texture_2d<f32>;
// How deep each probe is in occluders, and in those that are dark inside.
@group(1) @binding(3) var cover: texture_2d<f32>;

override HAS_OCCLUDERS: bool = false;

struct Quadrant {
    number: i32,
    // In its own axes: along, then across.
    size: vec2i,
    probe_size: vec2f,
    // The quadrants lie one under another in every level's texture.
    top: i32,
    // Columns are counted from the world's origin, so that they stay put as the camera moves.
    phase: i32,
    // The probes past each side of the field.
    outer: vec2i,
}

// Sums along the longest rays must fit a half float.
const MOST = 60000.0;

fn all_probes() -> vec2i {
    return field.probes + 2 * field.outer_probes;
}

fn quadrant(number: i32) -> Quadrant {
    let turned = number >= 2;
    let size = select(all_probes(), all_probes().yx, turned);
    let outer = select(field.outer_probes, field.outer_probes.yx, turned);
    let first = select(field.first_probe.x, field.first_probe.y, turned) - outer.x;
    let top = select(0, 2 * all_probes().y, turned) + (number & 1) * size.y;
    let phase = select(-first, first + size.x - 1, (number & 1) == 1);
    return Quadrant(number, size, select(field.probe_size, field.probe_size.yx, turned), top, phase, outer);
}

fn in_field(q: Quadrant, probe: vec2i) -> vec2i {
    let forward = vec2i(select(probe.x, q.size.x - 1 - probe.x, (q.number & 1) == 1), probe.y);
    return select(forward, forward.yx, q.number >= 2);
}

fn source_at(q: Quadrant, probe: vec2i) -> vec4f {
    return load_or_zero(sources, in_field(q, probe));
}

fn cover_at(q: Quadrant, probe: vec2i) -> f32 {
    return load_or_zero(cover, in_field(q, probe)).r;
}

// The optical depth from the open to a probe. An occluder's very edge lets half of the light in.
fn optical_depth(depth: f32) -> f32 {
    let share = smoothstep(0.0, FULL_COVER, depth);
    return 6.5 * share * sqrt(share);
}

// The directions of a level run from minus this to plus this.
fn widest(level: u32) -> i32 {
    return (1 << level) + 1;
}

fn is_column(q: Quadrant, level: u32, x: i32) -> bool {
    return ((x - q.phase) & ((1 << level) - 1)) == 0;
}

// Reads a texture that holds the directions of `level` for each column of `column_level`. Past the
// field there is no light, and alpha is that of the nearest probe.
fn fetch(texture: texture_2d<f32>, q: Quadrant, column_level: u32, level: u32, probe: vec2i, k: i32) -> vec4f {
    let nearest = clamp(probe, vec2i(0), q.size - 1);
    let direction = clamp(k, -widest(level), widest(level));
    let x = (nearest.x >> column_level) * (2 * widest(level) + 1) + widest(level) + direction;
    let found = textureLoad(texture, vec2i(x, q.top + nearest.y), 0);
    return select(vec4f(0.0), vec4f(found.rgb * f32(all(nearest == probe)), found.a), direction == k);
}

fn ray(q: Quadrant, level: u32, probe: vec2i, k: i32) -> vec4f {
    return fetch(rays, q, level, level, probe, k);
}

// The share of light that is left after this many probes along and across.
fn left_after(q: Quadrant, span: vec2f) -> f32 {
    return exp(-field.extinction * length(span * q.probe_size));
}

struct Fragment {
    @builtin(position) position: vec4f,
    // The quadrant and the level.
    @location(0) @interpolate(flat, either) site: vec2i,
}

// A level is drawn as its own run of vertices: a rectangle for each quadrant. Light is wanted only on the field, so
// the rectangle leaves out what lies behind that, and what lies more than `reach` probes ahead of it or to its sides.
fn level_corner(vertex: u32, column_level: u32, reach: i32) -> Fragment {
    let q = quadrant(i32(vertex / QUAD_VERTICES % 4u));
    let first = max(q.outer - vec2i(0, reach), vec2i(0));
    let last = min(q.size - q.outer + reach, q.size) - 1;
    let shift = vec2u(column_level, 0u);
    let corner = mix(vec2f(first >> shift), vec2f((last >> shift) + 1), unit_corner(vertex)) + vec2f(0.0, f32(q.top));
    let probes = all_probes();
    let size = vec2i(((max(probes.x, probes.y) - 1) >> column_level) + 1, 2 * (probes.x + probes.y));
    return Fragment(to_clip(corner, vec2f(size)), vec2i(q.number, i32(vertex / CASCADE_VERTICES)));
}

@vertex
fn vs_rays(@builtin(vertex_index) vertex: u32) -> Fragment {
    return level_corner(vertex, vertex / CASCADE_VERTICES, max(field.outer_probes.x, field.outer_probes.y));
}

@vertex
fn vs_seen(@builtin(vertex_index) vertex: u32) -> Fragment {
    let above = vertex / CASCADE_VERTICES + 1u;
    // The widest rays of this level and of all below it, end to end.
    return level_corner(vertex, above, (1 << above) - 1 + i32(above));
}

// What a fragment stands for.
struct Site {
    q: Quadrant,
    level: u32,
    probe: vec2i,
    k: i32,
}

fn site_of(in: Fragment, levels_to_columns: u32) -> Site {
    let q = quadrant(in.site.x);
    let level = u32(in.site.y);
    let directions = 2 * widest(level) + 1;
    let column = i32(in.position.x / f32(directions));
    let stride = 1 << (level + levels_to_columns);
    let probe = vec2i(column * stride + (q.phase & (stride - 1)), i32(in.position.y) - q.top);
    return Site(q, level, probe, i32(in.position.x) - column * directions - widest(level));
}

// Level 0: from the middle of a probe to the middle of one in the next column.
@fragment
fn trace(in: Fragment) -> @location(0) vec4f {
    let s = site_of(in, 0u);
    let start = source_at(s.q, s.probe);
    let end = source_at(s.q, s.probe + vec2i(1, s.k));
    let beside_start = source_at(s.q, s.probe + vec2i(0, sign(s.k))).a;
    let beside_end = source_at(s.q, s.probe + vec2i(1, s.k - sign(s.k))).a;
    var clear = select(max(beside_start, beside_end), beside_start * beside_end, abs(s.k) == 2);
    if HAS_OCCLUDERS {
        let beside = vec2f(cover_at(s.q, s.probe + vec2i(0, sign(s.k))), cover_at(s.q, s.probe + vec2i(1, s.k - sign(s.k))));
        let between = select(min(beside.x, beside.y), max(beside.x, beside.y), abs(s.k) == 2);
        let deepest = max(between, cover_at(s.q, s.probe + vec2i(1, s.k)));
        // Only going deeper dims a ray. So a probe inside an occluder sees out, and is lit.
        clear *= exp(min(optical_depth(cover_at(s.q, s.probe)) - optical_depth(deepest), 0.0));
    }
    let light = start.rgb + end.rgb * clear * left_after(s.q, vec2f(1.0, f32(s.k)));
    return vec4f(light / 2.0, clear * end.a) * start.a;
}

// Two rays of the level below, end to end, of which the first has direction `k`.
fn joined(s: Site, k: i32, left: f32) -> vec4f {
    let below = s.level - 1u;
    let near = ray(s.q, below, s.probe, k);
    let far = ray(s.q, below, s.probe + vec2i(1 << below, k), s.k - k);
    return vec4f(near.rgb + far.rgb * (near.a * left), near.a * far.a);
}

@fragment
fn extend(in: Fragment) -> @location(0) vec4f {
    let s = site_of(in, 0u);
    let left = left_after(s.q, vec2f(f32(1 << s.level), f32(s.k)) / 2.0);
    let middle = s.k >> 1u;
    let weights = select(vec3f(0.125, 0.75, 0.125), vec3f(0.0, 0.5, 0.5), (s.k & 1) == 1);
    return joined(s, middle - 1, left) * weights.x + joined(s, middle, left) * weights.y
        + joined(s, middle + 1, left) * weights.z;
}

// The light from direction `k` at a column of `level`, from its `rays` and `seen`. Every other column
// belongs to the level above too; the rest follow their ray to one that does.
fn arriving(q: Quadrant, level: u32, probe: vec2i, k: i32) -> vec4f {
    let own = is_column(q, level + 1u, probe.x);
    let span = select(vec2i(1 << level, k), vec2i(0), own);
    let near = select(ray(q, level, probe, k), vec4f(0.0, 0.0, 0.0, 1.0), own);
    let far = fetch(seen, q, level + 1u, level, probe + span, k);
    return vec4f(near.rgb * far.a + far.rgb * (near.a * left_after(q, vec2f(span))), far.a);
}

// The same at the top level, by following rays to the end of the field.
fn arriving_at_top(q: Quadrant, level: u32, start: vec2i, k: i32) -> vec4f {
    let span = vec2i(1 << level, k);
    let left = left_after(q, vec2f(span));
    var path = vec4f(0.0, 0.0, 0.0, 1.0);
    for (var probe = start; probe.x < q.size.x; probe += span) {
        let next = ray(q, level, probe, k);
        path = vec4f(path.rgb + next.rgb * path.a, path.a * next.a * left);
    }
    // Rays count light by the column, so a direction's width is its angle times the length of a step.
    let slopes = clamp((f32(k) + vec2f(-0.5, 0.5)) / f32(span.x), vec2f(-1.0), vec2f(1.0));
    let ends = asinh(slopes * q.probe_size.y / q.probe_size.x);
    return vec4f(path.rgb, 1.0) * (ends.y - ends.x);
}

// Whether the level above is the top one.
override FROM_TOP: bool = false;

fn from_above(s: Site, k: i32) -> vec4f {
    if FROM_TOP {
        return arriving_at_top(s.q, s.level + 1u, s.probe, k);
    }
    return arriving(s.q, s.level + 1u, s.probe, k);
}

@fragment
fn merge(in: Fragment) -> @location(0) vec4f {
    let s = site_of(in, 1u);
    let k = 2 * s.k;
    let sum = from_above(s, k) * 0.75 + (from_above(s, k - 1) + from_above(s, k + 1)) * 0.5
        + (from_above(s, k - 2) + from_above(s, k + 2)) * 0.125;
    return min(sum, vec4f(MOST));
}

// The light that falls on a probe from all sides, by level 0, and in alpha whether it is open.
fn received(position: vec2f) -> Planes {
    let probe = vec2i(position) + field.outer_probes;
    var sum = vec3f(0.0);
    var from_x = vec3f(0.0);
    var from_y = vec3f(0.0);
    for (var number = 0; number < 4; number++) {
        let q = quadrant(number);
        var own = select(probe, probe.yx, number >= 2);
        own.x = select(own.x, q.size.x - 1 - own.x, (number & 1) == 1);
        var light = vec3f(0.0);
        var sideways = vec3f(0.0);
        for (var k = -widest(0u); k <= widest(0u); k++) {
            let part = arriving(q, 0u, own, k).rgb * q.probe_size.x;
            light += part;
            sideways += part * f32(k);
        }
        // A source is shared among directions by their slopes, so it is their mean slope that points at it.
        let slope = sideways / max(light, vec3f(1e-12)) * (q.probe_size.y / q.probe_size.x);
        let forward = light * inverseSqrt(1.0 + slope * slope);
        let along = select(forward, -forward, (number & 1) == 1);
        sum += light;
        from_x += select(along, forward * slope, number >= 2);
        from_y += select(forward * slope, along, number >= 2);
    }
    var gain = field.spill / TAU;
    if HAS_OCCLUDERS {
        gain *= exp(-optical_depth(textureLoad(cover, probe, 0).g));
    }
    let kept = gain * 1000.0 / max(sum * gain, vec3f(1000.0));
    let open = textureLoad(sources, probe, 0).a;
    return Planes(vec4f(sum * kept, 1.0) * open, vec4f(from_x * kept, 1.0) * open, vec4f(from_y * kept, 1.0) * open);
}

@fragment
fn total(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return received(position.xy).light;
}

@fragment
fn total_with_directions(@builtin(position) position: vec4f) -> Planes {
    return received(position.xy);
}
