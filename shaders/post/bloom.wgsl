// The filters of the bloom pyramid. Each keeps the light's total, and none weighs by brightness:
// isolated bright pixels are the subject.

#import shared/fullscreen

@group(0) @binding(0) var level: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;

// The mean of four bilinear taps, `reach` texels to each side of `center`.
fn four_taps(center: vec2f, reach: f32) -> vec4f {
    let texel = 1.0 / vec2f(textureDimensions(level));
    let low = (center - reach) * texel;
    let high = (center + reach) * texel;
    return (textureSampleLevel(level, bilinear, low, 0.0) + textureSampleLevel(level, bilinear, high, 0.0)
        + textureSampleLevel(level, bilinear, vec2f(low.x, high.y), 0.0)
        + textureSampleLevel(level, bilinear, vec2f(high.x, low.y), 0.0)) / 4.0;
}

// The binomial filter 1 3 3 1.
@fragment
fn downsample(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return four_taps(position.xy * 2.0, 0.75);
}

@fragment
fn upsample(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return four_taps(position.xy / 2.0, 0.5);
}

// The binomial filter 1 2 1.
@fragment
fn blur(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return four_taps(position.xy, 0.5);
}
