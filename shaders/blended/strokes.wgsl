// Draws strokes tile by tile, from the tables of `src/stroke/mesh.rs`. Lengths are in the picture's pixels.

#import blended/atlas
#import blended/noise
#import blended/output
#import blended/user
#import blended/user_shape
#import generated/constants
#import shared/math
#import shared/texels

struct StrokeTarget {
    // A scale, and then an offset.
    clip_from_picture: vec4f,
    // The width of one of its own pixels.
    pixel: f32,
    @size(12) seconds: f32,
}

@group(0) @binding(0) var<uniform> canvas: StrokeTarget;
@group(0) @binding(1) var table: texture_2d<f32>;
@group(0) @binding(2) var tiles: texture_2d<f32>;

struct Stroke {
    // The length that shows; the softness; 1 if it is a loop, which has no ends; and its mitre.
    outline: vec4f,
    // The number of its shader; its random number; the pixels to a world unit; and its radius without any taper.
    given: vec4f,
    // The top left and the size of its frame in the atlas. The size is 0 if it has no texture.
    cell: vec4f,
    // The place in a frame at its start, the frames to a pixel, and their sharpness.
    tiling: vec4f,
    // The place in the noise at its start, the tiles of noise to a pixel, and the level to read.
    grain: vec4f,
    // 1 if it is lit.
    matter: vec4f,
}

fn place_of(texel: u32) -> vec2u {
    return vec2u(texel % STROKE_TABLE_WIDTH, texel / STROKE_TABLE_WIDTH);
}

fn load(texel: u32) -> vec4f {
    return textureLoad(table, place_of(texel), 0);
}

// What every pipeline needs of a tile.
struct TileFragment {
    @builtin(position) position: vec4f,
    @location(0) point: vec2f,
    // Its first segment, one past its last, and its stroke.
    @location(1) @interpolate(flat, either) texels: vec3u,
    @location(2) @interpolate(flat, either) outline: vec4f,
    // Those of a stroke that has one colour.
    @location(3) @interpolate(flat, either) color: vec4f,
    // And then the width of a pixel.
    @location(4) @interpolate(flat, either) share: vec4f,
}

@vertex
fn vs_stroke(@builtin(vertex_index) vertex: u32) -> TileFragment {
    let first = place_of(2u * (vertex / BILLBOARD_VERTICES));
    let box = textureLoad(tiles, first, 0);
    let list = vec3u(textureLoad(tiles, first + vec2u(1u, 0u), 0).xyz);
    let corner = vertex % 4u;
    let point = select(box.xy, box.zw, vec2(corner == 1u || corner == 2u, corner >= 2u));
    let outline = load(list.z);
    let color = load(list.z + STROKE_TEXELS);
    return TileFragment(
        vec4f(point * canvas.clip_from_picture.xy + canvas.clip_from_picture.zw, 0.0, 1.0),
        point,
        vec3u(list.x, list.x + 2u * list.y, list.z),
        outline,
        color,
        vec4f(own_share(color, load(list.z + STROKE_TEXELS + 1u).x, load(list.z + 5u).x), canvas.pixel),
    );
}

// How a pixel lies to one segment, or to the nearest.
struct Contact {
    cover: f32,
    // From the centre line, along it and across it, as shares of the radius there.
    away: vec2f,
    axis: vec2f,
    // From the start of the stroke, and as a share of the segment.
    along: f32,
    share: f32,
    // How far from the centre line it has any cover.
    reach: f32,
    paint: u32,
}

fn contact_with(segment: u32, in: TileFragment) -> Contact {
    let ends = load(segment);
    // The radius at each end, the way to its start, and its paint.
    let measures = load(segment + 1u);
    let way = ends.zw - ends.xy;
    let inverse_length = inverseSqrt(max(dot(way, way), 1e-12));
    let axis = way * inverse_length;
    let offset = vec2f(dot(in.point - ends.xy, axis), dot(in.point - ends.xy, perp(axis)));
    let share = saturate(offset.x * inverse_length);
    let span = dot(way, axis);
    let past = offset.x - share * span;
    // An end of the stroke is square. A joint is round, but only in the wedge between its segments, or it would bulge
    // past a taper, and past an end that is near.
    let is_end = in.outline.z == 0.0 && select(measures.z + span > in.outline.x - 0.01, measures.z < 0.01, past < 0.0);
    let is_near = is_end || abs(past) <= in.outline.w * abs(offset.y) + 0.05;
    let away = vec2f(select(past, 0.0, is_end), offset.y);
    let radius = mix(measures.x, measures.y, share);
    let distance = length(away);

    // Each pair of edges is the difference of two ramps, which keeps the total however thin or soft it is.
    let blur = in.outline.y * radius;
    let along = measures.z + offset.x;
    let inside = vec4f(radius - distance, -radius - distance, along, along - in.outline.x);
    let ramps = saturate(inside * inverseSqrt(4.0 * blur * blur + in.share.w * in.share.w) + 0.5);
    let edges = mix(ramps, ramps * ramps * (3.0 - 2.0 * ramps), saturate(blur / in.share.w));
    let cover = (edges.x - edges.y) * max(edges.z - edges.w, in.outline.z) * f32(is_near);
    return Contact(cover, away / max(radius, 0.5), axis, along - away.x, share, radius + blur + in.share.w, u32(measures.w));
}

// For strokes that have one colour and nothing more.
@fragment
fn fs_plain_stroke(in: TileFragment) -> Targets {
    var cover = 0.0;
    var segment = in.texels.x;
    loop {
        cover = max(cover, contact_with(segment, in).cover);
        segment += 2u;
        if segment >= in.texels.y { break; }
    }
    return finish(at_most_opaque(in.color * cover), in.share.xyz);
}

// How surely a contact is with another strand than `first`, which is so where a stroke crosses itself or turns back.
fn apartness(contact: Contact, first: Contact, in: TileFragment) -> f32 {
    let way = abs(contact.along - first.along);
    let shortest = select(way, min(way, in.outline.x - way), in.outline.z > 0.0);
    return select(1.0, saturate(shortest / max(first.reach, contact.reach) - 1.0), first.cover > 0.0);
}

struct Strand {
    // With the segment that covers the pixel most, and among equals the nearest.
    contact: Contact,
    // The least and the greatest `along` of those segments.
    span: vec2f,
}

// It leaves out the strand that `first` is on, if that has any cover.
fn nearest_strand(in: TileFragment, first: Contact) -> Strand {
    var it = Strand(Contact(), vec2f(1e30, -1e30));
    var best = -1e30;
    var segment = in.texels.x;
    loop {
        var contact = contact_with(segment, in);
        contact.cover *= apartness(contact, first, in);
        let score = contact.cover - 0.01 * length(contact.away);
        if contact.cover > 0.0 {
            it.span = vec2f(min(it.span.x, contact.along), max(it.span.y, contact.along));
            if score > best {
                it.contact = contact;
                best = score;
            }
        }
        segment += 2u;
        if segment >= in.texels.y { break; }
    }
    return it;
}

// `across` is from −1 to 1. A frame has an empty border, so a second tap adds what the next tile gives at their seam.
fn stroke_texel(it: Stroke, along: f32, across: f32) -> vec4f {
    let size = it.cell.zw;
    let texel = sharpened(vec2f(fract(it.tiling.x + along * it.tiling.y), 0.5 + across / 2.0) * size, it.tiling.zw);
    let row = clamp(texel.y, 0.5, max(size.y - 0.5, 0.5));
    let wrapped = clamp(texel.x + select(size.x, -size.x, 2.0 * texel.x > size.x), -0.5, size.x + 0.5);
    let sum = tap(it.cell.xy + vec2f(texel.x, row), atlas_scale()) + tap(it.cell.xy + vec2f(wrapped, row), atlas_scale());
    return select(vec4f(1.0), sum, size.x > 0.0);
}

fn shade_strand(in: TileFragment, it: Stroke, contact: Contact) -> Targets {
    let color = mix(load(contact.paint), load(contact.paint + 2u), contact.share);
    // The glow, the share of life, and how far it has dissolved.
    let curves = mix(load(contact.paint + 1u), load(contact.paint + 3u), contact.share);
    let across = select(-1.0, 1.0, contact.away.y > 0.0) * length(contact.away);

    var cover = contact.cover;
    if curves.z > 0.0 {
        let place = it.grain.xy + vec2f(contact.along, across * it.given.w) * it.grain.z;
        cover *= undissolved(noise_at(place, min(it.grain.w, COARSEST_EROSION)).erosion, curves.z, in.outline.y / 2.0);
    }
    let size = vec2f(in.outline.x / 2.0, it.given.w);
    let shape = Shape(vec2f(contact.along / size.x - 1.0, across), size / it.given.z, in.share.w / size, curves.y, it.given.y, canvas.seconds);
    let texel = stroke_texel(it, contact.along, across) * user_texel(u32(it.given.x), shape);
    if DISTORTS {
        let push = select(magnifier(contact.away), push_of(texel), it.cell.z + it.given.x > 0.0);
        return finish_push(rotate(contact.axis, push), color.r * cover);
    }
    return finish(at_most_opaque(texel * color * cover), own_share(color, curves.x, it.matter.x));
}

// Where two strands meet, the pixel has the greater of them in each channel. So neither has a cut, and they do not add up.
@fragment
fn fs_stroke(in: TileFragment) -> Targets {
    let first = in.texels.z;
    let it = Stroke(in.outline, load(first + 1u), load(first + 2u), load(first + 3u), load(first + 4u), load(first + 5u));
    var sum = Targets();
    var last = Contact();
    for (var count = 1u; count <= 2u; count++) {
        let strand = nearest_strand(in, last);
        let shaded = shade_strand(in, it, strand.contact);
        if DISTORTS {
            return shaded;
        }
        sum = Targets(max(sum.color, shaded.color), max(sum.own, shaded.own));
        last = strand.contact;
        if count == 2u || strand.span.y - strand.span.x <= last.reach { break; }
    }
    return sum;
}
