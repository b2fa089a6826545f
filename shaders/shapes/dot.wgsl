// A disc, drawn as a ring with no hole.

#import generated/constants
#import shared/appearance
#import shared/mark
#import shared/source

// Its radius is at least half a logical pixel.
fn make_disc(center: vec2f, radius: f32, light: vec3f) -> Mark {
    return make_mark(center, vec2f(1.0, 0.0), vec2f(clamp(radius, 0.5 * source.pixel, 1e15), 0.0), SHAPE_RING, light);
}

fn is_disc(mark: Mark) -> bool {
    return has_shape(mark, SHAPE_RING) && mark.reach.y == 0.0;
}

fn dot_mark(it: Appearance) -> Mark {
    return make_disc(it.center, it.size * source.unit, it.light);
}
