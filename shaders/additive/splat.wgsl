// Additive blending by compute: adds a source's marks to the accumulation buffer, a thread to each.
// Large ones are queued for `splat_large` and `splat_discs`.

#import $source
#import additive/jobs
#import additive/rasterize
#import generated/constants
#import shapes/dot
#import shared/lane
#import shared/mark
#import shared/shape
#import shared/source

@group(1) @binding(0) var<storage> first_lane: array<Lane>;
@group(1) @binding(1) var<storage> second_lane: array<Lane>;
@group(1) @binding(2) var<storage> third_lane: array<Lane>;
// A compute pool's counters.
@group(1) @binding(3) var<storage> counters: array<u32>;

// The most pixels that one thread visits, and that one workgroup does.
const SMALL = 256.0;
const PART = 16384.0;
const MAX_PARTS = 64.0;

// About how many pixels of the picture a mark touches.
fn visible_area(mark: Mark) -> f32 {
    let extent = shape_extent(mark);
    let seen = max(min(mark.center + extent, source.size) - max(mark.center - extent, vec2f(0.0)), vec2f(0.0));
    return min(shape_area(mark), seen.x * seen.y);
}

// Returns false if the list has no room. As it fills, it is kept for the marks that need it most:
// past a half, those of one part are refused, and past three quarters, the others are not split.
fn enqueue_job(mark: Mark, area: f32) -> bool {
    let room = arrayLength(&jobs.list);
    let used = atomicLoad(&jobs.count);
    if used >= select(room / 2u, room, area > PART) {
        return false;
    }
    let parts = select(u32(min(ceil(area / PART), MAX_PARTS)), 1u, used >= room / 4u * 3u);
    let first = atomicAdd(&jobs.count, parts);
    let granted = min(parts, room - min(first, room));
    for (var part = 0u; part < granted; part++) {
        jobs.list[first + part] = Job(mark, part, granted);
    }
    return granted > 0u;
}

// `splat_discs` tests each of its discs against every tile, which only the largest repay.
fn enqueue_disc(mark: Mark, area: f32) -> bool {
    if !is_disc(mark) || area < max(4096.0, source.size.x * source.size.y / 256.0) {
        return false;
    }
    let slot = atomicAdd(&jobs.disc_count, 1u);
    if slot < MAX_DISCS {
        jobs.discs[slot] = mark;
    }
    return slot < MAX_DISCS;
}

fn add_mark(mark: Mark) {
    if !ONLY_LINES {
        let area = visible_area(mark);
        if area > SMALL && (enqueue_disc(mark, area) || enqueue_job(mark, area)) {
            return;
        }
    }
    if has_shape(mark, SHAPE_LINE) {
        rasterize_line(mark, 0.0, 1.0);
    } else {
        rasterize_rows(mark, vec2f(0.0), vec2f(1.0));
    }
}

fn mark_count() -> u32 {
    return min(source.count, counters[LIVE_COUNT_WORD]) << source.piece_bits;
}

fn mark_at(i: u32) -> Mark {
    let record = i >> source.piece_bits;
    return mark_of(first_lane[record], second_lane[record], third_lane[record], i - (record << source.piece_bits));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn splat(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let marks = mark_count();
    let stride = groups.x * WORKGROUP_SIZE;
    for (var i = id.x; i < marks; i += stride) {
        let mark = mark_at(i);
        if is_lit(mark) {
            add_mark(mark);
        }
        if i + stride >= marks { break; }
    }
}
