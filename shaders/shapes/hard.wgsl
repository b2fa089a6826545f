// A square on the art's grid.

#import shapes/line
#import shared/appearance
#import shared/mark
#import shared/source

fn hard_mark(it: Appearance) -> Mark {
    let square = snapped_square(it.particle.position, it.size);
    return make_upright_rectangle(square.xy, square.zw, it.light);
}
