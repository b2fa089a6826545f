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

// No channel of `units` may be above `SATURATED`.
fn add_units(pixel: u32, units: vec3u) {
    var added = units;
    var saturated = vec3u(0u);
    // Once, unless a channel wraps; then at most once more for each channel above it.
    loop {
        let old = units_of(add_words(pixel, words_of(added)));
        let red_carry = (old.r + added.r) >> CHANNEL_BITS;
        let green = old.g + added.g + red_carry;
        let green_carry = green >> CHANNEL_BITS;
        let blue_carry = (old.b + added.b + green_carry) >> CHANNEL_BITS;

        let overflows = vec3u(red_carry, u32(old.g < GREEN_MARK) & u32(green >= GREEN_MARK), blue_carry);
        saturated |= overflows & vec3u(added != vec3u(MOST_UNITS));
        added = vec3u(0u, red_carry, green_carry) * MOST_UNITS;
        if (red_carry | green_carry) == 0u { break; }
    }
    if (saturated.r | saturated.g | saturated.b) != 0u {
        let top_bits = words_of(vec3u(saturated.r, 0u, saturated.b) * SATURATED);
        set_bits(pixel, top_bits | vec2u(saturated.g * GREEN_IS_SATURATED, 0u));
    }
}
