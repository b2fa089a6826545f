// Adds light to a pixel with one 64-bit atomic, in the layout of `additive/accumulation`.
//
// Whoever overflows a channel sets its top four bits, so a sum saturates at `MAX_LIGHT` and never wraps to dark.

#import additive/accumulation

@group(2) @binding(0) var<storage, read_write> accumulation: array<atomic<u64>>;

fn packed(units: vec3u) -> u64 {
    return u64(units.r) | (u64(units.g) << 21u) | (u64(units.b) << 42u);
}

fn add_units(pixel: u32, units: vec3u) {
    let added = packed(units);
    let old = atomicAdd(&accumulation[pixel], added);
    let carries = old ^ added ^ (old + added);
    let over = vec3u(u32(carries >> 21u), u32(carries >> 42u), u32(carries >> 63u)) & vec3u(1u);
    if (over.r | over.g | over.b) != 0u {
        atomicOr(&accumulation[pixel], packed(over * SATURATED));
    }
}
