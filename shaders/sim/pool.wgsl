// A compute pool's buffers. The living are packed at the front, so no pass reads a dead slot.
//
// Slots and list entries are claimed only by the value that `atomicAdd` returns. A plain `atomicLoad` is of a
// count that its dispatch does not change, or else it only saves work.

#import generated/constants
#import shared/anchor
#import shared/lane
#import shared/particle
#import sim/burst_params
#import sim/params

struct EventRecord {
    position: vec2f,
    velocity: vec2f,
    normal: vec2f,
    tag: u32,
    tick: u32,
    time: f32,
    effect_id: u32,
}

struct Counters {
    // These four are also the arguments of an indirect draw.
    vertex_count: u32,
    live: u32,
    first_vertex: u32,
    first_instance: u32,
    // The low word and the high one, for each cause.
    dropped: array<array<atomic<u32>, 2>, DROP_CAUSES>,
    dead: atomic<u32>,
    // Slots asked for past `live`, which may be more than there are.
    spawned: atomic<u32>,
    // Particles since the last step that were dead as they were spawned.
    expired: atomic<u32>,
    // How many of the last command's particles were given slots in their order.
    in_order: u32,
    // The slots at the front that a step of newcomers leaves alone.
    set_aside: u32,
    // The entries of `parents` that have been asked for, and the stretch whose children are being spawned.
    parent_count: atomic<u32>,
    first_parent: u32,
    parents_end: u32,
    holes_found: atomic<u32>,
    holes_filled: atomic<u32>,
    // The events since the host last took them.
    event_count: atomic<u32>,
    padding: u32,
    events: array<EventRecord, MAX_WAITING_EVENTS>,
    // The dead list: their slots and, from the length of a lane on, those of them that must be refilled.
    slots: array<u32>,
}

// What a sub-emitter needs of a dead particle.
struct Parent {
    position: vec2f,
    velocity: vec2f,
    since_death: f32,
    identity: u32,
    tint_scale: u32,
    effect_id: u32,
    shade: u32,
}

@group(0) @binding(0) var<storage, read_write> first_lane: array<Lane>;
@group(0) @binding(1) var<storage, read_write> second_lane: array<Lane>;
@group(0) @binding(2) var<storage, read_write> third_lane: array<Lane>;
@group(0) @binding(3) var<storage, read_write> counters: Counters;
// A ring. The dead wait here and not in their slots, which their children may need.
@group(0) @binding(6) var<storage, read_write> parents: array<Parent>;
// A fourth lane, for the kinds that have one. A pool with none of those has room for just one.
@group(0) @binding(7) var<storage, read_write> anchors: array<Anchor>;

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

fn store(slot: u32, p: Particle, own: Anchor) {
    store_motion(slot, p);
    third_lane[slot] = Lane(p.life, p.identity, p.tint_scale);
    if kind_has(kind_of(p), HAS_ANCHOR) {
        anchors[slot] = own;
    }
}

// It means nothing for a particle that has none.
fn load_anchor(slot: u32) -> Anchor {
    return anchors[min(slot, arrayLength(&anchors) - 1u)];
}

fn room() -> u32 {
    return command.capacity - counters.live;
}

// One past the last slot in use, new particles included.
fn extent() -> u32 {
    return counters.live + min(atomicLoad(&counters.spawned), room());
}

fn survivors() -> u32 {
    return extent() - atomicLoad(&counters.dead);
}

fn count_dropped(cause: u32, particles: u32) {
    if atomicAdd(&counters.dropped[cause][0], particles) + particles < particles {
        atomicAdd(&counters.dropped[cause][1], 1u);
    }
}

// Lists the slot of a dead particle for compaction.
fn push_dead(slot: u32) {
    counters.slots[atomicAdd(&counters.dead, 1u)] = slot;
}

// Counts the `wanted` particles as dropped if no more can be spawned. A thread that asks first passes each
// limit by one at most, so no count can wrap.
fn refuses(wanted: u32) -> bool {
    let is_full = atomicLoad(&counters.spawned) >= room();
    let refused = is_full || atomicLoad(&counters.expired) >= command.max_expired;
    if refused {
        count_dropped(select(DROP_WORK, DROP_CAPACITY, is_full), wanted);
    }
    return refused;
}
