// Lists a compute pool's billboards, sorts them by layer and birth, and gathers their records in that order.
// Mirrors `src/gpu/blended/sorter.rs`.
//
// The sort is a merge sort in which each thread finds its own stretch of the output (Green, McColl and Bader,
// "GPU Merge Path"). It needs no barrier and no atomic.

#import blended/record
#import generated/billboard_look
#import generated/constants
#import shared/anchor
#import shared/lane
#import shared/particle
#import shared/random
#import shared/source

struct Sort {
    // The date of the present.
    now: u32,
    // The pixels that the pool's billboards may cover.
    budget: f32,
    // Which half of `keys` the last merge leaves them in.
    @size(8) last_half: u32,
}

struct Merge {
    // The length of the sorted runs, and the half of `keys` that has them.
    run: u32,
    @size(12) half: u32,
}

struct Tally {
    left_out: atomic<u32>,
    listed: atomic<u32>,
    // In units of `PIXEL_UNIT`: the low word, and the high one.
    pixels: array<atomic<u32>, 2>,
    // The arguments of an indexed draw of each layer, as quads and as octagons.
    draws: array<array<array<u32, 5>, 2>, LAYERS>,
}

const PIXEL_UNIT = 16.0;
const SLOT_BITS = 24u;

@group(1) @binding(0) var<storage> first_lane: array<Lane>;
@group(1) @binding(1) var<storage> second_lane: array<Lane>;
@group(1) @binding(2) var<storage> third_lane: array<Lane>;
@group(1) @binding(3) var<storage> anchors: array<Anchor>;
@group(1) @binding(4) var<storage> counters: array<u32>;
// A key is the layer above the slot, and then the birth, the rank and the number.
@group(1) @binding(5) var<storage, read_write> keys: array<vec4u>;
@group(1) @binding(6) var<storage, read_write> tally: Tally;
@group(1) @binding(7) var<uniform> sort: Sort;
@group(2) @binding(0) var<uniform> merging: Merge;
@group(3) @binding(0) var sorted: texture_storage_2d<rgba32uint, write>;

struct Thread {
    @builtin(global_invocation_id) id: vec3u,
    @builtin(num_workgroups) groups: vec3u,
}

fn particle_in(slot: u32) -> Particle {
    return particle_of(first_lane[slot], second_lane[slot], third_lane[slot]);
}

// No fewer than the pixels that it covers, and 0 if it is outside the picture and its margin.
fn most_pixels(particle: Particle, look: BillboardLook) -> f32 {
    let unit = scale_of(particle.tint_scale) * source.unit;
    let stroke = look.stroke * source.pixel + BILLBOARD_MARGIN;
    let reach = look.reach * unit + stroke;
    let outside = abs(to_pixels(particle.position) - source.size / 2.0) - source.size / 2.0 - source.margin;
    let trail = length(particle.velocity) * look.longest_trail * source.unit;
    let pixels = min(look.area * unit * unit + 2.0 * stroke * (2.0 * reach + trail), source.size.x * source.size.y);
    return select(0.0, pixels, look.longest_trail > 0.0 || max(outside.x, outside.y) < reach);
}

fn key_count() -> u32 {
    return min(atomicLoad(&tally.listed), source.count);
}

fn precedes(a: vec4u, b: vec4u) -> bool {
    let first = vec4u(a.x >> SLOT_BITS, a.yzw);
    let second = vec4u(b.x >> SLOT_BITS, b.yzw);
    let less = first < second;
    let same = first == second;
    return less.x || (same.x && (less.y || (same.y && (less.z || (same.z && less.w)))));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn list_billboards(thread: Thread) {
    for (var slot = thread.id.x; slot < counters[LIVE_COUNT_WORD]; slot += thread.groups.x * WORKGROUP_SIZE) {
        let particle = particle_in(slot);
        let look = billboard_look_of(kind_of(particle));
        let units = u32(ceil(most_pixels(particle, look) / PIXEL_UNIT));
        if look.is_billboard == 0.0 || units == 0u {
            continue;
        }
        let index = atomicAdd(&tally.listed, 1u);
        if index >= source.count {
            atomicAdd(&tally.left_out, 1u);
            continue;
        }
        let anchor = anchors[slot];
        let order = vec3u(anchor.birth - sort.now - 2u, anchor.rank, anchor.number);
        keys[index] = vec4u((u32(look.layer) << SLOT_BITS) | slot, select(order, ~order, look.newest_behind > 0.0));
        if atomicAdd(&tally.pixels[0], units) + units < units {
            atomicAdd(&tally.pixels[1], 1u);
        }
    }
}

// An insertion sort of each of the shortest runs.
@compute @workgroup_size(WORKGROUP_SIZE)
fn sort_runs(thread: Thread) {
    let count = key_count();
    for (var first = thread.id.x * SORT_RUN; first < count; first += thread.groups.x * WORKGROUP_SIZE * SORT_RUN) {
        for (var next = first + 1u; next < min(first + SORT_RUN, count); next++) {
            let key = keys[next];
            var place = next;
            while place > first && precedes(key, keys[place - 1u]) {
                keys[place] = keys[place - 1u];
                place--;
            }
            keys[place] = key;
        }
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn merge_runs(thread: Thread) {
    let count = key_count();
    let input = merging.half * source.count;
    let output = source.count - input;
    for (var first = thread.id.x * SORT_RUN; first < count; first += thread.groups.x * WORKGROUP_SIZE * SORT_RUN) {
        let start = first & ~(2u * merging.run - 1u);
        let middle = min(start + merging.run, count);
        let end = min(middle + merging.run, count);

        // How far the left run has been used up when the merge gets to `first`.
        var left = max(first, start + end - middle) - (end - middle);
        var high = min(first, middle);
        while left < high {
            let probe = (left + high) / 2u;
            if precedes(keys[input + middle + first - probe - 1u], keys[input + probe]) {
                high = probe;
            } else {
                left = probe + 1u;
            }
        }
        var right = middle + first - left;
        for (var place = first; place < min(first + SORT_RUN, count); place++) {
            let a = keys[input + min(left, count - 1u)];
            let b = keys[input + min(right, count - 1u)];
            let takes_right = left >= middle || (right < end && precedes(b, a));
            keys[output + place] = select(a, b, takes_right);
            left += u32(!takes_right);
            right += u32(takes_right);
        }
    }
}

// How many keys are of earlier layers.
fn start_of_layer(layer: u32) -> u32 {
    var low = 0u;
    var high = key_count();
    while low < high {
        let probe = (low + high) / 2u;
        if keys[sort.last_half * source.count + probe].x >> SLOT_BITS < layer {
            low = probe + 1u;
        } else {
            high = probe;
        }
    }
    return low;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn gather_records(thread: Thread) {
    let units = f32(atomicLoad(&tally.pixels[1])) * 4294967296.0 + f32(atomicLoad(&tally.pixels[0]));
    let share = sort.budget / max(units * PIXEL_UNIT, 1.0);
    for (var index = thread.id.x; index < key_count(); index += thread.groups.x * WORKGROUP_SIZE) {
        let slot = keys[sort.last_half * source.count + index].x & ((1u << SLOT_BITS) - 1u);
        let anchor = anchors[slot];
        var record = Record(particle_in(slot), anchor.origin, stance_of(anchor));
        record.particle.age = running_age(anchor, record.particle.age, sort.now);
        if unit(draw(seed_of(record.particle), SEED_STREAM_ADMISSION)) >= share {
            record.particle.life = 0u;
            atomicAdd(&tally.left_out, 1u);
        }
        let texels = texels_of(record);
        textureStore(sorted, first_texel_of(index), texels[0]);
        textureStore(sorted, first_texel_of(index) + vec2u(1u, 0u), texels[1]);
        textureStore(sorted, first_texel_of(index) + vec2u(2u, 0u), texels[2]);
    }
    if thread.id.x < LAYERS {
        let first = start_of_layer(thread.id.x);
        let count = start_of_layer(thread.id.x + 1u) - first;
        tally.draws[thread.id.x][0] = array(count * QUAD_VERTICES, 1u, first * QUAD_VERTICES, 0u, 0u);
        tally.draws[thread.id.x][1] = array(count * OCTAGON_INDICES, 1u, first * OCTAGON_INDICES, 0u, 0u);
    }
}
