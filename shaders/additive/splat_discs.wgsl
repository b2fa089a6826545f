// Adds the largest discs the other way round: each pixel sums those that cover it, and takes one
// atomic for them all. A workgroup takes a tile, and a thread 4×4 pixels of it.

#import additive/accumulation
#import additive/jobs
#import additive/rasterize
#import additive/saturating_add
#import generated/constants
#import shapes/ring
#import shared/mark
#import shared/source

// The discs that a workgroup culls between barriers.
const BATCH = 1024u;

// Those of the batch that reach the tile.
var<workgroup> tile_discs: array<u32, BATCH>;
var<workgroup> tile_disc_count: atomic<u32>;
var<workgroup> disc_count: u32;

fn cull_discs(first: u32, end: u32, corner: vec2f) {
    for (var i = first; i < end; i += WORKGROUP_SIZE) {
        let center = jobs.discs[i].center;
        let nearest = clamp(center, corner, corner + f32(DISC_TILE_PIXELS));
        if distance(center, nearest) < jobs.discs[i].reach.x + 0.5 {
            tile_discs[atomicAdd(&tile_disc_count, 1u)] = i;
        }
    }
}

// `ring_coverage` of the 4×4 pixels from `corner`, by column.
fn block_coverage(disc: Mark, corner: vec2f) -> mat4x4f {
    let edge = ramp_radii(disc).x + 0.5;
    let x = corner.x - disc.center.x + vec4f(0.5, 1.5, 2.5, 3.5);
    let y = corner.y - disc.center.y + vec4f(0.5, 1.5, 2.5, 3.5);
    return mat4x4f(
        saturate(edge - sqrt(x.x * x.x + y * y)),
        saturate(edge - sqrt(x.y * x.y + y * y)),
        saturate(edge - sqrt(x.z * x.z + y * y)),
        saturate(edge - sqrt(x.w * x.w + y * y)),
    );
}

// Indexing a matrix by a variable would move the sums from registers to memory.
fn add_block(corner: vec2f, red: mat4x4f, green: mat4x4f, blue: mat4x4f) {
    let inside = vec2u(clamp(source.size - corner, vec2f(0.0), vec2f(4.0)));
    for (var x = 0u; x < inside.x; x++) {
        let column = vec4f(vec4u(x) == vec4u(0u, 1u, 2u, 3u));
        let lights = mat3x4f(red * column, green * column, blue * column);
        for (var y = 0u; y < inside.y; y++) {
            let row = vec4f(vec4u(y) == vec4u(0u, 1u, 2u, 3u));
            settle(add_light(corner + vec2f(vec2u(x, y)), row * lights * UNITS));
        }
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn splat_discs(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    if thread == 0u {
        disc_count = min(atomicLoad(&jobs.disc_count), MAX_DISCS);
        atomicStore(&tile_disc_count, 0u);
    }
    // Loops with barriers may depend only on what is known to be uniform.
    let count = workgroupUniformLoad(&disc_count);
    let tiles = (vec2u(source.size) + DISC_TILE_PIXELS - 1u) / DISC_TILE_PIXELS * min(count, 1u);
    for (var tile = group.x; tile < tiles.x * tiles.y; tile += disc_workgroups()) {
        let corner = vec2f(vec2u(tile % tiles.x, tile / tiles.x) * DISC_TILE_PIXELS);
        let block = corner + vec2f(vec2u(thread % 8u, thread / 8u) * 4u);
        var red = mat4x4f();
        var green = mat4x4f();
        var blue = mat4x4f();
        for (var first = 0u; first < count; first += BATCH) {
            cull_discs(first + thread, min(first + BATCH, count), corner);
            workgroupBarrier();
            let found = atomicLoad(&tile_disc_count);
            for (var i = 0u; i < found; i++) {
                let disc = jobs.discs[tile_discs[i]];
                let shares = block_coverage(disc, block);
                red += shares * disc.light.r;
                green += shares * disc.light.g;
                blue += shares * disc.light.b;
            }
            workgroupBarrier();
            atomicStore(&tile_disc_count, 0u);
            workgroupBarrier();
        }
        add_block(block, red, green, blue);
    }
}
