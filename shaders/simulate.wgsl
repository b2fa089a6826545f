// The compute simulator. `step_particles` and `spawn_particles` each leave a list of the dead, which the
// entry points after them retire. The living stay packed at the front, so no pass reads a dead slot.

struct Counters {
    // These four are also the arguments of an indirect draw.
    vertex_count: u32,
    live: u32,
    first_vertex: u32,
    first_instance: u32,
    dropped: atomic<u32>,
    dead: atomic<u32>,
    // Slots asked for past `live`, and how many of them may be had.
    born: atomic<u32>,
    room: u32,
    // The stretch of the dead whose children are being born.
    first_parent: u32,
    parents_end: u32,
    holes_found: atomic<u32>,
    holes_filled: atomic<u32>,
    // The slots of the dead and, from the length of a lane on, those of them that must be refilled.
    slots: array<u32>,
}

@group(0) @binding(0) var<storage, read_write> places: array<Lane>;
@group(0) @binding(1) var<storage, read_write> paces: array<Lane>;
@group(0) @binding(2) var<storage, read_write> traits: array<Lane>;
@group(0) @binding(3) var<storage, read_write> counters: Counters;
@group(1) @binding(1) var<storage> spawns: array<Spawn>;

const THREADS = 64u;

// Every loop strides over the whole dispatch, whose size is only the host's estimate.
struct Thread {
    @builtin(global_invocation_id) id: vec3u,
    @builtin(num_workgroups) groups: vec3u,
}

fn stride_of(thread: Thread) -> u32 {
    return thread.groups.x * THREADS;
}

fn load(slot: u32) -> Particle {
    return particle_of(places[slot], paces[slot], traits[slot]);
}

fn store_motion(slot: u32, p: Particle) {
    places[slot] = Lane(bitcast<u32>(p.position.x), bitcast<u32>(p.position.y), p.age);
    paces[slot] = Lane(bitcast<u32>(p.velocity.x), bitcast<u32>(p.velocity.y), bitcast<u32>(p.since_bounce));
}

fn store(slot: u32, p: Particle) {
    store_motion(slot, p);
    traits[slot] = Lane(p.life, p.identity, p.tint_scale);
}

// One past the last slot in use, newborns included.
fn extent() -> u32 {
    return counters.live + min(atomicLoad(&counters.born), counters.room);
}

fn survivors() -> u32 {
    return extent() - atomicLoad(&counters.dead);
}

fn push_dead(slot: u32) {
    counters.slots[atomicAdd(&counters.dead, 1u)] = slot;
}

fn append(slot: u32, newborn: Particle) {
    store(slot, newborn);
    if !is_alive(newborn.age, newborn.life) {
        push_dead(slot);
    }
}

@compute @workgroup_size(THREADS)
fn step_particles(thread: Thread) {
    let live = counters.live;
    for (var slot = thread.id.x; slot < live; slot += stride_of(thread)) {
        var particle = load(slot);
        take_step(&particle);
        store_motion(slot, particle);
        if !is_alive(particle.age, particle.life) {
            traits[slot].x = particle.life;
            push_dead(slot);
        }
        if slot + stride_of(thread) >= live { break; }
    }
}

@compute @workgroup_size(THREADS)
fn spawn_particles(thread: Thread) {
    let start = counters.live;
    let births = min(command.births, command.capacity - start);
    if thread.id.x == 0u {
        atomicStore(&counters.born, births);
        counters.room = births;
        atomicAdd(&counters.dropped, command.births - births);
    }
    for (var birth = thread.id.x; birth < births; birth += stride_of(thread)) {
        var low = command.first_spawn;
        var high = low + command.spawn_count;
        while high - low > 1u {
            let middle = (low + high) / 2u;
            if spawns[middle].before <= birth {
                low = middle;
            } else {
                high = middle;
            }
        }
        let spawn = spawns[low];
        append(start + birth, spawn_particle(spawn, birth - spawn.before));
        if birth + stride_of(thread) >= births { break; }
    }
}

// Children may be dead already when the step ends, so these two run once for each generation.
@compute @workgroup_size(1)
fn next_generation() {
    counters.first_parent = counters.parents_end;
    counters.parents_end = atomicLoad(&counters.dead);
    atomicMin(&counters.born, counters.room);
    // The dead still hold their slots, so the lanes are longer than the capacity.
    counters.room = min(command.capacity + counters.parents_end, arrayLength(&places)) - counters.live;
}

@compute @workgroup_size(THREADS)
fn spawn_children(thread: Thread) {
    let room = counters.room;
    let end = counters.parents_end * command.threads_per_parent;
    for (var task = counters.first_parent * command.threads_per_parent + thread.id.x; task < end; task += stride_of(thread)) {
        let parent = load(counters.slots[task / command.threads_per_parent]);
        for (var child = 0u; child < burst_params[kind_of(parent)].child_count && parent.life > 0u; child++) {
            let spawn = sub_emitter_of(parent, child);
            let first = spawn.count * (task % command.threads_per_parent) / command.threads_per_parent;
            let wanted = spawn.count * (task % command.threads_per_parent + 1u) / command.threads_per_parent - first;
            // Looking before adding keeps the count from wrapping when millions are refused.
            var before = room;
            if atomicLoad(&counters.born) < room {
                before = min(atomicAdd(&counters.born, wanted), room);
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

@compute @workgroup_size(THREADS)
fn compact_find_holes(thread: Thread) {
    let end = survivors();
    let dead = atomicLoad(&counters.dead);
    for (var i = thread.id.x; i < dead; i += stride_of(thread)) {
        let slot = counters.slots[i];
        if slot < end {
            counters.slots[arrayLength(&places) + atomicAdd(&counters.holes_found, 1u)] = slot;
        }
    }
}

// As many survivors lie past the new end as there are gaps before it.
@compute @workgroup_size(THREADS)
fn compact_fill_holes(thread: Thread) {
    let end = extent();
    for (var slot = survivors() + thread.id.x; slot < end; slot += stride_of(thread)) {
        let particle = load(slot);
        if is_alive(particle.age, particle.life) {
            store(counters.slots[arrayLength(&places) + atomicAdd(&counters.holes_filled, 1u)], particle);
        }
    }
}

@compute @workgroup_size(1)
fn compact_finish() {
    counters.live = survivors();
    counters.first_parent = 0u;
    counters.parents_end = 0u;
    atomicStore(&counters.dead, 0u);
    atomicStore(&counters.born, 0u);
    atomicStore(&counters.holes_found, 0u);
    atomicStore(&counters.holes_filled, 0u);
}
