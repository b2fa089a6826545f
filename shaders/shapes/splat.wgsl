// One logical pixel, at any place.

#import shapes/line
#import shared/appearance
#import shared/mark
#import shared/source

fn splat_mark(it: Appearance) -> Mark {
    return make_upright_rectangle(it.center - source.pixel / 2.0, vec2f(source.pixel), it.light);
}
