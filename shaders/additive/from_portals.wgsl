// The source of marks for portals. A mote keeps no state: it is a function of its number and the clock.

#import generated/constants
#import shapes/dot
#import shared/lane
#import shared/mark
#import shared/math
#import shared/random
#import shared/source

const LOW_BITS = (1u << MOTE_BITS) - 1u;

// A portal is known from frame to frame by its place in the list.
fn identity_of(color: Lane, record: u32) -> u32 {
    return record;
}

// Its marks are as quick to make as any bound on them.
fn is_well_inside(circle: Lane, clock: Lane, color: Lane) -> bool {
    return false;
}

fn mark_of(circle: Lane, clock: Lane, color: Lane, mote: u32) -> Mark {
    let radius = bitcast<f32>(circle.z);
    let first_phase = bitcast<f32>(clock.x);
    let mote_radius = bitcast<f32>(clock.y);
    let motes = clock.z & LOW_BITS;
    let first_journey = clock.z >> MOTE_BITS;

    let phase = first_phase + f32(mote) / f32(max(motes, 1u));
    let journey = (first_journey + u32(phase)) & (~0u >> MOTE_BITS);
    let left = 1.0 - fract(phase);
    let spoke = direction(unit(draw(hash(mote), journey)));
    let gain = select(0.0, MOTE_GAIN * max(sin(3.1415926 * left), 0.0), mote < motes);
    let light = vec3f(pair_of(color), bitcast<f32>(color.z)) * gain;
    return make_disc(pair_of(circle) + rotate(normalize(source.turn), spoke) * radius * left, mote_radius, light);
}
