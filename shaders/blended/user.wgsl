// Colours a pixel by a user's function.

#import blended/output
#import blended/user_shape
#import generated/constants
#import generated/user_shaders
#import shared/gradient_noise
#import shared/srgb

// For users to call.
fn noise(point: vec2f) -> f32 {
    return saturate(0.5 + 0.55 * gradient_noise(clamp(point, vec2f(-1e9), vec2f(1e9)), vec2u(1u << 20u), 0u));
}

// As the atlas has its texels: premultiplied, and for matter in sRGB values. Shader 0 gives white.
fn user_texel(number: u32, shape: Shape) -> vec4f {
    if !HAS_SHADERS {
        return vec4f(1.0);
    }
    // A NaN, which a user's arithmetic may give, would spread through the bloom. Only its bits can tell it.
    let given = user_shade(number, shape);
    let is_number = (bitcast<vec4u>(given) & vec4u(0x7fffffffu)) <= vec4u(0x7f800000u);
    let color = clamp(select(vec4f(0.0), given, is_number), vec4f(0.0), vec4f(vec3f(MAX_LIGHT), 1.0));
    let shown = select(encode(saturate(color.rgb)), color.rgb, IS_LIGHT || DISTORTS);
    return select(vec4f(1.0), vec4f(shown, 1.0) * color.a, number > 0u);
}
