// Copies a depth's art, which may be at the size of the logical pixels, to the texture that its matter is blended in.

#import shared/fullscreen
#import shared/texels

@group(0) @binding(0) var art: texture_2d<f32>;
// The unlit part of that art, at the same size. Without any, it is one clear texel.
@group(0) @binding(1) var unlit: texture_2d<f32>;
@group(0) @binding(2) var<uniform> span: vec4f;

struct Targets {
    @location(0) color: vec4f,
    @location(1) own: vec4f,
}

@fragment
fn fs_underlay(@builtin(position) position: vec4f) -> Targets {
    return Targets(load_in_span(art, span, position.xy), load_in_span(unlit, span, position.xy));
}
