// Makes one level of a sheet from another, frame by frame, in premultiplied linear light.

#import shared/srgb

@group(0) @binding(0) var finer: texture_2d<f32>;

// Whether to write what matter blends: premultiplied sRGB values.
override ENCODES: bool = false;

struct Resample {
    // The level's top left in the target, and the size of a frame in it.
    @location(0) cell: vec4f,
    // The distance from one frame of `finer` to the next, and their size.
    @location(1) finer_cell: vec4f,
    // Half the width of a blur in texels; 1 if `finer` is the image itself, whose alpha is straight; and the empty border.
    @location(2) blur: vec4f,
}

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) cell: vec4f,
    @location(1) @interpolate(flat, either) finer_cell: vec4f,
    @location(2) @interpolate(flat, either) blur: vec4f,
}

@vertex
fn vs_resample(@builtin(vertex_index) vertex: u32, it: Resample) -> Fragment {
    return Fragment(vec4f(vec2f(vec2u(vertex & 1u, vertex >> 1u)) * 4.0 - 1.0, 0.0, 1.0), it.cell, it.finer_cell, it.blur);
}

// The share of the filter that lies before `offset` from its middle. The filter is a box, or for a blur a parabola.
fn share_before(offset: vec2f, half: vec2f, blurs: bool) -> vec2f {
    let ramp = saturate(offset / (2.0 * half) + 0.5);
    return select(ramp, ramp * ramp * (3.0 - 2.0 * ramp), blurs);
}

@fragment
fn fs_resample(in: Fragment) -> @location(0) vec4f {
    let point = in.position.xy - in.cell.xy;
    let frame = floor(point / in.cell.zw);
    let corner = vec2i(frame * in.finer_cell.xy + 1e-3);
    let margin = ceil(in.blur.xy) + in.blur.w;
    let scale = in.finer_cell.zw / (in.cell.zw - 2.0 * margin);
    let middle = (point - frame * in.cell.zw - margin) * scale;
    let blurs = in.blur.x > 0.0;
    let half = select(scale / 2.0, in.blur.xy, blurs);

    let first = max(floor(middle - half + 1e-3), vec2f(0.0));
    let end = min(middle + half - 1e-3, in.finer_cell.zw);
    var sum = vec4f(0.0);
    for (var y = first.y; y < end.y; y += 1.0) {
        for (var x = first.x; x < end.x; x += 1.0) {
            let offset = vec2f(x, y) - middle;
            let weight = share_before(offset + 1.0, half, blurs) - share_before(offset, half, blurs);
            let texel = clamp(textureLoad(finer, corner + vec2i(vec2f(x, y)), 0), vec4f(0.0), vec4f(6e4, 6e4, 6e4, 1.0));
            sum += vec4f(texel.rgb * select(1.0, texel.a, in.blur.z > 0.0), texel.a) * (weight.x * weight.y);
        }
    }
    if ENCODES {
        return vec4f(encode(saturate(sum.rgb / max(sum.a, 1e-6))), 1.0) * sum.a;
    }
    return sum;
}
