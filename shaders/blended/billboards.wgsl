// Draws billboards from their sorted records. The vertex shader pulls each record by its index, since instances
// of four vertices would leave most of a GPU's vector lanes empty.

#import blended/atlas
#import blended/figure
#import blended/noise
#import blended/outline
#import blended/output
#import blended/pose
#import blended/record
#import blended/sheet
#import blended/user
#import blended/user_shape
#import figures/*
#import generated/billboard_look
#import generated/constants
#import lighting/shading
#import shared/math
#import shared/particle
#import shared/random
#import shared/source
#import shared/texels

@group(0) @binding(2) var records: texture_2d<u32>;
@group(1) @binding(4) var lighting: texture_2d<f32>;
@group(1) @binding(5) var<uniform> shading: Shading;

// Stands for a texture among the styles.
const TEXTURED = 255u;

// A billboard as it lies in the picture.
struct Placement {
    center: vec2f,
    axis: vec2f,
    radii: vec2f,
    mirror: vec2f,
    // The width of a pixel along its axes, from 1 to √2. A band this wide has one pixel's middle in each row or column.
    footprint: f32,
    // Less than 1 where it has been widened to a pixel.
    weight: f32,
}

fn record_of(vertex: u32) -> Record {
    let first = first_texel_of(vertex / BILLBOARD_VERTICES);
    let second = first + vec2u(1u, 0u);
    let third = first + vec2u(2u, 0u);
    return record_from(array(textureLoad(records, first, 0), textureLoad(records, second, 0), textureLoad(records, third, 0)));
}

// A tiny box is only exact if it is upright.
fn place(record: Record, look: BillboardLook, figure: Figure) -> Placement {
    let radii = min(figure.radii * vec2f(look.stretch_x, look.stretch_y), vec2f(MAX_BILLBOARD_RADIUS));
    let axis = select(axis_of(record, look, figure.axis), vec2f(1.0, 0.0), all(radii < vec2f(1.0)));
    let footprint = 1.0 / max(abs(axis.x), abs(axis.y));
    let wide = max(radii, vec2f(max(figure.least_radius, footprint / 2.0)));
    return Placement(figure.center, axis, wide, mirror_of(record), footprint, radii.x / wide.x * (radii.y / wide.y));
}

fn texture_figure(it: Body, sheet: Sheet) -> Figure {
    return Figure(it.center, vec2f(0.0), it.size * sheet.frames.xy, it.blur, 0.5, false, vec4f(0.0));
}

fn style_figure(style: u32, it: Body) -> Figure {
    #each figures if style == STYLE_$NAME { return $name_figure(it); }
    return Figure();
}

fn style_sample(style: u32, it: Pixel) -> Sample {
    #each figures if style == STYLE_$NAME { return $name_sample(it); }
    return Sample();
}

fn style_push(style: u32, it: Pixel) -> vec2f {
    #each figures if style == STYLE_$NAME { return $name_push(it); }
    return magnifier(it.place) * saturate(4.0 * style_sample(style, it).cover);
}

fn figure_outline(figure: Figure, radii: vec2f) -> Outline {
    if figure.is_round {
        return round_outline(1.0 + figure.blur + BILLBOARD_MARGIN / radii);
    }
    let reach = 1.0 + (figure.blur * min(radii.x, radii.y) + 0.5) / radii;
    return Outline(-reach, reach, vec4f(0.0));
}

// One that cannot be seen has all its vertices in one place.
fn clip_of(it: Placement, corner: vec2f, pose: Pose) -> vec4f {
    let is_seen = pose.body.particle.life != 0u && any(pose.color * it.weight > vec4f(0.0)) && pose.body.dissolve < 1.0;
    let is_drawn = is_seen && !is_in_hole(it.center, (1.0 + 2.0 * pose.body.blur) * length(it.radii));
    return to_clip(select(vec2f(0.0), it.center + rotate(it.axis, corner * it.radii * it.mirror), is_drawn), source.size);
}

fn share_of(pose: Pose) -> vec3f {
    return own_share(pose.color, pose.glow, pose.body.look.is_lit);
}

// Where the light on a billboard comes from, along its own axes: from the side on which lamps and spill are
// stronger, and as far as the ambient light counts, from above.
fn relief_of(it: Placement, pose: Pose) -> vec2f {
    let reach = 0.6 * max(it.radii.x, it.radii.y);
    var toward = vec2f(0.0, -0.45) * dot(shading.ambient, vec3f(4.0));
    var total = dot(shading.ambient, vec3f(4.0)) + 1e-4;
    var side = vec2f(1.0, 0.0);
    for (var i = 0; i < 4; i++) {
        let light = textureSampleLevel(lighting, bilinear, place_in_field(shading, it.center + side * reach), 0.0).rgb;
        let strength = dot(light, vec3f(pose.body.look.is_lit));
        toward += side * strength * 4.0;
        total += strength;
        side = perp(side);
    }
    let relief = toward / max(total, length(toward));
    return rotate(it.axis * vec2f(1.0, -1.0), relief) * it.mirror * 0.5 * saturate(1.0 - pose.glow);
}

// For a layer that has only plain textures, whose edges the empty border of their frames can make.
struct TextureFragment {
    @builtin(position) position: vec4f,
    // In the atlas.
    @location(0) texel: vec2f,
    @location(1) @interpolate(flat, either) color: vec4f,
    // The sharpness, and 1 over the atlas's side.
    @location(2) @interpolate(flat, either) scales: vec3f,
    @location(3) @interpolate(flat, either) share: vec3f,
}

@vertex
fn vs_texture(@builtin(vertex_index) vertex: u32) -> TextureFragment {
    let record = record_of(vertex);
    let pose = pose_of(record);
    let sheet = sheet_of(kind_of(record.particle));
    let it = place(record, pose.body.look, texture_figure(pose.body, sheet));
    let cell = cell_of(record.particle, pose.body.look, sheet, it.radii, it.footprint);
    let corner = outline_vertex(sheet_outline(kind_of(record.particle), cell), vertex % BILLBOARD_VERTICES);
    let texel = cell.texels.xy + (corner + 1.0) / 2.0 * cell.texels.zw;
    return TextureFragment(clip_of(it, corner, pose), texel, pose.color * it.weight, vec3f(cell.scales.zw, atlas_scale()), share_of(pose));
}

@fragment
fn fs_texture(in: TextureFragment) -> Targets {
    return finish(tap(sharpened(in.texel, in.scales.xy), in.scales.z) * in.color, in.share);
}

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) place: vec2f,
    @location(1) @interpolate(flat, either) color: vec4f,
    // The radii, the blur, and how far it has dissolved.
    @location(2) @interpolate(flat, either) size: vec4f,
    // For a texture, the scales of its cell.
    @location(3) @interpolate(flat, either) detail: vec4f,
    @location(4) @interpolate(flat, either) cell_texels: vec4f,
    @location(5) @interpolate(flat, either) noise: vec3f,
    // `share_of`, and 1 over the atlas's side.
    @location(6) @interpolate(flat, either) factors: vec4f,
    // The relief, and how hot it is. For distortion, its x axis and the factor on its y axis.
    @location(7) @interpolate(flat, either) relief: vec3f,
    // Its style, and the number of its shader.
    @location(8) @interpolate(flat, either) style: vec2u,
    // For that shader: its share of life, its random number, the world units to a pixel, and the clock.
    @location(9) @interpolate(flat, either) given: vec4f,
}

@vertex
fn vs_billboard(@builtin(vertex_index) vertex: u32) -> Fragment {
    let record = record_of(vertex);
    let pose = pose_of(record);
    let look = pose.body.look;
    let sheet = sheet_of(kind_of(record.particle));
    let style = select(u32(look.style), TEXTURED, sheet.frames.w > 0.0);
    var figure = texture_figure(pose.body, sheet);
    if style != TEXTURED {
        figure = style_figure(style, pose.body);
    }
    let it = place(record, look, figure);

    var cell = Cell(vec4f(0.0, 0.0, 1.0, 1.0), figure.detail);
    var outline = figure_outline(figure, it.radii);
    if style == TEXTURED {
        cell = cell_of(record.particle, look, sheet, it.radii, it.footprint);
        outline = sheet_outline(kind_of(record.particle), cell);
    }
    var relief = select(vec2f(0.0), it.axis, DISTORTS);
    if !IS_LIGHT && !EMISSION && !DISTORTS && style == STYLE_PUFF {
        relief = relief_of(it, pose);
    }
    let corner = outline_vertex(outline, vertex % BILLBOARD_VERTICES);
    let lot = draw(seed_of(record.particle), SEED_STREAM_NOISE);
    // A radius spans about a quarter of the noise.
    let level = log2(0.25 * NOISE_TEXELS / min(it.radii.x, it.radii.y));
    return Fragment(
        clip_of(it, corner, pose),
        corner,
        pose.color * it.weight,
        vec4f(it.radii, figure.blur, pose.body.dissolve),
        cell.scales,
        cell.texels,
        vec3f(unit(lot), unit(hash(lot)), level),
        vec4f(share_of(pose), atlas_scale()),
        vec3f(relief, select(select(saturate(2.0 * pose.glow), 1.0, IS_LIGHT), it.mirror.y, DISTORTS)),
        vec2u(style, u32(billboard_texel(kind_of(record.particle), BILLBOARD_SHADER).x)),
        vec4f(
            share_at(record.particle, f32(record.particle.age)),
            unit(draw(seed_of(record.particle), SEED_STREAM_USER)),
            1.0 / source.unit,
            source.seconds,
        ),
    );
}

// A puff's large billows and its erosion come from one tap, as smoke is most of the pixels in a game.
fn pixel_of(in: Fragment) -> Pixel {
    let is_puff = in.style.x == STYLE_PUFF;
    var grain = Noise();
    if is_puff || in.size.w > 0.0 {
        // Billows would flicker at a finer level. A puff grows soft as it dissolves, so grey erosion only fades it.
        let level = select(min(in.noise.z, COARSEST_EROSION), in.noise.z, is_puff);
        grain = noise_at(in.noise.xy + in.place * select(0.25, in.detail.x, is_puff), level);
    }
    return Pixel(in.place, in.size.xy, in.size.z, in.detail, in.noise, grain, in.relief.xy, in.relief.z);
}

fn texel_of(in: Fragment, pixel: Pixel) -> vec4f {
    if in.style.x == TEXTURED {
        return sample_cell(Cell(in.cell_texels, in.detail), (in.place + 1.0) / 2.0 * in.cell_texels.zw, in.factors.w);
    }
    let it = style_sample(in.style.x, pixel);
    // A flame's cooler parts have a deeper colour, as well as a darker one.
    let hue = in.color.rgb / max(max(in.color.r, in.color.g), max(in.color.b, 1e-9));
    let shade = it.shade * mix(vec3f(1.0), hue, it.depth);
    return vec4f(select(shade, shade * shade, IS_LIGHT), 1.0) * it.cover;
}

fn shaded_by_user(in: Fragment) -> vec4f {
    return user_texel(in.style.y, Shape(in.place, in.size.xy * in.given.z, 1.0 / in.size.xy, in.given.x, in.given.y, in.given.w));
}

fn left_of(in: Fragment, pixel: Pixel) -> f32 {
    return select(1.0, undissolved(pixel.grain.erosion, in.size.w, in.size.z), in.size.w > 0.0);
}

@fragment
fn fs_billboard(in: Fragment) -> Targets {
    let pixel = pixel_of(in);
    return finish(at_most_opaque(texel_of(in, pixel) * shaded_by_user(in) * left_of(in, pixel) * in.color), in.factors.xyz);
}

@fragment
fn fs_billboard_distortion(in: Fragment) -> Targets {
    let pixel = pixel_of(in);
    var push: vec2f;
    if in.style.y > 0u {
        push = push_of(shaded_by_user(in)) * texel_of(in, pixel).a;
    } else if in.style.x == TEXTURED {
        push = push_of(texel_of(in, pixel));
    } else {
        push = style_push(in.style.x, pixel);
    }
    return finish_push(rotate(in.relief.xy, push * vec2f(1.0, in.relief.z)), in.color.r * left_of(in, pixel));
}
