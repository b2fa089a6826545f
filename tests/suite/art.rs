//! Tiles and sprites on real pixels, beside a slow reference.

use emberlight::app::Screenshot;
use emberlight::{
    Animation, Bloom, Camera, Color, Depth, DrawList, Frame, IndexedImage, LayerStyle, Mark, Palette, Sheet,
    Space, Sprite, Tile, TileMap,
};
use fastrand::Rng;

use crate::host::{RGBA, begin, hosts};
use crate::support::{bare, between, devices};

const RED: Color = Color::hex(0xff0000);
const GREEN: Color = Color::hex(0x00ff00);
const BLUE: Color = Color::hex(0x0000ff);

/// A frame of a sheet as the reference sees it: its own slots, flipped, turned and enlarged.
struct Placed {
    corner: [i64; 2],
    rows: Vec<Vec<u16>>,
    offset: u16,
    opacity: f64,
}

#[derive(Clone, Copy)]
struct Pose {
    flips: [bool; 2],
    turns: i32,
    scale: usize,
}

impl Pose {
    fn random(random: &mut Rng, scale: usize) -> Self {
        Self { flips: [random.bool(), random.bool()], turns: random.i32(0..4), scale }
    }

    fn apply(self, image: &IndexedImage, rect: [u32; 4]) -> Vec<Vec<u16>> {
        let ([x, y, width, height], stride) = (rect.map(|value| value as usize), image.size()[0] as usize);
        let row = |row: usize| {
            (0..width * self.scale)
                .map(move |column| (y + row / self.scale) * stride + x + column / self.scale)
        };
        let mut rows: Vec<Vec<_>> =
            (0..height * self.scale).map(|y| row(y).map(|i| image.slots()[i]).collect()).collect();
        if self.flips[0] {
            rows.iter_mut().for_each(|row| row.reverse());
        }
        if self.flips[1] {
            rows.reverse();
        }
        for _ in 0..self.turns {
            rows = (0..rows[0].len()).map(|x| rows.iter().rev().map(|row| row[x]).collect()).collect();
        }
        rows
    }
}

/// Checks every pixel but those too near an edge of the art's grid to call.
fn assert_shows(
    shot: &Screenshot,
    camera: Camera,
    origin: f64,
    art: &[Placed],
    palette: &Palette,
    what: &str,
) {
    let ([width, height], size) = (shot.size(), camera.size().map(f64::from));
    let (scale, zoom) = (f64::from(width) / size[0], f64::from(camera.zoom()));
    let (sin, cos) = f64::from(camera.rotation()).to_radians().sin_cos();
    let mut painted = 0;
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let [dx, dy] =
            [(x, 0), (y, 1)].map(|(pixel, axis)| (f64::from(pixel) + 0.5) / scale - size[axis] / 2.0);
        let turned = [cos * dx - sin * dy, sin * dx + cos * dy];
        let world = [0, 1].map(|axis| {
            f64::from(camera.position()[axis]) - origin + (turned[axis] + size[axis] / 2.0) / zoom
        });
        if world.iter().any(|value| (value - value.round()).abs() < 0.01) {
            continue;
        }
        let mut right = [0.0; 3];
        for placed in art {
            let [column, row] =
                [0, 1].map(|axis| (world[axis].floor() as i64 - placed.corner[axis]) as usize);
            let Some(&slot @ 1..) = placed.rows.get(row).and_then(|row| row.get(column)) else { continue };
            let Color { r, g, b, a } = palette.get(slot + placed.offset);
            let alpha = f64::from(a) / 255.0 * placed.opacity;
            right = [0, 1, 2].map(|i| right[i] * (1.0 - alpha) + f64::from([r, g, b][i]) * alpha);
            painted += 1;
        }
        let Color { r, g, b, .. } = shot.pixel(x, y);
        let is_close = [r, g, b].iter().zip(right).all(|(&got, right)| (f64::from(got) - right).abs() <= 2.0);
        assert!(is_close, "{what}: ({x}, {y}) is {:?}, not {right:?}, under {camera:?}", [r, g, b]);
    }
    assert!(painted > 100, "{what}: the camera misses the art");
}

fn random_art(random: &mut Rng) -> (IndexedImage, Palette) {
    let color = |slot| {
        Color::rgba(random.u8(..), random.u8(..), random.u8(..), if slot % 5 == 0 { 120 } else { 255 })
    };
    let palette = Palette::from_colors((0..3000).map(color)).unwrap();
    (
        IndexedImage::from_fn([23, 17], |_, _| if random.u8(..4) == 0 { 0 } else { random.u16(1..2990) })
            .unwrap(),
        palette,
    )
}

fn random_camera(random: &mut Rng, middle: [f32; 2]) -> Camera {
    let camera = Camera::new([32, 24]).with_zoom(between(random, 0.6, 2.5));
    let camera = camera.centered_on(middle.map(|value| value + between(random, -3.0, 3.0)));
    camera.with_rotation(if random.bool() { between(random, 0.0, 360.0) } else { 0.0 })
}

fn on_black<'a>(camera: Camera) -> Frame<'a> {
    Frame::new(camera).with_background(Color::BLACK).with_bloom(Bloom::OFF)
}

/// A map of one layer, filled with one tile of one slot.
fn plain_map(size: [u32; 2], slot: u16) -> TileMap {
    let image = IndexedImage::from_fn([8, 4], |x, _| slot + u16::from(x >= 4)).unwrap();
    let mut map = TileMap::new(size, [4, 4], &Sheet::from_grid(&image, [4, 4]).unwrap()).unwrap();
    map.add_layer("ground", LayerStyle::new()).unwrap();
    map.fill(0, |_, _| Some(Tile::new(0))).unwrap();
    map
}

#[test]
fn maps_match_the_reference_under_any_camera() {
    let mut random = Rng::with_seed(1);
    let (image, palette) = random_art(&mut random);
    let rects = [[0, 0, 5, 5], [6, 3, 5, 5], [18, 12, 5, 5], [2, 2, 7, 12]];
    let mut map = TileMap::new([80, 40], [5, 5], &Sheet::from_rects(&image, rects).unwrap()).unwrap();
    let mut art = Vec::new();
    // The first two layers are looked up in chunks, and the last has tall tiles.
    for (frames, [left, top], offset, opacity) in
        [(3, [0, 0], 0, 1.0), (3, [2, -3], 7, 0.5), (4, [0, 0], 0, 1.0)]
    {
        let style = LayerStyle::new().with_offset([left as f32, top as f32]).with_palette_offset(offset);
        let layer = map.add_layer("", style.with_opacity(opacity as f32)).unwrap();
        for (x, y) in (26..38).flat_map(|y| (58..70).map(move |x| (x, y))) {
            if random.usize(..frames) > 1 {
                continue;
            }
            let (frame, pose) = (random.usize(..frames), Pose::random(&mut random, 1));
            let tile = Tile::new(frame as u32).with_flip_x(pose.flips[0]).with_flip_y(pose.flips[1]);
            map.set(layer, [x, y], tile.with_turns(pose.turns)).unwrap();
            let rows = pose.apply(&image, rects[frame]);
            let corner = [i64::from(5 * x + left), i64::from(5 * y + 5 + top) - rows.len() as i64];
            art.push(Placed { corner, rows, offset, opacity });
        }
    }
    for (name, capture) in devices().each() {
        for size in [[32, 24], [64, 48], [44, 33], [96, 72]] {
            let camera = random_camera(&mut random, [320.0, 160.0]);
            let shot = capture.screenshot(&on_black(camera).tiles(&map, &palette), size).unwrap();
            assert_shows(&shot, camera, 0.0, &art, &palette, name);
        }
        // These are drawn at the logical size and enlarged.
        for (zoom, rotation, x) in [(1.0, 0.0, 305.0), (2.0, 90.0, 310.5), (1.0, 0.0, 305.4)] {
            let camera =
                Camera::new([32, 24]).with_zoom(zoom).with_rotation(rotation).with_position([x, 150.0]);
            let shot = capture.screenshot(&on_black(camera).tiles(&map, &palette), [160, 120]).unwrap();
            assert_shows(&shot, camera, 0.0, &art, &palette, name);
        }
    }
}

#[test]
fn sprites_and_rectangles_match_the_reference_in_call_order_even_far_away() {
    let mut random = Rng::with_seed(2);
    let [(first, palette), (second, _)] = [(); 2].map(|()| random_art(&mut random));
    let rect = [3, 2, 6, 4];
    let sheets = [&first, &second].map(|image| (image, Sheet::from_rects(image, [rect]).unwrap()));
    for origin in [0.0, -1e6] {
        let (mut list, mut art) = (DrawList::new(), Vec::new());
        for _ in 0..40 {
            let (corner, (image, sheet)) =
                ([(); 2].map(|()| random.i64(-20..16)), &sheets[random.usize(..2)]);
            let position = corner.map(|value| origin + value as f32 + between(&mut random, -0.4, 0.4));
            let (scale, offset) = (random.usize(1..4), random.u16(..9));
            let pose = Pose::random(&mut random, scale);
            let sprite = Sprite::new(sheet, 0).with_position(position).with_scale(scale as u32);
            let sprite = sprite.with_flip_x(pose.flips[0]).with_flip_y(pose.flips[1]).with_turns(pose.turns);
            list.sprite(sprite.with_palette_offset(offset));
            list.sprite(sprite.with_scale(9).with_visible(false));
            list.fill_rect(position, [3.0, 2.0], offset + 1);
            art.push(Placed { corner, rows: pose.apply(image, rect), offset, opacity: 1.0 });
            art.push(Placed { corner, rows: vec![vec![1; 3]; 2], offset, opacity: 1.0 });
        }
        for (name, capture) in devices().each() {
            let camera = random_camera(&mut random, [origin; 2]);
            let shot = capture.screenshot(&on_black(camera).sprites(&list, &palette), [96, 72]).unwrap();
            assert_shows(&shot, camera, origin.into(), &art, &palette, name);
        }
    }
}

#[test]
fn a_thousand_fractional_cameras_show_no_seam_and_no_neighbour_in_the_atlas() {
    let framed =
        IndexedImage::from_fn([9, 9], |x, y| if x.min(y) == 0 || x.max(y) == 8 { 2 } else { 1 }).unwrap();
    // Translucent, so that a pixel drawn twice shows as well as one left out.
    let palette = Palette::from_colors([Color::rgba(0, 255, 0, 128), Color::hex(0xff00ff)]).unwrap();
    let sheet = Sheet::from_rects(&framed, [[1, 1, 7, 7], [1, 1, 1, 1]]).unwrap();
    let mut map = TileMap::new([128, 64], [7, 7], &sheet).unwrap();
    map.add_layer("", LayerStyle::new()).unwrap();
    map.fill(0, |x, y| Some(Tile::new(0).with_turns(x).with_flip_x(y % 2 == 0))).unwrap();
    let mut loose = map.clone();
    loose.set(0, [0, 0], Tile::new(1)).unwrap();

    let (mut random, mut devices) = (Rng::with_seed(3), devices());
    for round in 0..1000 {
        let camera = match round % 4 {
            0 => Camera::new([32, 24]).centered_on([448.5, 224.25]),
            _ => random_camera(&mut random, [448.0, 224.0]),
        };
        let frame = on_black(camera).tiles(if round % 3 == 0 { &loose } else { &map }, &palette);
        let shot =
            devices.webgl2.screenshot(&frame, if round % 5 == 0 { [32, 24] } else { [64, 48] }).unwrap();
        assert!(shot.pixels().iter().all(|&pixel| pixel == Color::rgb(0, 128, 0)), "{camera:?}");
    }
}

#[test]
fn two_views_in_one_submit_each_show_the_data_that_they_were_prepared_with() {
    for host in hosts().iter_mut() {
        let (mut map, mut palette) = (plain_map([2, 1], 1), Palette::from_colors([RED, GREEN]).unwrap());
        let (mut views, mut encoder) = ([(); 2].map(|()| host.view(RGBA, [8, 4])), host.encoder());
        for view in &mut views {
            view.prepare(&mut host.renderer, &mut encoder, &bare([8, 4]).tiles(&map, &palette)).unwrap();
            map.set(0, [1, 0], Tile::new(1)).unwrap();
            palette.set(1, BLUE).unwrap();
        }
        let targets = views.each_ref().map(|view| {
            let target = host.texture(RGBA, [8, 4], 1);
            view.render(&mut begin(&mut encoder, &target, [0.0; 4]));
            target
        });
        host.finish(encoder);
        let shown = targets.map(|target| [0, 4].map(|x| host.read(&target).at(x, 0)));
        let [red, green, blue] = [[1.0, 0.0, 0.0, 1.0], [0.0, 1.0, 0.0, 1.0], [0.0, 0.0, 1.0, 1.0]];
        assert_eq!(shown, [[red, red], [blue, green]]);
    }
}

#[test]
fn light_is_over_the_back_and_under_the_front_and_the_overlay() {
    let palette = Palette::from_colors([Color::hex(0x204060)]).unwrap();
    let [back, front, overlay] =
        [(Depth::Back, 0.0), (Depth::Front, 2.0), (Depth::Overlay, 3.0)].map(|(depth, x)| {
            let mut list = DrawList::new().with_space(Space::Screen).with_depth(depth);
            list.fill_rect([x, 0.0], [1.0, 1.0], 1);
            list
        });
    let frame = on_black(Camera::new([4, 1]).with_position([500.0, 0.0])).mark(Mark::dot([502.0, 0.0], 9.0));
    let all = frame.clone().sprites(&overlay, &palette).sprites(&front, &palette).sprites(&back, &palette);
    for (name, capture) in devices().each() {
        let shot = capture.screenshot(&all, [4, 1]).unwrap();
        assert!(shot.pixel(0, 0).r > 200, "{name}");
        assert_eq!(shot.pixels()[2..], [palette.get(1); 2], "{name}");
        let passes = capture.draw(&frame.clone().sprites(&front, &palette), [4, 1]).unwrap();
        assert_eq!(passes.iter().filter(|pass| pass.starts_with("art")).collect::<Vec<_>>(), [&"art front"]);
    }
}

#[test]
fn a_frame_uploads_only_what_has_changed() {
    let (mut map, mut palette) = (plain_map([512, 512], 1), Palette::from_colors([RED, GREEN]).unwrap());
    let capture = &mut devices().webgl2;
    let mut draw = |map: &TileMap, palette: &Palette| {
        let shot = capture.screenshot(&bare([8, 4]).tiles(map, palette), [8, 4]).unwrap();
        (shot.pixel(0, 0), shot.pixel(4, 0), capture.art_stats().uploaded_bytes)
    };
    assert!(draw(&map, &palette).2 < 9000);
    assert_eq!(draw(&map, &palette), (RED, RED, 0));
    palette.set(1, BLUE).unwrap();
    assert_eq!(draw(&map, &palette), (BLUE, BLUE, 3 * 8));
    let before = map.clone();
    map.set(0, [1, 0], Tile::new(1)).unwrap();
    assert_eq!(draw(&map, &palette), (BLUE, GREEN, 64 * 32 * 4));
    assert_eq!(draw(&before, &palette).1, BLUE);
}

#[test]
fn ten_thousand_sprites_and_their_labels_take_one_draw_call() {
    let (map, palette, mut list) =
        (plain_map([1, 1], 1), Palette::from_colors([RED, GREEN]).unwrap(), DrawList::new());
    for index in 0..10_000u16 {
        list.sprite(
            Sprite::new(map.sheet(), (index % 2).into())
                .with_position([(index % 100).into(), (index / 100).into()]),
        );
    }
    list.text([50.0, 50.0], Default::default(), 2, "Hi");
    let capture = &mut devices().webgl2;
    let shot = capture.screenshot(&bare([100, 100]).sprites(&list, &palette), [100, 100]).unwrap();
    assert_eq!((shot.pixel(98, 99), shot.pixel(99, 99), capture.art_stats().draw_calls), (RED, GREEN, 1));
}

#[test]
fn animated_tiles_follow_the_clock_for_72_hours() {
    let (mut map, palette) = (plain_map([1, 1], 1), Palette::from_colors([RED, GREEN]).unwrap());
    map.animate(0, Animation::new([0, 1], 6.0).unwrap()).unwrap();
    for (seconds, color) in [(0.0, RED), (0.1, GREEN), (0.21, RED), (259_200.09, RED), (259_200.11, GREEN)] {
        let frame = bare([4, 4]).with_seconds(seconds).tiles(&map, &palette);
        assert_eq!(devices().best.screenshot(&frame, [4, 4]).unwrap().pixel(1, 1), color, "at {seconds} s");
    }
}

#[test]
fn parallax_scrolls_a_layer_by_its_share_and_a_tint_multiplies_it() {
    let mut map = plain_map([1, 1], 1).with_parallax_origin([16.0, 2.0]).unwrap();
    map.set_style(0, LayerStyle::new().with_parallax([0.25, 1.0]).with_tint(GREEN)).unwrap();
    let palette = Palette::from_colors([Color::WHITE]).unwrap();
    for (position, left) in [(0.0, 0), (-40.0, 10)] {
        let frame = on_black(Camera::new([32, 4]).with_position([position, 0.0])).tiles(&map, &palette);
        let shot = devices().best.screenshot(&frame, [32, 4]).unwrap();
        assert_eq!(
            (0..32).filter(|&x| shot.pixel(x, 0) == GREEN).collect::<Vec<_>>(),
            Vec::from_iter(left..left + 4)
        );
    }
}

#[test]
fn webgl2_draws_long_sheets_and_the_last_slot_and_names_what_is_past_it() {
    let capture = &mut devices().webgl2;
    let tall = IndexedImage::from_fn([1, 5000], |_, y| if y == 4999 { u16::MAX } else { 0 }).unwrap();
    let mut palette = Palette::from_colors([RED]).unwrap();
    palette.set(u16::MAX, BLUE).unwrap();
    let (sheet, mut list) = (Sheet::from(&tall), DrawList::new());
    list.sprite(Sprite::new(&sheet, 0).with_position([0.0, -4999.0]));
    list.sprite(Sprite::new(&sheet, 0).with_position([1.0, -4999.0]).with_palette_offset(2));
    let mut draw = |list: &DrawList| capture.screenshot(&bare([2, 1]).sprites(list, &palette), [2, 1]);
    assert_eq!(draw(&list).unwrap().pixels(), [BLUE, Color::TRANSPARENT]);

    let mut huge = DrawList::new();
    huge.sprite(Sprite::new(
        &Sheet::from(&IndexedImage::new([2049, 2048], vec![0; 2049 * 2048]).unwrap()),
        0,
    ));
    assert!(draw(&huge).unwrap_err().to_string().contains("2048×2048"));
    huge.fill_rect([f32::NAN, 0.0], [1.0, 1.0], 1);
    assert!(draw(&huge).unwrap_err().to_string().contains("position"));

    let mut map = TileMap::new([4096, 2048], [4, 4], plain_map([1, 1], 1).sheet()).unwrap();
    map.add_layer("", LayerStyle::new()).unwrap();
    (0..4096).for_each(|chunk| map.set(0, [chunk % 64 * 64, chunk / 64 * 32], Tile::new(0)).unwrap());
    let everything = Frame::new(Camera::new([64, 64]).with_zoom(0.002)).tiles(&map, &palette);
    assert!(capture.draw(&everything, [64, 64]).unwrap_err().to_string().contains("cells"));
    assert_eq!(capture.screenshot(&bare([2, 1]).tiles(&map, &palette), [2, 1]).unwrap().pixels(), [RED; 2]);
}
