// The two ends of spill: from the picture's downsampled light to the probes, and from the probes to the field.

#import generated/constants
#import lighting/field
#import shared/fullscreen
#import shared/math
#import shared/texels

// The downsampled light. For `blur` and `upsample`, the light that falls on each probe, and in alpha whether it is open.
@group(1) @binding(0) var light: texture_2d<f32>;
@group(1) @binding(1) var emission: texture_2d<f32>;

// Keeps sums along the longest rays inside a half float.
const BRIGHTEST = 64.0;

fn is_open(probe: vec2i) -> bool {
    let first = cell_of(probe * PROBE_TEXELS);
    let last = cell_of(probe * PROBE_TEXELS + PROBE_TEXELS - 1);
    var solid = false;
    for (var y = first.y; y <= last.y; y++) {
        for (var x = first.x; x <= last.x; x++) {
            solid = is_solid(vec2i(x, y)) || solid;
        }
    }
    return !solid;
}

// The factors on light and on emission. Walls give off their own emission, unless they are one probe thick: then
// they would pick up that of one side and give it off on the other.
fn shares_of(open: bool) -> vec2f {
    return field.source_gains * vec2f(vec2(open, open || all(field.wall_shift > vec2u(2u))));
}

fn border() -> f32 {
    return SPILL_BORDER * min(field.picture_size.x, field.picture_size.y);
}

// How far a point of the downsampled light is inside the picture, along each axis.
fn depth_of(point: vec2f) -> vec2f {
    return min(point, field.picture_size - point);
}

// Rises from 0 at the edge of a box to 1 a border further in.
fn faded(depth: vec2f) -> f32 {
    let shares = smoothstep(vec2f(0.0), vec2f(border()), depth);
    return shares.x * shares.y;
}

// The mean light around a probe, and in alpha whether it is open. A tent filter shares each source
// among the probes around it, so its total holds as it moves.
@fragment
fn collect(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let place = position.xy - vec2f(field.outer_probes);
    let open = is_open(vec2i(floor(place)));
    let shares = shares_of(open) * field.picture_shares;
    let light_texel = transform(abs(field.probes_from_light), vec2f(1.0));
    let radius = max(vec2f(1.0), 0.7 * light_texel);

    let center = transform(field.light_from_probes, place - field.picture_corner);
    let reach = transform(abs(field.light_from_probes), radius);
    let first = max(ceil(center - reach), vec2f(1.0));
    let end = min(center + reach, field.picture_size);
    var sum = vec3f(0.0);
    for (var y = first.y; y < end.y; y += 1.0) {
        for (var x = first.x; x < end.x; x += 1.0) {
            let at = vec2f(x, y);
            let tent = max(1.0 - abs(transform(field.probes_from_light, at - center)) / radius, vec2f(0.0));
            let given = load_or_zero(light, vec2i(at)).rgb * shares.x + load_or_zero(emission, vec2i(at)).rgb * shares.y;
            sum += given * (tent.x * tent.y * faded(depth_of(at)));
        }
    }
    let area = abs(determinant(mat2x2f(field.probes_from_light.xy, field.probes_from_light.zw)));
    return vec4f(min(sum * (area / (radius.x * radius.y)), vec3f(BRIGHTEST)), f32(open));
}

// The same from the picture's margin, to be added. Near the edge it has the share of a source that `collect` leaves.
@fragment
fn collect_margin(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let place = position.xy - vec2f(field.outer_probes);
    let in_picture = transform(field.light_from_probes, place - field.picture_corner);
    let least_depth = depth_of(in_picture) - transform(abs(field.light_from_probes), vec2f(1.0));
    let is_taken = all(least_depth > vec2f(border())) && all(field.picture_shares == vec2f(1.0));
    // Its light is drawn in place, with no boost from downsampling.
    let shares = shares_of(is_open(vec2i(floor(place)))) * vec2f(BOOST, 1.0);

    let radius = field.margin_from_probes.xy;
    let center = place * radius + field.margin_from_probes.zw - 0.5;
    let first = floor(center - radius) + 1.0;
    let end = select(center + radius, first, is_taken);
    var sum = vec3f(0.0);
    for (var y = first.y; y < end.y; y += 1.0) {
        for (var x = first.x; x < end.x; x += 1.0) {
            let at = vec2f(x, y);
            let away = (at - center) / radius;
            let tent = 1.0 - abs(away);
            let depth = depth_of(in_picture + transform(field.light_from_probes, away));
            let weights = shares * (tent.x * tent.y) * (faded(depth + field.margin_reach) - faded(depth) * field.picture_shares);
            let own = min(load_or_zero(light, vec2i(at)).rgb, vec3f(MAX_LIGHT));
            sum += own * weights.x + load_or_zero(emission, vec2i(at)).rgb * weights.y;
        }
    }
    return vec4f(clamp(sum / (radius.x * radius.y), vec3f(0.0), vec3f(BRIGHTEST)), 0.0);
}

// The binomial filter 1 2 1, among open probes. It cancels the ripple, two probes long, that the
// cascades leave around a source smaller than a probe.
@fragment
fn blur(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let probe = vec2i(position.xy);
    let own = load_or_zero(light, probe);
    var sum = 4.0 * own;
    var side = vec2i(1, 0);
    for (var i = 0; i < 4; i++) {
        let next = vec2i(-side.y, side.x);
        let beside = load_or_zero(light, probe + side);
        let corner_is_seen = max(beside.a, load_or_zero(light, probe + next).a);
        sum += 2.0 * beside + corner_is_seen * load_or_zero(light, probe + side + next);
        side = next;
    }
    return sum / max(sum.a, 1.0) * own.a;
}

// Interpolates between the open probes only, so that light does not dim toward a wall.
@fragment
fn upsample(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let mixed = textureSampleLevel(light, bilinear, position.xy / vec2f(field.probes * PROBE_TEXELS), 0.0);
    return vec4f(mixed.rgb / max(mixed.a, 0.01), 0.0);
}
