// What a running effect tells its particles in one step. Mirrors `src/sim/directive.rs`.

#import generated/constants
#import shared/anchor
#import shared/math
#import shared/particle
#import sim/burst_params
#import sim/params

struct Directive {
    effect_id: u32,
    orders: u32,
    time_scale: f32,
    tint_scale: u32,
    position: vec2f,
    velocity: vec2f,
    axes: vec2f,
    turn: f32,
    spin: f32,
    opacity: f32,
}

// Those of a command are in the order of their slots. An effect that leaves its particles alone has none.
@group(1) @binding(2) var directives: texture_2d<u32>;

fn directive_texel(index: u32, texel: u32) -> vec4u {
    return textureLoad(directives, vec2u(index % DIRECTIVES_IN_A_ROW * DIRECTIVE_TEXELS + texel, index / DIRECTIVES_IN_A_ROW), 0);
}

// The one for an effect id's slot, which may be that of a later effect. Without one, its effect id is 0.
fn directive_in_slot(effect_id: u32) -> Directive {
    let slot = effect_id & EFFECT_SLOT_MASK;
    let end = command.first_directive + command.directive_count;
    // Slots are used from 0 up, so only those that are left out of the list make its place uncertain.
    let later_slots = max(directive_texel(max(end, 1u) - 1u, 0u).x & EFFECT_SLOT_MASK, slot) - slot;
    var low = end - min(later_slots + 1u, command.directive_count);
    var high = min(command.first_directive + slot + 1u, end);
    while high - low > 1u {
        let middle = (low + high) / 2u;
        if (directive_texel(middle, 0u).x & EFFECT_SLOT_MASK) <= slot {
            low = middle;
        } else {
            high = middle;
        }
    }
    let first = directive_texel(low, 0u);
    let motion = bitcast<vec4f>(directive_texel(low, 1u));
    let pose = bitcast<vec4f>(directive_texel(low, 2u));
    let found = select(0u, first.x, (low < high) & ((first.x & EFFECT_SLOT_MASK) == slot));
    return Directive(found, first.y, bitcast<f32>(first.z), first.w, motion.xy, motion.zw, pose.xy, pose.z, pose.w, bitcast<f32>(directive_texel(low, 3u).x));
}

// `motion` is a place and a velocity.
fn convey(directive: Directive, motion: vec4f, start: f32, end: f32) -> vec4f {
    let turn = small_direction(directive.spin * (start - end));
    let arm = motion.xy - (directive.position - directive.velocity * start);
    return vec4f(directive.position - directive.velocity * end + rotate(turn, arm), rotate(turn, motion.zw));
}

fn obey_stop(p: ptr<function, Particle>, orders: u32) {
    if (orders & ORDER_STOP) != 0u && (*p).life == FOREVER {
        (*p).age = 0u;
        (*p).life = STOPPED_LIFE;
    }
}

// Returns the anchor's new shade.
fn color(p: ptr<function, Particle>, own: Anchor, directive: Directive) -> u32 {
    let is_light = kind_has(kind_of(*p), HAS_LIGHT);
    let gray = u32(sqrt(select(1.0, directive.opacity, is_light)) * 255.0 + 0.5) * 0x010101u;
    (*p).tint_scale = tint_and_scale(multiply_tint(multiply_tint(directive.tint_scale, own.shade), gray), (*p).tint_scale);
    return tint_and_scale(own.shade, u32(select(1.0 - directive.opacity, 0.0, is_light) * 255.0 + 0.5) << SCALE_SHIFT);
}

fn has_time_scales() -> bool {
    return INTERACTIVE && any(command.params.time_scales != vec2f(1.0));
}

fn time_scale_of(effect_id: u32) -> f32 {
    if has_time_scales() && effect_id != 0u {
        let directive = directive_in_slot(effect_id);
        return select(1.0, directive.time_scale, directive.effect_id == effect_id);
    }
    return 1.0;
}
