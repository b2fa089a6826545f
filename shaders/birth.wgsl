// From a burst and a play to particles. Mirrors `src/particles/birth.rs`.

const OUTWARD = 1u;
const INWARD = 2u;

struct BurstParams {
    acceleration: vec2f,
    extent: vec2f,
    speed: vec2f,
    spray_min: vec2f,
    spray_max: vec2f,
    log_drag: f32,
    life_min: u32,
    life_spread: u32,
    round: u32,
    heading: u32,
    angle: f32,
    cone: f32,
    sideways: f32,
    inherit: f32,
    count: u32,
    padding: u32,
    child_count: u32,
    children: array<u32, 8>,
    shades: array<u32, 16>,
}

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

@group(0) @binding(4) var<storage> burst_params: array<BurstParams>;

fn between(range: vec2f, bits: u32) -> f32 {
    return range.x + (range.y - range.x) * unit(bits);
}

fn shaded(tint_scale: u32, shade: u32) -> u32 {
    let tint = (channels_of(tint_scale) * channels_of(shade) + 127u) / 255u;
    return tint.r | (tint.g << 8u) | (tint.b << 16u) | (tint_scale & 0xff000000u);
}

// Particle `index` of a spawn, brought up to the present.
fn spawn_particle(spawn: Spawn, index: u32) -> Particle {
    let burst = &burst_params[spawn.kind];
    let key = hash(spawn.seed ^ hash(spawn.first + index));

    let spread = (*burst).life_spread;
    let share = draw(key, 0u) >> 16u;
    let life = (*burst).life_min + (spread >> 16u) * share + (((spread & 0xffffu) * share) >> 16u);

    let extent = (*burst).extent;
    let in_box = (vec2f(unit(draw(key, 1u)), unit(draw(key, 2u))) - 0.5) * extent;
    let in_ring = direction(unit(draw(key, 1u))) * sqrt(max(between(extent, draw(key, 2u)), 0.0));
    let offset = select(in_box, in_ring, (*burst).round == 1u);

    let heading = (*burst).heading;
    let speed = between((*burst).speed, draw(key, 4u));
    var ahead = direction((*burst).angle + (unit(draw(key, 3u)) - 0.5) * (*burst).cone) * speed;
    if heading == INWARD {
        let ticks = select(f32(life) / TICK / max(command.params.ageing, 1e-3), 60.0, life == FOREVER);
        ahead = -offset / max(integrator_for(forces_on(spawn.kind).log_drag, ticks).reach, 1e-3);
    } else if heading == OUTWARD && dot(offset, offset) > 1e-12 {
        ahead = rotate(direction((*burst).angle), normalize(offset)) * speed;
    }
    let least = (*burst).spray_min;
    let spray = least + ((*burst).spray_max - least) * vec2f(unit(draw(key, 5u)), unit(draw(key, 6u)));
    let velocity = ahead + perp(ahead) * (*burst).sideways * (2.0 * unit(draw(key, 7u)) - 1.0) + spray;

    let play = f32(index / spawn.count);
    let turn = direction(spawn.angle + spawn.angle_stride * play) * spawn.scale;
    let own = draw(key, 8u);
    var particle = Particle(
        spawn.position + spawn.position_stride * play + rotate(turn, offset),
        0u,
        spawn.velocity + rotate(turn, velocity),
        0.0,
        life,
        (own & 0xfffff000u) | spawn.kind,
        shaded(spawn.tint_scale, (*burst).shades[own & 15u]),
    );
    catch_up(&particle, max(spawn.age + spawn.age_stride * play, 0.0));
    return particle;
}

// The play of one burst of a dead particle's sub-effect, at the place and time of the death.
fn sub_emitter_of(parent: Particle, child: u32) -> Spawn {
    let forces = forces_on(kind_of(parent));
    var spawn: Spawn;
    spawn.kind = burst_params[kind_of(parent)].children[child];
    spawn.age = f32(parent.age - min(parent.life, parent.age)) / TICK / max(command.params.ageing, 1e-3);
    let back = integrator_for(forces.log_drag, -clamp_look_back(forces.log_drag, min(spawn.age, parent.since_bounce)));
    spawn.position = parent.position + displacement(back, parent.velocity, forces.acceleration);
    spawn.velocity = velocity_after(back, parent.velocity, forces.acceleration) * burst_params[spawn.kind].inherit;
    spawn.scale = scale_of(parent.tint_scale);
    spawn.tint_scale = parent.tint_scale;
    spawn.count = burst_params[spawn.kind].count;
    spawn.seed = draw(parent.identity >> 12u, child);
    return spawn;
}
