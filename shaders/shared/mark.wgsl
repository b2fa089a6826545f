// A mark is one shape of light, in device pixels. `shared/shape` says which pixels it covers.

#import generated/constants

// Whether every mark is a thin line, so that all other shapes can be compiled out.
override ONLY_LINES: bool = false;

struct Mark {
    center: vec2f,
    // The direction of its own x axis.
    axis: vec2f,
    // Two lengths, which its shape gives a meaning.
    reach: vec2f,
    // The tag of its shape: `SHAPE_NAME`, for `shapes/name`.
    shape: u32,
    // With `fade`, two more values for a shape that needs them.
    cuts: u32,
    light: vec3f,
    fade: f32,
}

fn make_mark(center: vec2f, axis: vec2f, reach: vec2f, shape: u32, light: vec3f) -> Mark {
    return Mark(center, axis, reach, shape, 0u, light, 0.0);
}

fn has_shape(mark: Mark, shape: u32) -> bool {
    return select(mark.shape, SHAPE_LINE, ONLY_LINES) == shape;
}

fn is_lit(mark: Mark) -> bool {
    return any(mark.light > vec3f(0.0));
}
