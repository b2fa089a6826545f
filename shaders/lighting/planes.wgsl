// Light, and the same light weighted by the x and by the y of the way to its sources, for normal maps.

struct Planes {
    @location(0) light: vec4f,
    @location(1) from_x: vec4f,
    @location(2) from_y: vec4f,
}
