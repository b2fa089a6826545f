// The compute simulator. `step_particles` and `spawn_particles` each leave a list of the dead, which
// `sim/compaction` removes. Their sub-emitters then spawn their children.

#import generated/constants
#import shared/anchor
#import shared/particle
#import sim/burst_params
#import sim/events
#import sim/params
#import sim/pool
#import sim/spawn
#import sim/steering
#import sim/step

@group(1) @binding(1) var<storage> spawns: array<Spawn>;

const ENOUGH_TASKS = 1u << 22u;

@compute @workgroup_size(WORKGROUP_SIZE)
fn step_particles(thread: Thread) {
    if thread.id.x == 0u {
        atomicStore(&counters.expired, 0u);
    }
    let live = counters.live;
    let first = select(counters.set_aside, 0u, command.scope == SCOPE_ALL);
    for (var slot = first + thread.id.x; slot < live; slot += stride_of(thread)) {
        var particle = load(slot);
        steer(particle.identity, particle.tint_scale);
        anchor.effect_id = 0u;
        if has_own(HAS_ANCHOR) {
            anchor = load_anchor(slot);
        }
        step_particle(&particle);
        if orbits() {
            anchors[slot].carry = anchor.carry;
        }
        store_motion(slot, particle);
        if !is_alive(particle.age, particle.life) {
            // Only a contact shortens a life.
            if !BALLISTIC {
                third_lane[slot].x = particle.life;
            }
            push_dead(slot);
        }
        if slot + stride_of(thread) >= live { break; }
    }
}

// As many particles as there is room for take slots in their order, so that a full pool keeps the same ones
// on every device. Some may be dead already, and a surplus command offers their room to the rest.
@compute @workgroup_size(WORKGROUP_SIZE)
fn spawn_particles(thread: Thread) {
    let is_surplus = command.is_surplus == 1u;
    var first = 0u;
    var end = command.particle_count;
    if is_surplus {
        first = counters.in_order;
    } else {
        end = min(end, room());
        if thread.id.x == 0u {
            atomicStore(&counters.spawned, end);
            counters.in_order = end;
        }
    }
    for (var index = first + thread.id.x; index < end; index += stride_of(thread)) {
        if is_surplus && refuses((end - index - 1u) / stride_of(thread) + 1u) { break; }
        let spawn = spawn_of(index);
        let particle = spawn_particle(spawn, index - spawn.before, false);
        if is_surplus {
            admit(particle, anchor);
        } else {
            store(counters.live + index, particle, anchor);
            if !is_alive(particle.age, particle.life) {
                push_dead(counters.live + index);
            }
        }
        if index + stride_of(thread) >= end { break; }
    }
}

// Gives a new particle the next free slot, unless it is dead already.
fn admit(particle: Particle, own: Anchor) {
    if !is_alive(particle.age, particle.life) {
        atomicAdd(&counters.expired, 1u);
        note_death(particle, own);
        return;
    }
    let place = atomicAdd(&counters.spawned, 1u);
    if place < room() {
        store(counters.live + place, particle, own);
    } else {
        count_dropped(DROP_CAPACITY, 1u);
    }
}

// The spawn that the command's particle `index` belongs to.
fn spawn_of(index: u32) -> Spawn {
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
    return spawns[low];
}

// Sub-emitters. Children may be dead already when the step ends, so these two run once for each generation.
@compute @workgroup_size(1)
fn next_generation() {
    let end = min(atomicLoad(&counters.parent_count), counters.first_parent + arrayLength(&parents));
    atomicStore(&counters.parent_count, end);
    counters.first_parent = counters.parents_end;
    counters.parents_end = end;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn spawn_children(thread: Thread) {
    let parent_count = counters.parents_end - counters.first_parent;
    // Many parents keep every thread busy as they are, and each task that a full pool refuses costs an atomic.
    let shares = clamp(ENOUGH_TASKS / max(parent_count, 1u), 1u, command.threads_per_parent);
    let tasks = parent_count * shares;
    for (var task = thread.id.x; task < tasks; task += stride_of(thread)) {
        let parent = parents[(counters.first_parent + task / shares) % arrayLength(&parents)];
        for (var child = 0u; child < burst_params[parent.identity & KIND_MASK].child_count; child++) {
            let spawn = sub_emitter_of(parent, child);
            let end = spawn.count * (task % shares + 1u) / shares;
            for (var index = spawn.count * (task % shares) / shares; index < end; index++) {
                if refuses(end - index) { break; }
                let particle = spawn_particle(spawn, index, true);
                admit(particle, anchor);
            }
        }
    }
}
