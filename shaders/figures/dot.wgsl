// A disc. As a mark's, its radius is at least half a logical pixel.

#import blended/figure
#import shared/source

fn dot_figure(it: Body) -> Figure {
    var figure = round_figure(it, vec4f(0.0));
    figure.radii = max(figure.radii, vec2f(0.5 * source.pixel));
    return figure;
}

fn dot_sample(it: Pixel) -> Sample {
    return flat_sample(soft_edge(length(it.place), radial_slope(it), it.blur));
}
