// A software rasteriser: visits the pixels of a mark, and adds its light to each. Several threads may
// share one mark.

#import additive/accumulation
#import additive/saturating_add
#import generated/constants
#import shapes/line
#import shared/mark
#import shared/shape
#import shared/source

fn add_light(pixel: vec2f, width: u32, units: vec3f) {
    let rounded = vec3i(clamp(units, vec3f(0.0), vec3f(MAX_LIGHT * UNITS)) + 0.5);
    if (rounded.r | rounded.g | rounded.b) != 0 {
        add_units(accumulation_index(vec2u(vec2i(pixel)), width), vec3u(rounded));
    }
}

// The pixels from `center − reach` to `center + reach` that lie within `limit`: the first, and one past the last.
fn pixels_of(center: f32, reach: f32, limit: f32) -> vec2f {
    return clamp(vec2f(floor(center - reach), ceil(center + reach)), vec2f(0.0), vec2f(limit));
}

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
        for (var v = rows.x; v < rows.y; v += 1.0) {
            let pixel = select(vec2f(u, v), vec2f(v, u), slant.steep);
            add_light(pixel, width, units * overlap(v + 0.5 - middle, slant.reach.y));
            if v + 1.0 >= rows.y { break; }
        }
        if u + stride >= columns.y { break; }
    }
}

// Takes every `stride.y`th row and every `stride.x`th pixel in it, from the `first` on.
fn rasterize_rows(mark: Mark, first: vec2f, stride: vec2f) {
    let width = u32(source.size.x);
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
            add_light(vec2f(x, y), width, units * shape_coverage(mark, offset));
        }
    }
}
