// What a file `shapes/name` can define, and the functions that choose among those files by a tag.
//
// A file that defines `name_mark` draws the particles of the `Style` with that word. One that defines
// `name_extent` and `name_coverage` is a shape, and gets the tag `SHAPE_NAME`. The other functions are
// optional: they save work on a shape that fills little of its bounding box.
//
// An `#each shapes` line is repeated for every file that defines the function which it calls.

#import generated/constants
#import shapes/*
#import shared/appearance
#import shared/mark
#import shared/source

fn style_mark(style: u32, appearance: Appearance) -> Mark {
    #each shapes if style == STYLE_$NAME { return $name_mark(appearance); }
    return Mark();
}

// The bounding box: how far the shape reaches from its centre, along x and y.
fn shape_extent(mark: Mark) -> vec2f {
    #each shapes if has_shape(mark, SHAPE_$NAME) { return $name_extent(mark); }
    return vec2f(0.0);
}

// The pixels of the picture in a mark's bounding box. Those that it only grazes count in full.
fn visible_box(mark: Mark) -> f32 {
    let extent = shape_extent(mark) + 0.5;
    let first = clamp(floor(mark.center - extent), vec2f(0.0), source.size);
    let seen = clamp(ceil(mark.center + extent), first, source.size) - first;
    return seen.x * seen.y;
}

// The share of a pixel that the shape covers. `offset` is from the mark's centre to the pixel's.
fn shape_coverage(mark: Mark, offset: vec2f) -> f32 {
    #each shapes if has_shape(mark, SHAPE_$NAME) { return $name_coverage(mark, offset); }
    return 0.0;
}

// About how many pixels it touches.
fn shape_area(mark: Mark) -> f32 {
    #each shapes if has_shape(mark, SHAPE_$NAME) { return $name_area(mark); }
    let extent = shape_extent(mark);
    return 4.0 * extent.x * extent.y;
}

// The middle and the half-length of its span in the row `y` below its centre, and then the half-length
// of a hole around its centre.
fn shape_span(mark: Mark, y: f32) -> vec3f {
    #each shapes if has_shape(mark, SHAPE_$NAME) { return $name_span(mark, y); }
    return vec3f(0.0, shape_extent(mark).x, 0.0);
}

// The corner, of those at ±1, of a quad that holds the middle of every pixel that it touches.
fn shape_corner(mark: Mark, corner: vec2f) -> vec2f {
    #each shapes if has_shape(mark, SHAPE_$NAME) { return $name_corner(mark, corner); }
    return clamp(mark.center + corner * (shape_extent(mark) + 0.5), vec2f(0.0), source.size);
}
