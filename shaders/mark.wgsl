// A shape of light in device pixels, and the share of each pixel that it covers. A source
// (`sparks`, `portal`, `free_marks`) defines `mark_of`; `splat` and `quads` draw what it returns.

// The light that a pixel holds at most.
const CEILING = 480.0;
// Lines up to this half-width are drawn as parallelograms, which is exact in energy and cheap to walk.
const THIN = 1.25;

struct Source {
    // Device pixels are `offset + rotate(turn, world − anchor)`: the difference keeps precision far out.
    anchor: vec2f,
    turn: vec2f,
    offset: vec2f,
    size: vec2f,
    acceleration: vec2f,
    log_drag: f32,
    // Device pixels to a logical pixel, and to a world unit.
    pixel: f32,
    unit: f32,
    count: u32,
    // Each record makes up to 2 to this power of marks.
    piece_bits: u32,
    padding: u32,
}

@group(0) @binding(0) var<uniform> source: Source;

// Whether every mark is a thin line, so that the rest can be compiled out.
override ONLY_THIN: bool = false;

struct Mark {
    center: vec2f,
    // A line's direction. Zero for a disc or ring.
    axis: vec2f,
    // A line's half length and half width; the outer and inner radius of a ring.
    reach: vec2f,
    light: vec3f,
}

// A line at least `shortest` long.
fn line_mark(start: vec2f, end: vec2f, width: f32, shortest: f32, light: vec3f) -> Mark {
    let path = clamp(end - start, vec2f(-1e15), vec2f(1e15));
    let span = length(path);
    let axis = select(vec2f(1.0, 0.0), path / max(span, 1e-6), span > 1e-4);
    return Mark(start + path / 2.0, axis, vec2f(max(span, shortest), width) / 2.0, light);
}

fn dot_mark(center: vec2f, radius: f32, light: vec3f) -> Mark {
    return Mark(center, vec2f(0.0), vec2f(clamp(radius, 0.5 * source.pixel, 1e15), 0.0), light);
}

fn ring_mark(center: vec2f, radius: f32, width: f32, light: vec3f) -> Mark {
    let reach = clamp(radius + vec2f(0.5, -0.5) * width, vec2f(0.0), vec2f(1e15));
    return Mark(center, vec2f(0.0), reach, light);
}

fn is_lit(mark: Mark) -> bool {
    return any(mark.light > vec3f(0.0));
}

fn is_round(mark: Mark) -> bool {
    return !ONLY_THIN && all(mark.axis == vec2f(0.0));
}

fn is_thin(mark: Mark) -> bool {
    return ONLY_THIN || (!is_round(mark) && mark.reach.y <= THIN);
}

// The share of a pixel whose middle is at `x` that lies between −`reach` and `reach`.
fn overlap(x: f32, reach: f32) -> f32 {
    return max(min(x + 0.5, reach) - max(x - 0.5, -reach), 0.0);
}

// A thin line as a parallelogram of the same area, whose ends lie across its longer axis, u.
struct Slant {
    steep: bool,
    slope: f32,
    reach: vec2f,
}

fn slant_of(mark: Mark) -> Slant {
    let steep = abs(mark.axis.y) > abs(mark.axis.x);
    let axis = select(mark.axis, mark.axis.yx, steep);
    return Slant(steep, axis.y / axis.x, vec2f(mark.reach.x * abs(axis.x), mark.reach.y / abs(axis.x)));
}

// The share of the column at `u` that the line covers, and the v of the line's middle there.
fn column_of(slant: Slant, u: f32) -> vec2f {
    let ends = clamp(u + vec2f(-0.5, 0.5), vec2f(-slant.reach.x), vec2f(slant.reach.x));
    return vec2f(ends.y - ends.x, slant.slope * (ends.x + ends.y) / 2.0);
}

// The share of a pixel that lies less than `x` along `axis` from its middle.
fn share_before(x: vec4f, axis: vec2f) -> vec4f {
    let wide = max(abs(axis.x), abs(axis.y));
    let narrow = max(min(abs(axis.x), abs(axis.y)), 1e-4);
    let depth = max((wide + narrow) / 2.0 - abs(x), vec4f(0.0));
    let beyond = select(depth - narrow / 2.0, depth * depth / (2.0 * narrow), depth < vec4f(narrow)) / wide;
    return select(beyond, 1.0 - beyond, x > vec4f(0.0));
}

fn box_coverage(mark: Mark, offset: vec2f) -> f32 {
    let inside = vec2f(dot(offset, mark.axis), dot(offset, perp(mark.axis)));
    let shares = share_before(vec4f(mark.reach - inside, -mark.reach - inside), mark.axis);
    return (shares.x - shares.z) * (shares.y - shares.w);
}

// A small disc, as four nested boxes of the same area: no position can change its total.
fn small_disc_coverage(offset: vec2f, radius: f32) -> f32 {
    let reach = radius * vec4f(0.38606, 0.64978, 0.85835, 0.97768);
    let x = max(min(vec4f(offset.x + 0.5), reach) - max(vec4f(offset.x - 0.5), -reach), vec4f(0.0));
    let y = max(min(vec4f(offset.y + 0.5), reach) - max(vec4f(offset.y - 0.5), -reach), vec4f(0.0));
    return dot(x - vec4f(0.0, x.xyz), y.wzyx);
}

// Where the edges are half covered: a ramp one pixel wide adds 1/12 to the square of a radius.
fn ramp_radii(mark: Mark) -> vec2f {
    return sqrt(max(mark.reach * mark.reach - 1.0 / 12.0, vec2f(0.0)));
}

fn round_coverage(mark: Mark, offset: vec2f) -> f32 {
    if mark.reach.x < 2.5 {
        return small_disc_coverage(offset, mark.reach.x) - small_disc_coverage(offset, mark.reach.y);
    }
    let inside = saturate(ramp_radii(mark) + 0.5 - length(offset)) * saturate(mark.reach * 2.0);
    return inside.x - inside.y;
}

// `offset` is from the mark's centre to the pixel's.
fn coverage(mark: Mark, offset: vec2f) -> f32 {
    if is_round(mark) {
        return round_coverage(mark, offset);
    }
    if !is_thin(mark) {
        return box_coverage(mark, offset);
    }
    let slant = slant_of(mark);
    let uv = select(offset, offset.yx, slant.steep);
    let column = column_of(slant, uv.x);
    return column.x * overlap(uv.y - column.y, slant.reach.y);
}
