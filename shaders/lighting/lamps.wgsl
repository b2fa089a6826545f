// Adds lamps to the field, a tile at a time. A fragment sums up to 32 of them before they are
// blended, so that hundreds of faint lamps are not lost to a half float's rounding.

#import generated/constants
#import lighting/field
#import lighting/planes
#import shared/math

@group(1) @binding(0) var lamps: texture_2d<f32>;
// For each lamp that has one, a mask of the share of it that occluders hide.
@group(1) @binding(1) var masks: texture_2d<f32>;
@group(1) @binding(2) var lamp_texture: texture_2d<f32>;

// What the lamps of a draw have, so that it reads nothing else.
override AMONG_WALLS: bool = true;
override HAS_MASKS: bool = false;
override HAS_CONES: bool = false;
override HAS_TEXTURE: bool = false;

// Keeps the sum of very many very bright lamps finite.
const BRIGHTEST = 30.0;

struct Lamp {
    // In texels of the field.
    position: vec2f,
    // In world units.
    inverse_radius: f32,
    // The radius of the lamp itself, in cells. It is negative if walls do not stop the lamp.
    bulb: f32,
    light: vec3f,
    // The way from a texel of the field to that of `masks`, as one whole number. It is negative with no mask.
    to_mask: f32,
    axis: vec2f,
    // The angle from its axis to the edge of its cone, and that over which the light comes on.
    cone: vec2f,
    // The sides of its texture, as shares of its diameter.
    proportions: vec2f,
    height: f32,
}

fn lamp_at(index: u32) -> Lamp {
    let start = vec2u(index % LAMPS_IN_A_ROW * LAMP_TEXELS, index / LAMPS_IN_A_ROW);
    let place = textureLoad(lamps, start, 0);
    let light = textureLoad(lamps, start + vec2u(1u, 0u), 0);
    let beam = textureLoad(lamps, start + vec2u(2u, 0u), 0);
    let rest = textureLoad(lamps, start + vec2u(3u, 0u), 0);
    return Lamp(place.xy, place.z, place.w, light.rgb, light.a, beam.xy, beam.zw, rest.xy, rest.z);
}

struct Fragment {
    @builtin(position) position: vec4f,
    // The first lamp of a batch, and a bit for each of its lamps that reaches the tile.
    @location(0) @interpolate(flat, either) batch: vec2u,
}

@vertex
fn vs_tile(@builtin(vertex_index) vertex: u32, @location(0) tile: vec4u) -> Fragment {
    let corner = (vec2f(tile.xy) + unit_corner(vertex)) * f32(LAMP_TILE_TEXELS);
    return Fragment(to_clip(corner, vec2f(field.probes * PROBE_TEXELS)), tile.zw);
}

fn cells_at(line: f32, row: f32, steep: bool) -> u32 {
    return cells_around(vec2i(select(vec2f(line, row), vec2f(row, line), steep)));
}

// The share of a round lamp that a texel sees, both given in cells.
//
// The beam between them is never wider than a cell, so it meets each grid line across its path near
// one corner. Solid cells at that corner cut the beam from one side or the other, and what is left
// between the deepest cuts is lit. Nothing is sampled, so shadows move without noise or steps.
fn seen_share(texel: vec2f, texel_size: vec2f, lamp: vec2f, lamp_radius: f32) -> f32 {
    let path = lamp - texel;
    let steep = abs(path.y) > abs(path.x);
    let start = select(texel, texel.yx, steep);
    let span = select(path, path.yx, steep);
    let inverse_span = 1.0 / max(abs(span.x), 1e-6);
    let near_width = 0.5 * select(texel_size.y, texel_size.x, steep);
    let far_width = max(lamp_radius * length(span) * inverse_span, 1e-4);

    let before = cell_bit(false, false) | cell_bit(!steep, steep);
    let behind = cell_bit(path.x < 0.0, path.y < 0.0);
    let size = vec2f(textureDimensions(walls));
    let stride = select(-1.0, 1.0, span.x > 0.0);
    let last = clamp(start.x + span.x, -1.0, select(size.x, size.y, steep));

    var lit = vec2f(-1.0, 1.0);
    var line = floor(start.x) + max(stride, 0.0);
    var last_row = round(start.y);
    while (last - line) * stride > 0.0 {
        let along = abs(line - start.x) * inverse_span;
        let across = start.y + span.y * along;
        let row = round(across);
        let solid = cells_at(line, row, steep);
        let cut = (row - across) / mix(near_width, far_width, along);
        lit.x = select(lit.x, max(lit.x, cut), (solid & before) != 0u);
        lit.y = select(lit.y, min(lit.y, cut), (solid & ~before) != 0u);
        // From one row's corner to the next, the beam has gone through the middle of a cell.
        lit.y = select(lit.y, -1.0, row != last_row && (solid & behind) != 0u);
        last_row = row;
        line += stride;
        if lit.x >= lit.y { break; }
    }
    let lamp_row = round(start.y + span.y);
    let ends_behind_wall = lamp_row != last_row && (cells_at(line, lamp_row, steep) & behind) != 0u;
    return select(smoothstep(0.0, 2.0, lit.y - lit.x), 0.0, ends_behind_wall);
}

// The share of a lamp's light at a place, which is in world units along its axis and across it.
fn beam_at(lamp: Lamp, place: vec2f, texel_size: f32) -> vec3f {
    let away = place * lamp.inverse_radius;
    let falloff = max(1.0 - dot(away, away), 0.0);
    var share = vec3f(falloff * falloff);
    if HAS_TEXTURE {
        let inside = saturate((lamp.proportions - abs(away)) / (texel_size * lamp.inverse_radius));
        let texel = textureSampleLevel(lamp_texture, bilinear, 0.5 + 0.5 * away / lamp.proportions, 0.0);
        share = texel.rgb * (inside.x * inside.y);
    }
    if HAS_CONES {
        // Even a hard edge is smoothed over the angle of a texel.
        let blur = 1.5 * texel_size / max(length(place), texel_size);
        let off_axis = atan2(abs(place.y) + 1e-9, place.x);
        share *= smoothstep(0.0, lamp.cone.y + blur, lamp.cone.x + blur / 2.0 - off_axis);
    }
    return share;
}

// The share of a lamp that no occluder hides from a texel.
fn unmasked(lamp: Lamp, texel: vec2f) -> f32 {
    let has_mask = lamp.to_mask >= 0.0;
    let way = u32(max(lamp.to_mask, 0.0));
    let place = vec2u(texel) + vec2u(way % (2u * MASK_ATLAS_SIDE), way / (2u * MASK_ATLAS_SIDE)) - MASK_ATLAS_SIDE;
    // Shares that were rounded to half floats may not quite add up to 1.
    return saturate(1.0 - select(0.0, 1.004, has_mask) * textureLoad(masks, place * u32(has_mask), 0).r);
}

fn sum_of_batch(in: Fragment) -> Planes {
    let texel = in.position.xy;
    let texel_size = field.probe_size / f32(PROBE_TEXELS);
    let in_cells = 1.0 / vec2f(vec2u(1u) << field.wall_shift);
    let offset = vec2f(field.wall_offset);
    var sum = vec3f(0.0);
    var from_x = vec3f(0.0);
    var from_y = vec3f(0.0);
    for (var left = in.batch.y; left != 0u; left &= left - 1u) {
        // The lowest bit's number, from a float's exponent: WebGL2 cannot count trailing zeros.
        let lamp = lamp_at(in.batch.x + (bitcast<u32>(f32(left & ~(left - 1u))) >> 23u) - 127u);
        var place = (texel - lamp.position) * texel_size;
        let toward = -place * inverseSqrt(dot(place, place) + lamp.height * lamp.height + 1e-9);
        if HAS_TEXTURE || HAS_CONES {
            place = rotate(lamp.axis * vec2f(1.0, -1.0), place);
        }
        var share = beam_at(lamp, place, max(texel_size.x, texel_size.y));
        if HAS_MASKS {
            share *= unmasked(lamp, texel);
        }
        if AMONG_WALLS && lamp.bulb >= 0.0 && any(share > vec3f(0.0)) {
            share *= seen_share((texel + offset) * in_cells, in_cells, (lamp.position + offset) * in_cells, lamp.bulb);
        }
        let light = share * lamp.light;
        sum += light;
        from_x += light * toward.x;
        from_y += light * toward.y;
    }
    let kept = BRIGHTEST / max(sum, vec3f(BRIGHTEST));
    return Planes(vec4f(min(sum, vec3f(BRIGHTEST)), 0.0), vec4f(from_x * kept, 0.0), vec4f(from_y * kept, 0.0));
}

@fragment
fn fs_lamps(in: Fragment) -> @location(0) vec4f {
    return sum_of_batch(in).light;
}

@fragment
fn fs_lamps_with_directions(in: Fragment) -> Planes {
    return sum_of_batch(in);
}
