// Adds up the four shares of light that `downsample` left around each corner of its blocks.

#import generated/constants
#import shared/fullscreen
#import shared/texels

@group(0) @binding(0) var top_left: texture_2d<f32>;
@group(0) @binding(1) var top_right: texture_2d<f32>;
@group(0) @binding(2) var bottom_left: texture_2d<f32>;
@group(0) @binding(3) var bottom_right: texture_2d<f32>;

@fragment
fn join(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let corner = vec2i(position.xy);
    let sum = load_or_zero(top_left, corner) + load_or_zero(top_right, corner - vec2i(1, 0))
        + load_or_zero(bottom_left, corner - vec2i(0, 1)) + load_or_zero(bottom_right, corner - vec2i(1, 1));
    // Several lights may have been added, and this must still fit a half float with the emission.
    return min(sum, vec4f(MAX_LIGHT * BOOST));
}
