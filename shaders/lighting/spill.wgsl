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
// Sources fade out over this share of the picture's shorter side, as they near its edge.
const BORDER = 0.08;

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

// The mean light around a probe, and in alpha whether it is open. A tent filter shares each source
// among the probes around it, so its total holds as it moves.
@fragment
fn collect(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let open = is_open(vec2i(position.xy));
    // Walls give off their own emission, unless they are one probe thick: then they would pick up
    // that of one side and give it off on the other.
    let shares = field.source_gains * vec2f(vec2(open, open || all(field.wall_shift > vec2u(2u))));
    let light_texel = transform(abs(field.probes_from_light), vec2f(1.0));
    let radius = max(vec2f(1.0), 0.7 * light_texel);

    let center = transform(field.light_from_probes, position.xy - field.picture_corner);
    let reach = transform(abs(field.light_from_probes), radius);
    let first = max(ceil(center - reach), vec2f(1.0));
    let end = min(center + reach, field.picture_size);
    let border = BORDER * min(field.picture_size.x, field.picture_size.y);
    var sum = vec3f(0.0);
    for (var y = first.y; y < end.y; y += 1.0) {
        for (var x = first.x; x < end.x; x += 1.0) {
            let at = vec2f(x, y);
            let tent = max(1.0 - abs(transform(field.probes_from_light, at - center)) / radius, vec2f(0.0));
            let weight = tent * smoothstep(vec2f(0.0), vec2f(border), min(at, field.picture_size - at));
            let given = load_or_zero(light, vec2i(at)).rgb * shares.x + load_or_zero(emission, vec2i(at)).rgb * shares.y;
            sum += given * (weight.x * weight.y);
        }
    }
    let area = abs(determinant(mat2x2f(field.probes_from_light.xy, field.probes_from_light.zw)));
    return vec4f(min(sum * (area / (radius.x * radius.y)), vec3f(BRIGHTEST)), f32(open));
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
