// Puts art, light and bloom together in the host's pass, with premultiplied alpha. Light adds no alpha.

#import $light
#import generated/constants
#import lighting/shading
#import shared/srgb
#import shared/texels

struct Composite {
    // The picture's corners in clip space.
    corners: vec4f,
    // Premultiplied on its sRGB values, like the art.
    background: vec4f,
    background_light: vec3f,
    bloom_gain: f32,
    // From a position in the picture to the bloom's texture: a scale, then an offset.
    bloom_from_picture: vec4f,
    // What the art of each depth covers, and `back_own` and `front_own` with it: see `load_in_span`.
    spans: array<vec4f, 3>,
    size: vec2f,
    // 1 if the whole picture is drawn, whatever `extent` holds.
    least_extent: f32,
    shading: Shading,
}

@group(0) @binding(0) var<uniform> composite: Composite;
@group(0) @binding(1) var bilinear: sampler;
@group(0) @binding(2) var bloom: texture_2d<f32>;
@group(0) @binding(3) var back_art: texture_2d<f32>;
@group(0) @binding(4) var front_art: texture_2d<f32>;
@group(0) @binding(5) var overlay: texture_2d<f32>;
@group(0) @binding(6) var lighting: texture_2d<f32>;
@group(0) @binding(7) var emission: texture_2d<f32>;
// The light at the back that is no mark's, or under distortion all of it; and all the light of the other depths. The back's alpha is how much vortices hide.
@group(0) @binding(8) var back_light: texture_2d<f32>;
@group(0) @binding(9) var front_light: texture_2d<f32>;
@group(0) @binding(10) var overlay_light: texture_2d<f32>;
// The part of `back_art` and `front_art` that is unlit or their matter's own, and how much of their art that matter covers.
@group(0) @binding(11) var back_own: texture_2d<f32>;
@group(0) @binding(12) var front_own: texture_2d<f32>;
@group(0) @binding(13) var backdrop: texture_2d<f32>;
// The pixels by which all but the overlay is moved.
@group(0) @binding(14) var distortion: texture_2d<f32>;
// All the light that falls on the art, shaped by its normal maps.
@group(0) @binding(15) var relief: texture_2d<f32>;
// One texel, from `post/extent`.
@group(0) @binding(16) var extent: texture_2d<f32>;

// What the frame has, so that it reads nothing else.
override HAS_BLOOM: bool = true;
override HAS_ART: bool = true;
override HAS_UPPER_ART: bool = true;
override LIGHTS_ART: bool = true;
override HAS_BACK_LIGHT: bool = false;
override HAS_OWN_COLORS: bool = false;
override HAS_UPPER_LIGHTS: bool = false;
override HAS_BACKDROP: bool = false;
// A backdrop of linear light with straight alpha.
override HAS_HOST_PICTURE: bool = false;
override HAS_RELIEF: bool = false;
override HAS_DISTORTION: bool = false;
override HAS_GRAIN: bool = true;
override TONE_MAPS: bool = true;
// Whether the target takes linear values, as float and sRGB formats do.
override LINEAR_OUTPUT: bool = false;

struct Fragment {
    @builtin(position) clip: vec4f,
    // Interpolated, so that it holds in any viewport.
    @location(0) position: vec2f,
    // What every variant needs of the uniform. A software driver would fetch it anew for each pixel.
    @location(1) @interpolate(flat, either) bloom_from_picture: vec4f,
    @location(2) @interpolate(flat, either) size_and_gain: vec3f,
    @location(3) @interpolate(flat, either) background: vec4f,
    @location(4) @interpolate(flat, either) background_light: vec3f,
}

// The top left and the bottom right of the part that needs more than the background, in whole pixels.
fn lit_box() -> vec4f {
    let sides = max(textureLoad(extent, vec2i(0), 0), vec4f(composite.least_extent));
    let in_bloom = vec4f(1.0 - sides.xy, sides.zw);
    let to_bloom = composite.bloom_from_picture;
    // The halo is filtered, so it reaches half a texel further.
    let pixels = vec4f(in_bloom.xy - 2.0 * to_bloom.zw, in_bloom.zw) / max(to_bloom.xyxy, vec4f(1e-9));
    let first = clamp(floor(pixels.xy), vec2f(0.0), composite.size);
    return vec4f(first, clamp(ceil(pixels.zw), first, composite.size));
}

fn corner_of(box: vec4f, vertex: u32) -> vec2f {
    return select(box.xy, box.zw, (vec2u(vertex) & vec2u(1u, 2u)) != vec2u(0u));
}

fn clip_of(pixel: vec2f) -> vec4f {
    return vec4f(mix(composite.corners.xy, composite.corners.zw, pixel / composite.size), 0.0, 1.0);
}

struct Fill {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat, either) color: vec4f,
}

// The background above the lit box, below it, to its left and to its right.
@vertex
fn vs_fill(@builtin(vertex_index) vertex: u32, @builtin(instance_index) side: u32) -> Fill {
    let lit = lit_box();
    let size = composite.size;
    var boxes = array(
        vec4f(0.0, 0.0, size.x, lit.y),
        vec4f(0.0, lit.w, size),
        vec4f(0.0, lit.y, lit.xw),
        vec4f(lit.zy, size.x, lit.w),
    );
    let color = select(composite.background, to_linear(composite.background), LINEAR_OUTPUT);
    return Fill(clip_of(corner_of(boxes[side], vertex)), color);
}

@fragment
fn fs_fill(in: Fill) -> @location(0) vec4f {
    return in.color;
}

@vertex
fn vs_composite(@builtin(vertex_index) vertex: u32) -> Fragment {
    let corner = corner_of(lit_box(), vertex);
    return Fragment(
        clip_of(corner),
        corner,
        composite.bloom_from_picture,
        vec3f(composite.size, composite.bloom_gain),
        composite.background,
        composite.background_light,
    );
}

const BACK = 0;
const FRONT = 1;
const OVERLAY = 2;

// A layer has a texel for each pixel or each logical pixel. One that the frame lacks has just one.
//
// Under distortion, `point` lies between pixels. Enlarged art then keeps its hard edges, a pixel wide.
fn art_at(layer: texture_2d<f32>, span: vec4f, point: vec2f) -> vec4f {
    if !HAS_DISTORTION {
        return load_in_span(layer, span, point);
    }
    let size = vec2f(textureDimensions(layer));
    let scale = span.zw / size;
    return textureSampleLevel(layer, bilinear, sharpened((point - span.xy) / scale, scale) / size, 0.0);
}

// The same for a layer that covers just the picture.
fn layer_at(layer: texture_2d<f32>, point: vec2f) -> vec4f {
    return art_at(layer, vec4f(0.0, 0.0, composite.size), point);
}

fn light_in(texel: vec4f) -> vec3f {
    return min(texel.rgb, vec3f(MAX_LIGHT));
}

// A pixel of a host's picture as two columns: art, and the light that it has above 1.
fn host_pixel(pixel: vec2f) -> mat2x4f {
    let texel = textureLoad(backdrop, vec2i(min(pixel, composite.size - 1.0)), 0);
    let light = light_in(max(texel - 1.0, vec4f(0.0)));
    return mat2x4f(vec4f(encode(saturate(texel.rgb)), 1.0), vec4f(light, 0.0)) * saturate(texel.a);
}

// Art is interpolated on its sRGB values, which a sampler would not do here.
fn host_picture_at(point: vec2f) -> mat2x4f {
    let first = floor(point - 0.5);
    let share = point - 0.5 - first;
    var sum = host_pixel(first);
    if HAS_DISTORTION && any(share > vec2f(0.0)) {
        let top = sum * (1.0 - share.x) + host_pixel(first + vec2f(1.0, 0.0)) * share.x;
        let bottom = host_pixel(first + vec2f(0.0, 1.0)) * (1.0 - share.x) + host_pixel(first + 1.0) * share.x;
        sum = top * (1.0 - share.y) + bottom * share.y;
    }
    return sum;
}

// What `back_own` or `front_own` has, over the `alpha` of that depth.
fn own_at(layer: texture_2d<f32>, span: vec4f, point: vec2f, alpha: f32) -> vec4f {
    if !HAS_OWN_COLORS {
        return vec4f(0.0);
    }
    return art_at(layer, span, point) / alpha;
}

// The light that a depth has of its own: what its art has `emitted` past its matter, and the colour that lighting leaves alone.
fn own_light(emitted: vec3f, own: vec4f) -> vec3f {
    return select(emitted, emitted * saturate(1.0 - own.a) + decode(own.rgb), HAS_OWN_COLORS);
}

// The light on one depth: that which its art gets, and where matter has `covered` the art, that which falls on flat things.
fn falling_on(flat_light: vec3f, covered: f32, point: vec2f) -> vec3f {
    if !HAS_RELIEF {
        return flat_light;
    }
    return mix(layer_at(relief, point).rgb, flat_light, saturate(covered));
}

// Adds light to premultiplied sRGB values.
fn brightened(color: vec4f, light: vec3f) -> vec4f {
    let under = decode(color.rgb);
    return vec4f(select(color.rgb, encode(tone_map(under, under + light)), peak(light) > 0.0), color.a);
}

fn over(top: vec4f, bottom: vec4f) -> vec4f {
    return top + bottom * (1.0 - top.a);
}

// Premultiplied sRGB values as premultiplied light.
fn to_linear(color: vec4f) -> vec4f {
    let cover = select(1.0, max(color.a, peak(color.rgb)), color.a > 0.0);
    return vec4f(decode(color.rgb / cover) * cover, color.a);
}

// Leaves the art alone, and rolls what light adds to it off toward white: each channel has a
// shoulder, and past full brightness the strongest spills into the others.
fn tone_map(art: vec3f, total: vec3f) -> vec3f {
    let excess = max(peak(total) - 1.0, 0.0);
    let whitened = total + 0.12 * excess * excess / (excess + 2.0);
    let knee = max(art, vec3f(0.6));
    let room = 1.0 - knee;
    return select(whitened, 1.0 - room * room / (whitened + (room - knee + 1e-6)), whitened > knee);
}

// Less than half a step of noise, which hides the bands in a dark halo (Jimenez's interleaved gradient).
fn dither(position: vec2f) -> f32 {
    return (fract(52.982919 * fract(dot(position, vec2f(0.06711056, 0.00583715)))) - 0.5) * select(0.0, 0.9 / 255.0, HAS_GRAIN);
}

fn halo_at(in: Fragment, point: vec2f) -> vec3f {
    if !HAS_BLOOM {
        return vec3f(0.0);
    }
    // From the pixel's centre: an interpolated place would round differently in each viewport.
    let in_bloom = point * in.bloom_from_picture.xy + in.bloom_from_picture.zw;
    return textureSampleLevel(bloom, bilinear, in_bloom, 0.0).rgb * in.size_and_gain.z;
}

// The light that falls on flat art, and in alpha how much of it is smooth.
fn lighting_at(point: vec2f) -> vec4f {
    let shading = composite.shading;
    let light = textureSampleLevel(lighting, bilinear, place_in_field(shading, point), 0.0).rgb;
    return vec4f(shading.ambient + banded(light, shading.bands), select(peak(light), 0.0, shading.bands > 0.0));
}

// For a host's picture under no art or matter, and a target that takes linear values. Nothing then
// needs blending on sRGB values, so the picture stays linear all the way.
@fragment
fn fs_over_host(in: Fragment) -> @location(0) vec4f {
    let size = in.size_and_gain.xy;
    let point = floor(clamp(in.position, vec2f(0.0), size - 1.0)) + 0.5;
    let texel = textureLoad(backdrop, vec2i(point), 0);
    var own = vec4f(0.0);
    if HAS_BACK_LIGHT {
        own = textureLoad(back_light, vec2i(point), 0);
    }
    let shown = saturate(texel.a) * (1.0 - own.a);
    let halo = halo_at(in, point);
    var art = saturate(texel.rgb) * shown;
    var light = light_at(vec2i(point), i32(size.x)) + light_in(own) + halo + light_in(max(texel - 1.0, vec4f(0.0))) * shown;
    var grain = peak(halo);
    if LIGHTS_ART {
        let falling = lighting_at(point);
        let lit = art * falling_on(falling.rgb, 0.0, point);
        art = min(art, lit);
        light += lit - art;
        grain += falling.a;
    }
    if !TONE_MAPS {
        return vec4f(art + light, shown + own.a);
    }
    let mapped = tone_map(art, art + light);
    // A little under the slope of the sRGB curve.
    let step = max(2.0 * sqrt(mapped) - 0.07, vec3f(1.0 / 12.92));
    return vec4f(max(mapped + step * (dither(point) * saturate(grain * 4096.0)), vec3f(0.0)), shown + own.a);
}

@fragment
fn fs_composite(in: Fragment) -> @location(0) vec4f {
    let size = in.size_and_gain.xy;
    let center = floor(clamp(in.position, vec2f(0.0), size - 1.0)) + 0.5;
    // The place in the world's picture that this pixel shows.
    var point = center;
    var light = vec3f(0.0);
    if HAS_DISTORTION {
        point = clamp(center - textureLoad(distortion, vec2i(center), 0).xy, vec2f(0.5), size - 0.5);
    } else {
        light = light_at(vec2i(point), i32(size.x));
    }
    var hidden = 0.0;
    if HAS_BACK_LIGHT {
        let texel = layer_at(back_light, point);
        light += light_in(texel);
        hidden = texel.a;
    }
    let halo = halo_at(in, point);
    light += halo;
    // Only smooth light is dithered.
    var grain = peak(halo);

    var back = in.background;
    var front = vec4f(0.0);
    var top = vec4f(0.0);
    var art = in.background_light;
    var backdrop_light = vec3f(0.0);
    if HAS_HOST_PICTURE {
        let parts = host_picture_at(point);
        back = over(parts[0], back);
        backdrop_light = parts[1].rgb;
    } else if HAS_BACKDROP {
        back = over(layer_at(backdrop, point), back);
    }
    if HAS_ART {
        let texel = art_at(back_art, composite.spans[BACK], point);
        back = over(texel, back);
        light += backdrop_light * ((1.0 - texel.a) * (1.0 - hidden));
        art = decode(back.rgb);
    }
    if HAS_UPPER_ART {
        front = art_at(front_art, composite.spans[FRONT], point);
        top = load_in_span(overlay, composite.spans[OVERLAY], center);
    }
    if !TONE_MAPS {
        art = to_linear(back).rgb;
    }
    if HAS_BACK_LIGHT {
        art *= 1.0 - hidden;
        back.a += (1.0 - back.a) * hidden;
    }
    var front_excess = vec3f(0.0);
    if LIGHTS_ART {
        let falling = lighting_at(point);
        let emitted = layer_at(emission, point).rgb;
        let own = own_at(back_own, composite.spans[BACK], point, 1.0);
        let lit = shaded(art, own_light(emitted, own), falling_on(falling.rgb, own.a, point));
        // Whatever passes the art's own colour is light, for the tone map to roll off.
        art = min(art, lit);
        light += lit - art;
        grain += falling.a;
        if front.a > 0.0 {
            let color = decode(front.rgb / front.a);
            let own = own_at(front_own, composite.spans[FRONT], point, front.a);
            let lit = shaded(color, own_light(emitted, own), falling_on(falling.rgb, own.a, point));
            let shown = select(min(color, lit), tone_map(min(color, lit), lit), TONE_MAPS);
            front_excess = (lit - shown) * front.a * (1.0 - top.a);
            front = vec4f(encode(shown), 1.0) * front.a;
        }
    }
    var upper_lights = array(vec3f(0.0), vec3f(0.0));
    if HAS_UPPER_LIGHTS {
        upper_lights = array(light_in(layer_at(front_light, point)), light_in(load_in_span(overlay_light, vec4f(0.0, 0.0, size), center)));
    }
    let above = over(top, front);
    if !TONE_MAPS {
        let added = front_excess + upper_lights[0] * (1.0 - top.a) + upper_lights[1];
        return over(to_linear(above), vec4f(art + light, back.a)) + vec4f(added, 0.0);
    }
    let lit = encode(tone_map(art, art + light)) + dither(center) * saturate(grain * 4096.0);
    let behind = vec4f(max(lit, vec3f(0.0)), back.a);
    var encoded = over(above, behind);
    if HAS_UPPER_LIGHTS {
        encoded = brightened(over(top, brightened(over(front, behind), upper_lights[0])), upper_lights[1]);
    }
    if !LINEAR_OUTPUT {
        return encoded;
    }
    var linear = vec4f(decode(encoded.rgb), encoded.a);
    if encoded.a > 0.0 && encoded.a < 1.0 {
        // Only the art has coverage to be divided by. The light must not grow where that is thin.
        let bare = over(above, vec4f(encode(art), back.a));
        linear += vec4f(to_linear(bare).rgb - decode(bare.rgb), 0.0);
    }
    return linear;
}
