// What a user's function `shade` is given.

struct Shape {
    // From −1 to 1 along the shape's own x and y. A stroke starts at x = −1, and its edges are at y = ±1.
    // A soft edge reaches farther.
    place: vec2f,
    // The world units to 1 of `place`: half the shape's length, and half its width.
    size: vec2f,
    // The size of a pixel, in units of `place`.
    pixel: vec2f,
    // The share of its life that has passed, from 0 to 1.
    age: f32,
    // The particle's own number, from 0 to 1.
    random: f32,
    // The frame's clock. It starts again after each hour.
    seconds: f32,
}
