// Lights walls from the open space at their faces, fading to nothing one cell deep. A face turned
// away from a source looks onto shadow, and so stays dark.

#import lighting/field
#import shared/fullscreen
#import shared/texels

@group(1) @binding(0) var open_light: texture_2d<f32>;

// The light that reaches a solid texel through one side of its cell or, where that side and the
// next are both covered, through the corner between them.
fn through(texel: vec2i, side: vec2i) -> vec3f {
    let diagonal = side + vec2i(-side.y, side.x);
    let cell = cell_of(texel);
    let solid = cells_around(cell + max(diagonal, vec2i(0)));
    let side_bit = cell_bit(2 * side.x > diagonal.x, 2 * side.y > diagonal.y);
    let covered = (solid & side_bit) != 0u;
    let only_corner_open = solid == (15u ^ cell_bit(diagonal.x > 0, diagonal.y > 0));
    let toward = select(side, diagonal, covered);

    let last = vec2i(vec2u(1u) << field.wall_shift) - 1;
    let inside = (texel + field.wall_offset) & last;
    let depth = max(toward, vec2i(0)) * last - toward * inside;
    let fade = max(1.0 - length(vec2f(depth) / vec2f(max(last, vec2i(1)))), 0.0);
    let light = load_or_zero(open_light, texel + (depth + 1) * toward).rgb;
    return select(light * fade * fade, vec3f(0.0), covered && !only_corner_open);
}

@fragment
fn light_faces(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let texel = vec2i(position.xy);
    if !is_solid(cell_of(texel)) {
        return textureLoad(open_light, texel, 0);
    }
    let across = max(through(texel, vec2i(1, 0)), through(texel, vec2i(-1, 0)));
    let down = max(through(texel, vec2i(0, 1)), through(texel, vec2i(0, -1)));
    // The larger of the two would leave a dark crease along a corner's diagonal.
    return vec4f(sqrt(across * across + down * down), 0.0);
}

// The same for a plane of directions, whose values have signs.
@fragment
fn direct_faces(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let texel = vec2i(position.xy);
    if !is_solid(cell_of(texel)) {
        return textureLoad(open_light, texel, 0);
    }
    let across = through(texel, vec2i(1, 0)) + through(texel, vec2i(-1, 0));
    return vec4f(across + through(texel, vec2i(0, 1)) + through(texel, vec2i(0, -1)), 0.0);
}
