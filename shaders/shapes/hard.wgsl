// A square that snaps to whole units of the world, and then to whole pixels, as art does.

#import shapes/line
#import shared/appearance
#import shared/mark
#import shared/source

fn hard_mark(it: Appearance) -> Mark {
    let side = max(floor(it.size + 0.5), 1.0);
    let center = to_pixels(floor(it.particle.position - side / 2.0 + 0.5) + side / 2.0);
    let corner = ceil(center - side * source.unit / 2.0 - 0.5);
    let size = max(ceil(center + side * source.unit / 2.0 - 0.5) - corner, vec2f(1.0));
    return make_upright_rectangle(corner, size, it.light);
}
