//! Sprites at any angle and scale, their flashes and their order, and fonts from sheets, on real pixels.

use std::fmt;

use emberlight::app::{Capture, Screenshot};
use emberlight::{
    Camera, Color, Depth, DrawList, Frame, IndexedImage, Label, Lighting, Palette, Sheet, SheetFont, Space,
    Sprite,
};
use fastrand::Rng;

use crate::support::{bare, between, devices};

const LEGEND: &str = ".rgb";
const COLORS: [Color; 3] = [Color::hex(0xff0000), Color::hex(0x00ff00), Color::hex(0x0000ff)];
const SIDE: u32 = 48;

fn palette() -> Palette {
    Palette::from_colors(COLORS).unwrap()
}

fn sheet(rows: &str) -> Sheet {
    Sheet::from(&IndexedImage::from_text(LEGEND, rows).unwrap())
}

fn list_of(sprites: &[Sprite<'_>]) -> DrawList {
    let mut list = DrawList::new();
    sprites.iter().for_each(|&sprite| list.sprite(sprite));
    list
}

fn on_black<'a>(size: [u32; 2]) -> Frame<'a> {
    bare(size).with_background(Color::BLACK)
}

/// Checks a list's picture on every device. `rows` are in the letters of the legend, set apart by spaces.
#[track_caller]
fn assert_draws(list: &DrawList, rows: &str) {
    let (width, palette) = (rows.split(' ').next().unwrap().len(), palette());
    let size = [width as u32, rows.split(' ').count() as u32];
    let letter = |color: &Color| LEGEND.as_bytes()[usize::from(palette.find(*color).unwrap_or(0))] as char;
    for (name, capture) in devices().each() {
        let shot = capture.screenshot(&on_black(size).sprites(list, &palette), size).unwrap();
        let drawn =
            Vec::from_iter(shot.pixels().chunks(width).map(|row| String::from_iter(row.iter().map(letter))));
        assert_eq!(drawn.join(" "), rows, "{name}");
    }
}

#[track_caller]
fn assert_color(found: Color, right: Color, what: impl fmt::Debug) {
    let [a, b] = [found, right].map(bytemuck::cast::<_, [u8; 4]>);
    assert!(a.iter().zip(b).all(|(a, b)| a.abs_diff(b) <= 1), "{what:?}: {found}, not {right}");
}

/// A sprite's transform, which the reference undoes a step at a time.
#[derive(Clone, Copy, Debug)]
struct Pose {
    flips: [bool; 2],
    turns: i32,
    scale: u32,
    stretch: [f32; 2],
    angle: f32,
    pivot: Option<[f32; 2]>,
}

impl Pose {
    /// Half of its numbers are round, and put the centres of pixels on the edges of texels.
    fn random(random: &mut Rng) -> Self {
        let mut number = |low, high, step: f32| {
            let number = between(random, low, high);
            if random.bool() { (number / step).round() * step } else { number }
        };
        let stretch = [number(-2.0, 2.0, 0.5), number(0.3, 2.0, 0.5)];
        let (angle, pivot) = (number(-720.0, 720.0, 45.0), [number(-1.0, 7.0, 0.5), number(0.0, 5.0, 0.5)]);
        Self {
            flips: [random.bool(), random.bool()],
            turns: random.i32(0..4),
            scale: random.u32(1..3),
            stretch: if random.u8(..4) == 0 { [1.0; 2] } else { stretch },
            angle: if random.u8(..4) == 0 { 0.0 } else { angle },
            pivot: random.bool().then_some(pivot),
        }
    }

    fn apply(self, sprite: Sprite<'_>) -> Sprite<'_> {
        let sprite = sprite.with_flip_x(self.flips[0]).with_flip_y(self.flips[1]).with_turns(self.turns);
        let sprite = sprite.with_scale(self.scale).with_stretch(self.stretch).with_angle(self.angle);
        self.pivot.map_or(sprite, |pivot| sprite.with_pivot(pivot))
    }

    /// The slot at a point, which counts from the sprite's position.
    fn slot(self, image: &IndexedImage, point: [f64; 2]) -> u16 {
        let turn = |[x, y]: [f64; 2], degrees: f64| {
            let (sin, cos) = degrees.to_radians().sin_cos();
            [x * cos - y * sin, x * sin + y * cos]
        };
        let (size, quarters) = (image.size().map(f64::from), 90.0 * f64::from(self.turns));
        let whole = self.flips.map(|flip| f64::from(self.scale) * if flip { -1.0 } else { 1.0 });
        let scale = [0, 1].map(|i| whole[i] * f64::from(self.stretch[i]));
        let pivot = self.pivot.map_or(size.map(|side| side / 2.0), |pivot| pivot.map(f64::from));
        let center = match self.pivot {
            Some(_) => {
                turn([0, 1].map(|i| pivot[i] * whole[i]), quarters).map(|it| it + (0.5 - it + 1e-9).floor())
            }
            None => turn([0, 1].map(|i| pivot[i] * scale[i]), quarters).map(f64::abs),
        };
        let upright = turn([0, 1].map(|i| point[i] - center[i]), -quarters - f64::from(self.angle));
        let [x, y] = [0, 1].map(|i| (upright[i] / scale[i] + pivot[i]).floor());
        let is_inside = (0.0..size[0]).contains(&x) && (0.0..size[1]).contains(&y);
        if is_inside { image.slots()[(y * size[0] + x) as usize] } else { 0 }
    }
}

/// A picture of the square whose middle is `position`, with each pixel of the grid `scale` wide.
fn shoot(capture: &mut Capture, sprite: Sprite<'_>, position: [f32; 2], scale: u32) -> Screenshot {
    let (list, palette) = (list_of(&[sprite]), palette());
    let frame = Frame::new(Camera::new([SIDE; 2]).centered_on(position)).with_background(Color::BLACK);
    capture.screenshot(&frame.sprites(&list, &palette), [SIDE * scale; 2]).unwrap()
}

#[test]
fn any_pose_draws_as_the_reference_and_collides_as_it_draws_even_far_away() {
    let (mut random, probe, palette) = (Rng::with_seed(1), sheet("r"), palette());
    let (mut called, mut too_near) = (0, 0);
    for (name, capture) in devices().each() {
        for round in 0..150 {
            let image =
                IndexedImage::from_fn([random.u32(3..9), random.u32(3..7)], |_, _| random.u16(..4)).unwrap();
            let (sheet, pose, scale) = (Sheet::from(&image), Pose::random(&mut random), random.u32(1..3));
            let position = [[3.0, -7.0], [-1e6, 1e6]][round % 2];
            let sprite = pose.apply(Sprite::new(&sheet, 0).with_position(position));
            let shot = shoot(capture, sprite, position, scale);
            for pixel in (0..SIDE * SIDE).map(|i| [i % SIDE, i / SIDE]) {
                let drawn = palette.find(shot.pixel(pixel[0] * scale, pixel[1] * scale)).unwrap_or(0);
                let [x, y] = pixel.map(|it| it as f32 - SIDE as f32 / 2.0);
                let probe = Sprite::new(&probe, 0).with_position([position[0] + x, position[1] + y]);
                assert_eq!(sprite.collides_with(&probe), drawn != 0, "{name}: ({x}, {y}) of {pose:?}");

                let near = [[0.49, 0.49], [0.51, 0.49], [0.49, 0.51], [0.51, 0.51]]
                    .map(|[dx, dy]| pose.slot(&image, [f64::from(x) + dx, f64::from(y) + dy]));
                if near == [near[0]; 4] {
                    assert_eq!(drawn, near[0], "{name}: ({x}, {y}) of {pose:?}");
                    called += u32::from(drawn != 0);
                } else {
                    too_near += 1;
                }
            }
        }
    }
    assert!(called > 10_000 && too_near < called / 2, "{called} pixels checked, {too_near} too near an edge");
}

#[test]
fn a_sprite_flips_scales_and_turns_about_its_pivot() {
    let flag = sheet("rg\nb.");
    let sprite = Sprite::new(&flag, 0).with_position([2.0, 2.0]);
    let planted = sprite.with_pivot([0.0, 2.0]);
    for (sprite, rows) in [
        (planted, "..rg ..b. .... ...."),
        (planted.with_flip_x(true), "gr.. .b.. .... ...."),
        (planted.with_stretch([-1.0, 1.0]), "gr.. .b.. .... ...."),
        (planted.with_turns(1), ".... .... ..br ...g"),
        (planted.with_angle(90.0), ".... .... ..br ...g"),
        (planted.with_stretch([2.0, 0.5]), ".... ..rr .... ...."),
        (planted.with_stretch([0.0, 1.0]), ".... .... .... ...."),
        (sprite.with_angle(180.0), ".... .... ...b ..gr"),
        (sprite.with_pivot([0.5, 0.5]).with_angle(180.0), ".... ..b. .gr. ...."),
    ] {
        assert_draws(&list_of(&[sprite]), rows);
    }
}

#[test]
fn a_sprite_of_odd_width_keeps_still_when_it_flips_or_barely_leans() {
    let vase = sheet("rgr\n.b.");
    let sprite = Sprite::new(&vase, 0).with_pivot([1.5, 2.0]).with_position([2.0, 2.0]);
    for sprite in [sprite, sprite.with_flip_x(true), sprite.with_angle(-3.0), sprite.with_stretch([1.05; 2])]
    {
        assert_draws(&list_of(&[sprite]), ".rgr. ..b.. .....");
    }
}

#[test]
fn flash_and_opacity_mix_at_every_depth_and_over_nothing() {
    let (sheet, palette) = (sheet("r."), palette());
    let sprite = Sprite::new(&sheet, 0);
    let cases = [
        (sprite.with_flash(Color::WHITE, 1.0), Color::WHITE),
        (sprite.with_flash(COLORS[2], 0.25), Color::rgb(191, 0, 64)),
        (sprite.with_flash(COLORS[2].with_alpha(128), 0.5), Color::rgb(191, 0, 64)),
        (sprite.with_opacity(0.4), Color::rgba(255, 0, 0, 102)),
        (sprite.with_opacity(0.4).with_flash(COLORS[1], 1.0), Color::rgba(0, 255, 0, 102)),
        (sprite.with_opacity(-0.01).with_flash(Color::WHITE, 1.0), Color::TRANSPARENT),
        (sprite.with_opacity(1.01).with_flash(Color::WHITE, -0.01), COLORS[0]),
    ];
    for (name, capture) in devices().each() {
        for depth in [Depth::Back, Depth::Front, Depth::Overlay] {
            for (sprite, right) in cases {
                let list = list_of(&[sprite]).with_depth(depth);
                let frame = bare([2, 1]).with_background(Color::TRANSPARENT).sprites(&list, &palette);
                let shot = capture.screenshot(&frame, [2, 1]).unwrap();
                assert_color(shot.pixel(0, 0), right, (name, depth));
                assert_color(shot.pixel(1, 0), Color::TRANSPARENT, (name, depth));
            }
        }
    }
}

#[test]
fn a_flash_shows_in_the_dark_and_opacity_dims_what_glows() {
    let (sheet, plain, mut glowing) = (sheet("r"), palette(), palette());
    glowing.set_emission(1, 1.0).unwrap();
    let (sprite, amber) = (Sprite::new(&sheet, 0).with_scale(4), Color::hex(0xc08040));
    let cases = [
        (&[sprite][..], &plain, Color::BLACK),
        (&[sprite.with_flash(amber, 1.0)], &plain, amber),
        (&[sprite.with_flash(amber, 1.0), sprite], &plain, Color::BLACK),
        (&[sprite.with_flash(amber, 1.0)], &glowing, amber),
        (&[sprite, sprite.with_palette_offset(1).with_opacity(0.0)], &glowing, COLORS[0]),
        (&[sprite.with_opacity(0.0)], &glowing, Color::BLACK),
    ];
    let night = || on_black([8, 8]).with_lighting(Lighting::new(0.0).with_spill(0.0));
    for (name, capture) in devices().each() {
        for (depth, space) in
            [(Depth::Back, Space::World), (Depth::Front, Space::World), (Depth::Back, Space::Screen)]
        {
            for (case, (sprites, palette, right)) in cases.into_iter().enumerate() {
                let list = list_of(sprites).with_depth(depth).with_space(space);
                let shot = capture.screenshot(&night().sprites(&list, palette), [8, 8]).unwrap();
                assert_color(shot.pixel(1, 1), right, (name, depth, space, case));
            }
        }
    }
}

#[test]
fn a_sorted_list_draws_as_one_filled_in_order() {
    let (mut random, palette) = (Rng::with_seed(2), palette());
    let sheets = [sheet("rg\ngb\nbr"), sheet("bbg\nrrg")];
    let font = font();
    let [mut sorted, mut by_hand] = [DrawList::new(), DrawList::new()];
    for round in 0..10 {
        let mut actors = Vec::from_iter((0..60).map(|_| {
            let (kind, position) = (random.usize(..2), [(); 2].map(|()| random.i8(-4..20).into()));
            let sprite = Sprite::new(&sheets[kind], 0).with_position(position).with_scale(2);
            let sprite =
                sprite.with_angle(between(&mut random, -40.0, 40.0)).with_visible(random.u8(..8) > 0);
            let (sprite, y) = match random.u8(..3) {
                0 => (sprite.with_pivot([1.0, 1.0]), position[1]),
                1 => (sprite.with_turns(1), position[1] + [4.0, 6.0][kind]),
                _ => (sprite, position[1] + [6.0, 4.0][kind]),
            };
            (y, sprite, position, random.u8(..6))
        }));
        let fill = |list: &mut DrawList, actors: &[(f32, Sprite<'_>, [f32; 2], u8)]| {
            list.clear();
            list.fill_rect([0.0, 0.0], [24.0, 12.0], 2);
            for &(_, sprite, position, extra) in actors {
                list.sprite(sprite);
                match extra {
                    0 => list.outline_rect(position, [5.0, 4.0], 1),
                    1 => list.label(Label::new(&font, "AI").with_position(position)),
                    _ => {}
                }
            }
        };
        fill(&mut sorted, &actors);
        sorted.sort_by_y();
        actors.sort_by(|a, b| a.0.total_cmp(&b.0));
        fill(&mut by_hand, &actors);
        let [found, right] = [&sorted, &by_hand].map(|list| {
            devices().best.screenshot(&on_black([24, 24]).sprites(list, &palette), [24, 24]).unwrap()
        });
        assert!(found.pixels() == right.pixels(), "round {round}");
    }
}

#[test]
fn what_follows_a_sort_is_on_top_and_a_second_sort_takes_in_new_sprites() {
    let [red, green] = ["rr\nrr", "ggg\nggg"].map(sheet);
    let mut list = DrawList::new();
    list.sort_by_y();
    list.sprite(Sprite::new(&red, 0).with_position([0.0, 1.0]));
    list.sort_by_y();
    list.fill_rect([1.0, 1.0], [1.0, 1.0], 3);
    list.sprite(Sprite::new(&green, 0));
    assert_draws(&list, "ggg ggg rr.");
    list.sort_by_y();
    assert_draws(&list, "ggg rbg rr.");
}

fn glyphs() -> Sheet {
    Sheet::from_grid(&IndexedImage::from_text(LEGEND, "rrr .r. gg.\nr.r .r. .g.").unwrap(), [3, 2]).unwrap()
}

fn font() -> SheetFont {
    SheetFont::proportional(&glyphs(), "AI?").unwrap()
}

#[test]
fn a_label_fills_the_size_that_it_measures() {
    let (font, fixed) = (font(), SheetFont::new(&glyphs(), "AI").unwrap());
    let (tight, tall) = (font.clone().with_spacing(-1), font.clone().with_line_height(3));
    for (label, rows) in [
        (Label::new(&font, "AIA"), "rrr.r.rrr r.r.r.r.r"),
        (Label::new(&font, "i é"), "r....gg r.....g"),
        (Label::new(&fixed, "IéA"), ".r....rrr .r....r.r"),
        (Label::new(&tight, "AA"), "rrrrr r.r.r"),
        (Label::new(&tall, "A\r\nI"), "rrr r.r ... r.. r.."),
        (Label::new(&font, "II").with_scale(2).with_palette_offset(2), "bb..bb bb..bb bb..bb bb..bb"),
    ] {
        let mut list = DrawList::new();
        list.label(label);
        assert_draws(&list, rows);
        assert_eq!(label.size(), [rows.find(' ').unwrap() as f32, rows.split(' ').count() as f32], "{rows}");
    }
    assert_eq!(Label::new(&font, "").size(), [0.0, 2.0]);
}

#[test]
fn a_label_stands_on_its_anchor() {
    let font = font();
    for (anchor, rows) in [([0.5, 0.0], "..... ..... .r.r. .r.r."), ([0.0, 1.0], "..r.r ..r.r ..... .....")] {
        let mut list = DrawList::new();
        list.label(Label::new(&font, "II").with_position([2.0, 2.0]).with_anchor(anchor));
        assert_draws(&list, rows);
    }
}

#[test]
fn a_label_is_placed_faded_and_formatted_in_pieces() {
    let (font, palette, letter) = (font(), palette(), std::hint::black_box('I'));
    let mut list = DrawList::new();
    list.label(
        Label::new(&font, format_args!("{letter}{letter}")).with_position([0.6, 1.2]).with_opacity(0.4),
    );
    let shot = devices().best.screenshot(&on_black([4, 3]).sprites(&list, &palette), [4, 3]).unwrap();
    for (i, &color) in shot.pixels().iter().enumerate() {
        assert_color(color, Color::rgb(if i > 4 && i % 2 == 1 { 102 } else { 0 }, 0, 0), i);
    }
}

#[test]
fn bad_values_are_named_and_collide_with_nothing() {
    struct Unwritable;
    impl fmt::Display for Unwritable {
        fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
            Err(fmt::Error)
        }
    }

    let (sheet, font, palette) = (sheet("r"), font(), palette());
    let assert_names = |name: &str, draw: &dyn Fn(&mut DrawList)| {
        let mut list = DrawList::new();
        draw(&mut list);
        list.sort_by_y();
        let error = devices().best.draw(&bare([4, 4]).sprites(&list, &palette), [4, 4]).unwrap_err();
        assert!(error.to_string().contains(&format!("`{name}`")), "{name}: {error}");
    };
    let sprite = Sprite::new(&sheet, 0);
    for bad in [f32::NAN, f32::INFINITY, -1e30] {
        for (name, bad) in [
            ("angle", sprite.with_angle(bad)),
            ("stretch", sprite.with_stretch([1.0, bad])),
            ("stretch", sprite.with_scale(100).with_stretch([4.0, 1.0])),
            ("pivot", sprite.with_pivot([bad, 0.0])),
            ("opacity", sprite.with_opacity(bad)),
            ("flash", sprite.with_flash(Color::WHITE, bad)),
        ] {
            assert_names(name, &|list| list.sprite(bad));
            assert!(!bad.collides_with(&sprite), "{name}");
        }
        assert_names("position", &|list| list.label(Label::new(&font, "A").with_position([bad, 0.0])));
        assert_names("anchor", &|list| list.label(Label::new(&font, "A").with_anchor([0.0, bad])));
        assert_names("opacity", &|list| list.label(Label::new(&font, "").with_opacity(bad)));
    }
    assert_names("scale", &|list| list.label(Label::new(&font, "A").with_scale(999)));
    assert_names("text", &|list| list.label(Label::new(&font, Unwritable)));
    for characters in ["", "ABCD"] {
        assert!(SheetFont::new(&glyphs(), characters).unwrap_err().to_string().contains("`characters`"));
    }
}

#[test]
fn extreme_poses_draw_nothing_astray() {
    let sheet = sheet("r");
    let sprite = Sprite::new(&sheet, 0).with_angle(1e9);
    for sprite in [
        sprite.with_pivot([1e9, -1e9]).with_scale(256),
        sprite.with_stretch([1e-30, 1e-10]),
        sprite.with_position([-1e9, 1e9]).with_stretch([-260.0, 256.0]),
    ] {
        assert_draws(&list_of(&[sprite]), ".. ..");
        assert!(!sprite.collides_with(&Sprite::new(&sheet, 0)));
    }
}
