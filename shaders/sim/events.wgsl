// What comes of a hit or a death: an event for the game, and an entry for a sub-emitter. Mirrors
// `src/sim/events.rs`, and `run_sub_emitters` in `src/sim/cpu/pool.rs`.

#import generated/constants
#import shared/anchor
#import shared/particle
#import sim/burst_params
#import sim/directive
#import sim/params
#import sim/pool

// The count goes on past the list, so the host knows how many are lost.
fn push_event(kind: u32, effect_id: u32, position: vec2f, velocity: vec2f, normal: vec2f, time: f32) {
    let entry = atomicAdd(&counters.event_count, 1u);
    if entry < MAX_WAITING_EVENTS {
        counters.events[entry] = EventRecord(position, velocity, normal, burst_params[kind].tag, command.interval.tick, time, effect_id);
    }
}

fn note_death(p: Particle, own: Anchor) {
    let kind = kind_of(p);
    let children = burst_params[kind].sub_particles;
    if p.life == 0u || (children == 0u && !kind_has(kind, HAS_DEATH_EVENTS)) {
        return;
    }
    let is_held = may_be_held() && kind_has(kind, HAS_EFFECT_ID);
    let effect_id = select(0u, own.effect_id, is_held);
    var motion = vec4f(p.position, p.velocity * pace_at(kind, share_at(p, f32(p.age))));
    if is_held && kind_has(kind, HAS_LOCAL_SPACE) {
        let directive = directive_in_slot(effect_id);
        motion = select(motion, convey(directive, motion, 0.0, p.since_bounce), directive.effect_id == effect_id);
    }
    if kind_has(kind, HAS_DEATH_EVENTS) {
        push_event(kind, effect_id, motion.xy, motion.zw * band_of(p) * time_scale_of(effect_id), vec2f(0.0), command.interval.now - p.since_bounce);
    }
    if children > 0u {
        push_parent(Parent(motion.xy, motion.zw, p.since_bounce, p.identity, p.tint_scale, effect_id, own.shade), children);
    }
}

fn push_parent(parent: Parent, children: u32) {
    let entry = atomicAdd(&counters.parent_count, 1u);
    if entry - counters.first_parent < arrayLength(&parents) {
        parents[entry % arrayLength(&parents)] = parent;
    } else {
        count_dropped(DROP_WORK, children);
    }
}
