// A software rasteriser: visits the pixels of a mark, and adds its light to each. Several threads may
// share one mark.

#import additive/accumulation
#import additive/saturating_add
#import generated/constants
#import shapes/line
#import shared/mark
#import shared/shape
#import shared/source

fn index_of(pixel: vec2f, width: u32) -> u32 {
    return accumulation_index(vec2u(vec2i(pixel)), width);
}

fn rounded(units: vec3f) -> vec3u {
    return vec3u(vec3i(clamp(units, vec3f(0.0), vec3f(MAX_LIGHT * UNITS)) + 0.5));
}

fn add_light(pixel: vec2f, units: vec3f) {
    let added = rounded(units);
    if (added.r | added.g | added.b) != 0u {
        let index = index_of(pixel, u32(source.size.x));
        let overflow = add_units(index, added);
        if overflow != 0u {
            settle(index, overflow);
        }
    }
}

// The pixels from `center − reach` to `center + reach` that lie within `limit`: the first, and one past the last.
fn pixels_of(center: f32, reach: f32, limit: f32) -> vec2f {
    return clamp(vec2f(floor(center - reach), ceil(center + reach)), vec2f(0.0), vec2f(limit));
}

// The overflows of a line's column fit one word.
const_assert THIN_WIDTH * 1.5 + 2.0 <= f32(32u / OVERFLOW_BITS);

// Takes every `stride`th column, from the `first` on.
fn rasterize_line(mark: Mark, first: f32, stride: f32) {
    let width = u32(source.size.x);
    let slant = slant_of(mark);
    let center = select(mark.center, mark.center.yx, slant.steep);
    let size = select(source.size, source.size.yx, slant.steep);
    let columns = pixels_of(center.x, slant.reach.x, size.x);
    for (var u = columns.x + first; u < columns.y; u += stride) {
        let column = column_of(slant, u + 0.5 - center.x);
        let units = mark.light * (UNITS * column.x);
        let middle = center.y + column.y;
        let rows = pixels_of(middle, slant.reach.y, size.y);
        // Overflow is rare, so it is settled after the innermost loop, which then has no branch.
        var overflows = 0u;
        for (var v = rows.x; v < rows.y; v += 1.0) {
            let index = index_of(select(vec2f(u, v), vec2f(v, u), slant.steep), width);
            let added = rounded(units * overlap(v + 0.5 - middle, slant.reach.y));
            overflows = (overflows << OVERFLOW_BITS) | add_units(index, added);
            if v + 1.0 >= rows.y { break; }
        }
        for (var v = rows.y - 1.0; overflows != 0u; v -= 1.0) {
            settle(index_of(select(vec2f(u, v), vec2f(v, u), slant.steep), width), overflows);
            overflows >>= OVERFLOW_BITS;
            if overflows == 0u { break; }
        }
        if u + stride >= columns.y { break; }
    }
}

// Takes every `stride.y`th row and every `stride.x`th pixel in it, from the `first` on.
fn rasterize_rows(mark: Mark, first: vec2f, stride: vec2f) {
    let units = mark.light * UNITS;
    let rows = pixels_of(mark.center.y, shape_extent(mark).y, source.size.y);
    for (var y = rows.x + first.y; y < rows.y; y += stride.y) {
        let down = y + 0.5 - mark.center.y;
        let span = shape_span(mark, down);
        let columns = pixels_of(mark.center.x + span.x, span.y, source.size.x);
        let hole = clamp(vec2f(ceil(mark.center.x - span.z), floor(mark.center.x + span.z)), columns.xx, columns.yy);
        let skip = max(hole.y - hole.x, 0.0);
        for (var i = columns.x + first.x; i < columns.y - skip; i += stride.x) {
            let x = select(i, i + skip, i >= hole.x);
            let offset = vec2f(x + 0.5 - mark.center.x, down);
            add_light(vec2f(x, y), units * shape_coverage(mark, offset));
        }
    }
}
