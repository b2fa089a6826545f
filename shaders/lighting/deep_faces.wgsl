// Does what `faces.wgsl` does, for walls whose cells are smaller than the depth to which they are lit.

#import lighting/field
#import shared/fullscreen
#import shared/texels

@group(1) @binding(0) var open_light: texture_2d<f32>;

// The light of the first open cell in a direction, faded by the way there. Its alpha is 1 if there is such a cell.
fn from_face(texel: vec2i, toward: vec2i) -> vec4f {
    let size = vec2i(vec2u(1u) << field.wall_shift);
    let inside = (texel + field.wall_offset) & (size - 1);
    let deepest = vec2f(max(field.face_texels - 1, vec2i(1)));
    var depth = max(toward, vec2i(0)) * (size - 1) - toward * inside;
    while all(depth < field.face_texels) {
        let outside = texel + (depth + 1) * toward;
        if !is_solid(cell_of(outside)) {
            let shares = vec2f(depth) / deepest;
            let fade = 1.0 - max(shares.x, shares.y);
            return vec4f(load_or_zero(open_light, outside).rgb * fade * fade, 1.0);
        }
        depth += abs(toward) * size;
    }
    return vec4f(0.0);
}

// The light from along each axis, and from the corners between two sides that are both covered.
struct Faces {
    sides: array<vec3f, 4>,
    corners: vec3f,
}

fn faces_of(texel: vec2i) -> Faces {
    var faces: Faces;
    var side = vec2i(1, 0);
    let first = from_face(texel, side);
    var light = first;
    for (var i = 0; i < 4; i++) {
        let next_side = vec2i(-side.y, side.x);
        var next = first;
        if i < 3 {
            next = from_face(texel, next_side);
        }
        if light.a + next.a == 0.0 {
            faces.corners += from_face(texel, side + next_side).rgb;
        }
        faces.sides[i] = light.rgb;
        side = next_side;
        light = next;
    }
    return faces;
}

@fragment
fn light_faces(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let texel = vec2i(position.xy);
    if !is_solid(cell_of(texel)) {
        return textureLoad(open_light, texel, 0);
    }
    let faces = faces_of(texel);
    let across = max(max(faces.sides[0], faces.sides[2]), faces.corners);
    let down = max(faces.sides[1], faces.sides[3]);
    return vec4f(sqrt(across * across + down * down), 0.0);
}

@fragment
fn direct_faces(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let texel = vec2i(position.xy);
    if !is_solid(cell_of(texel)) {
        return textureLoad(open_light, texel, 0);
    }
    let faces = faces_of(texel);
    return vec4f(faces.sides[0] + faces.sides[1] + faces.sides[2] + faces.sides[3] + faces.corners, 0.0);
}
