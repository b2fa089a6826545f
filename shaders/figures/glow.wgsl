// A soft ball with a hot core.

#import blended/figure

// Softness spreads the same light wider. Its core is so narrow that it needs more pixels than a disc.
fn glow_figure(it: Body) -> Figure {
    var figure = round_figure(it, vec4f(0.0));
    figure.least_radius = 2.5;
    return figure;
}

fn glow_sample(it: Pixel) -> Sample {
    let spread = 1.0 / ((1.0 + it.blur) * (1.0 + it.blur));
    let fall = max(1.0 - dot(it.place, it.place) * spread, 0.0);
    let halo = fall * fall * fall;
    return flat_sample(halo * (1.0 + 2.0 * halo * halo * halo) / 3.0 * spread);
}
