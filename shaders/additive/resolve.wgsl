// Copies the light of marks to a texture.

#import $light
#import shared/fullscreen

@group(0) @binding(0) var<uniform> size: vec4i;

@fragment
fn resolve(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return vec4f(light_at(vec2i(position.xy), size.x), 0.0);
}
