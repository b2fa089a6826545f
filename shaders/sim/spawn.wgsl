// Spawning: from a burst and a play to particles. Mirrors `src/sim/spawn.rs`.

#import generated/constants
#import shared/anchor
#import shared/integrator
#import shared/math
#import shared/particle
#import shared/random
#import sim/burst_params
#import sim/directive
#import sim/params
#import sim/pool
#import sim/steering
#import sim/step
#import sim/walls

struct Spawn {
    position: vec2f,
    position_stride: vec2f,
    velocity: vec2f,
    own_offset: vec2f,
    world_offset: vec2f,
    axes: vec2f,
    age: f32,
    age_stride: f32,
    angle: f32,
    angle_stride: f32,
    scatter: f32,
    tint_scale: u32,
    effect_id: u32,
    shade: u32,
    kind: u32,
    count: u32,
    members: u32,
    rank: u32,
    seed: u32,
    first: u32,
    total: u32,
    before: u32,
}

fn even_shares(spawn: Spawn, index: u32) -> vec3f {
    let burst = &burst_params[spawn.kind];
    let member = (spawn.first + index) % max((*burst).count_max, 1u) % spawn.members;
    let around = f32(member) / f32(spawn.members);
    let along = select(0.5, f32(member) / f32(max(spawn.members - 1u, 1u)), spawn.members > 1u);
    let spiral = vec2f(unit((member * GOLDEN) ^ (1u << 31u)), (f32(member) + 0.5) / f32(spawn.members));
    let extent = (*burst).extent;
    let in_ring = select(spiral, vec2f(around, 0.0), extent.x == extent.y);
    let in_box = select(spiral.yx, vec2f(along), min(extent.x, extent.y) == 0.0);
    return vec3f(select(in_box, in_ring, (*burst).round == 1u), select(around + 0.5, along, (*burst).cone < 1.0));
}

fn date_of(ago: f32) -> u32 {
    let steps = i32(floor((command.interval.now - ago) * BIRTH_STEPS + BIRTH_PHASE));
    return command.interval.tick * u32(BIRTH_STEPS) + bitcast<u32>(steps);
}

// Particle `index` of a spawn, brought up to the present. It also sets `anchor`.
fn spawn_particle(spawn: Spawn, index: u32, is_child: bool) -> Particle {
    let burst = &burst_params[spawn.kind];
    let key = hash(spawn.seed ^ hash(spawn.first + index));

    let spread = (*burst).life_spread;
    let share = draw(key, STREAM_LIFE) >> 16u;
    let life = (*burst).life_min + (spread >> 16u) * share + (((spread & 0xffffu) * share) >> 16u);

    let extent = (*burst).extent;
    var shares = vec3f(unit(draw(key, STREAM_AREA_U)), unit(draw(key, STREAM_AREA_V)), unit(draw(key, STREAM_CONE)));
    if kind_has(spawn.kind, HAS_EVEN_SPREAD) {
        shares = even_shares(spawn, index);
    }
    let in_box = (shares.xy - 0.5) * extent;
    let around = direction((*burst).sector.x + (*burst).sector.y * shares.x);
    let drawn = extent.x + (extent.y - extent.x) * shares.y;
    let has_radius = kind_has(spawn.kind, HAS_START_RADIUS);
    let in_ring = around * select(sqrt(max(drawn, 0.0)), drawn, has_radius);
    let offset = select(in_box, in_ring, (*burst).round == 1u);

    let heading = (*burst).heading;
    let speed = between((*burst).speed, draw(key, STREAM_SPEED));
    var ahead = direction((*burst).angle + (shares.z - 0.5) * (*burst).cone) * speed;
    if heading == HEADING_INWARD {
        let ticks = select(f32(life) / TICK / max(command.params.ageing, MIN_DIVISOR), IMMORTAL_ARRIVAL, life == FOREVER);
        let outward = select(direction_of(offset, vec2f(0.0)), around, (*burst).round == 1u);
        let end = outward * between((*burst).end_radius, draw(key, STREAM_SPEED));
        ahead = (end - offset) / max(integrator_for(log_drag_on(spawn.kind), ticks).reach, MIN_DIVISOR);
    } else if heading == HEADING_OUTWARD && (has_radius | (dot(offset, offset) > 1e-12)) {
        ahead = rotate(direction((*burst).angle), select(normalize(offset), around, has_radius)) * speed;
    }
    let least = (*burst).spray_min;
    let in_spray = vec2f(unit(draw(key, STREAM_SPRAY_X)), unit(draw(key, STREAM_SPRAY_Y)));
    let spray = least + ((*burst).spray_max - least) * in_spray;
    let velocity = ahead + perp(ahead) * (*burst).sideways * (2.0 * unit(draw(key, STREAM_SIDEWAYS)) - 1.0) + spray;

    let play = f32(index / spawn.count);
    let angle = spawn.angle + spawn.angle_stride * play;
    let turn = direction(angle) * spawn.scatter;
    let own = draw(key, STREAM_IDENTITY);
    let origin = spawn.position + spawn.position_stride * play;
    let identity = (own & ~KIND_MASK) | spawn.kind;
    let age = max(spawn.age + spawn.age_stride * play, 0.0);
    steer(identity, spawn.tint_scale);
    let shade = (*burst).shades[own % SHADES];
    anchor = Anchor(origin, vec2f(0.0), spawn.axes, angle, date_of(age), spawn.rank, spawn.first + index, spawn.effect_id, multiply_tint(spawn.shade, shade));
    var particle = Particle(
        birthplace(origin, origin + spawn.world_offset + rotate(turn, (offset + (*burst).offset + spawn.own_offset) * spawn.axes), is_child),
        0u,
        spawn.velocity + rotate(turn, velocity * spawn.axes),
        0.0,
        life,
        identity,
        multiply_tint(spawn.tint_scale, shade),
    );
    if may_be_held() && spawn.effect_id != 0u && command.directive_count > 0u {
        adopt(&particle, directive_in_slot(spawn.effect_id));
    }
    catch_up(&particle, age);
    return particle;
}

fn adopt(p: ptr<function, Particle>, directive: Directive) {
    if directive.effect_id == anchor.effect_id {
        obey_stop(p, directive.orders);
        if directive.opacity < 1.0 {
            anchor.shade = color(p, anchor, directive);
        }
    }
}

// One burst of a dead particle's sub-emitter, at the place and time of the death.
fn sub_emitter_of(parent: Parent, child: u32) -> Spawn {
    var spawn: Spawn;
    spawn.kind = burst_params[parent.identity & KIND_MASK].children[child];
    spawn.age = parent.since_death;
    spawn.position = parent.position;
    spawn.velocity = parent.velocity * burst_params[spawn.kind].inherit;
    spawn.axes = vec2f(scale_of(parent.tint_scale));
    spawn.scatter = 1.0;
    spawn.tint_scale = parent.tint_scale;
    spawn.effect_id = parent.effect_id;
    spawn.shade = parent.shade & UNTINTED;
    spawn.seed = draw(parent.identity >> KIND_BITS, child);
    let least = burst_params[spawn.kind].count_min;
    spawn.count = least + draw(spawn.seed, STREAM_COUNT) % (burst_params[spawn.kind].count_max - least + 1u);
    spawn.members = spawn.count;
    spawn.rank = ((parent.identity >> KIND_BITS) << BURST_BITS) | child;
    if may_be_held() && parent.effect_id != 0u && kind_has(spawn.kind, HAS_LOCAL_SPACE) {
        let effect = directive_in_slot(parent.effect_id);
        if effect.effect_id == parent.effect_id {
            spawn.position = effect.position;
            let motion = convey(effect, vec4f(parent.position, spawn.velocity), spawn.age, 0.0);
            spawn.world_offset = motion.xy - effect.position;
            spawn.velocity = motion.zw;
            spawn.axes = effect.axes;
            spawn.angle = effect.turn;
        }
    }
    return spawn;
}
