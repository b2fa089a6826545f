// Adds light to a pixel so that each channel stops at `MAX_LIGHT` and leaves the others alone, in whatever
// order threads come.
//
// Whoever wraps a channel carries 1 into the next, and then takes it back. It does so by adding all ones,
// not by subtracting: that can only carry upward again, so no thread borrows from a channel that is empty.

#import $add
#import additive/accumulation

// Green straddles two words, so it can seem a little under 0, which is just under its top, while a carry
// is on its way between them. So it is saturated when it rises past this mark, not when it wraps.
const GREEN_MARK = (SATURATED + MOST_UNITS + 1u) / 2u;

// What an add leaves for `settle` to do.
struct Overflow {
    pixel: u32,
    // One for each channel that wrapped, and one if green passed its mark.
    bits: u32,
}

// What each channel carries into the next when `added` meets `old`.
fn carries_of(old: vec3u, added: vec3u) -> vec3u {
    let red = (old.r + added.r) >> CHANNEL_BITS;
    let green = (old.g + added.g + red) >> CHANNEL_BITS;
    return vec3u(red, green, (old.b + added.b + green) >> CHANNEL_BITS);
}

fn add_channels(pixel: u32, units: vec3u) -> vec3u {
    return units_of(add_words(pixel, words_of(units)));
}

// No channel of `units` may be above `SATURATED`.
fn add_units(pixel: u32, units: vec3u) -> Overflow {
    let old = add_channels(pixel, units);
    let carries = carries_of(old, units);
    let passes_mark = u32(old.g < GREEN_MARK) & u32(old.g + units.g + carries.r >= GREEN_MARK);
    return Overflow(pixel, carries.r | (carries.g << 1u) | (carries.b << 2u) | (passes_mark << 3u));
}

// Takes back the carries of one add, and saturates its channels. Any number of other adds may come between.
fn settle(overflow: Overflow) {
    if overflow.bits == 0u {
        return;
    }
    let pixel = overflow.pixel;
    let bits = (vec4u(overflow.bits) >> vec4u(0u, 1u, 2u, 3u)) & vec4u(1u);
    // Taking red's carry back from green carries into blue again.
    let from_green = vec3u(0u, bits.r * MOST_UNITS, 0u);
    let again = carries_of(add_channels(pixel, from_green), from_green);
    add_channels(pixel, vec3u(0u, 0u, ((bits.g + again.g) * MOST_UNITS) & MOST_UNITS));
    let top_bits = words_of(vec3u(bits.r, 0u, bits.b | again.b) * SATURATED);
    set_bits(pixel, top_bits | vec2u(bits.a * GREEN_IS_SATURATED, 0u));
}
