// A square on the art's grid. One that is turned leaves the grid at its edges.

#import blended/figure
#import blended/output
#import shared/source

fn hard_figure(it: Body) -> Figure {
    if EMISSION || is_in_margin() {
        return box_figure(it, it.center, vec2f(max(round(it.size / source.unit), 1.0) * source.unit / 2.0));
    }
    let square = snapped_square(it.particle.position, it.size / source.unit);
    return box_figure(it, square.xy + square.zw / 2.0, square.zw / 2.0);
}

fn hard_sample(it: Pixel) -> Sample {
    return flat_sample(soft_box(it));
}
