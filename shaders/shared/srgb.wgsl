// Colours, and the sRGB transfer function.

fn decode(encoded: vec3f) -> vec3f {
    let curve = pow((max(encoded, vec3f(0.0)) + 0.055) / 1.055, vec3f(2.4));
    return select(curve, encoded / 12.92, encoded <= vec3f(0.04045));
}

// For light from 0 to 1. A polynomial in the fourth root is cheaper than `pow`, and within 0.01 of a byte.
fn encode(light: vec3f) -> vec3f {
    let root = sqrt(light);
    let even = -0.0616990 + 1.2439883 * root + 0.2752712 * light;
    let odd = 0.1653359 - 0.5589503 * root - 0.0639570 * light;
    return select(even + odd * sqrt(root), light * 12.92, light <= vec3f(0.0031308));
}

// The strongest channel.
fn peak(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}
