// Spawning: from a burst and a play to particles. Mirrors `src/sim/spawn.rs`.

#import generated/constants
#import shared/integrator
#import shared/math
#import shared/particle
#import shared/random
#import sim/burst_params
#import sim/params
#import sim/pool
#import sim/step
#import sim/walls

struct Spawn {
    position: vec2f,
    position_stride: vec2f,
    velocity: vec2f,
    age: f32,
    age_stride: f32,
    angle: f32,
    angle_stride: f32,
    scale: f32,
    tint_scale: u32,
    kind: u32,
    count: u32,
    seed: u32,
    first: u32,
    total: u32,
    before: u32,
}

fn between(range: vec2f, bits: u32) -> f32 {
    return range.x + (range.y - range.x) * unit(bits);
}

fn multiply_tint(tint_scale: u32, shade: u32) -> u32 {
    let tint = (tint_bytes_of(tint_scale) * tint_bytes_of(shade) + 127u) / 255u;
    return tint.r | (tint.g << 8u) | (tint.b << 16u) | ((tint_scale >> SCALE_SHIFT) << SCALE_SHIFT);
}

// Particle `index` of a spawn, brought up to the present.
fn spawn_particle(spawn: Spawn, index: u32, is_child: bool) -> Particle {
    let burst = &burst_params[spawn.kind];
    let key = hash(spawn.seed ^ hash(spawn.first + index));

    let spread = (*burst).life_spread;
    let share = draw(key, STREAM_LIFE) >> 16u;
    let life = (*burst).life_min + (spread >> 16u) * share + (((spread & 0xffffu) * share) >> 16u);

    let extent = (*burst).extent;
    let in_box = (vec2f(unit(draw(key, STREAM_AREA_U)), unit(draw(key, STREAM_AREA_V))) - 0.5) * extent;
    let in_ring = direction(unit(draw(key, STREAM_AREA_U))) * sqrt(max(between(extent, draw(key, STREAM_AREA_V)), 0.0));
    let offset = select(in_box, in_ring, (*burst).round == 1u);

    let heading = (*burst).heading;
    let speed = between((*burst).speed, draw(key, STREAM_SPEED));
    var ahead = direction((*burst).angle + (unit(draw(key, STREAM_CONE)) - 0.5) * (*burst).cone) * speed;
    if heading == HEADING_INWARD {
        let ticks = select(f32(life) / TICK / max(command.params.ageing, MIN_DIVISOR), IMMORTAL_ARRIVAL, life == FOREVER);
        ahead = -offset / max(integrator_for(log_drag_on(spawn.kind), ticks).reach, MIN_DIVISOR);
    } else if heading == HEADING_OUTWARD && dot(offset, offset) > 1e-12 {
        ahead = rotate(direction((*burst).angle), normalize(offset)) * speed;
    }
    let least = (*burst).spray_min;
    let in_spray = vec2f(unit(draw(key, STREAM_SPRAY_X)), unit(draw(key, STREAM_SPRAY_Y)));
    let spray = least + ((*burst).spray_max - least) * in_spray;
    let velocity = ahead + perp(ahead) * (*burst).sideways * (2.0 * unit(draw(key, STREAM_SIDEWAYS)) - 1.0) + spray;

    let play = f32(index / spawn.count);
    let turn = direction(spawn.angle + spawn.angle_stride * play) * spawn.scale;
    let own = draw(key, STREAM_IDENTITY);
    let origin = spawn.position + spawn.position_stride * play;
    var particle = Particle(
        birthplace(origin, origin + rotate(turn, offset), is_child),
        0u,
        spawn.velocity + rotate(turn, velocity),
        0.0,
        life,
        (own & ~KIND_MASK) | spawn.kind,
        multiply_tint(spawn.tint_scale, (*burst).shades[own % SHADES]),
    );
    catch_up(&particle, max(spawn.age + spawn.age_stride * play, 0.0));
    return particle;
}

// One burst of a dead particle's sub-emitter, at the place and time of the death.
fn sub_emitter_of(parent: Parent, child: u32) -> Spawn {
    var spawn: Spawn;
    spawn.kind = burst_params[parent.identity & KIND_MASK].children[child];
    spawn.age = parent.since_death;
    spawn.position = parent.position;
    spawn.velocity = parent.velocity * burst_params[spawn.kind].inherit;
    spawn.scale = scale_of(parent.tint_scale);
    spawn.tint_scale = parent.tint_scale;
    spawn.count = burst_params[spawn.kind].count;
    spawn.seed = draw(parent.identity >> KIND_BITS, child);
    return spawn;
}
