// Takes a mark from the picture's pixels to the coarse grid of its margin. It was made as the picture has it, with
// whatever least size and snapping that gives it, so it has the same light in both.

#import generated/constants
#import shared/mark
#import shared/math
#import shared/shape
#import shared/source

// Whether the pipeline draws on that grid.
override IN_MARGIN: bool = false;

// A disc this large has the area of a texel.
const LEAST_RADIUS = 0.57;

// A mark smaller than a texel is widened to one and made fainter, or it would jump from one to the next.
fn on_target(mark: Mark) -> Mark {
    if !IN_MARGIN {
        return mark;
    }
    let scale = length(source.shrink);
    let reach = mark.reach * scale;
    var it = mark;
    it.center = source.shrink_offset + rotate(source.shrink, mark.center);
    it.axis = rotate(source.shrink / scale, mark.axis);
    it.reach = reach;
    it.light = min(mark.light, vec3f(MAX_LIGHT));
    if has_shape(mark, SHAPE_RING) {
        let growth = max(LEAST_RADIUS / max(reach.x, 1e-9), 1.0);
        it.reach *= growth;
        it.light /= growth * growth;
    } else {
        it.reach = max(reach, vec2f(0.5));
        it.light *= reach.x / it.reach.x * (reach.y / it.reach.y);
    }
    it.light *= f32(!is_in_hole(it.center, length(shape_extent(it))));
    return it;
}
