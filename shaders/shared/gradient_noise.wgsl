// Perlin's gradient noise, from integer hashes. Unlike a texture, it is smooth however far it is enlarged.

// From about −1 to 1, with features a unit across. It repeats after `period` units, which are powers of two.
fn gradient_noise(point: vec2f, period: vec2u, seed: u32) -> f32 {
    let inside = fract(point);
    let cell = bitcast<vec2u>(vec2i(floor(point)));
    // The four corners at once.
    let columns = (cell.x + vec4u(0u, 1u, 0u, 1u)) & vec4u(period.x - 1u);
    let rows = (cell.y + vec4u(0u, 0u, 1u, 1u)) & vec4u(period.y - 1u);
    var bits = (columns * 0x9e3779b9u) ^ ((rows + seed * 977u) * 0x7feb352du);
    bits = (bits ^ (bits >> vec4u(15u))) * 0x846ca68bu;
    let slopes_x = vec4f(bitcast<vec4i>(bits));
    let slopes_y = vec4f(bitcast<vec4i>(bits << vec4u(10u)));
    let values = slopes_x * (inside.x - vec4f(0.0, 1.0, 0.0, 1.0)) + slopes_y * (inside.y - vec4f(0.0, 0.0, 1.0, 1.0));
    let ease = inside * inside * inside * (inside * (inside * 6.0 - 15.0) + 10.0);
    let sides = mix(values.xz, values.yw, ease.x);
    return mix(sides.x, sides.y, ease.y) * (1.6 / 2147483648.0);
}
