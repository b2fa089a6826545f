// Reads a frame of a texture from the atlas. `src/shaders/sheet.rs` describes its levels.
//
// The level is the finest whose texels are no smaller than pixels. One bilinear tap, moved toward the middle of its
// texel, then gives each texel's exact share of the pixel, so the total holds wherever the billboard lies.

#import blended/atlas
#import blended/outline
#import generated/billboard_look
#import generated/constants
#import shared/particle
#import shared/random
#import shared/texels

struct Cell {
    // Its top left in the atlas, and its size, in texels.
    texels: vec4f,
    // The pixels across a texel, and 1 over the width in texels of the ramp from one to the next.
    scales: vec4f,
}

struct Sheet {
    // A frame's size in texels at the finest level, and how many levels pass before each side begins to shrink.
    finest: vec4f,
    // A frame's radii for a size of 1, with the room for its blur. Then the columns, and the number of frames.
    frames: vec4f,
}

fn sheet_of(kind: u32) -> Sheet {
    return Sheet(billboard_texel(kind, BILLBOARD_SHEET), billboard_texel(kind, BILLBOARD_SHEET + 1u));
}

fn frame_of(particle: Particle, look: BillboardLook, count: f32) -> f32 {
    let age = f32(particle.age + SLACK);
    let of_loop = fract((floor(min(age / TICK * look.frame_rate, 1e7)) + 0.5) / count);
    let random = unit(draw(seed_of(particle), SEED_STREAM_FRAME));
    let share = select(select(share_at(particle, age), of_loop, look.frame_rate > 0.0), random, look.picks_frame > 0.0);
    return min(floor(share * count), count - 1.0);
}

// `footprint` is the width of a pixel along the billboard's axes.
fn cell_of(particle: Particle, look: BillboardLook, sheet: Sheet, radii: vec2f, footprint: f32) -> Cell {
    // That width keeps a small billboard's total steady as it turns. A large one has no need of the blur, and one
    // that is enlarged keeps its finest level.
    let shrinking = sheet.finest.xy / (2.0 * radii);
    let blur = mix(footprint, 1.0, saturate(min(radii.x, radii.y) / 16.0 - 1.0));
    let needed = ceil(2.0 * log2(shrinking * select(vec2f(1.0), vec2f(blur), shrinking > vec2f(1.01))) - 0.01);
    let levels = select(vec2f(0.0), needed + sheet.finest.zw, needed > vec2f(0.0));
    let level = min(u32(max(levels.x, levels.y)), MAX_LEVELS - 1u);
    let first = billboard_texel(kind_of(particle), BILLBOARD_LEVELS + level);

    let frame = frame_of(particle, look, sheet.frames.w);
    let row = floor((frame + 0.5) / sheet.frames.z);
    let pixels = 2.0 * radii / first.zw / blur;
    // A smooth texture that is enlarged goes over to plain bilinear filtering.
    let smoothness = select(saturate((pixels - 1.4) / 0.6), vec2f(0.0), (needed > vec2f(0.0)) | vec2(look.is_nearest > 0.0));
    let border = f32(FRAME_BORDER);
    let corner = first.xy + vec2f(frame - row * sheet.frames.z, row) * (first.zw + 2.0 * border) + border;
    return Cell(vec4f(corner, first.zw), vec4f(pixels, max(mix(pixels, vec2f(1.0), smoothness), vec2f(1.0))));
}

// Around the texels that are not empty, which a coarse level spreads a little.
fn sheet_outline(kind: u32, cell: Cell) -> Outline {
    let box = billboard_texel(kind, BILLBOARD_SHEET + 2u);
    let margin = 4.0 / cell.texels.zw;
    let wide = box + vec4f(-margin, margin);
    let edge = 1.0 + 1.0 / (cell.texels.zw * min(cell.scales.xy, cell.scales.zw));
    let kept = clamp(wide, -edge.xyxy, edge.xyxy);
    let lost = abs(wide - kept);
    let cuts = billboard_texel(kind, BILLBOARD_SHEET + 3u) - lost.xzzx - lost.yyww;
    return Outline(kept.xy, kept.zw, max(cuts, vec4f(0.0)));
}

// `texel` counts from the cell's top left. The frame has a sharp edge however much it is enlarged.
fn sample_cell(cell: Cell, texel: vec2f, scale: f32) -> vec4f {
    let within = clamp(sharpened(texel, cell.scales.zw), vec2f(0.5), cell.texels.zw - 0.5);
    let inside = saturate(min(texel, cell.texels.zw - texel) * cell.scales.xy + 0.5);
    return tap(cell.texels.xy + within, scale) * (inside.x * inside.y);
}
