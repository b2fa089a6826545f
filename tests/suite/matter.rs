//! Matter: how it blends, its order, its depths, and how it is lit.

use emberlight::app::Screenshot;
use emberlight::{
    Blend, Burst, Camera, Color, Curve, Depth, DrawList, Filter, Frame, Lamp, Lighting, Palette, Pool,
    ScenePlayer, Simulator, Solids, Style, Texture, presets,
};

use crate::canvas::{SIZE, canvas, difference, on_each_path, pictures};
use crate::support::{SIMULATORS, bare, devices, frames, png_of};

const DISC: &str = "blend = 'alpha'; style = 'dot'; shrink = false";
/// It covers the picture.
const SHEET: Burst = Burst::new(1)
    .with_blend(Blend::Alpha)
    .with_style(Style::Hard)
    .with_size(200.0, 200.0)
    .with_speed(0.0, 0.0)
    .with_gain(Curve::STEADY);

fn pool_of(bursts: &[Burst]) -> Pool {
    let mut pool = Pool::default();
    pool.play(bursts, [48.0, 48.0]);
    pool
}

fn shot(frame: &Frame<'_>) -> Screenshot {
    devices().best.screenshot(frame, SIZE).unwrap()
}

#[track_caller]
fn assert_color(found: Color, right: u32, what: impl std::fmt::Debug) {
    let channels = |color: Color| [color.r, color.g, color.b];
    let is_near = channels(found).iter().zip(channels(Color::hex(right))).all(|(a, b)| a.abs_diff(b) <= 2);
    assert!(is_near, "{what:?}: {found}, not {right:06x}");
}

#[test]
fn opacity_is_the_texels_times_the_colours_times_the_gain() {
    let image = png_of([4, 4], |_, _| Color::rgba(255, 255, 255, 128));
    let cases = [
        ("color = '#202020'; gain = 0.5", 0x507498),
        ("color = '#20202080'", 0x507498),
        ("gradient = ['#202020', '#20202000']; life = 20", 0x507498),
        ("color = '#202020'; gain = 5", 0x202020),
    ];
    for (keys, right) in cases {
        // The nearest filter takes the short shader, and eight bits.
        for filter in ["smooth", "nearest"] {
            let burst = format!("texture = 'it'; size = 20; blend = 'alpha'; filter = '{filter}'; {keys}");
            for picture in pictures(&canvas("background = '#6090c0'", &[&burst], &image), 10.0) {
                assert_color(picture.pixel(48, 48), right, &burst);
            }
        }
    }
}

#[test]
fn a_later_birth_covers_an_earlier_one_whatever_they_are_drawn_with() {
    let image = png_of([4, 4], |_, _| Color::WHITE);
    let bursts = [
        "texture = 'it'; blend = 'alpha'; size = 8; color = '#00f'; delay = 1.5",
        &format!("{DISC}; size = 40; color = '#f00'"),
        "texture = 'it'; blend = 'alpha'; size = 22; color = '#0f0'",
        &format!("{DISC}; size = 16; color = '#ff0'; delay = 1.25"),
    ];
    for picture in pictures(&canvas("", &bursts, &image), 5.0) {
        for (x, right) in [(48, 0x0000ff), (60, 0xffff00), (68, 0x00ff00), (80, 0xff0000)] {
            assert_color(picture.pixel(x, 48), right, x);
        }
    }
}

#[test]
fn newest_behind_puts_a_later_birth_under_an_earlier_one() {
    let bursts = [("8", "#00f", 0), ("22", "#0f0", 1), ("40", "#f00", 2)].map(|(size, color, delay)| {
        format!("{DISC}; size = {size}; color = '{color}'; delay = {delay}; draw_order = 'newest-behind'")
    });
    for picture in pictures(&canvas("", &bursts.each_ref().map(String::as_str), &[]), 5.0) {
        for (x, right) in [(48, 0x0000ff), (62, 0x00ff00), (80, 0xff0000)] {
            assert_color(picture.pixel(x, 48), right, x);
        }
    }
}

#[test]
fn the_order_is_the_same_at_any_frame_rate_on_both_simulators() {
    let solid = format!("{DISC}; size = 5; area = [90, 90]; shades = ['#f00', '#0f0', '#00f']");
    let bursts = [
        format!("{solid}; count = 700; life = [2, 40]"),
        format!("{solid}; count = [3, 9]; rate = 3; life = [5, 30]; color = '#fff8'"),
        format!("{solid}; count = 300; delay = [0, 20]; depth = 'front'; life = 9"),
        format!("{solid}; count = 40; life = [3, 18]; on_death = 'dust'"),
    ];
    let emitters = "pool.capacity = 9000\nemitters = [{ effect = 'e', position = [48, 48] }, { effect = 'e', position = [40, 40], rate = 0.1 }]";
    let scene = canvas(emitters, &bursts.each_ref().map(String::as_str), &[]);
    let picture = |simulator, fps| {
        let mut player = ScenePlayer::new(scene.clone(), simulator).unwrap();
        for ticks in frames(24.5, fps) {
            player.step(ticks);
            devices().best.simulate(&player.pools()[0]).unwrap();
        }
        shot(&player.frame())
    };
    let right = picture(Simulator::Cpu, 60.0);
    for (simulator, fps) in
        SIMULATORS.into_iter().flat_map(|simulator| [7.0, 60.0, 144.0].map(|fps| (simulator, fps)))
    {
        let found = difference(&picture(simulator, fps), &right);
        assert!(found <= 8, "{simulator:?} at {fps}: {found}");
    }
}

#[test]
fn each_depth_has_its_art_then_its_matter_and_then_its_light() {
    let palette = Palette::from_colors([Color::hex(0x400000)]).unwrap();
    let depths = [Depth::Back, Depth::Front, Depth::Overlay];
    let matter = SHEET.with_color(Color::hex(0x004000));
    let mark = SHEET.with_blend(Blend::Add).with_color(Color::hex(0x000080));
    let plain = matter
        .clone()
        .with_texture(Texture::new([1, 1], [Color::WHITE]).unwrap())
        .with_filter(Filter::Nearest);
    for (light, matter) in [(mark.clone(), matter), (mark.with_softness(0.01), plain)] {
        for (art_at, matter_at, light_at) in (0..27).map(|i| (i % 3, i / 3 % 3, i / 9)) {
            let mut art = DrawList::new().with_depth(depths[art_at]);
            art.fill_rect([0.0, 0.0], [96.0, 96.0], 1);
            let pool = pool_of(&[
                light.clone().with_depth(depths[light_at]),
                matter.clone().with_depth(depths[matter_at]),
            ]);
            let surface = if matter_at >= art_at { 0x004000 } else { 0x400000 };
            let right = surface + if light_at >= art_at.max(matter_at) { 0x80 } else { 0 };
            let frame = bare(SIZE).sprites(&art, &palette).particles(&pool);
            for (name, capture) in devices().each() {
                assert_color(
                    capture.screenshot(&frame, [192, 192]).unwrap().pixel(90, 90),
                    right,
                    (name, art_at, matter_at, light_at),
                );
            }
        }
    }
}

#[test]
fn matter_is_lit_shadowed_and_glows_as_art_of_its_colour_does() {
    let color = Color::hex(0xc08858);
    let pillar = Solids::from_fn([12, 12], [8.0, 8.0], |x, y| (x, y) == (6, 5)).unwrap();
    let room = || {
        Frame::new(Camera::new(SIZE))
            .with_lighting(Lighting::new(0.1).with_spill(0.0))
            .with_solids(&pillar)
            .lamp(Lamp::new([24.0, 44.0], 90.0))
    };
    for depth in [Depth::Back, Depth::Front, Depth::Overlay] {
        for glow in [0.0, 0.3, 2.0] {
            let (mut art, mut palette) =
                (DrawList::new().with_depth(depth), Palette::from_colors([color]).unwrap());
            art.fill_rect([0.0, 0.0], [96.0, 96.0], 1);
            palette.set_emission(1, glow).unwrap();
            let pool =
                pool_of(&[SHEET.with_color(color).with_depth(depth).with_glow(Curve::new(glow, glow))]);
            let [as_art, as_matter] = [room().sprites(&art, &palette), room().particles(&pool)]
                .map(|frame| shot(&frame.with_bloom(emberlight::Bloom::OFF)));
            assert!(
                difference(&as_art, &as_matter) <= 2,
                "{depth:?} at {glow}: {}",
                difference(&as_art, &as_matter)
            );
            let has_shadow = as_matter.pixel(80, 44).r + 10 < as_matter.pixel(76, 70).r;
            assert_eq!(has_shadow, depth != Depth::Overlay && glow < 1.0, "{depth:?} at {glow}");
        }
    }
}

#[test]
fn only_glowing_matter_below_the_overlay_lights_the_room_and_blooms() {
    let cases = [
        ("glow = 8", true),
        ("glow = 1; intensity = 8; depth = 'front'", true),
        ("lit = false", false),
        ("glow = 8; depth = 'overlay'", false),
    ];
    for top in ["background = '#fff'\nlighting.ambient = 0", "bloom.intensity = 1"] {
        for (keys, gives_light) in cases {
            for picture in
                pictures(&canvas(top, &[&format!("{DISC}; size = 8; color = '#c04000'; {keys}")], &[]), 1.0)
            {
                assert_eq!(picture.pixel(62, 48).r > 12, gives_light, "{top}: {keys}");
                assert!(picture.pixel(48, 48).r >= 0xbe, "{top}: {keys}");
            }
        }
    }
}

#[test]
fn light_in_front_spills_and_that_of_the_overlay_does_not() {
    for style in ["dot", "glow"] {
        for (depth, spills) in [("back", true), ("front", true), ("overlay", false)] {
            let burst = format!("style = '{style}'; size = 6; intensity = 30; depth = '{depth}'");
            for picture in pictures(&canvas("background = '#fff'\nlighting.ambient = 0", &[&burst], &[]), 1.0)
            {
                assert_eq!(picture.pixel(70, 48).r > 20, spills, "{burst}");
            }
        }
    }
}

#[test]
fn a_small_ember_gives_the_same_light_at_any_size_of_picture() {
    for style in ["hard", "splat", "dot"] {
        let scene = canvas(
            "background = '#fff'\nlighting.ambient = 0",
            &[&format!("blend = 'alpha'; style = '{style}'; glow = 100")],
            &[],
        );
        let floor = |scale: u32| {
            on_each_path(&scene, 1.0, |capture, frame| {
                capture.screenshot(frame, [96 * scale; 2]).unwrap().pixel(60 * scale, 48 * scale).r
            })[0]
        };
        assert!(floor(1) > 20 && floor(1).abs_diff(floor(8)) <= 6, "{style}: {} and {}", floor(1), floor(8));
    }
}

#[test]
fn smoke_hides_the_glow_of_art_behind_it() {
    let (mut lava, mut palette) = (DrawList::new(), Palette::from_colors([Color::hex(0xff6000)]).unwrap());
    lava.fill_rect([0.0, 0.0], [96.0, 96.0], 1);
    palette.set_emission(1, 1.0).unwrap();
    let smoke = pool_of(&[SHEET.with_size(40.0, 40.0)]);
    let picture = shot(
        &bare(SIZE)
            .with_lighting(Lighting::new(0.0).with_spill(0.0))
            .sprites(&lava, &palette)
            .particles(&smoke),
    );
    assert_color(picture.pixel(48, 48), 0, "the smoke");
    assert_color(picture.pixel(8, 8), 0xff6000, "the lava");
}

#[test]
fn a_puff_is_lighter_on_the_side_of_the_fire() {
    let puffs = "blend = 'alpha'; style = 'puff'; size = 30; count = 12; gain = 0.4; rotation = [0, 360]";
    let sides = |burst: &str| {
        let [picture, ..] = pictures(
            &canvas("lighting.ambient = 0\nlights = [{ position = [48, 130], radius = 220 }]", &[burst], &[]),
            1.0,
        );
        f32::from(picture.pixel(48, 62).r) / f32::from(picture.pixel(48, 34).r)
    };
    let flat = sides(&format!("{DISC}; size = 30"));
    assert!(sides(puffs) > 1.1 * flat && flat > 1.0, "{} and {flat}", sides(puffs));
}

#[test]
fn a_frame_records_only_the_passes_that_its_bursts_need() {
    for simulator in SIMULATORS {
        let mut pool = Pool::new(3000, simulator).unwrap();
        let passes = |pool: &Pool| {
            let mut names = devices().best.draw(&bare(SIZE).particles(pool), SIZE).unwrap().to_vec();
            names.retain(|&name| {
                !["simulate", "sort"].contains(&name) || name == "sort" && simulator == Simulator::Cpu
            });
            names
        };
        pool.play(&presets::DUST, [48.0, 48.0]);
        assert_eq!(passes(&pool), ["matter"]);
        pool.step(100.0);
        passes(&pool);
        pool.play(&presets::SPARKS, [48.0, 48.0]);
        pool.step(1.0);
        let names = devices().best.draw(&bare(SIZE).particles(&pool), SIZE).unwrap().to_vec();
        assert_eq!(names, ["simulate", "splat"][usize::from(simulator == Simulator::Cpu)..]);
    }
}

#[test]
fn billboards_past_a_frames_pixels_are_left_out_and_counted() {
    // They count at their largest, which they have yet to reach.
    let swelling = SHEET.with_count(100_000).with_growth(Curve::from_keys(&[(0.5, 0.005), (1.0, 1.0)]));
    let counts = SIMULATORS.map(|simulator| {
        let mut pool = Pool::new(100_000, simulator).unwrap();
        pool.play(std::slice::from_ref(&swelling), [48.0, 48.0]);
        let capture = &mut devices().best;
        assert_eq!(
            capture.screenshot(&bare(SIZE).particles(&pool), SIZE).unwrap().pixel(48, 48),
            Color::WHITE
        );
        capture.left_out().marks
    });
    let right = 100_000 - (1 << 29) / (96 * 96);
    assert!(counts.iter().all(|count| count.abs_diff(right) < 1000), "{counts:?}, not {right}");
}
