// A star with a point upward: a polygon whose every second corner is a notch.

#import blended/figure
#import figures/polygon

fn star_figure(it: Body) -> Figure {
    return round_figure(it, vec4f(2.0 * it.look.sides, 1.0 - it.look.notch, it.look.irregularity, -0.25));
}

fn star_sample(it: Pixel) -> Sample {
    return polygon_sample(it);
}
