// Reads the census of `splat`'s first walk, and orders a second if that one cannot stand.

#import additive/budget
#import additive/jobs
#import generated/constants

// The arguments of an indirect dispatch.
@group(2) @binding(0) var<storage, read_write> second_walk: array<u32, 3>;

const WORKGROUPS = 1024u;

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
    second_walk = array(select(WORKGROUPS, 0u, stands), 1u, 1u);
    if !stands {
        jobs.is_second_walk = 1u;
        jobs.threshold = verdict.threshold;
        atomicStore(&jobs.disc_count, 0u);
        atomicStore(&jobs.whole_count, 0u);
        atomicStore(&jobs.part_count, 0u);
    }
}
