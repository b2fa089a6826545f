// Adds the marks that `splat` found too large for one thread, a workgroup to each part.

#import additive/jobs
#import additive/rasterize
#import generated/constants
#import shared/mark
#import shared/shape

@compute @workgroup_size(WORKGROUP_SIZE)
fn splat_large(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let wholes = min(atomicLoad(&jobs.whole_count), MAX_JOBS);
    let count = wholes + min(atomicLoad(&jobs.part_count), MAX_JOBS);
    for (var i = group.x; i < count; i += MAX_WORKGROUPS) {
        let job = jobs.list[select(i, i - wholes + MAX_JOBS, i >= wholes)];
        // Neighbouring threads take neighbouring pixels where rows are long.
        let row_length = shape_area(job.mark) / (2.0 * shape_extent(job.mark).y);
        let across = select(1u, 8u, row_length > 24.0 && !has_shape(job.mark, SHAPE_LINE));
        let down = WORKGROUP_SIZE / across;
        let first = vec2f(vec2u(thread % across, job.part * down + thread / across));
        let stride = vec2f(vec2u(across, job.parts * down));
        if has_shape(job.mark, SHAPE_LINE) {
            rasterize_line(job.mark, first.y, stride.y);
        } else {
            rasterize_rows(job.mark, first, stride);
        }
    }
}
