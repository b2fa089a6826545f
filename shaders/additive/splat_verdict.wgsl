// Reads the census of `splat`'s first walk, and orders a second if that one cannot stand. It also sizes the
// dispatches that empty the queues, which mostly hold few marks or none.

#import additive/budget
#import additive/jobs
#import generated/constants

// The arguments of indirect dispatches. Mirrors `Dispatch` in `src/gpu/additive/splat.rs`.
struct Dispatches {
    second_walk: array<u32, 3>,
    large: array<u32, 3>,
    discs: array<u32, 3>,
}

@group(2) @binding(0) var<storage, read_write> dispatches: Dispatches;

@compute @workgroup_size(1)
fn splat_verdict() {
    var verdict = Verdict();
    var large = 0u;
    for (var size_class = 0u; size_class < SIZE_CLASSES; size_class++) {
        let count = atomicLoad(&jobs.census[size_class]);
        verdict = admit(verdict, size_class, count);
        large += count;
    }
    let stands = verdict.threshold == 0u && atomicLoad(&jobs.queued) == large;
    // What a second walk will queue is not known yet.
    let large_jobs = select(MAX_WORKGROUPS, atomicLoad(&jobs.whole_count) + atomicLoad(&jobs.part_count), stands);
    let has_discs = !stands || atomicLoad(&jobs.disc_count) > 0u;
    dispatches = Dispatches(
        array(select(MAX_WORKGROUPS, 0u, stands), 1u, 1u),
        array(min(large_jobs, MAX_WORKGROUPS), 1u, 1u),
        array(select(0u, disc_workgroups(), has_discs), 1u, 1u),
    );
    if !stands {
        jobs.is_second_walk = 1u;
        jobs.threshold = verdict.threshold;
        atomicStore(&jobs.disc_count, 0u);
        atomicStore(&jobs.whole_count, 0u);
        atomicStore(&jobs.part_count, 0u);
    }
}
