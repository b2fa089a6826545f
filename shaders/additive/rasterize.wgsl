// A software rasteriser: visits the pixels of a mark, and adds its light to each. Several threads may
// share one mark.
//
// Overflow is rare, so the hot loops stop at one. It is settled outside them, and then they go on.

#import additive/accumulation
#import additive/saturating_add
#import generated/constants
#import shapes/line
#import shared/mark
#import shared/shape
#import shared/source

// What is added to light before its fraction of a unit is cut off.
var<private> rounding: f32 = 0.5;

// The caller must `settle` the result.
fn add_light(pixel: vec2f, units: vec3f) -> Overflow {
    let rounded = vec3u(vec3i(clamp(units, vec3f(0.0), vec3f(MAX_LIGHT * UNITS)) + rounding));
    if (rounded.r | rounded.g | rounded.b) == 0u {
        return Overflow();
    }
    return add_units(accumulation_index(vec2u(vec2i(pixel)), u32(source.size.x)), rounded);
}

// The pixels from `center − reach` to `center + reach` that lie within `limit`: the first, and one past the last.
fn pixels_of(center: f32, reach: f32, limit: f32) -> vec2f {
    return clamp(vec2f(floor(center - reach), ceil(center + reach)), vec2f(0.0), vec2f(limit));
}

// Takes every `stride`th column, from the `first` on. One loop runs over the pixels of all columns, so that a
// thread does not wait in each column for a neighbour whose column is taller.
fn rasterize_line(mark: Mark, first: f32, stride: f32) {
    let slant = slant_of(mark);
    let center = select(mark.center, mark.center.yx, slant.steep);
    let size = select(source.size, source.size.yx, slant.steep);
    let columns = pixels_of(center.x, slant.reach.x, size.x);
    var u = columns.x + first;
    var row = 0.0;
    while u < columns.y {
        var overflow = Overflow();
        loop {
            let column = column_of(slant, u + 0.5 - center.x);
            let middle = center.y + column.y;
            let rows = pixels_of(middle, slant.reach.y, size.y);
            let v = rows.x + row;
            let share = select(0.0, overlap(v + 0.5 - middle, slant.reach.y), v < rows.y);
            overflow = add_light(select(vec2f(u, v), vec2f(v, u), slant.steep), mark.light * (UNITS * column.x) * share);
            let has_more = v + 1.0 < rows.y;
            row = select(0.0, row + 1.0, has_more);
            u = select(u + stride, u, has_more);
            if overflow.bits != 0u || u >= columns.y { break; }
        }
        settle(overflow);
        if u >= columns.y { break; }
    }
}

// Takes every `stride.y`th row and every `stride.x`th pixel in it, from the `first` on.
fn rasterize_rows(mark: Mark, first: vec2f, stride: vec2f) {
    let units = mark.light * UNITS;
    let rows = pixels_of(mark.center.y, shape_extent(mark).y, source.size.y);
    var y = rows.x + first.y;
    var along = first.x;
    while y < rows.y {
        let down = y + 0.5 - mark.center.y;
        let span = shape_span(mark, down);
        let columns = pixels_of(mark.center.x + span.x, span.y, source.size.x);
        let hole = clamp(vec2f(ceil(mark.center.x - span.z), floor(mark.center.x + span.z)), columns.xx, columns.yy);
        let skip = max(hole.y - hole.x, 0.0);
        let pixels = columns.y - columns.x - skip;
        var overflow = Overflow();
        while along < pixels {
            let x = columns.x + along + select(0.0, skip, columns.x + along >= hole.x);
            overflow = add_light(vec2f(x, y), units * shape_coverage(mark, vec2f(x + 0.5 - mark.center.x, down)));
            along += stride.x;
            if overflow.bits != 0u || along >= pixels { break; }
        }
        settle(overflow);
        if overflow.bits == 0u {
            y += stride.y;
            along = first.x;
        }
        if y >= rows.y { break; }
    }
}
