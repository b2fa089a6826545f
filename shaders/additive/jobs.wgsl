// The queues of marks that are too large for one thread, and their census.

#import generated/constants
#import shared/mark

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
