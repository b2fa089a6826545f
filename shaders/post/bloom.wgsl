// The filters of the bloom pyramid. Each keeps the light's total, and none weighs by brightness:
// isolated bright pixels are the subject.
//
// Beyond the picture it is dark, and the halo spreads there as anywhere else. So every level but the base
// has a margin, wide enough for all that the filters carry out of the picture and back in.

#import generated/constants
#import shared/fullscreen

@group(0) @binding(0) var level: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;

const MARGIN = f32(BLOOM_MARGIN);

fn tap(x: f32, y: f32) -> vec4f {
    return textureSampleLevel(level, bilinear, vec2f(x, y), 0.0);
}

// The mean of four bilinear taps, `reach` texels to each side of `center`.
fn four_taps(center: vec2f, reach: f32) -> vec4f {
    let at = (center.xyxy + (MARGIN + vec4f(-1.0, -1.0, 1.0, 1.0) * reach)) / vec2f(textureDimensions(level)).xyxy;
    return (tap(at.x, at.y) + tap(at.z, at.w) + tap(at.x, at.w) + tap(at.z, at.y)) / 4.0;
}

// The same in the base. A tap counts by its share inside, as not every device can clamp to a black border.
fn four_base_taps(center: vec2f, reach: f32) -> vec4f {
    let size = vec2f(textureDimensions(level)).xyxy;
    let texels = center.xyxy + vec4f(-1.0, -1.0, 1.0, 1.0) * reach;
    let inside = saturate(min(texels, size - texels) + 0.5) / 2.0;
    let at = texels / size;
    return (tap(at.x, at.y) * inside.x + tap(at.z, at.y) * inside.z) * inside.y
        + (tap(at.x, at.w) * inside.x + tap(at.z, at.w) * inside.z) * inside.w;
}

// The binomial filter 1 3 3 1.
@fragment
fn downsample(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return four_taps((position.xy - MARGIN) * 2.0, 0.75);
}

@fragment
fn downsample_base(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return four_base_taps((position.xy - MARGIN) * 2.0, 0.75);
}

@fragment
fn upsample(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return four_taps((position.xy - MARGIN) / 2.0, 0.5);
}

@fragment
fn upsample_to_base(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return four_taps(position.xy / 2.0, 0.5);
}

// The binomial filter 1 2 1.
@fragment
fn blur_base(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return four_base_taps(position.xy, 0.5);
}
