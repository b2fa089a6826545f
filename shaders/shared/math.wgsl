// Small pieces of plane geometry.

#import generated/constants

const TAU = 6.2831853;

// The angle is wrapped first: `sin` has no stated accuracy outside ±π.
fn direction(turns: f32) -> vec2f {
    let angle = (turns - round(turns)) * TAU;
    return vec2f(cos(angle), sin(angle));
}

// A GPU's `sin` is only accurate to a fixed amount, which near 0 is no digit at all.
fn small_direction(turns: f32) -> vec2f {
    let x = turns * TAU;
    let square = x * x;
    let cosine = 1.0 - square * (1.0 / 2.0 - square * (1.0 / 24.0 - square / 720.0));
    let sine = x * (1.0 - square * (1.0 / 6.0 - square * (1.0 / 120.0 - square / 5040.0)));
    return select(direction(turns), vec2f(cosine, sine), abs(x) < 0.5);
}

// The direction of `v`, or `otherwise` if it has next to no length.
fn direction_of(v: vec2f, otherwise: vec2f) -> vec2f {
    let square = dot(v, v);
    return select(otherwise, v * inverseSqrt(max(square, 1e-8)), square > 1e-8);
}

fn perp(v: vec2f) -> vec2f {
    return vec2f(-v.y, v.x);
}

// Multiplies by `turn` as a complex number: a rotation and a scale.
fn rotate(turn: vec2f, v: vec2f) -> vec2f {
    return turn.x * v + turn.y * perp(v);
}

// A 2×2 matrix is passed as its two columns, since a `mat2x2f` in a uniform has no portable layout.
fn transform(columns: vec4f, point: vec2f) -> vec2f {
    return columns.xy * point.x + columns.zw * point.y;
}

// One of the six vertices of a rectangle's two triangles, as a corner of the unit square.
fn unit_corner(vertex: u32) -> vec2f {
    return vec2f((vec2u(0x32u, 0x2cu) >> vec2u(vertex % QUAD_VERTICES)) & vec2u(1u));
}

fn to_clip(point: vec2f, size: vec2f) -> vec4f {
    return vec4f((point / size * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
}
