// The compute simulator. `step_particles` and `spawn_particles` each leave a list of the dead, whose
// sub-emitters then spawn their children. `sim/compaction` removes them afterward.

#import generated/constants
#import shared/particle
#import sim/burst_params
#import sim/params
#import sim/pool
#import sim/spawn
#import sim/step

@group(1) @binding(1) var<storage> spawns: array<Spawn>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn step_particles(thread: Thread) {
    let live = counters.live;
    for (var slot = thread.id.x; slot < live; slot += stride_of(thread)) {
        var particle = load(slot);
        step_particle(&particle);
        store_motion(slot, particle);
        if !is_alive(particle.age, particle.life) {
            third_lane[slot].x = particle.life;
            push_dead(slot);
        }
        if slot + stride_of(thread) >= live { break; }
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn spawn_particles(thread: Thread) {
    let start = counters.live;
    let total = min(command.particle_count, command.capacity - start);
    if thread.id.x == 0u {
        atomicStore(&counters.spawned, total);
        counters.room = total;
        atomicAdd(&counters.dropped, command.particle_count - total);
    }
    for (var index = thread.id.x; index < total; index += stride_of(thread)) {
        var low = command.first_spawn;
        var high = low + command.spawn_count;
        while high - low > 1u {
            let middle = (low + high) / 2u;
            if spawns[middle].before <= index {
                low = middle;
            } else {
                high = middle;
            }
        }
        let spawn = spawns[low];
        append(start + index, spawn_particle(spawn, index - spawn.before));
        if index + stride_of(thread) >= total { break; }
    }
}

// Sub-emitters. Children may be dead already when the step ends, so these two run once for each generation.
@compute @workgroup_size(1)
fn next_generation() {
    counters.first_parent = counters.parents_end;
    counters.parents_end = atomicLoad(&counters.dead);
    atomicMin(&counters.spawned, counters.room);
    // The dead still hold their slots, so the lanes are longer than the capacity.
    counters.room = min(command.capacity + counters.parents_end, arrayLength(&first_lane)) - counters.live;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn spawn_children(thread: Thread) {
    let room = counters.room;
    let end = counters.parents_end * command.threads_per_parent;
    let start = counters.first_parent * command.threads_per_parent;
    for (var task = start + thread.id.x; task < end; task += stride_of(thread)) {
        let parent = load(counters.slots[task / command.threads_per_parent]);
        let children = select(0u, burst_params[kind_of(parent)].child_count, parent.life > 0u);
        for (var child = 0u; child < children; child++) {
            let spawn = sub_emitter_of(parent, child);
            let first = spawn.count * (task % command.threads_per_parent) / command.threads_per_parent;
            let wanted = spawn.count * (task % command.threads_per_parent + 1u) / command.threads_per_parent - first;
            // Looking before adding keeps the count from wrapping when millions are refused.
            var before = room;
            if atomicLoad(&counters.spawned) < room {
                before = min(atomicAdd(&counters.spawned, wanted), room);
            }
            let granted = min(wanted, room - before);
            for (var i = 0u; i < granted; i++) {
                append(counters.live + before + i, spawn_particle(spawn, first + i));
            }
            if granted < wanted {
                atomicAdd(&counters.dropped, wanted - granted);
            }
        }
    }
}
