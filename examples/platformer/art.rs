//! The ruined keep, painted from `level.txt`, and the sprites and the font that go with it.

#[path = "../common/paint.rs"]
#[expect(dead_code, reason = "the keep has its own size, and several layers")]
mod paint;

use std::f32::consts::FRAC_PI_8;
use std::sync::LazyLock;

use emberlight::{Color, IndexedImage, LayerStyle, Palette, Result, Sheet, SheetFont, Tile, TileMap};
use glam::{Vec2, vec2};
use paint::{Ramp, chance, noise};

/// `#` is stone, `B` a block that breaks, `:` the room and `v` ivy.
static LEVEL: LazyLock<Vec<&str>> = LazyLock::new(|| include_str!("level.txt").lines().collect());
pub const SIZE: [u32; 2] = [384, 216];
pub const TILE: u32 = 12;
/// The layers to give to `TileMap::solids`.
pub const SOLID_LAYERS: [&str; 2] = ["stone", "blocks"];
/// The layer of the blocks that break.
pub const BLOCKS: usize = 3;

// Where their feet are in the world, and in their frames.
pub const HERO_START: Vec2 = vec2(82.0, 180.0);
pub const DUMMY_START: Vec2 = vec2(196.0, 180.0);
pub const HERO_PIVOT: Vec2 = vec2(6.0, 16.0);
pub const DUMMY_PIVOT: Vec2 = vec2(7.5, 21.0);
// From the feet of a hero who faces right, in every frame.
pub const TORCH_TIP: Vec2 = vec2(5.5, -13.0);
pub const JET_NOZZLE: Vec2 = vec2(-4.5, -4.0);

/// The sprites' letters, from slot 0, and their colours, from slot 1.
const LEGEND: &str = ".kwmMcCrRsbByYt";
const INKS: [u32; 14] = [
    0x1c1626, 0xfff8e8, 0x5c6880, 0xb4c4d4, 0xd88820, 0xffd040, 0x8c2434, 0xe04840, 0xf8c8a0, 0x58382c,
    0x9c6c44, 0xb89458, 0xecd898, 0x48588c,
];
const SOOT: Ramp = Ramp { first: 15, len: 4 };
const SKY: Ramp = Ramp { first: 20, len: 20 };
const MOON: Ramp = Ramp { first: 40, len: 4 };
const WALL: Ramp = Ramp { first: 44, len: 12 };
const STONE: Ramp = Ramp { first: 56, len: 12 };
const CLAY: Ramp = Ramp { first: 68, len: 8 };
const MOSS: Ramp = Ramp { first: 76, len: 6 };
/// The pointed arches in the ruins, by their middle, half their width, and their sill.
const ARCHES: [[f32; 3]; 5] =
    [[84.0, 14.0, 180.0], [126.0, 14.0, 180.0], [36.0, 7.0, 130.0], [346.0, 5.0, 88.0], [288.0, 5.0, 165.0]];

pub fn palette() -> Result<Palette> {
    let mut palette = Palette::from_colors(INKS.map(Color::hex))?;
    (0..SOOT.len).try_for_each(|i| palette.set(SOOT.first + i, Color::rgba(12, 8, 12, 60 * i as u8)))?;
    SKY.set(&mut palette, &[0x070a18, 0x131b38, 0x26365c, 0x486088, 0x8ca4c4])?;
    MOON.set(&mut palette, &[0x98a8c4, 0xe0e8ec])?;
    WALL.set(&mut palette, &[0x14141e, 0x34344a, 0x58546a, 0x888090])?;
    STONE.set(&mut palette, &[0x14121c, 0x54525c, 0x9c9690, 0xe8e0cc])?;
    CLAY.set(&mut palette, &[0x301c1c, 0xa86440, 0xf4c488])?;
    MOSS.set(&mut palette, &[0x1c3828, 0x4c8840, 0xb0d868])?;
    // What is far away keeps its own colour, so that no torch lights it and no ledge shades it.
    (SKY.first..MOON.first + MOON.len).try_for_each(|slot| palette.set_emission(slot, 1.0))?;
    Ok(palette)
}

/// Each layer is painted as one picture, and has a tile wherever that shows something.
pub fn map() -> Result<TileMap> {
    let names = ["sky", "ruins", "stone", "blocks", "plants"];
    let ([width, height], [columns, rows]) = (SIZE, SIZE.map(|side| side / TILE));
    let pictures = IndexedImage::from_fn([width, height * names.len() as u32], |x, y| {
        let at = vec2(x as f32, (y % height) as f32);
        [sky, ruins, stone, block, plant][(y / height) as usize](at).unwrap_or(0)
    })?;
    let mut map = TileMap::new([columns, rows], [TILE; 2], &Sheet::from_grid(&pictures, [TILE; 2])?)?;
    for name in names {
        let layer = map.add_layer(name, LayerStyle::new())?;
        map.fill(layer, |x, y| {
            let (x, y) = (x as u32, y as u32 + layer as u32 * rows);
            let slot = |i| pictures.slots()[((y * TILE + i / TILE) * width + x * TILE + i % TILE) as usize];
            (0..TILE * TILE).any(|i| slot(i) != 0).then(|| Tile::new(y * columns + x))
        })?;
    }
    Ok(map)
}

/// Facing right: frame 0 stands, 1 to 4 walk, and 5 jumps.
pub fn hero() -> Result<Sheet> {
    let rows = "
        ....kkkk.... ....kkkk.... ....kkkk.... ....kkkk.... ....kkkk.... ....kkkk....
        ...kCCCCk... ...kCCCCk... ...kCCCCk... ...kCCCCk... ...kCCCCk... ...kCCCCk...
        ..kcCwCCCk.. ..kcCwCCCk.. ..kcCwCCCk.. ..kcCwCCCk.. ..kcCwCCCk.. ..kcCwCCCk..
        ..kcCbbbbk.y ..kcCbbbbk.y ..kcCbbbbk.y ..kcCbbbbk.y ..kcCbbbbk.y ..kcCbbbbk.y
        ..kcCssks..Y ..kcCssks..Y ..kcCssks..Y ..kcCssks..Y ..kcCssks..Y ..kcCssks..Y
        .Rkccssss..B .Rkccssss..B .Rkccssss..B .Rkccssss..B .Rkccssss..B .Rkccssss..B
        RRrkrRRRk..B RRrkrRRRk..B RRrkrRRRk..B RRrkrRRRk..B RRrkrRRRk..B RRrkrRRRk..B
        wMmkcCCCCCss wMmkcCCCCCss wMmkcCCCCCss wMmkcCCCCCss wMmkcCCCCCss wMmkcCCCCCss
        MMmbcCcccckB MMmbcCcccckB MMmbcCcccckB MMmbcCcccckB MMmbcCcccckB MMmbcCcccckB
        MMmkcCCCk..b MMmkcCCCk..b MMmkcCCCk..b MMmkcCCCk..b MMmkcCCCk..b MMmkcCCCk..b
        kmkkbbbMk... kmkkbbbMk... kmkkbbbMk... kmkkbbbMk... kmkkbbbMk... kmkkbbbMk...
        mMmccCCCCk.. mMmccCCCCk.. mMmkcCCCk... mMmccCCCCk.. mMmkcCCCk... mMmccCCCCk..
        ...kttkttk.. ...kmtttk... ...kcttmk... ...kttmmk... ...kcmttk... ...kttktttk.
        ....tt.tt... ...mm..tt... .....ttmm... ...tt..mm... .....mmtt... ...tt...BB..
        ....BB.BB... ..bb....BBB. .....BBbbb.. ..BB....bbb. .....bbBBB.. ..BB....BBB.
        ....BBBBBB.. ..bbb...BB.. .....BBB.... ..BBB...bb.. .....bbb.... ..B.........";
    Sheet::from_grid(&IndexedImage::from_text(LEGEND, rows)?, [12, 16])
}

pub fn dummy() -> Result<Sheet> {
    let rows =
        "......Y.Y...... .....kyYyk..... ....kYYYYyk.... ....kYkYkyk.... ....kYYYYyk.... ....kyYbyyk....
        .....kbBbk..... Y.kkkYYYYykkk.Y .YYbYYRRRYybYY. YyybYRwwwRybyyY .y.kYRwRwRyk.y. ...kYRwwwRyk...
        ...kYYRRRyyk... ....kYYYyyk.... ....kbBBbbk.... ....YYyYyYy.... ...Y.yYbyy.y... ......kBb......
        ......kBb...... ......kBb...... ....kbBBBbb....";
    sprite(rows)
}

pub fn grenade() -> Result<Sheet> {
    sprite(".RMR. RwRRr RRRRr RRRrr .rrr.")
}

/// Soot, 24 pixels across: frame 0 is round, for a wall, and frame 1 is flat, for the floor.
pub fn scorch() -> Result<Sheet> {
    let image = IndexedImage::from_fn([24, 32], |x, y| {
        let at = vec2(x as f32, y as f32);
        let off = if y < 24 { (at - 11.5) / 12.0 } else { (at - vec2(11.5, 24.0)) / vec2(12.0, 8.0) };
        SOOT.slot(1.6 * (1.0 - off.length() * (0.9 + 0.6 * noise(off.normalize() * 5.0 + 9.0))), at)
    })?;
    Sheet::from_rects(&image, [[0, 0, 24, 24], [0, 24, 24, 8]])
}

/// White capitals, 5 pixels tall, with a shadow.
pub fn font() -> Result<SheetFont> {
    let rows = "
        .##.. ###.. .###. ###.. ####. ####. .###. #..#. ###.. ...#. #..#. #.... #...# #..#. .##.. ###..
        #..#. #..#. #.... #..#. #.... #.... #.... #..#. .#... ...#. #.#.. #.... ##.## ##.#. #..#. #..#.
        ####. ###.. #.... #..#. ###.. ###.. #.##. ####. .#... ...#. ##... #.... #.#.# #.##. #..#. ###..
        #..#. #..#. #.... #..#. #.... #.... #..#. #..#. .#... #..#. #.#.. #.... #...# #..#. #..#. #....
        #..#. ###.. .###. ###.. ####. #.... .###. #..#. ###.. .##.. #..#. ####. #...# #..#. .##.. #....
        .##.. ###.. .###. ##### #..#. #...# #...# #...# #...# ####. ###.. .#... ###.. ###.. #.#.. ###..
        #..#. #..#. #.... ..#.. #..#. #...# #...# .#.#. .#.#. ...#. #.#.. ##... ..#.. ..#.. #.#.. #....
        #..#. ###.. .##.. ..#.. #..#. .#.#. #.#.# ..#.. ..#.. .##.. #.#.. .#... ###.. .##.. ###.. ###..
        #.#.. #.#.. ...#. ..#.. #..#. .#.#. ##.## .#.#. ..#.. #.... #.#.. .#... #.... ..#.. ..#.. ..#..
        .#.#. #..#. ###.. ..#.. .##.. ..#.. #...# #...# ..#.. ####. ###.. ###.. ###.. ###.. ..#.. ###..
        ###.. ###.. ###.. ###.. ..... ..... ..... #.... ###.. ..... ..... ..#.. #.... .#... #.... #.#..
        #.... ..#.. #.#.. #.#.. ..... ..... #.... #.... ...#. ..... .#... ..#.. #.... #.... .#... ..#..
        ###.. ..#.. ###.. ###.. ..... ..... ..... #.... .##.. ###.. ###.. .#... ..... #.... .#... .#...
        #.#.. .#... #.#.. ..#.. ..... .#... #.... ..... ..... ..... .#... #.... ..... #.... .#... #....
        ###.. .#... ###.. ###.. #.... #.... ..... #.... .#... ..... ..... #.... ..... .#... #.... #.#..";
    let plain = IndexedImage::from_text(".#", rows)?;
    let shaded = IndexedImage::from_fn([96, 18], |x, y| {
        let inked = |back: u32| {
            let [across, down] = [x, y].map(|place| (place % 6).wrapping_sub(back));
            across.max(down) < 5 && plain.slots()[((y / 6 * 5 + down) * 80 + x / 6 * 5 + across) as usize] > 0
        };
        if inked(0) { ink('w') } else { ink('k') * u16::from(inked(1)) }
    })?;
    let characters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,:!?-+/'()%";
    let font = SheetFont::proportional(&Sheet::from_grid(&shaded, [6, 6])?, characters)?;
    Ok(font.with_spacing(0).with_line_height(8))
}

/// One frame, whose rows are written side by side.
fn sprite(rows: &str) -> Result<Sheet> {
    Ok(Sheet::from(&IndexedImage::from_text(LEGEND, &rows.replace(' ', "\n"))?))
}

fn ink(letter: char) -> u16 {
    LEGEND.find(letter).unwrap_or(0) as u16
}

fn cell(at: Vec2) -> u8 {
    let [x, y] = (at / TILE as f32).to_array().map(|place| place as usize);
    LEVEL.get(y).and_then(|row| row.as_bytes().get(x).copied()).unwrap_or(b'#')
}

fn is_outdoors(at: Vec2) -> bool {
    !b":B".contains(&cell(at))
}

/// The pixels from `at` to the first stone, or the first air, in steps of `step`.
fn reach(at: Vec2, step: Vec2, to_stone: bool) -> f32 {
    (1..40).find(|&count| (cell(at + step * count as f32) == b'#') == to_stone).unwrap_or(40) as f32
}

/// The moon and its clouds, over mountains, a far castle and a wood.
fn sky(at @ Vec2 { x, y }: Vec2) -> Option<u16> {
    let from_moon = at.distance(vec2(214.0, 42.0));
    let glow = (-from_moon / 60.0).exp();
    let cover = (from_moon / 80.0 - 0.33).min(0.22) - (y - 45.0).abs() / 500.0;
    let is_cloud = |up: f32| noise(vec2(x / 70.0 + 3.0, (y - up) / 15.0 + 7.0)) + cover > 0.68;
    let tip = |pitch: f32| 3.0 * (x % pitch - (pitch - 1.0) / 2.0).abs() - y % 3.0;
    let pine = |pitch| tip(pitch) + 14.0 * chance(vec2(x / pitch, pitch));
    let tower = |(middle, half, top)| f32::abs(x - middle) <= f32::min(half, (y - top) / 2.5);
    let towers = [(166.0, 3.0, 98.0), (177.0, 4.0, 84.0), (187.0, 2.0, 100.0), (176.0, 13.0, 106.0)];
    let crag = 114.0 + (x - 176.0).abs().powf(1.3) / 7.0 + 9.0 * noise(at / 9.0);
    let shade = match () {
        () if y > 152.0 + pine(11.0) => 0.13 + (y - 160.0) / 300.0,
        () if y > 136.0 + pine(7.0) + 7.0 * (x / 31.0).sin() => 0.23 + (y - 140.0) / 260.0,
        () if y > crag || towers.into_iter().any(tower) => 0.27 + (y - 118.0).max(0.0) / 200.0,
        () if y > 76.0 + 70.0 * noise(vec2(x / 64.0, 4.0)) => 0.36 + (y - 105.0) / 300.0,
        () if is_cloud(0.0) => 0.13 + y / 520.0 + glow * if is_cloud(2.0) { 0.42 } else { 0.95 },
        () if from_moon < 17.5 => return Some(MOON.slot(2.6 * noise(at / 11.0) - 0.55, at)),
        () => 0.12 + y / 340.0 + 0.62 * glow,
    };
    Some(SKY.slot(shade, at))
}

/// A shade for courses of stones of this size, each with a bright top edge and its own tone.
fn masonry(at: Vec2, size: Vec2) -> f32 {
    let course = (at.y / size.y).floor();
    let shifted = at + Vec2::X * (size.x * (0.5 * course + 0.3 * chance(Vec2::Y * course))).floor();
    let (inside, tone) = (shifted % size, 0.2 * chance(shifted / size) + 0.25 * noise(at / 5.0));
    let from_mortar = inside.min(size - 2.0 - inside);
    match () {
        () if from_mortar.min_element() < 0.0 || from_mortar == Vec2::ZERO => 0.2,
        () if inside.y == 0.0 => 0.5 + tone,
        () => 0.24 + 0.11 * from_mortar.min_element().min(1.0) + tone,
    }
}

/// What stands behind the hero: a broken arcade, two towers, battlements, and the room's wall and banner.
fn ruins(at @ Vec2 { x, y }: Vec2) -> Option<u16> {
    let step = x - x % 5.0;
    let rubble = 22.0 * noise(vec2(step / 14.0, 2.0));
    let top = match x {
        ..62.0 => 12.0 + rubble + 0.5 * step,
        ..170.0 => 108.0 + rubble + 1.6 * (step - 135.0).max(0.0),
        ..252.0 => 160.0 + rubble - 1.2 * (step - 225.0).max(0.0),
        ..320.0 => 95.0 + 8.0 * ((x - 252.0) % 17.0 / 10.0).floor(),
        _ => 22.0 + rubble + 0.9 * (step - 355.0).abs(),
    };
    let gap = ARCHES.into_iter().fold(f32::MAX, |gap, [middle, half, sill]| {
        let from_center = vec2((x - middle).abs() + half / 2.0, (sill - 15.0 - y).max(0.0));
        gap.min((from_center.length() - 1.5 * half).max(y - sill))
    });
    let [across, down] = [(x - 318.0).abs(), y - 136.0];
    let is_banner = across <= 7.0 && (0.0..22.0 + across).contains(&down);
    let is_gold = down == 2.0 || [0.0, 1.0, 4.0].contains(&(across + (down - 12.0).abs()));
    let is_ivy = noise(at / vec2(16.0, 30.0)) + 0.14 * chance(at / 2.0) > 0.74;
    let shade = match () {
        () if is_banner => return Some(ink(if is_gold { 'C' } else { 'r' })),
        () if y < top || gap < 0.0 => return None,
        () if y < top + 1.0 || gap < 1.0 => 0.95,
        () if gap < 4.0 => 0.3 + 0.45 * (y % 5.0).min(1.0),
        () if is_ivy => return Some(MOSS.slot(0.25 * chance(at / 2.0), at)),
        () => masonry(at, vec2(10.0, 5.0)),
    };
    let shadow = (0.5 + reach(at, Vec2::NEG_Y, true) / 30.0).min(1.0);
    Some(WALL.slot(shade * shadow, Vec2::ZERO))
}

/// It darkens away from the air, and has moss where the rain falls.
fn stone(at: Vec2) -> Option<u16> {
    let depth = (cell(at) == b'#').then(|| reach(at, Vec2::NEG_Y, false))?;
    let moss = 13.0 * noise(vec2(at.x / 9.0, 1.0)) + 2.0 * chance(at.with_y(0.0)) - 3.5;
    let rays = (0..16).map(|i| reach(at + 0.5, Vec2::from_angle(i as f32 * FRAC_PI_8), false));
    let from_air = rays.fold(depth, f32::min);
    Some(match () {
        () if depth <= moss && is_outdoors(at - Vec2::Y * depth) => MOSS.slot(1.15 - 0.8 * depth / moss, at),
        () if from_air == 1.0 => STONE.slot(masonry(at, vec2(16.0, 6.0)) + 0.35 / depth, Vec2::ZERO),
        () => STONE.slot(masonry(at, vec2(16.0, 6.0)) * (1.25 - from_air / 36.0), Vec2::ZERO),
    })
}

/// Warm clay with a crack down it, to stand out from the stone.
fn block(at: Vec2) -> Option<u16> {
    let Vec2 { x, y } = at % TILE as f32;
    let crack = [7.0, 7.0, 6.0, 5.0, 5.0, 6.0, 7.0, 6.0, 5.0, 4.0, 4.0, 4.0][y as usize];
    let shade = match () {
        () if x == 11.0 || y == 11.0 || x == crack || (y == 7.0 && x > 7.0) => 0.05,
        () if x == 0.0 || y == 0.0 || x == crack + 1.0 => 0.9,
        () if x == 10.0 || y == 10.0 => 0.35,
        () => 0.5 + 0.2 * chance(at / 2.0),
    };
    (cell(at) == b'B').then(|| CLAY.slot(shade, Vec2::ZERO))
}

/// Grass on the stone, and ivy that hangs from it.
fn plant(at: Vec2) -> Option<u16> {
    let (height, drop) = (reach(at, Vec2::Y, true), reach(at, Vec2::NEG_Y, true));
    let blade = (16.0 * noise(vec2(at.x / 9.0, 1.0)) - 6.5) * chance(vec2(at.x, 3.0));
    let (strand, across) = ((at.x / 4.0).floor(), at.x % 4.0 - 1.0);
    let hangs = cell(at - Vec2::Y * (drop - 1.0)) == b'v' && drop < 8.0 + 26.0 * chance(vec2(strand, 5.0));
    let leaf = [-1.0, -1.0, 0.0, 1.0, 1.0, 0.0][(at.y + strand * 2.0) as usize % 6];
    match () {
        () if cell(at) == b'#' || !is_outdoors(at) => None,
        () if height <= blade => Some(MOSS.slot(0.5 + 0.12 * height, at)),
        () if hangs && (across == 0.0 || across == leaf) => Some(MOSS.slot(0.3 + 0.4 * across.abs(), at)),
        () => None,
    }
}
