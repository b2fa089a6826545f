// The filters of the bloom pyramid. Each keeps the light's total, and none weighs by brightness:
// isolated bright pixels are the subject.
//
// Beyond the picture it is dark, and the halo spreads there as anywhere else. So every level but the base
// has a margin, wide enough for all that the filters carry out of the picture and back in.

#import generated/constants
#import shared/fullscreen
#import shared/srgb

@group(0) @binding(0) var level: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;

struct Halo {
    base_weight: f32,
    // A fainter halo does not show in the target.
    @size(12) faintest: f32,
}

@group(1) @binding(0) var<uniform> halo: Halo;
// The level above the base.
@group(1) @binding(1) var second_level: texture_2d<f32>;

const MARGIN = f32(BLOOM_MARGIN);

fn tap(image: texture_2d<f32>, x: f32, y: f32) -> vec4f {
    return textureSampleLevel(image, bilinear, vec2f(x, y), 0.0);
}

// The mean of four bilinear taps, `reach` texels to each side of `center`.
fn four_taps(image: texture_2d<f32>, center: vec2f, reach: f32) -> vec4f {
    let at = (center.xyxy + (MARGIN + vec4f(-1.0, -1.0, 1.0, 1.0) * reach)) / vec2f(textureDimensions(image)).xyxy;
    return (tap(image, at.x, at.y) + tap(image, at.z, at.w) + tap(image, at.x, at.w) + tap(image, at.z, at.y)) / 4.0;
}

// The same in the base. A tap counts by its share inside, as not every device can clamp to a black border.
fn four_base_taps(center: vec2f, reach: f32) -> vec4f {
    let size = vec2f(textureDimensions(level)).xyxy;
    let texels = center.xyxy + vec4f(-1.0, -1.0, 1.0, 1.0) * reach;
    let inside = saturate(min(texels, size - texels) + 0.5) / 2.0;
    let at = texels / size;
    return (tap(level, at.x, at.y) * inside.x + tap(level, at.z, at.y) * inside.z) * inside.y
        + (tap(level, at.x, at.w) * inside.x + tap(level, at.z, at.w) * inside.z) * inside.w;
}

// The binomial filter 1 3 3 1.
@fragment
fn downsample(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return four_taps(level, (position.xy - MARGIN) * 2.0, 0.75);
}

@fragment
fn downsample_base(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return four_base_taps((position.xy - MARGIN) * 2.0, 0.75);
}

@fragment
fn upsample(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return four_taps(level, (position.xy - MARGIN) / 2.0, 0.5);
}

// The base under the binomial filter 1 2 1, and all the other levels. Alpha is 1 where there is anything to see.
@fragment
fn finish(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let base = four_base_taps(position.xy, 0.5).rgb;
    let sum = base * halo.base_weight + four_taps(second_level, position.xy / 2.0, 0.5).rgb;
    return vec4f(sum, f32(peak(base) > 0.0 || peak(sum) > halo.faintest));
}
