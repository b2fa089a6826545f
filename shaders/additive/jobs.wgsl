// The queues of marks that are too large for one thread.

#import generated/constants
#import shared/mark

// A whole mark, or one of its `parts`.
struct Job {
    mark: Mark,
    part: u32,
    parts: u32,
}

struct Jobs {
    count: atomic<u32>,
    disc_count: atomic<u32>,
    discs: array<Mark, MAX_DISCS>,
    list: array<Job>,
}

@group(2) @binding(1) var<storage, read_write> jobs: Jobs;
