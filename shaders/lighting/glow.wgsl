// Adds the light of emissive art to the downsampled light, so that it blooms.

#import shared/fullscreen
#import shared/texels

@group(1) @binding(0) var light: texture_2d<f32>;
@group(1) @binding(1) var emission: texture_2d<f32>;

@fragment
fn glow(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return load_or_zero(light, vec2i(position.xy)) + load_or_zero(emission, vec2i(position.xy));
}
