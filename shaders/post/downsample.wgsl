// Downsamples the light with a tent filter, so that a moving spark's halo slides and never jumps.
//
// A tent overlaps its neighbours, yet each pixel is read once: every block of pixels shares its light
// among its four corners, and `downsample_join` then adds up the four shares that meet at each corner.

#import $light
#import shared/fullscreen

struct Blocks {
    size: vec2i,
    side: i32,
    // Takes a block's sum to its mean, scaled to make the most of a half float's range.
    gain: f32,
}

@group(0) @binding(0) var<uniform> blocks: Blocks;

struct Corners {
    @location(0) top_left: vec4f,
    @location(1) top_right: vec4f,
    @location(2) bottom_left: vec4f,
    @location(3) bottom_right: vec4f,
}

@fragment
fn downsample(@builtin(position) block: vec4f) -> Corners {
    let start = vec2i(block.xy) * blocks.side;
    let end = min(start + blocks.side, blocks.size);
    let count = (end - start) * i32(may_have_light(start, end - 1, blocks.size));
    let inverse_side = 1.0 / f32(blocks.side);
    var whole = vec3f(0.0);
    var right = vec3f(0.0);
    var bottom = vec3f(0.0);
    var both = vec3f(0.0);
    for (var y = 0; y < count.y; y++) {
        var row = vec3f(0.0);
        var row_right = vec3f(0.0);
        for (var x = 0; x < count.x; x++) {
            let light = light_at(start + vec2i(x, y), blocks.size.x);
            row += light;
            row_right += light * ((f32(x) + 0.5) * inverse_side);
        }
        let down = (f32(y) + 0.5) * inverse_side;
        whole += row;
        right += row_right;
        bottom += row * down;
        both += row_right * down;
    }
    return Corners(
        vec4f((whole - right - bottom + both) * blocks.gain, 0.0),
        vec4f((right - both) * blocks.gain, 0.0),
        vec4f((bottom - both) * blocks.gain, 0.0),
        vec4f(both * blocks.gain, 0.0),
    );
}
