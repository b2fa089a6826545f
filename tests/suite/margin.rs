//! Light from just off screen: each source spills the same from the picture, from its edge and from its margin.

use emberlight::app::Capture;
use emberlight::{
    Bloom, Camera, Color, Depth, DrawList, Frame, IndexedImage, LayerStyle, Lighting, Mark, Palette, Portal,
    Quality, ScenePlayer, Sheet, Simulator, Solids, Space, Tile, TileMap, Vortex,
};

use crate::lighting::{DARK, SIZE, difference, red, shoot, white};
use crate::stage::scene;
use crate::support::{SIMULATORS, assert_near, devices};

const FAR: Lighting = DARK.with_reach(1000.0);
const SOURCE: [f32; 2] = [100.0, 120.0];
/// The floor on which its light is measured.
const FLOOR: [f32; 2] = [190.5, 120.5];
/// How far the source is past the left edge: inside, in the border, on the edge, outside, and at the margin's end.
const PAST_EDGE: [f32; 5] = [-22.0, -9.3, 0.0, 31.7, 66.0];

fn past_edge(units: f32) -> Camera {
    Camera::new(SIZE).with_position([SOURCE[0] + units, 0.0])
}

fn floor(capture: &mut Capture, frame: &Frame<'_>, scale: u32) -> f64 {
    let picture = capture.screenshot(frame, frame.camera().size().map(|side| side * scale)).unwrap();
    let [x, y] = frame.camera().world_to_screen(FLOOR).map(|place| (place * scale as f32) as u32);
    red(&picture, x, y)
}

#[track_caller]
fn assert_steady<'a>(capture: &mut Capture, what: &str, scale: u32, add: impl Fn(Frame<'a>) -> Frame<'a>) {
    let mut lit = |units| floor(capture, &add(white(past_edge(units), FAR)), scale);
    let inside = lit(-100.0);
    let shares = PAST_EDGE.map(|units| lit(units) / inside);
    println!("{what}: {inside:.3} {shares:.3?}");
    assert!((0.01..0.9).contains(&inside), "{what} gives {inside}");
    assert!(shares.iter().all(|share| (share - 1.0).abs() < 0.1), "{what}: {shares:.3?}");
}

fn played(burst: &str, simulator: Simulator) -> ScenePlayer {
    let text = format!(
        "[[effects.it]]\n{}\n[[emitters]]\neffect = 'it'\nposition = {SOURCE:?}",
        burst.replace("; ", "\n")
    );
    let mut player = ScenePlayer::new(scene(&text), simulator).unwrap();
    player.step(6.0);
    player
}

fn glowing() -> Palette {
    let mut palette = Palette::from_colors([Color::WHITE, Color::BLACK]).unwrap();
    palette.set_emission(1, 30.0).unwrap();
    palette
}

#[test]
fn marks_and_portals_spill_the_same_from_outside() {
    let marks = [
        ("a speck", Mark::dot(SOURCE, 0.1).with_intensity(150.0)),
        ("a disc", Mark::dot(SOURCE, 14.0).with_intensity(0.3)),
        ("a ring", Mark::ring(SOURCE, 11.0).with_intensity(2.0)),
        ("a line", Mark::line([90.0, 100.0], [110.0, 135.0]).with_intensity(3.0)),
    ];
    let portal = Portal::new(SOURCE, 10.0);
    for (name, capture) in devices().each() {
        for (what, mark) in marks {
            assert_steady(capture, &format!("{what} on {name}"), 1, |frame| frame.mark(mark));
        }
        for (what, portal) in
            [("a portal", portal), ("a vortex", portal.with_intensity(8.0).with_vortex(Vortex::new()))]
        {
            assert_steady(capture, &format!("{what} on {name}"), 2, |frame| frame.portal(portal));
        }
    }
}

#[test]
fn particles_of_every_kind_spill_the_same_from_outside() {
    let bursts = [
        "count = 40; style = 'streak'; speed = 1.5; trail = 4",
        "count = 8; style = 'streak'; speed = 1.5; trail = 6; width = 3",
        "count = 60; style = 'hard'; size = 1; intensity = 2; depth = 'front'",
        "count = 60; style = 'splat'; intensity = 2",
        "count = 20; style = 'hard'; size = 2; rotation = 20",
        "count = 9; style = 'glow'; size = 5; depth = 'front'",
        "count = 40; style = 'star'; size = 1.5; intensity = 2",
        "count = 5; style = 'puff'; size = 7; blend = 'alpha'; glow = 4",
        "count = 1; style = 'bolt'; speed = 0; to = [8, 30]; width = 1; intensity = 4",
        "count = 1; style = 'arc'; speed = 0; size = 9; width = 3; blend = 'alpha'; glow = 4",
    ];
    let devices = &mut *devices();
    for burst in bursts {
        let [cpu, gpu] = SIMULATORS.map(|simulator| played(burst, simulator));
        let ways = [("compute", &mut devices.best, &gpu), ("webgl2", &mut devices.webgl2, &cpu)];
        for (name, capture, player) in ways {
            assert_steady(capture, &format!("{burst} on {name}"), 2, |frame| {
                frame.particles(&player.pools()[0])
            });
        }
    }
}

#[test]
fn a_swarm_of_faint_sparks_keeps_its_light_outside() {
    let burst = "count = 3000; style = 'splat'; speed = [0, 2]; intensity = 0.004";
    let devices = &mut *devices();
    let ways = [(&mut devices.webgpu, Simulator::Cpu), (&mut devices.quads, Simulator::Gpu)];
    for (capture, simulator) in ways {
        let player = played(burst, simulator);
        let lighting = FAR.with_quality(Quality::Low).with_spill(10.0);
        assert_steady(capture, "a swarm", 1, |frame| {
            frame.with_lighting(lighting).particles(&player.pools()[0])
        });
    }
}

#[test]
fn emissive_art_spills_the_same_from_outside_unless_it_is_covered() {
    let palette = glowing();
    let mut candle = DrawList::new().with_depth(Depth::Front);
    candle.fill_rect([99.0, 117.0], [3.0, 7.0], 1);
    let mut lid = DrawList::new().with_depth(Depth::Front);
    lid.fill_rect([90.0, 110.0], [20.0, 20.0], 2);
    let image = IndexedImage::from_fn([8, 8], |x, y| u16::from(x % 4 == 1 && y > 1)).unwrap();
    let mut map = TileMap::new([40, 30], [8, 8], &Sheet::from_grid(&image, [8, 8]).unwrap()).unwrap();
    let layer = map.add_layer("cracks", LayerStyle::new()).unwrap();
    map.fill(layer, |x, y| ((x, y) == (12, 15)).then(|| Tile::new(0))).unwrap();
    for (name, capture) in devices().each() {
        assert_steady(capture, &format!("a sprite on {name}"), 1, |frame| frame.sprites(&candle, &palette));
        assert_steady(capture, &format!("a tile on {name}"), 3, |frame| frame.tiles(&map, &palette));
        let covered = white(past_edge(30.0), FAR).sprites(&candle, &palette).sprites(&lid, &palette);
        assert_eq!(floor(capture, &covered, 1), 0.0, "{name}");
    }
}

#[test]
fn the_margin_follows_a_turned_camera_past_every_edge() {
    let (capture, spark) =
        (&mut devices().webgl2, Mark::line([98.0, 112.0], [102.0, 128.0]).with_intensity(9.0));
    let inside = floor(capture, &white(Camera::new(SIZE), FAR).mark(spark), 1);
    for (quality, rotation) in
        [(Quality::Medium, 0.0), (Quality::Low, 90.0), (Quality::High, 200.0), (Quality::Medium, 290.0)]
    {
        let turned = |middle: f32| Camera::new(SIZE).centered_on([middle, 120.0]).with_rotation(rotation);
        let is_in_margin = |camera: &Camera| {
            let [x, y] = camera.world_to_screen(SOURCE);
            (-70.0..390.0).contains(&x) && (-50.0..290.0).contains(&y)
        };
        let farthest =
            (100..400).map(|middle| turned(middle as f32)).take_while(is_in_margin).last().unwrap();
        let frame = white(farthest, FAR.with_quality(quality)).mark(spark);
        assert_near(floor(capture, &frame, 1), inside, 0.1, format_args!("turned by {rotation}"));
    }
}

#[test]
fn a_source_fades_smoothly_just_past_the_margin() {
    let capture = &mut devices().best;
    for margin in [0.0, 0.1, 0.25] {
        let mut lit = |units| {
            let frame = white(past_edge(units), FAR.with_margin(margin))
                .mark(Mark::dot(SOURCE, 1.0).with_intensity(200.0));
            red(&shoot(capture, &frame), (110.0 - units) as u32, 120)
        };
        let (inside, end) = (lit(-100.0), if margin == 0.0 { -20.0 } else { 320.0 * margin });
        let shares = Vec::from_iter((0..12).map(|step| lit(end + 2.0 * step as f32) / inside));
        assert!(shares[0] > 0.95 && shares[11] == 0.0, "{margin}: {shares:.2?}");
        assert!(
            shares.windows(2).all(|pair| (0.0..0.2).contains(&(pair[0] - pair[1]))),
            "{margin}: {shares:.2?}"
        );
    }
}

#[test]
fn walls_outside_the_picture_cast_shadows_into_it() {
    let spark = Mark::dot([110.0, 120.0], 1.0).with_intensity(200.0);
    for (name, capture) in devices().each() {
        for (rows, is_lit) in [(0..15, false), (0..5, true)] {
            let wall = Solids::from_fn([20, 15], [16.0, 16.0], |x, y| x == 7 && rows.contains(&y)).unwrap();
            let frame = white(past_edge(60.0), FAR).with_solids(&wall).mark(spark);
            assert_eq!(floor(capture, &frame, 1) > 0.0, is_lit, "{name}");
        }
    }
}

#[test]
fn nothing_outside_blooms_and_neither_the_overlay_nor_the_screen_spills() {
    let (capture, palette) = (&mut devices().best, glowing());
    let [mut on_screen, mut on_top] =
        [DrawList::new().with_space(Space::Screen), DrawList::new().with_depth(Depth::Overlay)];
    on_screen.fill_rect([-30.0, 10.0], [20.0, 20.0], 1);
    on_screen.fill_rect([330.0, 10.0], [20.0, 20.0], 1);
    on_top.fill_rect(SOURCE, [9.0, 9.0], 1);
    let players = ["dot", "glow", "arc"]
        .map(|style| played(&format!("style = '{style}'; size = 5; depth = 'overlay'"), Simulator::Cpu));
    let dark = white(past_edge(30.0), FAR).with_bloom(Bloom::default());
    let frames = [
        dark.clone().with_background(Color::BLACK).mark(Mark::dot([125.0, 120.0], 2.0).with_intensity(400.0)),
        dark.clone().mark(Mark::dot([-20.0, 120.0], 9.0).with_space(Space::Screen)),
        dark.clone().sprites(&on_screen, &palette).sprites(&on_top, &palette),
        players.iter().fold(dark.clone(), |frame, player| frame.particles(&player.pools()[0])),
    ];
    for (number, frame) in frames.iter().enumerate() {
        assert!(shoot(capture, frame).pixels().iter().all(|&pixel| pixel == Color::BLACK), "frame {number}");
    }
}

#[test]
fn the_margin_costs_nothing_while_it_is_empty_and_nothing_pops_as_it_fills() {
    let capture = &mut devices().best;
    let [sparks, glows, arcs] =
        ["streak", "glow", "arc"].map(|style| played(&format!("style = '{style}'"), Simulator::Cpu));
    let inside = [&sparks, &glows, &arcs].into_iter().fold(
        white(Camera::new(SIZE), FAR).mark(Mark::dot([30.0, 30.0], 2.0).with_intensity(9.0)),
        |frame, player| frame.particles(&player.pools()[0]),
    );
    let with_speck = inside.clone().mark(Mark::dot([-70.0, 120.0], 1.0).with_intensity(1e-3));
    let mut draws_margin = |frame: &Frame<'_>| capture.draw(frame, SIZE).unwrap().contains(&"surroundings");
    assert!(!draws_margin(&inside) && draws_margin(&with_speck));
    assert!(!draws_margin(&inside.clone().mark(Mark::dot([-200.0, 120.0], 9.0))));
    assert!(!draws_margin(&with_speck.clone().with_lighting(FAR.with_margin(0.0))));
    let step = difference(&shoot(capture, &inside), &shoot(capture, &with_speck), [0, 0]);
    assert!(step <= 2, "{step} levels");
}

#[test]
fn the_widest_margin_fits_the_smallest_device() {
    let (capture, palette) = (&mut devices().webgl2, glowing());
    let mut lava = DrawList::new();
    lava.fill_rect([-300.0, 0.0], [40.0, 40.0], 1);
    let cells = Solids::from_fn([2400, 2400], [1.0, 1.0], |_, _| false).unwrap();
    for (side, quality) in [(1024, Quality::High), (640, Quality::Low)] {
        let camera = Camera::new([side; 2]).with_rotation(45.0);
        let frame = white(camera, FAR.with_margin(0.5).with_quality(quality)).with_solids(&cells);
        let frame = frame.sprites(&lava, &palette).mark(Mark::dot([side as f32 / 2.0; 2], 9.0));
        assert!(red(&capture.screenshot(&frame, [128, 128]).unwrap(), 70, 64) > 0.05);
    }
}
