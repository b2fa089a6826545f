// Lights walls as `faces.wgsl` does, where their cells are smaller than the depth to which they are lit.
// Such cells are the steps of slopes and curves, so a texel looks eight ways, which evens the steps out.

#import lighting/field
#import shared/fullscreen
#import shared/texels

@group(1) @binding(0) var open_light: texture_2d<f32>;

// The inner corner of a step is in the shadow of that step, which a true slope would not have.
fn out_of_notch(texel: vec2i) -> vec2i {
    let cell = cell_of(texel);
    let before = vec2(is_solid(cell - vec2i(1, 0)), is_solid(cell - vec2i(0, 1)));
    let after = vec2(is_solid(cell + vec2i(1, 0)), is_solid(cell + vec2i(0, 1)));
    let away = vec2i(before) - vec2i(after);
    let outside = texel + away * vec2i(vec2u(1u) << field.wall_shift);
    let is_notch = all(away != vec2i(0)) && !is_solid(cell + away);
    let is_in_field = all(vec2u(outside) < textureDimensions(open_light));
    return select(texel, outside, is_notch && is_in_field);
}

// The light in front of the first face in a direction, faded by the way there.
fn from_face(texel: vec2i, toward: vec2i) -> vec3f {
    let size = vec2i(vec2u(1u) << field.wall_shift);
    let inside = (texel + field.wall_offset) & (size - 1);
    var depth = max(toward, vec2i(0)) * (size - 1) - toward * inside;
    while all(depth < field.face_texels) && is_solid(cell_of(texel + (depth + 1) * toward)) {
        depth += abs(toward) * size;
    }
    let shares = vec2f(depth) / vec2f(max(field.face_texels - 1, vec2i(1)));
    let fade = select(0.0, saturate(1.0 - length(shares)), all(depth < field.face_texels));
    return load_or_zero(open_light, out_of_notch(texel + (depth + 1) * toward)).rgb * fade * fade;
}

// Takes the strongest face. A plane of directions has signs, so that is the strongest of either sign.
@fragment
fn light_faces(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let texel = vec2i(position.xy);
    if !is_solid(cell_of(texel)) {
        return textureLoad(open_light, out_of_notch(texel), 0);
    }
    var most = vec3f(0.0);
    var least = vec3f(0.0);
    var toward = vec2i(1, 0);
    for (var eighth = 0; eighth < 8; eighth++) {
        let light = from_face(texel, toward);
        most = max(most, light);
        least = min(least, light);
        toward = sign(toward + vec2i(-toward.y, toward.x));
    }
    return vec4f(most + least, 0.0);
}
