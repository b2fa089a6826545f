// A rectangle at any angle. Its `reach` is half its length along its axis, and half its width.

#import shared/mark
#import shared/math

fn box_extent(mark: Mark) -> vec2f {
    return abs(mark.axis) * mark.reach.x + abs(mark.axis.yx) * mark.reach.y + 0.5;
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

fn box_area(mark: Mark) -> f32 {
    return 4.0 * (mark.reach.x + 1.0) * (mark.reach.y + 1.0);
}

fn box_span(mark: Mark, y: f32) -> vec3f {
    let normals_x = vec2f(mark.axis.x, -mark.axis.y);
    let inverse = 1.0 / select(normals_x, vec2f(1e-6), abs(normals_x) < vec2f(1e-6));
    let middles = -y * mark.axis.yx * inverse;
    let reaches = (mark.reach + 0.75) * abs(inverse);
    let low = max(middles.x - reaches.x, middles.y - reaches.y);
    let high = min(middles.x + reaches.x, middles.y + reaches.y);
    return vec3f((low + high) / 2.0, (high - low) / 2.0 - 0.499, 0.0);
}

fn box_corner(mark: Mark, corner: vec2f) -> vec2f {
    return mark.center + rotate(mark.axis, corner * (mark.reach + 0.8));
}
