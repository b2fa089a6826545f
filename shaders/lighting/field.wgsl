// What the lighting passes share: a field of texels fixed to the world, and the walls on it.
// Spill is worked out on probes, each a block of 4 × 4 texels.

#import generated/constants

struct Field {
    // From probes to texels of the downsampled light, and back: two columns each.
    light_from_probes: vec4f,
    probes_from_light: vec4f,
    // From probes to the texels of the picture's margin: a scale, then an offset.
    margin_from_probes: vec4f,
    // The picture's top left, in probes.
    picture_corner: vec2f,
    // The picture's size, in texels of the downsampled light.
    picture_size: vec2f,
    // How far its margin reaches past each edge, in the same texels.
    margin_reach: vec2f,
    probes: vec2i,
    // The probes past each side of those, which only give light.
    outer_probes: vec2i,
    // The number of the first probe, counted from the world's origin. It may wrap.
    first_probe: vec2i,
    // The field's top left, in texels from the first corner in `walls`.
    wall_offset: vec2i,
    // Log2 of the texels across a cell of `walls`.
    wall_shift: vec2u,
    // A probe's size in world units.
    probe_size: vec2f,
    // How fast spill dies away, for each world unit.
    extinction: f32,
    spill: f32,
    // From the downsampled light and emission, as they are stored, to what they spill.
    source_gains: vec2f,
    // For each of those, 1 if what the picture shows is taken from there, and 0 if from the margin's grid.
    picture_shares: vec2f,
    // How many texels deep a wall is lit.
    face_texels: vec2i,
}

@group(0) @binding(0) var<uniform> field: Field;
// For each corner of a grid, which of the four cells around it are solid.
@group(0) @binding(1) var walls: texture_2d<u32>;
@group(0) @binding(2) var bilinear: sampler;

// The bit of `walls` for the cell on this side of a corner.
fn cell_bit(right: bool, below: bool) -> u32 {
    return select(1u, CORNER_RIGHT, right) * select(1u, CORNER_BELOW, below);
}

fn cells_around(corner: vec2i) -> u32 {
    let nearest = clamp(corner, vec2i(0), vec2i(textureDimensions(walls)) - 1);
    return select(0u, textureLoad(walls, nearest, 0).r, all(nearest == corner));
}

fn cell_of(texel: vec2i) -> vec2i {
    return (texel + field.wall_offset) >> field.wall_shift;
}

fn is_solid(cell: vec2i) -> bool {
    return (cells_around(cell) & cell_bit(true, true)) != 0u;
}
