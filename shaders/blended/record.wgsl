// A billboard's record: a particle, and what it needs of its anchor, in three texels.
// Mirrors `src/gpu/blended/sorter.rs`.

#import generated/constants
#import shared/particle

struct Record {
    particle: Particle,
    origin: vec2f,
    // See `Anchor::stance` in `src/sim/anchor.rs`.
    stance: u32,
}

fn facing_of(record: Record) -> f32 {
    return f32((record.stance & UNTINTED) >> 1u) / FACING_STEPS;
}

// The factors on its own two axes.
fn mirror_of(record: Record) -> vec2f {
    return vec2f(1.0, 1.0 - 2.0 * f32(record.stance & 1u));
}

fn opacity_of(record: Record) -> f32 {
    return 1.0 - f32(record.stance >> SCALE_SHIFT) / 255.0;
}

fn first_texel_of(index: u32) -> vec2u {
    return vec2u(index % RECORDS_IN_A_ROW * RECORD_TEXELS, index / RECORDS_IN_A_ROW);
}

fn record_from(texels: array<vec4u, RECORD_TEXELS>) -> Record {
    let position = bitcast<vec2f>(texels[0].xy);
    let motion = bitcast<vec3f>(vec3u(texels[0].w, texels[1].xy));
    let particle = Particle(position, texels[0].z, motion.xy, motion.z, texels[1].z, texels[1].w, texels[2].x);
    return Record(particle, bitcast<vec2f>(texels[2].yz), texels[2].w);
}

fn texels_of(record: Record) -> array<vec4u, RECORD_TEXELS> {
    let it = record.particle;
    let motion = bitcast<vec3u>(vec3f(it.velocity, it.since_bounce));
    return array(
        vec4u(bitcast<vec2u>(it.position), it.age, motion.x),
        vec4u(motion.yz, it.life, it.identity),
        vec4u(it.tint_scale, bitcast<vec2u>(record.origin), record.stance),
    );
}
