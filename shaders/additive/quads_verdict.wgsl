// Reads the census that `quads` has taken: first each row's sum, and then the verdict on them all.

#import additive/budget
#import generated/constants
#import shared/fullscreen

// Each entry point reads one.
@group(0) @binding(0) var census: texture_2d<f32>;
@group(0) @binding(0) var sums: texture_2d<u32>;

@fragment
fn sum_row(@builtin(position) position: vec4f) -> @location(0) vec4u {
    var sum = 0u;
    for (var x = 0u; x < textureDimensions(census).x; x++) {
        sum += u32(dot(textureLoad(census, vec2u(x, u32(position.y)), 0), vec4f(1.0)));
    }
    return vec4u(sum);
}

@fragment
fn judge() -> @location(0) vec4u {
    var verdict = Verdict();
    for (var size_class = 0u; size_class < SIZE_CLASSES; size_class++) {
        verdict = admit(verdict, size_class, textureLoad(sums, vec2u(0u, size_class), 0).x);
    }
    return vec4u(verdict.left_out, verdict.threshold, 0u, 0u);
}
