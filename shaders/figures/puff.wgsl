// A cloud: a ball with billows on it, which swell from its middle and roll as it ages.
//
// Its detail is the size of the billows, and how far the small ones have drifted.

#import blended/figure
#import blended/noise
#import generated/constants
#import shared/gradient_noise

fn puff_figure(it: Body) -> Figure {
    let ticks = f32(it.particle.age) / TICK;
    var figure = round_figure(it, vec4f(0.19 + 0.05 * 40.0 / (40.0 + ticks), fract(ticks / 900.0), 0.0, 0.0));
    // Smoke does not crumble: as it dissolves, it grows soft.
    figure.blur = max(it.blur, mix(it.blur, 0.6, it.dissolve));
    figure.least_radius = 1.5;
    return figure;
}

fn puff_sample(it: Pixel) -> Sample {
    let large = it.grain;
    let small = noise_at(it.noise.yx + it.place * (2.8 * it.detail.x) + large.slope * 0.012 + it.detail.y, it.noise.z + 1.0);
    let height = mix(large.height, small.height, 0.3);
    let radius = 0.42 + 0.5 * height;
    let edge = soft_edge(length(it.place) / radius, radial_slope(it) / radius, length(vec2f(0.13, it.blur)));

    // Each billow is lighter on the side that faces the light, and so is the whole. A flame is hottest in its billows.
    let sharpness = 1.0 - 0.7 * it.blur;
    let facing = it.place * 0.8 - mix(large.slope, small.slope, 0.25) * 1.7 * sharpness;
    let lit = 0.84 + 0.6 * sharpness * (height - 0.65) + dot(facing, it.relief);
    let cool = saturate(2.0 * (0.88 - height) + 0.9 * dot(it.place, it.place) - 0.15);
    let shade = mix(clamp(lit, 0.25, 1.35), 1.0 - 0.5 * cool * cool, it.heat);
    return Sample(edge * saturate(1.0 - (0.25 + 2.0 * it.blur) * (0.72 - height)), shade, cool * it.heat);
}

// Heat haze: smooth ripples, which churn. The creases between billows would tear the picture.
fn puff_push(it: Pixel) -> vec2f {
    let period = vec2u(64u);
    let place = it.place * 2.2 + it.noise.xy * 64.0;
    let churn = vec2f(0.0, 64.0 * it.detail.y);
    let ripples = vec2f(gradient_noise(place + churn, period, 0u), gradient_noise(place - churn.yx, period, 1u));
    let inside = max(1.0 - dot(it.place, it.place), 0.0);
    return ripples * (1.8 * inside * inside);
}
