// Holds the pixels that a frame's marks cover to a limit, on either way of drawing.
//
// Small marks are bounded by their number, so they cost nothing here. Large ones are counted by size, in a
// census. If they cover too much, the largest are left out; within the class in which the limit falls, a
// hash of each mark's identity decides. So the choice follows no thread's timing, and holds from frame to frame.

#import generated/constants
#import shared/random

// The most pixels in a small mark.
const SMALL = 256.0;
// A class is a float's exponent and the top two bits of its mantissa.
const CLASS_SHIFT = 21u;
const CLASS_OF_ONE = 127u << 2u;
// The bits of a priority that are below its class.
const LOT_BITS = 25u;

fn size_class(area: f32) -> u32 {
    return min((bitcast<u32>(area) >> CLASS_SHIFT) - CLASS_OF_ONE, SIZE_CLASSES - 1u);
}

// A large mark is drawn if this is at least the verdict's threshold.
fn priority(area: f32, identity: u32, piece: u32) -> u32 {
    return ~((size_class(area) << LOT_BITS) | (draw(identity, ~piece) >> (32u - LOT_BITS)));
}

struct Verdict {
    threshold: u32,
    // About how many marks fall under it.
    left_out: u32,
    covered: f32,
}

// Takes in one class of the census. Call it for each, from the smallest up.
fn admit(verdict: Verdict, size_class: u32, count: u32) -> Verdict {
    if verdict.threshold > 0u {
        return Verdict(verdict.threshold, verdict.left_out + count, verdict.covered);
    }
    let pixels = f32(count) * bitcast<f32>((CLASS_OF_ONE + size_class + 1u) << CLASS_SHIFT);
    let room = max(MAX_LARGE_PIXELS - verdict.covered, 0.0);
    if pixels <= room {
        return Verdict(0u, 0u, verdict.covered + pixels);
    }
    let share = room / pixels;
    let threshold = ~((size_class << LOT_BITS) + u32(share * f32(1u << LOT_BITS)));
    return Verdict(threshold, count - min(u32(share * f32(count)), count), MAX_LARGE_PIXELS);
}
