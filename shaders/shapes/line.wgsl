// A thin box, drawn as a parallelogram of the same area: exact in energy, and cheap to rasterise.

#import generated/constants
#import shapes/box
#import shared/mark

// A line where that is thin enough, and otherwise a box.
fn make_rectangle(center: vec2f, axis: vec2f, reach: vec2f, light: vec3f) -> Mark {
    return make_mark(center, axis, reach, select(SHAPE_BOX, SHAPE_LINE, reach.y <= THIN_WIDTH / 2.0), light);
}

fn make_upright_rectangle(corner: vec2f, size: vec2f, light: vec3f) -> Mark {
    return make_rectangle(corner + size / 2.0, vec2f(1.0, 0.0), size / 2.0, light);
}

// A line at least `shortest` long.
fn make_line(start: vec2f, end: vec2f, width: f32, shortest: f32, light: vec3f) -> Mark {
    let path = clamp(end - start, vec2f(-1e15), vec2f(1e15));
    let span = length(path);
    let axis = select(vec2f(1.0, 0.0), path / max(span, 1e-6), span > 1e-4);
    return make_rectangle(start + path / 2.0, axis, vec2f(max(span, shortest), width) / 2.0, light);
}

// The share of a pixel whose middle is at `x` that lies between −`reach` and `reach`.
fn overlap(x: f32, reach: f32) -> f32 {
    return max(min(x + 0.5, reach) - max(x - 0.5, -reach), 0.0);
}

// The parallelogram, whose ends lie across its longer axis, u.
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

fn line_extent(mark: Mark) -> vec2f {
    return box_extent(mark);
}

fn line_coverage(mark: Mark, offset: vec2f) -> f32 {
    let slant = slant_of(mark);
    let uv = select(offset, offset.yx, slant.steep);
    let column = column_of(slant, uv.x);
    return column.x * overlap(uv.y - column.y, slant.reach.y);
}

fn line_area(mark: Mark) -> f32 {
    return box_area(mark);
}

fn line_corner(mark: Mark, corner: vec2f) -> vec2f {
    let slant = slant_of(mark);
    let u = corner.x * (slant.reach.x + 0.6);
    let uv = vec2f(u, u * slant.slope + corner.y * (slant.reach.y + 0.6 + 0.5 * abs(slant.slope)));
    return mark.center + select(uv, uv.yx, slant.steep);
}
