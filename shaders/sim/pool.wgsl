// A compute pool's buffers. The living are packed at the front, so no pass reads a dead slot.

#import generated/constants
#import shared/lane
#import shared/particle

struct Counters {
    // These four are also the arguments of an indirect draw.
    vertex_count: u32,
    live: u32,
    first_vertex: u32,
    first_instance: u32,
    dropped: atomic<u32>,
    dead: atomic<u32>,
    // Slots asked for past `live`, and how many of them may be had.
    spawned: atomic<u32>,
    room: u32,
    // The stretch of the dead whose children are being spawned.
    first_parent: u32,
    parents_end: u32,
    holes_found: atomic<u32>,
    holes_filled: atomic<u32>,
    // The dead list: their slots and, from the length of a lane on, those of them that must be refilled.
    slots: array<u32>,
}

@group(0) @binding(0) var<storage, read_write> first_lane: array<Lane>;
@group(0) @binding(1) var<storage, read_write> second_lane: array<Lane>;
@group(0) @binding(2) var<storage, read_write> third_lane: array<Lane>;
@group(0) @binding(3) var<storage, read_write> counters: Counters;

// Every loop strides over the whole dispatch, whose size is only the host's estimate.
struct Thread {
    @builtin(global_invocation_id) id: vec3u,
    @builtin(num_workgroups) groups: vec3u,
}

fn stride_of(thread: Thread) -> u32 {
    return thread.groups.x * WORKGROUP_SIZE;
}

fn load(slot: u32) -> Particle {
    return particle_of(first_lane[slot], second_lane[slot], third_lane[slot]);
}

fn store_motion(slot: u32, p: Particle) {
    first_lane[slot] = Lane(bitcast<u32>(p.position.x), bitcast<u32>(p.position.y), p.age);
    second_lane[slot] = Lane(bitcast<u32>(p.velocity.x), bitcast<u32>(p.velocity.y), bitcast<u32>(p.since_bounce));
}

fn store(slot: u32, p: Particle) {
    store_motion(slot, p);
    third_lane[slot] = Lane(p.life, p.identity, p.tint_scale);
}

// One past the last slot in use, new particles included.
fn extent() -> u32 {
    return counters.live + min(atomicLoad(&counters.spawned), counters.room);
}

fn survivors() -> u32 {
    return extent() - atomicLoad(&counters.dead);
}

fn push_dead(slot: u32) {
    counters.slots[atomicAdd(&counters.dead, 1u)] = slot;
}

fn append(slot: u32, particle: Particle) {
    store(slot, particle);
    if !is_alive(particle.age, particle.life) {
        push_dead(slot);
    }
}
