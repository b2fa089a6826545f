// A billboard's colour, size and direction, worked out from its age and its identity.

#import blended/figure
#import blended/output
#import blended/record
#import blended/variance
#import generated/billboard_look
#import generated/constants
#import shared/math
#import shared/particle
#import shared/random
#import shared/source
#import shared/srgb
#import shared/trail
#import shared/variation

struct Pose {
    body: Body,
    // Linear light; for matter, premultiplied sRGB values; and for distortion, the pixels that it pushes by.
    color: vec4f,
    glow: f32,
}

fn pose_of(record: Record) -> Pose {
    let particle = record.particle;
    let kind = kind_of(particle);
    let look = billboard_look_of(kind);
    let place = place_in_ramp(particle);
    let ramp = BILLBOARD_RAMPS + 2u * u32(place);
    var color = mix(billboard_texel(kind, ramp), billboard_texel(kind, ramp + 2u), fract(place));
    // Growth, dissolve, glow and pace.
    let curves = mix(billboard_texel(kind, ramp + 1u), billboard_texel(kind, ramp + 3u), fract(place));

    var own_size = size_of(particle, look.size_min, look.size_max);
    if VARIES {
        let end = vec2f(look.end_size_min, look.end_size_max) * scale_of(particle.tint_scale);
        own_size = on_its_way(particle, own_size, end, look.has_end_size, SEED_STREAM_END_SIZE);
        color = varied(particle, look, color);
    }
    let size = min(own_size * curves.x * source.unit, 1e15);
    let width = width_of(particle, look.width_min, look.width_spread) * source.pixel;
    let body = Body(particle, look, to_pixels(particle.position), size, width, curves.x, curves.w, curves.y, look.softness * SOFTEST_EDGE);
    let factor = select(tint_of(particle), vec3f(scale_of(particle.tint_scale) * source.unit), DISTORTS);
    let tinted = select(vec4f(color.rgb * encode(factor), 1.0), vec4f(color.rgb * factor, 0.0), IS_LIGHT || DISTORTS);
    return Pose(body, tinted * color.a * opacity_of(record) * (1.0 + look.twinkle * flicker(particle)), curves.z);
}

// The direction of its x axis in the picture. `own` is that which its figure gives it, or 0.
fn axis_of(record: Record, look: BillboardLook, own: vec2f) -> vec2f {
    let particle = record.particle;
    let acceleration = acceleration_with(particle, vec2f(look.acceleration_x, look.acceleration_y));
    // It also stands still for a moment at the top of its first arc, before it has touched anything.
    let age = f32(particle.age) / TICK;
    let is_still = any((particle.velocity == vec2f(0.0)) & (acceleration != vec2f(0.0))) | all(rests(particle.velocity));
    let ticks = age - select(0.0, particle.since_bounce, is_still && particle.since_bounce < age - 0.01);
    var rotation = between(vec2f(look.rotation_min, look.rotation_max), draw(seed_of(particle), SEED_STREAM_ROTATION));
    if VARIES {
        let end = vec2f(look.end_rotation_min, look.end_rotation_max);
        rotation = on_its_way(particle, rotation, end, look.has_end_rotation, SEED_STREAM_END_ROTATION);
    }
    let spin = between(vec2f(look.spin_min, look.spin_max), draw(seed_of(particle), SEED_STREAM_SPIN));

    let of_play = direction(facing_of(record));
    let heading = direction_of(heading_of(particle.velocity), of_play);
    let outward = direction_of(particle.position - record.origin, heading);
    let in_world = select(select(of_play, heading, look.follows_velocity > 0.0), outward, look.faces_outward > 0.0);
    let keeps_own = any(own != vec2f(0.0)) && look.follows_velocity + look.faces_outward == 0.0;
    return rotate(direction(rotation + spin * ticks) * mirror_of(record), select(rotate(source.turn, in_world) / source.unit, own, keeps_own));
}
