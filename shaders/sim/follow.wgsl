// Carries out the orders of running effects. Mirrors `Directive::apply` in `src/sim/directive.rs`.

#import generated/constants
#import shared/anchor
#import shared/particle
#import sim/burst_params
#import sim/directive
#import sim/params
#import sim/pool

@compute @workgroup_size(WORKGROUP_SIZE)
fn follow_effects(thread: Thread) {
    for (var slot = thread.id.x; slot < counters.live; slot += stride_of(thread)) {
        var particle = load(slot);
        if !kind_has(kind_of(particle), HAS_EFFECT_ID) {
            continue;
        }
        var own = anchors[slot];
        let directive = directive_in_slot(own.effect_id);
        // Where commands have been merged, an order to kill may have given way to the slot's next effect.
        let of_others = select(command.orders & ORDER_KILL, 0u, directive.effect_id == 0u);
        let orders = select(of_others, directive.orders, directive.effect_id == own.effect_id);
        if (orders & ORDER_KILL) != 0u {
            particle.life = 0u;
            push_dead(slot);
        }
        obey_stop(&particle, orders);
        if (orders & ORDER_TINT) != 0u {
            own.shade = color(&particle, own, directive);
        }
        if (orders & ORDER_FOLLOW) != 0u && kind_has(kind_of(particle), HAS_LOCAL_SPACE) {
            carry(&particle, &own, directive);
        }
        if orders != 0u {
            store(slot, particle, own);
        }
    }
}

fn carry(p: ptr<function, Particle>, own: ptr<function, Anchor>, directive: Directive) {
    let before = *own;
    (*own).origin = directive.position;
    (*own).axes = directive.axes;
    (*own).turn = directive.turn;
    if all(before.axes == directive.axes) && before.turn == directive.turn {
        (*p).position += directive.position - before.origin;
        return;
    }
    let change = mat2x2f(to_world(*own, to_own(before, vec2f(1.0, 0.0))), to_world(*own, to_own(before, vec2f(0.0, 1.0))));
    (*p).position = directive.position + change * ((*p).position - before.origin);
    (*p).velocity = change * (*p).velocity;
    (*own).carry = change * before.carry;
    (*p).tint_scale = tint_and_scale((*p).tint_scale, directive.tint_scale);
}
