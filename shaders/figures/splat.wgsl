// One logical pixel, at any place.

#import blended/figure
#import shared/source

fn splat_figure(it: Body) -> Figure {
    return box_figure(it, it.center, vec2f(source.pixel / 2.0));
}

fn splat_sample(it: Pixel) -> Sample {
    return flat_sample(soft_box(it));
}
