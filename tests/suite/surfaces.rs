//! How art takes light and blocks it: normal maps, unlit art, and shadows by choice.

use std::io::ErrorKind;

use emberlight::app::Screenshot;
use emberlight::{
    Blend, Bloom, Burst, Camera, Color, Depth, DrawList, Effect, Frame, IndexedImage, Label, Lamp,
    LayerStyle, Lighting, Occluder, Palette, Physics, Pool, Scene, ScenePlayer, Sheet, SheetFont, Simulator,
    Solids, Space, Sprite, Style, Texture, Tile, TileMap, TiledFile, Walls,
};

use crate::lighting::{pixels, red, shoot};
use crate::support::{SIMULATORS, devices, particles, png_of, pool_with, run, texels_of};

const SIZE: [u32; 2] = [64, 64];
const GREY: Color = Color::hex(0xb0b0b0);
const BLUE: Color = Color::hex(0x3070e0);
/// To the right and a little up. No flip or turn leaves it as it is.
const TILT: [f32; 2] = [0.7, -0.3];

fn palette() -> Palette {
    Palette::from_colors([GREY, BLUE]).unwrap()
}

fn block(side: u32, slot: u16) -> Sheet {
    Sheet::from(&IndexedImage::from_fn([side; 2], |_, _| slot).unwrap())
}

fn texel_of([x, y]: [f32; 2]) -> Color {
    let [r, g, b] = [x, -y, (1.0 - x * x - y * y).sqrt()].map(|part| (127.5 + 127.5 * part).round() as u8);
    Color::rgb(r, g, b)
}

fn map_of(size: [u32; 2], normal: impl Fn(u32, u32) -> [f32; 2]) -> Texture {
    Texture::new(size, texels_of(size, |x, y| texel_of(normal(x, y)))).unwrap()
}

/// A grey square whose normal is the same all over.
fn slope(side: u32, normal: [f32; 2]) -> Sheet {
    block(side, 1).with_normals(&map_of([side; 2], |_, _| normal)).unwrap()
}

fn list_of<'a>(sprites: impl IntoIterator<Item = Sprite<'a>>) -> DrawList {
    let mut list = DrawList::new();
    sprites.into_iter().for_each(|sprite| list.sprite(sprite));
    list
}

fn dark<'a>(camera: Camera) -> Frame<'a> {
    Frame::new(camera).with_bloom(Bloom::OFF).with_background(GREY).with_lighting(Lighting::new(0.0))
}

/// Red light comes from the left and green from above, so a colour tells both parts of a normal.
fn lit<'a>(camera: Camera) -> Frame<'a> {
    let lamp = |position, color| Lamp::new(position, 400.0).with_height(60.0).with_color(Color::hex(color));
    dark(camera).lamp(lamp([-30.0, 32.0], 0xc00000)).lamp(lamp([32.0, -30.0], 0x00c000))
}

fn picture(frame: &Frame<'_>) -> Screenshot {
    shoot(&mut devices().webgl2, frame)
}

fn lit_picture(list: &DrawList) -> Screenshot {
    picture(&lit(Camera::new(SIZE)).sprites(list, &palette()))
}

/// The most by which any channel differs.
fn gap(a: Color, b: Color) -> u8 {
    a.r.abs_diff(b.r).max(a.g.abs_diff(b.g)).max(a.b.abs_diff(b.b))
}

fn greatest_gap(a: &Screenshot, b: &Screenshot) -> u8 {
    a.pixels().iter().zip(b.pixels()).map(|(&a, &b)| gap(a, b)).max().unwrap()
}

fn turned([x, y]: [f32; 2], degrees: f32) -> [f32; 2] {
    let (sin, cos) = degrees.to_radians().sin_cos();
    [x * cos - y * sin, x * sin + y * cos]
}

fn one_layer(
    sheet: &Sheet,
    cell: u32,
    style: LayerStyle,
    tile: impl FnMut(i32, i32) -> Option<Tile>,
) -> TileMap {
    let mut map = TileMap::new([SIZE[0] / cell; 2], [cell; 2], sheet).unwrap();
    let layer = map.add_layer("layer", style).unwrap();
    map.fill(layer, tile).unwrap();
    map
}

#[test]
fn a_slope_is_bright_toward_a_lamp_and_green_is_up() {
    let middle = |normal| lit_picture(&list_of([Sprite::new(&slope(64, normal), 0)])).pixel(32, 32);
    let [flat, left, right, up, down] =
        [[0.0, 0.0], [-0.6, 0.0], [0.6, 0.0], [0.0, -0.6], [0.0, 0.6]].map(middle);
    assert!(left.r > flat.r + 5 && right.r + 20 < flat.r, "{left} {flat} {right}");
    assert!(up.g > flat.g + 5 && down.g + 20 < flat.g, "{up} {flat} {down}");
}

#[test]
fn relief_follows_every_flip_and_turn_of_sprites_and_tiles() {
    // One quarter slopes, so a normal must also move with its pixel.
    let quarter = |normal, [right, low]: [bool; 2]| {
        let map = map_of(SIZE, |x, y| if [x >= 32, y >= 32] == [right, low] { normal } else { [0.0; 2] });
        block(64, 1).with_normals(&map).unwrap()
    };
    let (sheet, palette) = (quarter(TILT, [true, false]), palette());
    for (flip_x, flip_y, turns) in (0..16).map(|i| (i & 1 == 1, i & 2 == 2, i / 4)) {
        let pose = |[x, y]: [f32; 2]| {
            turned([if flip_x { -x } else { x }, if flip_y { -y } else { y }], 90.0 * turns as f32)
        };
        let right =
            lit_picture(&list_of([Sprite::new(&quarter(pose(TILT), pose(TILT).map(|it| it > 0.0)), 0)]));
        let sprite = Sprite::new(&sheet, 0).with_flip_x(flip_x).with_flip_y(flip_y).with_turns(turns);
        let tile = Tile::new(0).with_flip_x(flip_x).with_flip_y(flip_y).with_turns(turns);
        // In cells of another size than theirs, tiles are drawn one by one.
        let [chunk, loose] = [(64, 0), (32, 1)].map(|(cell, row)| {
            let map = one_layer(&sheet, cell, LayerStyle::new(), |x, y| ((x, y) == (0, row)).then_some(tile));
            picture(&lit(Camera::new(SIZE)).tiles(&map, &palette))
        });
        for (name, found) in [("sprite", lit_picture(&list_of([sprite]))), ("chunk", chunk), ("loose", loose)]
        {
            assert!(greatest_gap(&found, &right) <= 1, "{name}: {tile:?}");
        }
    }
}

#[test]
fn relief_follows_any_angle_and_stretch_and_no_scale_changes_it() {
    let sheet = slope(16, TILT);
    for (angle, stretch) in
        [(35.0, [1.0, 1.0]), (-110.0, [3.0, 3.0]), (0.0, [4.0, 1.0]), (60.0, [-1.0, 2.0_f32])]
    {
        let mean = (stretch[0] * stretch[1]).abs().sqrt();
        let [x, y] = [0, 1].map(|axis| TILT[axis] * mean / stretch[axis]);
        let length = (x * x + y * y + 1.0 - TILT[0] * TILT[0] - TILT[1] * TILT[1]).sqrt();
        let right =
            lit_picture(&list_of([Sprite::new(&slope(64, turned([x / length, y / length], angle)), 0)]));
        let sprite = Sprite::new(&sheet, 0).with_pivot([8.0, 8.0]).with_position([32.0, 32.0]);
        let found = lit_picture(&list_of([sprite.with_angle(angle).with_stretch(stretch)]));
        let [found, right] = [found, right].map(|picture| picture.pixel(32, 32));
        // Both normals are rounded to bytes, and a step of those is up to 3 of a dark colour's.
        assert!(gap(found, right) <= 4, "{angle} {stretch:?}: {found}, not {right}");
    }
}

#[test]
fn relief_keeps_to_the_world_as_the_camera_turns_and_zooms() {
    let (list, palette) = (list_of([Sprite::new(&slope(64, TILT), 0)]), palette());
    let right = lit_picture(&list).pixel(32, 32);
    assert!(gap(right, picture(&lit(Camera::new(SIZE))).pixel(32, 32)) > 20);
    for (rotation, zoom) in [(90.0, 1.0), (-37.0, 1.0), (160.0, 2.5)] {
        let camera = Camera::new(SIZE).with_rotation(rotation).with_zoom(zoom).centered_on([32.0, 32.0]);
        let found = picture(&lit(camera).sprites(&list, &palette)).pixel(32, 32);
        assert!(gap(found, right) <= 3, "{rotation} {zoom}: {found}, not {right}");
    }
}

#[test]
fn a_flat_map_changes_nothing_and_art_without_one_is_flat_over_relief() {
    let (flat, plain, sloped, palette) = (slope(64, [0.0; 2]), block(64, 1), slope(64, TILT), palette());
    let mut filled = list_of([Sprite::new(&sloped, 0)]);
    filled.fill_rect([0.0; 2], [64.0; 2], 1);
    let covered = list_of([Sprite::new(&sloped, 0), Sprite::new(&plain, 0)]);
    let lists = [list_of([Sprite::new(&flat, 0)]), covered, filled];
    for (name, capture) in devices().each() {
        let right = shoot(capture, &lit(Camera::new(SIZE)));
        for (case, list) in lists.iter().enumerate() {
            let found = shoot(capture, &lit(Camera::new(SIZE)).sprites(list, &palette));
            assert!(greatest_gap(&found, &right) <= 1, "{name}: {case}");
        }
    }
}

#[test]
fn a_label_has_its_sheets_relief() {
    let sheet = slope(64, TILT);
    let mut list = DrawList::new();
    list.label(Label::new(&SheetFont::proportional(&sheet, "a").unwrap(), "a"));
    assert!(lit_picture(&list) == lit_picture(&list_of([Sprite::new(&sheet, 0)])));
}

#[test]
fn only_lit_frames_with_normals_or_unlit_art_in_view_pay_for_the_pass() {
    let (plain, sloped, palette) = (block(8, 1), slope(8, TILT), palette());
    let has_pass = |frame: Frame<'_>, list: DrawList| {
        let frame = frame.sprites(&list, &palette);
        devices()
            .webgl2
            .draw(&frame, SIZE)
            .unwrap()
            .iter()
            .any(|pass| ["art surface", "art unlit"].contains(pass))
    };
    let (camera, plain, sloped) = (Camera::new(SIZE), Sprite::new(&plain, 0), Sprite::new(&sloped, 0));
    assert!(
        has_pass(lit(camera), list_of([sloped])) && has_pass(lit(camera), list_of([plain.with_lit(false)]))
    );
    assert!(!has_pass(lit(camera), list_of([plain, sloped.with_position([99.0, 0.0])])));
    assert!(!has_pass(lit(camera).with_lighting(Lighting::new(0.0).with_relief(0.0)), list_of([sloped])));
    assert!(!has_pass(lit(camera), list_of([sloped]).with_depth(Depth::Overlay)));
    assert!(!has_pass(Frame::new(camera), list_of([sloped.with_lit(false)])));
}

#[test]
fn a_normal_map_that_does_not_fit_is_refused() {
    let small = map_of([8, 4], |_, _| TILT);
    let error = block(8, 1).with_normals(&small).unwrap_err().to_string();
    assert_eq!(error, "`normals` must be 8×8 as the image is, not 8×4");
    let mut map = one_layer(&block(8, 1), 8, LayerStyle::new(), |_, _| None);
    assert!(map.set_normals(1, &small).unwrap_err().to_string().contains("`image` 1"));
}

#[test]
fn what_shows_through_unlit_art_stays_dark() {
    let (glass, palette) = (block(32, 2), palette());
    let glass = list_of([Sprite::new(&glass, 0).with_lit(false).with_opacity(0.5)]);
    let (none, mut smoke, half) = (Pool::default(), Pool::default(), Color::hex(0x183870));
    smoke.play(
        &[Burst::new(1).with_blend(Blend::Alpha).with_style(Style::Dot).with_size(5.0, 5.0)],
        [20.0, 20.0],
    );
    for (name, capture) in devices().each() {
        let mut at = |depth, pool| {
            let glass = glass.clone().with_depth(depth);
            let frame = dark(Camera::new(SIZE)).sprites(&glass, &palette).particles(pool);
            let picture = capture.screenshot(&frame, [128, 128]).unwrap();
            [10, 40, 100].map(|place| picture.pixel(place, place))
        };
        for (depth, pool, middle) in [
            (Depth::Back, &none, half),
            (Depth::Front, &none, half),
            (Depth::Back, &smoke, Color::BLACK),
            (Depth::Front, &smoke, half),
        ] {
            let found = at(depth, pool);
            let is_right = found.iter().zip([half, middle, Color::BLACK]).all(|(&a, b)| gap(a, b) <= 1);
            assert!(is_right, "{name}, {depth:?}: {found:?}");
        }
    }
}

#[test]
fn unlit_art_keeps_its_bytes_and_neither_spills_nor_blooms_and_lit_art_over_it_is_lit() {
    let (sky, actor, palette) = (block(32, 2), block(8, 1), palette());
    let actor = list_of([Sprite::new(&actor, 0).with_position([8.0, 8.0])]);
    for depth in [Depth::Back, Depth::Front] {
        let actor = actor.clone().with_depth(depth);
        let style = LayerStyle::new().with_lit(false).with_depth(depth);
        let map = one_layer(&sky, 32, style, |x, y| (x + y == 0).then_some(Tile::new(0)));
        let mut panel = DrawList::new().with_lit(false).with_depth(depth);
        panel.fill_rect([0.0; 2], [32.0; 2], 2);
        let sprite = list_of([Sprite::new(&sky, 0).with_lit(false)]).with_depth(depth);
        for intensity in [0.0, 6.0] {
            let base = dark(Camera::new(SIZE)).with_bloom(Bloom::default());
            let base = base.lamp(Lamp::new([20.0, 20.0], 80.0).with_intensity(intensity));
            let without = picture(&base.clone().sprites(&actor, &palette));
            let frames = [
                base.clone().tiles(&map, &palette),
                base.clone().sprites(&panel, &palette),
                base.sprites(&sprite, &palette),
            ];
            for (case, frame) in frames.into_iter().enumerate() {
                let found = picture(&frame.sprites(&actor, &palette));
                for (x, y, _) in pixels(SIZE) {
                    let is_sky = x.max(y) < 32 && ![x, y].iter().all(|it| (8..16).contains(it));
                    let (right, allowance) = if is_sky { (BLUE, 0) } else { (without.pixel(x, y), 1) };
                    assert!(
                        gap(found.pixel(x, y), right) <= allowance,
                        "{depth:?} {intensity} {case} at {x}, {y}"
                    );
                }
            }
        }
    }
}

/// A lamp on the left of whatever stands in the middle.
fn side_lit<'a>() -> Frame<'a> {
    dark(Camera::new(SIZE)).lamp(Lamp::new([6.0, 32.0], 200.0).with_source_radius(0.0))
}

#[test]
fn a_layer_without_a_shadow_stops_particles_and_not_light() {
    let column = |x, _| (x == 4).then_some(Tile::new(0));
    let mut map = one_layer(&block(8, 1), 8, LayerStyle::new().with_shadow(false), column);
    let frames = map.add_layer("frames", LayerStyle::new()).unwrap();
    map.set(frames, [4, 4], Tile::new(0)).unwrap();
    let glass = map.solids(["layer"]).unwrap();
    assert!(picture(&side_lit().with_solids(&glass)) == picture(&side_lit()));

    let post = picture(&side_lit().with_solids(&map.solids(["frames"]).unwrap()));
    assert!(red(&post, 56, 38) < 0.01);
    for names in [["layer", "frames"], ["frames", "layer"]] {
        assert!(picture(&side_lit().with_solids(&map.solids(names).unwrap())) == post);
    }
    let shot = Effect::new([Burst::new(1)
        .with_cone(0.0)
        .with_angle(0.0)
        .with_speed(3.0, 3.0)
        .with_drag(1.0)
        .with_life(99.0, 99.0)]);
    for simulator in SIMULATORS {
        let mut pool = pool_with(simulator, 4, &Physics::new().with_walls(Walls::new(glass.clone())));
        pool.play(shot.as_ref().unwrap(), [8.0, 20.0]);
        run(&mut pool, 14.0, 60.0);
        let particle = particles(&pool)[0];
        assert!(particle.position[0] < 32.0 && particle.velocity[0] < 0.0, "{simulator:?}: {particle:?}");
    }
}

#[test]
fn a_cells_shadow_can_change_and_outlasts_opening_it() {
    let wall = Solids::from_fn([8, 8], [8.0, 8.0], |x, _| x == 4).unwrap();
    let behind = |solids: &Solids| red(&picture(&side_lit().with_solids(solids)), 56, 38);
    let mut window = wall.clone();
    assert!(behind(&window) < 0.01);
    window.set_shadow([4, 4], false).unwrap();
    assert!(behind(&window) > 0.2 && window != wall && window.contains([36.0, 36.0]));
    [false, true].into_iter().for_each(|is_solid| window.set([4, 4], is_solid).unwrap());
    assert!(behind(&window) > 0.2);
    window.set_shadow([4, 4], true).unwrap();
    assert!(behind(&window) < 0.01 && window == wall);
    assert!(window.set_shadow([8, 0], false).unwrap_err().to_string().contains("`cell`"));
}

#[test]
fn a_sprites_shadow_is_that_of_its_outline_in_any_pose() {
    // Frame 1 is an L, in the background's colour.
    let image = IndexedImage::from_fn([24, 16], |x, y| u16::from(x >= 12 && (x < 16 || y >= 12))).unwrap();
    let (sheet, palette) = (Sheet::from_grid(&image, [12, 16]).unwrap(), palette());
    let outline =
        Occluder::polygon([[0.0, 0.0], [4.0, 0.0], [4.0, 12.0], [12.0, 12.0], [12.0, 16.0], [0.0, 16.0]]);
    let sprite = Sprite::new(&sheet, 1).with_shadow(true).with_pivot([0.0; 2]).with_position([32.0, 30.0]);
    let cases = [
        (sprite, 0.0, [1.0, 1.0]),
        (sprite.with_flip_x(true).with_opacity(0.0), 0.0, [-1.0, 1.0]),
        (sprite.with_turns(1).with_flip_y(true), 90.0, [1.0, -1.0]),
        (sprite.with_angle(-50.0).with_stretch([0.75, 0.5]).with_scale(2), -50.0, [1.5, 1.0]),
    ];
    let open = picture(&side_lit());
    for (sprite, angle, stretch) in cases {
        let occluder = outline.clone().with_position([32.0, 30.0]).with_angle(angle).with_stretch(stretch);
        let right = picture(&side_lit().occluder(&occluder));
        let found = picture(&side_lit().sprites(&list_of([sprite]), &palette));
        let astray = found.pixels().iter().zip(right.pixels()).filter(|&(&a, &b)| gap(a, b) > 8).count();
        assert!(greatest_gap(&right, &open) > 100 && astray <= 4, "{angle} {stretch:?}: {astray}");
    }
    let mut cleared = list_of([sprite]);
    cleared.clear();
    let idle = [sprite.with_shadow(false), sprite.with_visible(false), sprite.with_stretch([0.0, 1.0])];
    for list in [list_of(idle), list_of([sprite]).with_space(Space::Screen), cleared] {
        assert!(picture(&side_lit().sprites(&list, &palette)) == open);
    }
}

#[test]
fn a_sprite_is_not_in_its_own_shadow_and_casts_one_from_off_screen() {
    let is_ball = |x: u32, y: u32| (x as f32 - 9.5).hypot(y as f32 - 9.5) < 10.0;
    let (sheet, palette) =
        (Sheet::from(&IndexedImage::from_fn([20, 20], |x, y| is_ball(x, y).into()).unwrap()), palette());
    let ball = Sprite::new(&sheet, 0).with_shadow(true);
    let found = picture(&side_lit().sprites(&list_of([ball.with_position([24.0, 22.0])]), &palette));
    let open = picture(&side_lit());
    for (x, y, [across, down]) in pixels([22, 20]) {
        let share = red(&found, 24 + x, 22 + y) / red(&open, 24 + x, 22 + y);
        let is_within = (across - 10.0).hypot(down - 10.0) < 8.0;
        let is_behind = x > 14 && !is_ball(x, y);
        assert!(!(is_within && share < 0.8 || is_behind && share > 0.4), "{x}, {y}: {share}");
    }
    assert!(red(&found, 50, 32) < 0.01);

    let outside = list_of([ball.with_position([-40.0, 22.0])]);
    let frame = dark(Camera::new(SIZE)).lamp(Lamp::new([-100.0, 32.0], 400.0)).sprites(&outside, &palette);
    let found = picture(&frame);
    assert!(red(&found, 10, 32) < 0.01 && red(&found, 10, 2) > 0.2);
}

const LEVEL: &str = r#"<map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">
 <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="sky.png"/></tileset>
 <tileset firstgid="2" tilewidth="16" tileheight="16"><image source="rock.png"/></tileset>
 <layer name="sky" width="4" height="4"><data encoding="csv">1,1,0,0, 0,0,0,0, 0,0,0,0, 0,0,0,0</data></layer>
 <layer name="floor" width="4" height="4"><data encoding="csv">0,0,0,0, 0,0,0,0, 0,0,0,0, 1,2,3,0</data></layer>
 <layer name="glass" width="4" height="4"><data encoding="csv">0,0,0,0, 0,0,1,0, 0,0,1,0, 0,0,0,0</data></layer>
</map>"#;

fn file(path: &std::path::Path) -> std::io::Result<Vec<u8>> {
    match path.to_str() {
        Some("level.tmx") => Ok(LEVEL.into()),
        Some("sky.png") => Ok(png_of([16, 16], |_, _| GREY)),
        Some("rock.png") => Ok(png_of([32, 16], |_, _| GREY)),
        Some("slope.png") => Ok(png_of([32, 16], |x, _| texel_of(if x < 16 { [0.0; 2] } else { TILT }))),
        _ => Err(ErrorKind::NotFound.into()),
    }
}

fn level() -> emberlight::Result<TiledFile> {
    let [sky, rock] = ["sky.png", "rock.png"].map(|name| file(name.as_ref()).unwrap());
    TiledFile::from_bytes(LEVEL.as_bytes(), &[("sky.png", &sky), ("rock.png", &rock)])
}

#[test]
fn each_image_of_a_tiled_map_takes_its_own_normals() -> emberlight::Result<()> {
    let TiledFile { mut map, palette, .. } = level()?;
    let flat = map.clone();
    map.set_normals(1, &Texture::from_bytes(&file("slope.png".as_ref())?)?)?;
    let sloped = list_of([Sprite::new(&slope(16, TILT), 0).with_position([32.0, 48.0])]);
    let [found, flat] = [&map, &flat].map(|map| picture(&lit(Camera::new(SIZE)).tiles(map, &palette)));
    assert!(greatest_gap(&found, &lit_picture(&sloped)) <= 1 && greatest_gap(&found, &flat) > 20);
    Ok(())
}

#[test]
fn a_scenes_keys_give_the_picture_that_code_does() -> emberlight::Result<()> {
    let text = "size = [64, 64]\nbackdrop = 'rock.png'\nbackdrop_normals = 'slope.png'\nmap = 'level.tmx'
        map_normals = ['', 'slope.png']\nsolid = ['glass']\nshadowless = ['glass']\nunlit = ['sky']\nlighting = {}
        lights = [{ position = [6, 30], radius = 40, texture = 'slope.png' }, { position = [20, 36] }]
        occluders = [{ position = [26, 24], radius = 3 }]";
    let scene = Scene::parse_with(text, "scene.toml", file)?;
    assert_eq!(scene.warnings(), [""; 0]);
    assert_eq!(Scene::parse_with(&scene.to_string(), "again.toml", file)?, scene);
    assert!(scene.files().iter().any(|path| path.ends_with("slope.png")));

    let TiledFile { mut map, palette, .. } = level()?;
    let [rock, slope] =
        ["rock.png", "slope.png"].map(|name| Texture::from_bytes(&file(name.as_ref()).unwrap()).unwrap());
    map.set_normals(1, &slope)?;
    map.set_style(0, LayerStyle::new().with_lit(false))?;
    let post = Occluder::circle([26.0, 24.0], 3.0);
    let frame = Frame::new(Camera::new(SIZE))
        .with_background(Color::BLACK)
        .with_lighting(Lighting::default())
        .with_backdrop(&rock)
        .with_normals(&slope)
        .tiles(&map, &palette)
        .lamp(Lamp::new([20.0, 36.0], 120.0))
        .textured_lamp(Lamp::new([6.0, 30.0], 40.0), &slope)
        .occluder(&post);
    assert!(picture(&ScenePlayer::new(scene, Simulator::Cpu)?.frame()) == picture(&frame));
    Ok(())
}
