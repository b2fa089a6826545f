// The queues of marks that are too large for one thread, and their census.

#import generated/constants
#import shared/mark
#import shared/source

// A whole mark, or one of its `parts`.
struct Job {
    mark: Mark,
    part: u32,
    parts: u32,
}

struct Jobs {
    left_out: atomic<u32>,
    // `splat_verdict` sets these two.
    is_second_walk: u32,
    threshold: u32,
    // The marks in all queues.
    queued: atomic<u32>,
    // The slots asked for, which may be more than there are.
    disc_count: atomic<u32>,
    whole_count: atomic<u32>,
    part_count: atomic<u32>,
    census: array<atomic<u32>, SIZE_CLASSES>,
    discs: array<Mark, MAX_DISCS>,
    // Whole marks, and from `MAX_JOBS` on, parts. So a crowd of the first leaves room for those that need it most.
    list: array<Job>,
}

@group(2) @binding(1) var<storage, read_write> jobs: Jobs;

// Indirect dispatches stride by these counts. On D3D12, `num_workgroups` is 0 in those if a host turns off their validation.
const MAX_WORKGROUPS = 1024u;
const TILES_TO_A_WORKGROUP = 8u;

fn disc_workgroups() -> u32 {
    let tiles = u32(source.size.x * source.size.y) / (DISC_TILE_PIXELS * DISC_TILE_PIXELS);
    return clamp(tiles / TILES_TO_A_WORKGROUP, 1u, MAX_WORKGROUPS);
}
