// Draws palette-indexed art, premultiplied on its sRGB values.
//
// Every fragment first finds the pixel of the art's grid that it lies on, by the same arithmetic in
// every quad, and then asks what that pixel shows. So neighbours meet exactly under any camera.

#import generated/constants
#import shared/math
#import shared/srgb

// A space's pixel grid, counted from a whole pixel near the picture so that far places stay exact.
struct Grid {
    // Two columns each.
    from_picture: vec4f,
    to_clip: vec4f,
    // The point of the grid at the picture's top left.
    corner: vec2f,
    // Enough of the grid to hide how the rasteriser rounds a quad's corners.
    margin: vec2f,
    // The top left and bottom right of a box around the picture.
    visible: vec4f,
}

// World space, then screen space.
@group(0) @binding(0) var<uniform> grids: array<Grid, 2>;
// Palettes (colour, emission), tilesets (start, stride) and chunks of cells, row by row.
@group(0) @binding(1) var tables: texture_2d<u32>;
// A sheet's slots, end to end. Green has the x and y of each one's normal, as signed bytes.
@group(1) @binding(0) var pixels: texture_2d<u32>;

// Whether to draw the linear light that emissive slots and flashes give off, in place of colour.
override EMISSION: bool = false;
// Whether to draw the normal, in place of colour.
override SURFACE: bool = false;
// Whether art that is lit is drawn black.
override ONLY_UNLIT: bool = false;

const CHUNK_SIZE = vec2u(CHUNK_WIDTH, CHUNK_HEIGHT);

struct Instance {
    // From its own pixels to the grid: two columns.
    @location(0) axes: vec4f,
    // Its origin on the grid, then the part of a pixel by which its layer's grid is moved.
    @location(1) place: vec4f,
    // The top left and bottom right of its own pixels.
    @location(2) area: vec4f,
    // A picture's start, stride, width and height. A slot has no width. A chunk has the addresses
    // of its cells and its tileset, and the size of a cell.
    @location(3) source: vec4u,
    // The palette's address and length, the offset for slots, and the grid's number above
    // `UNLIT_BIT` and log2 of the width of `pixels`.
    @location(4) colors: vec4u,
    @location(5) tint: vec4f,
    // A colour, and the share of each slot's that it replaces.
    @location(6) flash: vec4f,
}

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) grid_axes: vec4f,
    // The grid's corner, and the instance's origin.
    @location(1) @interpolate(flat, either) origins: vec4f,
    @location(2) @interpolate(flat, either) own_axes: vec4f,
    @location(3) @interpolate(flat, either) area: vec4f,
    @location(4) @interpolate(flat, either) source: vec4u,
    @location(5) @interpolate(flat, either) colors: vec4u,
    @location(6) @interpolate(flat, either) tint: vec4f,
    @location(7) @interpolate(flat, either) flash: vec4f,
}

@vertex
fn vs_instance(@builtin(vertex_index) vertex: u32, instance: Instance) -> Fragment {
    let grid = grids[instance.colors.w >> GRID_SHIFT];
    let middle = instance.place.xy + transform(instance.axes, (instance.area.xy + instance.area.zw) / 2.0);
    let reach = transform(abs(instance.axes), (instance.area.zw - instance.area.xy) / 2.0);
    let is_far = vec2u(vertex & 1u, vertex >> 1u) == vec2u(1u);
    let edge = select(floor(middle - reach) - grid.margin, ceil(middle + reach) + grid.margin, is_far);
    let corner = clamp(edge + instance.place.zw, grid.visible.xy, grid.visible.zw);
    let clip = transform(grid.to_clip, corner - grid.corner) + vec2f(-1.0, 1.0);

    let area = instance.axes.x * instance.axes.w - instance.axes.y * instance.axes.z;
    let inverse = instance.axes.wyzx * vec4f(1.0, -1.0, -1.0, 1.0) / area;
    let origins = vec4f(grid.corner - instance.place.zw, instance.place.xy);
    let colors = vec4u(instance.colors.xyz, instance.colors.w % (1u << GRID_SHIFT));
    let position = vec4f(clip, 0.0, 1.0);
    return Fragment(
        position, grid.from_picture, origins, inverse, instance.area, instance.source, colors, instance.tint, instance.flash,
    );
}

// The middle of the fragment's pixel of the grid, in the instance's own pixels.
fn own_point(in: Fragment) -> vec2f {
    let pixel = floor(transform(in.grid_axes, in.position.xy) + in.origins.xy);
    return transform(in.own_axes, pixel - in.origins.zw + 0.5);
}

fn is_inside(in: Fragment, point: vec2f) -> bool {
    return all(point >= in.area.xy) && all(point < in.area.zw);
}

fn word_at(address: u32) -> u32 {
    return textureLoad(tables, vec2u(address % TABLE_WIDTH, address / TABLE_WIDTH), 0).r;
}

// A pixel's slot and its normal.
fn pixel_at(in: Fragment, start: u32, stride: u32, texel: vec2u) -> vec2u {
    let address = start + texel.y * stride + texel.x;
    let bits = in.colors.w % UNLIT_BIT;
    return textureLoad(pixels, vec2u(address & ((1u << bits) - 1u), address >> bits), 0).rg;
}

fn unpack_normal(word: u32) -> vec2f {
    let biased = (vec2u(word, word >> 8u) + 128u) & vec2u(255u);
    return (vec2f(biased) - 128.0) / 127.0;
}

// Takes a normal from the instance's axes to the picture's, by the transpose of the way back. The
// relief grows with the mean of the two scales, so only a stretch changes its slopes.
fn picture_normal(in: Fragment, own: vec2f) -> vec2f {
    let back = mat2x2f(transform(in.own_axes, in.grid_axes.xy), transform(in.own_axes, in.grid_axes.zw));
    let tilt = own * back * inverseSqrt(abs(determinant(back)));
    return tilt * inverseSqrt(dot(tilt, tilt) + max(1.0 - dot(own, own), 0.0));
}

fn paint(in: Fragment, plain_slot: u32, normal: vec2f, is_shown: bool) -> vec4f {
    let slot = plain_slot + in.colors.z;
    let address = in.colors.x + 2u * select(0u, slot, is_shown && plain_slot != 0u && slot < in.colors.y);
    let bytes = (vec4u(word_at(address)) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u);
    let tinted = vec4f(bytes) / 255.0 * in.tint;
    let color = mix(tinted.rgb, in.flash.rgb, in.flash.a);
    if SURFACE {
        return vec4f((128.0 + 127.0 * picture_normal(in, normal)) / 255.0, 0.0, 1.0) * tinted.a;
    }
    if ONLY_UNLIT {
        return vec4f(color * f32((in.colors.w & UNLIT_BIT) != 0u), 1.0) * tinted.a;
    }
    if EMISSION {
        // At an emission of 1, a flash shows its own colour however dark the scene is.
        let emission = mix(bitcast<f32>(word_at(address + 1u)), 1.0, in.flash.a);
        return vec4f(decode(color) * emission, 1.0) * tinted.a;
    }
    return vec4f(color, 1.0) * tinted.a;
}

@fragment
fn fs_quad(in: Fragment) -> @location(0) vec4f {
    let point = own_point(in);
    let size = max(vec2f(in.source.zw), vec2f(1.0));
    let from_corner = point - in.area.xy;
    let repeats = floor((floor(from_corner) + 0.5) / size);
    let texel = vec2u(clamp(from_corner - repeats * size, vec2f(0.0), size - 1.0));
    let pixel = select(pixel_at(in, in.source.x, in.source.y, texel), vec2u(in.source.y, 0u), in.source.z == 0u);
    return paint(in, pixel.x, unpack_normal(pixel.y), is_inside(in, point));
}

// A cell's word is its frame + 1, above the bits of its orientation.
@fragment
fn fs_chunk(in: Fragment) -> @location(0) vec4f {
    let point = own_point(in);
    let size = vec2f(in.source.zw);
    let cell = clamp(floor(point / size), vec2f(0.0), vec2f(CHUNK_SIZE - 1u));
    let word = word_at(in.source.x + u32(cell.y) * CHUNK_SIZE.x + u32(cell.x));
    if word == 0u || !is_inside(in, point) {
        return vec4f(0.0);
    }
    let upright = vec2u(point - cell * size);
    let flips = vec2u((vec2u(word) & vec2u(CELL_MIRROR_X, CELL_MIRROR_Y)) != vec2u(0u));
    let mirrored = (1u - flips) * upright + flips * (in.source.zw - 1u - upright);
    let is_transposed = (word & CELL_TRANSPOSE) != 0u;
    let tile = in.source.y + 2u * ((word >> CELL_FRAME_SHIFT) - 1u);
    let pixel = pixel_at(in, word_at(tile), word_at(tile + 1u), select(mirrored, mirrored.yx, is_transposed));
    let normal = unpack_normal(pixel.y);
    return paint(in, pixel.x, select(normal, normal.yx, is_transposed) * (1.0 - 2.0 * vec2f(flips)), true);
}
