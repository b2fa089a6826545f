// Particles, portals and free marks are all records of 36 bytes, stored in three buffers.

// One record's share of one buffer. A `vec3` would be padded to 16 bytes.
struct Lane {
    x: u32,
    y: u32,
    z: u32,
}

fn pair_of(lane: Lane) -> vec2f {
    return bitcast<vec2f>(vec2u(lane.x, lane.y));
}
