// A straight line from where a particle was to where it is. Its detail is how much fainter its tail is.

#import blended/figure
#import shared/math
#import shared/trail

fn streak_figure(it: Body) -> Figure {
    let acceleration = vec2f(it.look.acceleration_x, it.look.acceleration_y);
    let way = look_back(it.particle, it.look.log_drag, acceleration, it.look.trail * it.pace).way;
    let tail = clamp(way, vec2f(-1e15), vec2f(1e15));
    let width = it.width * it.growth;
    var figure = box_figure(it, it.center + tail / 2.0, vec2f(max(length(tail), width), width) / 2.0);
    figure.axis = direction_of(-tail, figure.axis);
    figure.detail.x = it.look.taper;
    return figure;
}

fn streak_sample(it: Pixel) -> Sample {
    return flat_sample(soft_box(it) * (1.0 - it.detail.x * saturate(0.5 - it.place.x / 2.0)));
}
