// Stream compaction: the last survivors move into the holes that the dead have left.

#import generated/constants
#import shared/particle
#import sim/events
#import sim/pool

// Only a pool whose deaths matter runs this, before the slots of the dead are reused.
@compute @workgroup_size(WORKGROUP_SIZE)
fn save_parents(thread: Thread) {
    let dead = atomicLoad(&counters.dead);
    for (var i = thread.id.x; i < dead; i += stride_of(thread)) {
        note_death(load(counters.slots[i]), load_anchor(counters.slots[i]));
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn compact_find_holes(thread: Thread) {
    let end = survivors();
    let dead = atomicLoad(&counters.dead);
    for (var i = thread.id.x; i < dead; i += stride_of(thread)) {
        let slot = counters.slots[i];
        if slot < end {
            counters.slots[arrayLength(&first_lane) + atomicAdd(&counters.holes_found, 1u)] = slot;
        }
    }
}

// As many survivors lie past the new end as there are holes before it.
@compute @workgroup_size(WORKGROUP_SIZE)
fn compact_fill_holes(thread: Thread) {
    let end = extent();
    for (var slot = survivors() + thread.id.x; slot < end; slot += stride_of(thread)) {
        let particle = load(slot);
        if is_alive(particle.age, particle.life) {
            store(counters.slots[arrayLength(&first_lane) + atomicAdd(&counters.holes_filled, 1u)], particle, load_anchor(slot));
        }
    }
}

@compute @workgroup_size(1)
fn compact_finish() {
    counters.live = survivors();
    if atomicLoad(&counters.parent_count) == counters.parents_end {
        atomicStore(&counters.parent_count, 0u);
        counters.first_parent = 0u;
        counters.parents_end = 0u;
    }
    atomicStore(&counters.dead, 0u);
    atomicStore(&counters.spawned, 0u);
    atomicStore(&counters.holes_found, 0u);
    atomicStore(&counters.holes_filled, 0u);
}

// Compaction fills holes only from behind, so the particles at the front stay there while newcomers catch up.
@compute @workgroup_size(1)
fn set_aside() {
    counters.set_aside = counters.live;
}
