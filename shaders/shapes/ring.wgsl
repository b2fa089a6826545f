// The space between two circles. Its `reach` is the outer radius, and then the inner: 0 for a disc.

#import generated/constants
#import shared/appearance
#import shared/mark
#import shared/source

fn make_ring(center: vec2f, radius: f32, width: f32, light: vec3f) -> Mark {
    let reach = clamp(radius + vec2f(0.5, -0.5) * width, vec2f(0.0), vec2f(1e15));
    return make_mark(center, vec2f(1.0, 0.0), reach, SHAPE_RING, light);
}

fn ring_mark(it: Appearance) -> Mark {
    return make_ring(it.center, it.size * source.unit, it.width, it.light);
}

fn ring_extent(mark: Mark) -> vec2f {
    return vec2f(mark.reach.x + 0.2);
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

fn ring_coverage(mark: Mark, offset: vec2f) -> f32 {
    if mark.reach.x < 2.5 {
        return small_disc_coverage(offset, mark.reach.x) - small_disc_coverage(offset, mark.reach.y);
    }
    let inside = saturate(ramp_radii(mark) + 0.5 - length(offset)) * saturate(mark.reach * 2.0);
    return inside.x - inside.y;
}

fn ring_area(mark: Mark) -> f32 {
    return 3.2 * (mark.reach.x + mark.reach.y) * (mark.reach.x - mark.reach.y + 2.0);
}

fn ring_span(mark: Mark, y: f32) -> vec3f {
    let radii = max(mark.reach + vec2f(0.2, -0.3), vec2f(0.0));
    let heights = max(abs(y) + vec2f(-0.5, 0.5), vec2f(0.0));
    return vec3f(0.0, sqrt(max(radii * radii - heights * heights, vec2f(0.0))));
}
