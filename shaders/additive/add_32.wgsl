// Adds light to a pixel with two 32-bit atomics, in the layout of `additive/accumulation`.
//
// Whoever overflows a channel sets its top four bits, so a sum saturates at `MAX_LIGHT` and never wraps to dark.

#import additive/accumulation

@group(2) @binding(0) var<storage, read_write> accumulation: array<atomic<u32>>;

fn add_units(pixel: u32, units: vec3u) {
    let words = words_of(units);
    let low = words.x;
    let old_low = atomicAdd(&accumulation[2u * pixel], low);
    let high = words.y + u32(old_low + low < low);
    let old_high = atomicAdd(&accumulation[2u * pixel + 1u], high);

    let low_carries = old_low ^ low ^ (old_low + low);
    let high_carries = old_high ^ high ^ (old_high + high);
    let over = vec3u(low_carries >> 21u, high_carries >> 10u, high_carries >> 31u) & vec3u(1u);
    if (over.r | over.g | over.b) != 0u {
        let saturated = words_of(over * SATURATED);
        atomicOr(&accumulation[2u * pixel], saturated.x);
        atomicOr(&accumulation[2u * pixel + 1u], saturated.y);
    }
}
