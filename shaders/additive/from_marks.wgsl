// The source of marks for a frame's own lines, dots and rings, which the host has put in device pixels.

#import generated/constants
#import shapes/dot
#import shapes/line
#import shapes/ring
#import shared/lane
#import shared/mark

// A mark is known from frame to frame by its place in the list.
fn identity_of(color: Lane, record: u32) -> u32 {
    return record;
}

// Its marks are as quick to make as any bound on them.
fn is_well_inside(start: Lane, end: Lane, color: Lane) -> bool {
    return false;
}

fn mark_of(start: Lane, end: Lane, color: Lane, piece: u32) -> Mark {
    let width = bitcast<f32>(start.z);
    let light = vec3f(pair_of(color), bitcast<f32>(color.z));
    switch end.z {
        case MARK_LINE: {
            return make_line(pair_of(start), pair_of(end), width, width, light);
        }
        case MARK_DOT: {
            return make_disc(pair_of(start), pair_of(end).x, light);
        }
        case MARK_RING: {
            return make_ring(pair_of(start), pair_of(end).x, width, light);
        }
        default: {
            return Mark();
        }
    }
}
