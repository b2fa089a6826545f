// Pixel mode: takes a picture of logical pixels to a palette, and then enlarges it in the host's pass.

#import generated/constants
#import shared/fullscreen
#import shared/srgb

struct Pixels {
    // The picture's corners in clip space.
    corners: vec4f,
    // Where the world's origin is in the dither's pattern.
    phase: vec2u,
    dither: f32,
    colors: u32,
}

@group(0) @binding(0) var<uniform> pixels: Pixels;
// Premultiplied sRGB values.
@group(0) @binding(1) var picture: texture_2d<f32>;
// Each colour in Oklab, and then its three bytes as one number.
@group(0) @binding(2) var<uniform> palette: array<vec4f, MAX_PIXEL_COLORS>;

// Whether the target takes linear values, as float and sRGB formats do.
override LINEAR_OUTPUT: bool = false;

// The coverage from which a pixel is opaque, and how far the dither moves that either way.
const SOLID = 0.4;
const SOLID_DITHER = 0.25;
const DARKEST_LIGHT = 0.2;
// How much the variance of a pattern counts beside the error of its mean. Specks of another hue look worse than a
// slightly wrong colour, and specks of another lightness are what a dither is.
const VARIANCE_COST = vec3f(0.05, 0.45, 0.45);

// A pixel's threshold, between 0 and 1, in Bayer's matrix of 4×4.
fn bayer(pixel: vec2u) -> f32 {
    let across = pixel.x ^ pixel.y;
    let rank = (across & 1u) * 8u + (pixel.y & 1u) * 4u + (across & 2u) + (pixel.y & 2u) / 2u;
    return (f32(rank) + 0.5) / 16.0;
}

// Mirrors `oklab` in `src/gpu/post/pixel.rs`.
fn oklab(light: vec3f) -> vec3f {
    let cones = mat3x3f(0.4122215, 0.2119035, 0.0883025, 0.5363325, 0.6806995, 0.2817188, 0.0514460, 0.1073970, 0.6299787);
    let opponents = mat3x3f(0.2104543, 1.9779985, 0.0259040, 0.7936178, -2.4285922, 0.7827718, -0.0040720, 0.4505937, -0.8086758);
    let lab = opponents * pow(cones * light + OKLAB_FLARE, vec3f(1.0 / 3.0));
    return vec3f(lab.x, lab.yz * CHROMA_WEIGHT);
}

fn squared(vector: vec3f) -> f32 {
    return dot(vector, vector);
}

fn nearest_to(wanted: vec3f) -> u32 {
    var nearest = 0u;
    var least = LARGEST;
    for (var i = 0u; i < pixels.colors; i++) {
        let error = squared(palette[i].xyz - wanted);
        nearest = select(nearest, i, error < least);
        least = min(least, error);
    }
    return nearest;
}

// Either the nearest colour, or the one that mixes with it best.
fn dithered(wanted: vec3f, nearest: u32, threshold: f32) -> u32 {
    let first = palette[nearest].xyz;
    let missing = wanted - first;
    var partner = nearest;
    var share = 0.0;
    var least = squared(missing);
    for (var i = 0u; i < pixels.colors; i++) {
        let way = palette[i].xyz - first;
        let along = dot(missing, way) / max(squared(way), 1e-9);
        let error = squared(missing - way * along) + along * (1.0 - along) * dot(VARIANCE_COST, way * way);
        if along > 0.0 && error < least {
            partner = i;
            share = along;
            least = error;
        }
    }
    // The pattern is the same from either end of a pair, so that it has no seam halfway.
    let own_threshold = select(threshold, 1.0 - threshold, partner < nearest);
    return select(nearest, partner, share > mix(0.5, own_threshold, pixels.dither));
}

@fragment
fn fs_quantize(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let texel = textureLoad(picture, vec2i(position.xy), 0);
    let threshold = bayer(vec2u(position.xy) + pixels.phase);
    // Light has no alpha, so it covers by its brightness.
    let coverage = max(peak(texel.rgb), texel.a);
    let solid = SOLID + SOLID_DITHER * pixels.dither * (2.0 * threshold - 1.0);
    if coverage < solid {
        return vec4f(0.0);
    }
    // Thin matter gets its own colour back. Light stays as it is over black, and so keeps its darker shades.
    let color = texel.rgb / mix(1.0, coverage, texel.a / coverage);
    if pixels.colors == 0u {
        return vec4f(color, 1.0);
    }
    let wanted = oklab(decode(color));
    var chosen = nearest_to(wanted);
    if pixels.dither > 0.0 {
        chosen = dithered(wanted, chosen, threshold);
    }
    let shown = vec3f((vec3u(u32(palette[chosen].w)) >> vec3u(16u, 8u, 0u)) & vec3u(255u)) / 255.0;
    // Light that is nearest to black is no light, and must not outline the rest.
    return vec4f(shown, 1.0) * f32(texel.a >= solid || peak(shown) >= DARKEST_LIGHT);
}

struct Fragment {
    @builtin(position) clip: vec4f,
    // A share of the picture.
    @location(0) place: vec2f,
}

@vertex
fn vs_enlarge(@builtin(vertex_index) vertex: u32) -> Fragment {
    let corner = vec2f(vec2u(vertex & 1u, vertex >> 1u));
    return Fragment(vec4f(mix(pixels.corners.xy, pixels.corners.zw, corner), 0.0, 1.0), corner);
}

@fragment
fn fs_enlarge(in: Fragment) -> @location(0) vec4f {
    let size = vec2f(textureDimensions(picture));
    // A place on the line between two texels must fall to the same side all along it.
    let texel = textureLoad(picture, vec2i(clamp(in.place * size + PIXEL_NUDGE, vec2f(0.0), size - 1.0)), 0);
    if LINEAR_OUTPUT {
        return vec4f(decode(texel.rgb), texel.a);
    }
    return texel;
}
