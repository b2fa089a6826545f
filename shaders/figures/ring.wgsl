// One disc less another. Its softness follows its width, and its detail is the hole's share of its radius.

#import blended/figure

fn ring_figure(it: Body) -> Figure {
    let outer = max(it.size + it.width / 2.0, 1e-6);
    var figure = round_figure(it, vec4f(max(1.0 - it.width / outer, 1e-4)));
    figure.radii = vec2f(outer);
    figure.blur *= min(it.width / outer, 1.0);
    return figure;
}

fn ring_sample(it: Pixel) -> Sample {
    let outer = vec3f(length(it.place), radial_slope(it), it.blur);
    let inner = outer / it.detail.x;
    return flat_sample(max(soft_edge(outer.x, outer.y, outer.z) - soft_edge(inner.x, inner.y, inner.z), 0.0));
}

// A shock wave: it pushes outward, most in the middle of its width.
fn ring_push(it: Pixel) -> vec2f {
    let away = max(length(it.place), 1e-6);
    let across = (2.0 * away - 1.0 - it.detail.x) / (1.0 - it.detail.x + 2.0 * it.blur + 1e-6);
    let inside = max(1.0 - across * across, 0.0);
    return it.place * (inside * inside / away);
}
