// Additive blending by compute: adds a source's marks to the accumulation buffer, a thread to each.
//
// The first walk draws the small marks, and counts and queues the large ones. Mostly that is all. If they
// cover too much or are not all queued, `splat_verdict` empties the queues and has them walked again.

#import $source
#import additive/budget
#import additive/enqueue
#import additive/jobs
#import additive/occupancy
#import additive/rasterize
#import additive/shrink
#import generated/constants
#import shared/lane
#import shared/mark
#import shared/random
#import shared/shape
#import shared/source

@group(1) @binding(0) var<storage> first_lane: array<Lane>;
@group(1) @binding(1) var<storage> second_lane: array<Lane>;
@group(1) @binding(2) var<storage> third_lane: array<Lane>;
// A compute pool's counters.
@group(1) @binding(3) var<storage> counters: array<u32>;
@group(2) @binding(2) var<storage, read_write> occupancy: array<atomic<u32>, OCCUPANCY_CELLS>;

// Whether this pipeline never makes the second walk, so that its tests can be compiled out.
override ONLY_FIRST_WALK: bool = false;

// Counts a large mark, queues it or leaves it out. Returns whether this thread is to draw it after all.
fn route_large(mark: Mark, area: f32, priority: u32, is_second_walk: bool) -> bool {
    if !is_second_walk {
        atomicAdd(&jobs.census[size_class(area)], 1u);
    }
    let is_admitted = !is_second_walk || priority >= jobs.threshold;
    // A thin line is never too much for one thread, so lines do without the queues.
    if !ONLY_LINES {
        if is_admitted && enqueue(mark, area) {
            atomicAdd(&jobs.queued, 1u);
            return false;
        }
    }
    let is_drawn = is_admitted && (ONLY_LINES || area <= PART);
    if is_second_walk && !is_drawn {
        atomicAdd(&jobs.left_out, 1u);
    }
    return is_second_walk && is_drawn;
}

// With more marks than this for each pixel, it costs more to note where they are than to read every pixel.
const CROWD = 0.25;

fn occupy(mark: Mark, is_crowd: bool) {
    // A line's parallelogram sticks out of its box, and a pixel that is only grazed counts.
    let extent = shape_extent(mark) + 3.0;
    let box = select(vec4f(mark.center - extent, mark.center + extent), vec4f(0.0, 0.0, source.size), is_crowd);
    let cells = cells_between(box.xy, box.zw, source.size);
    var row = cells.first_row;
    loop {
        // Nearly always the bits are set already, and a load does not make threads wait for one another.
        if (atomicLoad(&occupancy[row]) & cells.columns) != cells.columns {
            atomicOr(&occupancy[row], cells.columns);
        }
        row++;
        if row > cells.last_row { break; }
    }
}

fn rasterize(mark: Mark) {
    if has_shape(mark, SHAPE_LINE) {
        rasterize_line(mark, 0.0, 1.0);
    } else {
        rasterize_rows(mark, vec2f(0.0), vec2f(1.0));
    }
}

// Most marks do not concern the margin. Each thread runs past those, so that its neighbours all have one to make.
fn next_in_margin(first: u32, stride: u32, marks: u32) -> u32 {
    var i = first;
    loop {
        let record = i >> source.piece_bits;
        if i + stride >= marks || !is_well_inside(first_lane[record], second_lane[record], third_lane[record]) { break; }
        i += stride;
    }
    return i;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn splat(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let marks = min(source.count, counters[LIVE_COUNT_WORD]) << source.piece_bits;
    // The host has only an estimate of a compute pool's count.
    let allowance = min(source.allowance, MAX_SMALL_PIXELS / f32(max(marks, 1u)));
    let small = select(min(allowance, SMALL), allowance, ONLY_LINES);
    let is_second_walk = !ONLY_FIRST_WALK && jobs.is_second_walk != 0u;
    let is_crowd = f32(marks) > CROWD * source.size.x * source.size.y;
    let stride = select(groups.x, MAX_WORKGROUPS, is_second_walk) * WORKGROUP_SIZE;
    for (var i = id.x; i < marks; i += stride) {
        if IN_MARGIN {
            i = next_in_margin(i, stride, marks);
        }
        let record = i >> source.piece_bits;
        let piece = i - (record << source.piece_bits);
        let third = third_lane[record];
        let mark = on_target(mark_of(first_lane[record], second_lane[record], third, piece));
        let area = select(0.0, min(shape_area(mark), visible_box(mark)), is_lit(mark));
        var is_drawn = area > 0.0 && !is_second_walk;
        // The first of a crowd occupies the whole picture.
        if !IN_MARGIN && select(is_drawn, i == 0u, is_crowd) {
            occupy(mark, is_crowd);
        }
        if area > small {
            is_drawn = route_large(mark, area, priority(area, identity_of(third, record), piece), is_second_walk);
        }
        if is_drawn {
            // Spread over a coarse texel, a faint spark is less than a unit. Rounded by lot, a swarm keeps its sum.
            if IN_MARGIN {
                rounding = unit(draw(hash(identity_of(third, record)), piece));
            }
            rasterize(mark);
        }
        if i + stride >= marks { break; }
    }
}
