// Queues large marks for `splat_large` and `splat_discs`.
//
// One atomic add claims slots, and its result alone says which of them exist. Each of those is then written.

#import additive/jobs
#import generated/constants
#import shapes/dot
#import shared/mark
#import shared/source

// A larger mark is split into parts of at least this many pixels, and is never left to one thread.
const PART = 16384.0;
const MAX_PARTS = 64.0;
const_assert 2.0 * MAX_LARGE_PIXELS / PART <= f32(MAX_JOBS);

// Returns false if there is no room.
fn enqueue(mark: Mark, area: f32) -> bool {
    return enqueue_disc(mark, area) || enqueue_job(mark, area);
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

fn enqueue_job(mark: Mark, area: f32) -> bool {
    let parts = u32(clamp(area / PART, 1.0, MAX_PARTS));
    var first: u32;
    if area > PART {
        first = atomicAdd(&jobs.part_count, parts);
    } else {
        first = atomicAdd(&jobs.whole_count, 1u);
    }
    let granted = min(parts, MAX_JOBS - min(first, MAX_JOBS));
    for (var part = 0u; part < granted; part++) {
        jobs.list[select(0u, MAX_JOBS, area > PART) + first + part] = Job(mark, part, granted);
    }
    return granted > 0u;
}
