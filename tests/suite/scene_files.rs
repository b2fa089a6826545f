//! Reading and writing scene files.

use std::path::PathBuf;

use emberlight::{
    Area, Attractor, Bloom, Bounds, BoundsMode, Burst, Camera, Collisions, Color, Curve, Easing, Effect,
    Emitter, Error, Frame, Gradient, Heading, Lamp, Lighting, Mark, Occluder, Physics, Play, Pool, Portal,
    Quality, Scene, ScenePlayer, Simulator, Space, Style, TiledFile, Turbulence, Walls, presets,
};

use crate::support::devices;

fn fixture(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1").join(name)
}

fn fixture_text() -> String {
    std::fs::read_to_string(fixture("scene.toml")).unwrap().replace("\r\n", "\n")
}

fn parse(text: &str) -> emberlight::Result<Scene> {
    Scene::parse(text, fixture("scene.toml"))
}

/// The line and the cause of a text's mistake.
#[track_caller]
fn mistake(text: &str) -> (usize, String) {
    match parse(text) {
        Err(Error::File { line: Some(line), cause, .. }) => (line, cause.to_string()),
        other => panic!("{text}\ngave {other:?}"),
    }
}

/// The fixture's `spark`, in code.
fn spark() -> Effect {
    let heat = [(0.0, Color::WHITE), (0.2, Color::hex(0xff8000)), (1.0, Color::hex(0x400000))];
    let ash = [
        Burst::new(1)
            .with_area(Area::Line(5.0))
            .with_style(Style::Splat)
            .with_gradient(Gradient::new(&heat))
            .with_on_death(presets::PICKUP),
        Burst::new(1)
            .with_area(Area::Disc(3.0))
            .with_life(f32::INFINITY, f32::INFINITY)
            .with_style(Style::Hard)
            .with_slot(3),
        Burst::new(1).with_area(Area::Ring(4.0, 6.0)).with_heading(Heading::Inward).with_style(Style::Ring),
    ];
    let spark = Burst::new(12)
        .with_delay(2.0)
        .with_life(18.0, 34.0)
        .with_area(Area::Box(6.0, 4.0))
        .with_heading(Heading::Outward)
        .with_angle(15.0)
        .with_cone(120.0)
        .with_speed(1.0, 3.0)
        .with_sideways(0.2)
        .with_spray([-0.5, -1.0], [0.5, 0.0])
        .with_inherit(0.5)
        .with_drag(0.9)
        .with_acceleration([0.0, -0.02])
        .with_style(Style::Dot)
        .with_size(1.0, 2.0)
        .with_width(1.2)
        .with_trail(3.0)
        .with_shrink(false)
        .with_growth(Curve::new(0.5, 2.0).with_easing(Easing::BackOut))
        .with_color(Color::hex(0xffc860))
        .with_shades(Gradient::even(&[Color::WHITE, Color::hex(0xff8080)]))
        .with_intensity(2.0)
        .with_gain(Curve::new(1.0, 0.25))
        .with_fade_in(0.1)
        .with_twinkle(0.3)
        .with_on_death(Effect::new(ash).unwrap());
    Effect::new([spark]).unwrap()
}

#[test]
fn the_keys_of_a_burst_mean_what_its_setters_do() {
    assert_eq!(Scene::load(fixture("scene.toml")).unwrap().effect("spark").unwrap(), spark());
}

#[test]
fn the_other_keys_give_the_picture_that_code_does() -> emberlight::Result<()> {
    let text = fixture_text().replace("position = [50, 40]", "position = [50, 40]\nseed = 5");
    let mut player = ScenePlayer::new(parse(&text)?, Simulator::Cpu)?;

    let TiledFile { map, mut palette, .. } = TiledFile::load(fixture("room.tmx"))?;
    for (slot, color) in (1..).zip([0x606070, 0xff6010, 0x40ff80]) {
        palette.set(slot, Color::hex(color))?;
    }
    palette.set_emission(2, 2.0)?;
    let solids = map.solids(["walls"])?;
    let bounds = Bounds::new(BoundsMode::Wrap, [-8.0, -4.0], [160.0, 96.0]).with_margin(2.0);
    let physics = Physics::new()
        .with_gravity([0.0, 0.06])
        .with_wind([0.01, 0.0])
        .with_drag(0.99)
        .with_ageing(1.5)
        .with_turbulence(Turbulence::new(0.02, 30.0).with_speed(0.5))
        .with_bounds(bounds.with_axes([true, false]).with_restitution(0.3).with_roughness(0.1))
        .with_walls(Walls::new(solids.clone()).with_kill(true).with_restitution(0.4).with_roughness(0.2))
        .with_collisions(Collisions::new(0.5).with_restitution(0.6));
    let passing = Physics::new().with_walls(Walls::new(solids.clone()).with_mode(emberlight::WallMode::Pass));
    assert_eq!([player.pools()[0].physics(), player.pools()[1].physics()], [&physics, &passing]);

    let (mut pool, mut ghosts) = (Pool::new(900, Simulator::Cpu)?, Pool::default());
    pool.set_physics(physics)?;
    pool.set_attractors(&[Attractor::new([80.0, 40.0], 20.0).with_swirl(1.0).with_radius(6.0)])?;
    pool.set_bands(&[1.0, 0.5])?;
    pool.play(&spark(), Play::at([50.0, 40.0]).with_seed(5));
    let mut thruster = Emitter::new(&presets::THRUSTER, 0.5)?.with_prewarm(3.0)?;
    for tick in 1..=22 {
        player.step(1.0);
        pool.step(1.0);
        ghosts.step(1.0);
        let flown = tick as f32 - 4.0;
        if flown >= 0.0 {
            let ship = Play::at([60.0 + flown, 20.0 + flown / 4.0]).with_velocity([1.0, 0.25]);
            let ship = ship.with_angle(10.0).with_scale(0.5).with_tint(Color::hex(0x80ffff)).with_seed(99);
            thruster.step(&mut ghosts, ship, flown.min(1.0));
        }
    }

    let camera = Camera::new([160, 96]).with_position([4.0, 2.0]).with_zoom(1.25).with_rotation(3.0);
    let lighting = Lighting::new(0.2).with_ambient_color(Color::hex(0xc0d0ff)).with_spill(0.5);
    let portal = Portal::new([110.0, 30.0], 14.0).with_color(Color::hex(0xc080ff)).with_intensity(1.5);
    let line = Mark::line([4.0, 4.0], [40.0, 8.0]).with_width(1.0).with_color(Color::hex(0xff3050));
    let frame = Frame::new(camera.with_snap(true).with_whole_scale(true))
        .with_seconds(22.0 / 60.0)
        .with_background(Color::hex(0x303040))
        .with_bloom(Bloom::new(0.75).with_spread(0.25))
        .with_lighting(
            lighting.with_reach(100.0).with_shadows(false).with_quality(Quality::Low).with_bands(16),
        )
        .with_solids(&solids)
        .with_particle_palette(&palette)
        .tiles(&map, &palette)
        .particles(&pool)
        .particles(&ghosts)
        .portal(portal.with_fade(0.8).with_speed(1.2).with_motes(20).with_mote_size(1.0).with_ring(false))
        .mark(line.with_intensity(3.0).with_space(Space::Screen))
        .mark(Mark::ring([20.0, 30.0], 6.0))
        .lamp(Lamp::new([70.0, 60.0], 60.0).with_color(Color::hex(0xffb060)).with_intensity(1.5));
    let capture = &mut devices().best;
    assert!(capture.screenshot(&player.frame(), [340, 200])? == capture.screenshot(&frame, [340, 200])?);
    Ok(())
}

/// Holds a text that stands in a folder of fixtures to the picture beside that folder, on every device. Only the
/// correction of a wrong result may change such a picture.
fn assert_keeps_picture(folder: &str, text: &str, ticks: u32, allowance: u8) {
    let file = std::fs::File::open(fixture(&format!("../{folder}.png"))).unwrap();
    let mut png = png::Decoder::new(std::io::BufReader::new(file)).read_info().unwrap();
    let (width, height) = png.info().size();
    let mut right = vec![0; (4 * width * height) as usize];
    assert_eq!(png.next_frame(&mut right).unwrap().line_size, 4 * width as usize);

    let read = |path: &std::path::Path| std::fs::read(fixture("..").join(folder).join(path));
    let mut player =
        ScenePlayer::new(Scene::parse_with(text, "scene.toml", read).unwrap(), Simulator::Cpu).unwrap();
    (0..ticks).for_each(|_| player.step(1.0));
    for (name, capture) in devices().each() {
        let picture = capture.screenshot(&player.frame(), [width, height]).unwrap();
        let found: &[u8] = bytemuck::cast_slice(picture.pixels());
        // Drivers round differently, which can also move the edge of a band of lighting.
        let differing =
            found.iter().zip(&right).filter(|(found, right)| found.abs_diff(**right) > allowance).count();
        assert!(differing < found.len() / 1000, "{name}: {differing} values differ");
    }
}

/// `emberlight render scene.toml --ticks 22 --size 320x192` drew its picture.
#[test]
fn the_first_fixture_keeps_its_picture() {
    // Version 0.1.0 lost the spill of what is at the picture's edge, as no margin still does.
    let text = std::fs::read_to_string(fixture("scene.toml")).unwrap();
    for (margin, allowance) in [("margin = 0\n", 2), ("", 10)] {
        assert_keeps_picture(
            "format-1",
            &text.replace("[lighting]\n", &format!("[lighting]\n{margin}")),
            22,
            allowance,
        );
    }
}

#[test]
fn the_fixture_of_0_1_1_keeps_its_picture() {
    // Its palette would hide nearly all, and its effects are in the corner.
    let pixel_mode = "[pixel]\npalette_file = \"../format-1/tiles.png\"\ndither = 0.5\nfps = 12\n";
    let text = std::fs::read_to_string(fixture("../0.1.1/scene.toml")).unwrap();
    assert_keeps_picture(
        "0.1.1",
        &text.replace(pixel_mode, "[camera]\nposition = [-24, -24]\nzoom = 3\n"),
        12,
        4,
    );
}

#[test]
fn writing_loses_nothing_but_comments() {
    for name in ["scene.toml", "../0.1.1/scene.toml", "../0.1.1/palette.toml", "../unreleased/scene.toml"] {
        let text = std::fs::read_to_string(fixture(name)).unwrap();
        let scene = Scene::load(fixture(name)).unwrap();
        assert_eq!(scene.to_string(), text.split_once('\n').unwrap().1, "{name}");
    }
}

#[test]
fn effects_from_code_come_back_exactly_under_any_name() {
    let awkward = Burst::new(0).with_drag(1e-30).with_speed(-0.1 - 0.2, 999_999_936.0).with_angle(1.0 / 3.0);
    let mut effects = presets::ALL.to_vec();
    effects.extend([("a.b \"c\"\n[x] = 'é' #", spark()), ("", Effect::new([awkward]).unwrap())]);
    // The spark's own sub-effect is that preset, which loses its name here.
    effects.retain(|(name, _)| *name != "pickup");
    effects.push(("pickup", presets::FIREWORKS));
    let add =
        |scene: Scene, (name, effect): &(&str, Effect)| scene.with_effect(name, effect.clone()).unwrap();
    let scene = effects.iter().fold(Scene::default(), add);
    let again = parse(&scene.to_string()).unwrap();
    assert_eq!(again, scene);
    for (name, effect) in effects {
        assert_eq!(again.effect(name).unwrap(), effect, "{name}");
    }
    assert!(scene.with_effect("empty", Effect::new([]).unwrap()).is_err());
}

#[test]
fn files_as_people_save_them_mean_the_same() {
    let text = fixture_text();
    let variants = [
        format!("\u{feff}{text}"),
        text.replace('\n', "\r\n"),
        text.replace("#ffc860", "#FFC860").replace("\"dot\"", "\"Dot\"").replace("back-out", "BACK-OUT"),
        text.replace("count = 12", "count = 12.0").replace("[18, 34]", "[18.0, 3.4e1,]"),
        text.replace("capacity = 900", "capacity = +9_00").replace("intensity = 2", "intensity = 0x2"),
    ];
    for variant in variants {
        assert_eq!(parse(&variant).unwrap(), parse(&text).unwrap());
    }
    assert!(parse(r"map = '..\format-1\room.tmx'").unwrap().map_path().unwrap().exists());
    assert_eq!(parse("").unwrap(), Scene::default());
}

#[test]
fn a_curve_keeps_the_ends_that_it_leaves_out() {
    let scene = parse("effects.e = [{ gain = { easing = 'ease-in' }, growth = { from = 3 } }]").unwrap();
    let right =
        Burst::new(1).with_gain(Curve::FADE.with_easing(Easing::EaseIn)).with_growth(Curve::new(3.0, 1.0));
    assert_eq!(scene.effect("e").unwrap()[0], right);
}

#[test]
fn bounds_end_at_the_scenes_size_unless_told_otherwise() {
    let scene = parse("size = [640, 360]\npool.bounds = { mode = 'wrap', min = [400, 0] }").unwrap();
    let right = Physics::new().with_bounds(Bounds::new(BoundsMode::Wrap, [400.0, 0.0], [640.0, 360.0]));
    assert_eq!(ScenePlayer::new(scene, Simulator::Cpu).unwrap().pools()[0].physics(), &right);
}

#[test]
fn what_cannot_show_gets_a_warning() {
    let cases = [
        ("effects.e = [{}]", "no effect is played"),
        (
            "effects.e = [{ size = 4 }, { size = 5 }]\nemitters = [{ effect = 'e' }]",
            "to a streak: write `width`",
        ),
        ("effects.e = [{ style = 'dot', width = 4 }]\nemitters = [{ effect = 'e' }]", "write `size`"),
        (
            "effects.e = [{ heading = 'inward', area = [9, 9], speed = 4 }]\nemitters = [{ effect = 'e' }]",
            "a shorter `life`",
        ),
        ("effects.e = [{ heading = 'inward' }]\nemitters = [{ effect = 'e' }]", "needs an `area`"),
        (
            "effects.e = [{ heading = 'outward', area = [2, 2], cone = 4 }]\nemitters = [{ effect = 'e' }]",
            "`sideways`",
        ),
        ("effects.e = [{ style = 'puff' }]\nemitters = [{ effect = 'e' }]", "write a `size`"),
        ("effects.e = [{ sides = 3 }]\nemitters = [{ effect = 'e' }]", "only for a star or a polygon"),
        ("effects.e = [{ notch = 0.1 }]\nemitters = [{ effect = 'e' }]", "`notch` is only for a star"),
        ("emitters = [{ effect = 'campfire', rate = 1 }]", "remove that `rate`"),
        ("lights = [{}]", "`lights` do nothing"),
        ("occluders = [{}]", "`occluders` do nothing without `[lighting]`"),
        ("backdrop_normals = 'tiles.png'", "`backdrop_normals` do nothing without"),
        ("map = 'room.tmx'\nmap_normals = ['tiles.png']", "`map_normals` do nothing without"),
        ("map = 'room.tmx'\nunlit = ['lava']", "`unlit` does nothing without"),
        ("map = 'room.tmx'\nshadowless = ['lava']", "`shadowless` does nothing without"),
        ("map = 'room.tmx'\nshadowless = ['lava']\nlighting = {}", "only `solid` layers cast shadows"),
        ("map = 'room.tmx'\nlighting.relief = 2", "`relief` needs a normal map"),
        ("map = 'room.tmx'\nbackdrop_normals = 'tiles.png'\nlighting.relief = 0", "with `relief = 0`"),
        ("map = 'room.tmx'\nlighting.shadows = false\noccluders = [{}]", "with `shadows = false`"),
        ("map = 'room.tmx'\nlighting = {}\noccluders = [{ radius = 0 }]", "has no size"),
        ("map = 'room.tmx'\nlighting = {}\nlights = [{ angle = 90 }]", "only a `cone` or a `texture`"),
        ("map = 'room.tmx'\nlighting = {}\nlights = [{ softness = 1 }]", "write `source_radius`"),
        ("palette = ['#f00']\nemissive = [{ color = '#f00' }]", "`emissive` colours do nothing"),
        ("lighting = {}\nlights = [{}]", "nothing to fall on"),
        (
            "palette = ['#f00']\neffects.e = [{ slot = 2 }]\nemitters = [{ effect = 'e' }]",
            "`e` uses `slot` 2",
        ),
    ];
    for (text, cause) in cases {
        let warnings = parse(text).unwrap().warnings();
        assert!(matches!(&warnings[..], [only] if only.contains(cause)), "{text}: {warnings:?}");
    }
    // The fixture has every key, and so three that its first burst does not use.
    let used = fixture_text().replace("width = 1.2\ntrail = 3", "").replace("cone = 120\n", "");
    assert_eq!(parse(&used).unwrap().warnings(), [""; 0]);
    let prewarmed = "emitters = [{ effect = 'campfire', prewarm = 200, rate = 0.001, duration = 1 }]";
    assert_eq!(parse(prewarmed).unwrap().warnings(), [""; 0]);
    let beacon = "map = 'room.tmx'\nlighting = {}\nemitters = [{ effect = 'e' }]\n[[effects.e]]\nstyle = 'lamp'\nsize = 40
        texture = 'tiles.png'\nrotation = 20\nspin = 2\nalign = 'outward'";
    assert_eq!(parse(beacon).unwrap().warnings(), [""; 0]);
}

#[test]
fn a_mistake_about_lighting_gives_its_line_and_cause() {
    let cases = [
        ("[[occluders]]\npoints = [[0, 0]]", "`points` must be at least 2, not 1"),
        ("[[occluders]]\npoints = [0, 0, 8, 8]", "`points` must be a list of 2, not 0"),
        ("[[occluders]]\npoints = [[0, 0], [nan, 1]]", "`points` must be from"),
        ("[[occluders]]\nradius = -1", "`radius` must be from 0"),
        ("\noccluders = [{ radius = 2, points = [[0, 0], [1, 1]] }]", "cannot go with `radius`"),
        ("[[lights]]\ntexture = 'nowhere.png'", "`texture` cannot load `nowhere.png`"),
        ("[[lights]]\ntextur = 'tiles.png'", "did you mean `texture`?"),
        ("[[lights]]\ntexture = 3", "`texture` must be text in quotes"),
        ("\nbackdrop_normals = 'room.tmx'", "`backdrop_normals` cannot load `room.tmx`"),
        ("\nmap_normals = ['tiles.png']", "`map_normals` needs a `map`"),
        ("\nunlit = ['lava']", "`unlit` needs a `map`"),
        ("map = 'room.tmx'\nunlit = ['larva']", "unknown layer `larva`; did you mean `lava`?"),
        ("map = 'room.tmx'\nshadowless = ['wall']", "did you mean `walls`?"),
        ("map = 'room.tmx'\nmap_normals = ['../0.1.1/frames.png']", "must be 32×16 as the image is, not 2×2"),
        ("map = 'room.tmx'\nmap_normals = ['', 'tiles.png']", "cannot use `tiles.png`: `image` 1 is outside"),
    ];
    for (text, cause) in cases {
        let found = mistake(text);
        assert!(found.0 == 2 && found.1.contains(cause), "{text}: {found:?}");
    }
}

#[test]
fn a_mistake_gives_its_line_and_cause() {
    let cases = [
        ("speed = [1, 3]", "sped = [1, 3]", "unknown key `sped`; did you mean `speed`?"),
        ("speed = [1, 3]", "speed = [3, 1]", "`speed` is inverted: 3 is above 1"),
        ("speed = [1, 3]", "speed = [1, 2, 3]", "`speed` must be a number or [min, max], not a list of 3"),
        ("speed = [1, 3]", "speed = nan", "`speed` must be from"),
        ("speed = [1, 3]", "speed = 1,5", "in `speed = 1,5`"),
        ("tint = \"#80ffff\"", "tint = \"#80ffff", "in `tint = \"#80ffff`"),
        ("life = inf", "life = 1e40", "`life` must be a smaller number"),
        ("count = 12", "count = 1.5", "`count` must be a whole number, 0 or more, not 1.5"),
        ("count = 12", "count = \"12\"", "not the text `12`"),
        ("twinkle = 0.3", "count = 3", "duplicate key"),
        ("capacity = 900", "capacity = 0", "`capacity` must be from 1 to 16000000, not 0"),
        ("tint = \"#80ffff\"", "tint = \"blue\"", "`tint` must be a colour"),
        ("style = \"dot\"", "style = \"dots\"", "unknown style `dots`; did you mean `dot`?"),
        ("mode = \"wrap\"", "mode = \"x\"", "expected one of `bounce`, `wrap`, `kill`"),
        ("back-out", "bak-out", "did you mean `back-out`?"),
        ("{ disc = 3 }", "{ disk = 3 }", "did you mean `disc`?"),
        (", max = [0.5, 0]", "", "`max` is missing"),
        ("life = [18, 34]", "lifetime = 30", "did you mean `life`?"),
        ("acceleration =", "accel =", "did you mean `acceleration`?"),
        ("seed = 7", "seed = 18446744073709551615", "`seed` must be a smaller number"),
        ("slot = 3", "slot = 65536", "`slot` must be a smaller number"),
        ("room.tmx", "", "`map` must name a file"),
        ("min = [-8, -4], max = [160, 96]", "min = [200, 0]", "`bounds` is inverted: 200 is above 160"),
        ("from = 1, to = 0.25", "from = -1, to = 0", "`gain` must be from 0"),
        ("[0.2, \"#ff8000\"]", "[2, \"#ff8000\"]", "in rising order, not 1 after 2"),
        ("[1, \"#400000\"]", "[2, \"#400000\"]", "`gradient` must be from"),
        ("twinkle = 0.3", "slot = 1", "`slot` cannot go with `color`"),
        ("effect = \"spark\"", "efect = \"spark\"", "did you mean `effect`?"),
        ("\"thruster\"", "\"thurster\"", "unknown effect `thurster`; did you mean `thruster`?"),
        ("\"thruster\"", "\"\\u001b[2J\"", "`\\u{1b}[2J`"),
        ("\"pickup\"", "\"spark\"", "`on_death` goes round in a circle: `spark` > `ash` > `spark`"),
        ("\"pickup\"", "\"pikup\"", "did you mean `pickup`?"),
        ("pool = \"ghosts\"", "pool = \"ghost\"", "did you mean `ghosts`?"),
        ("position = [50, 40]", "duration = 3", "`duration` needs a `rate`"),
        ("rate = 0.5", "rate = 1e7", "`rate` must be from 0 to 1000000"),
        ("[\"walls\"]", "[\"wals\"]", "unknown layer `wals`; did you mean `walls`?"),
        ("room.tmx", "nowhere.tmx", "nowhere.tmx"),
        ("color = \"#ff6010\"", "color = \"#123456\"", "#123456 is not in the map or the palette"),
        ("position = [20, 30]", "to = [1, 1]", "`to` needs `shape = \"line\"`"),
        ("size = [160, 96]", "size = [160, 0]", "`size` must be from 1"),
        (
            "spray = { min = [-0.5, -1], max = [0.5, 0] }",
            "spray = [1, 1]",
            "such as { min = ..., max = ... }",
        ),
        ("[[lights]]", "[lights]", "[[double brackets]]"),
        ("[[lights]]", "[[light]]", "did you mean `lights`?"),
        ("format = 1", "format = 2\nnew = true\nsyntax := 1", "`format` is 2"),
    ];
    let text = fixture_text();
    for (good, bad, cause) in cases {
        let line = text[..text.find(good).unwrap()].split('\n').count();
        let found = mistake(&text.replacen(good, bad, 1));
        assert!(found.0 == line && found.1.contains(cause), "{bad} on line {line}: {found:?}");
    }
    assert_eq!(mistake("[pool]\nwalls = {}"), (2, "`walls` needs a `map` with `solid` layers".into()));
    assert_eq!(mistake("\n[[emitters]]\nrate = 1"), (2, "`effect` is missing".into()));
}

#[test]
fn a_usual_mistake_says_what_to_write() {
    let cases = [
        ("[[effects.e]]\ngravity = [0, 1]", "put it under `[pool]`, or write `acceleration` here"),
        ("[[effects.e]]\nprewarm = 2", "`prewarm` belongs to an emitter: put it under `[[emitters]]`"),
        ("\n[effects.c]\ncount = 3", "needs double brackets: write `[[effects.c]]`"),
        ("[[effects.e]]\nloop = true", "to repeat, write a `rate`"),
        ("[[emitters]]\nloop = true", "to repeat, write a `rate`"),
        ("[[effects.e]]\nwalls = 'stick'", r#"write `walls = { mode = "stick" }`"#),
        ("[pool]\nwalls = 'stick'", r#"write `walls = { mode = "stick" }`"#),
        ("[pool]\nbounds = 'wrap'", r#"write `bounds = { mode = "wrap" }`"#),
        ("[[occluders]]\nsize = [8, 8]", "corners as `points`"),
        ("[lighting]\nbackdrop_normals = 'n.png'", "belongs to the top level"),
        ("[pool]\nlife = 2", "`life` belongs to a burst"),
        ("[[effects.e]]\nsprite = 'a.png'", "write `texture`"),
        ("[[effects.e]]\nopacity = 0.5", "write `gain`"),
        ("[[effects.e]]\ndrag = .9", "write 0.9,"),
        ("[[effects.e]]\nspeed = [-.5, 1]", "write -0.5,"),
        ("[[effects.e]]\nlife = 20.", "write 20.0,"),
        ("[[effects.e]]\ncolor = ['#fff', '#f00']", "write `gradient`"),
        ("[[effects.e]]\ngradient = '#f00'", "write `color`"),
        ("[[effects.e]]\ngain.easing = 'quad-out'", "write `ease-out`"),
        ("[[effects.e]]\ngain.easing = 'easeInOutSine'", "write `sine-in-out`"),
        ("[[effects.e]]\ngain.easing = 'out_quint'", "write `quint-out`"),
    ];
    for (text, advice) in cases {
        let found = mistake(text);
        assert!(found.0 == 2 && found.1.contains(advice), "{text}: {found:?}");
    }
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let each = |count: usize, line: &dyn Fn(usize) -> String| String::from_iter((0..count).map(line));
    let chain = |links| each(links, &|i| format!("effects.e{i} = [{{ on_death = 'e{}' }}]\n", i + 1));
    let ended = |links| chain(links) + &format!("effects.e{links} = [{{}}]");
    assert!(parse(&ended(Burst::MAX_DEPTH)).is_ok());
    let cases = [
        (ended(Burst::MAX_DEPTH + 1), "at most 4 deep"),
        (ended(4000), "at most 4 deep"),
        (Vec::from_iter(ended(9).lines().rev()).join("\n"), "at most 4 deep"),
        (ended(Scene::MAX_EFFECTS), "`effects` may have at most"),
        ("[[effects.e]]\n".repeat(Effect::MAX_BURSTS + 1), "from 1 to 256 bursts"),
        ("[[emitters]]\neffect = 'fire'\n".repeat(Scene::MAX_EMITTERS + 1), "`emitters` may have at most"),
        (each(Scene::MAX_POOLS + 1, &|i| format!("[pools.p{i}]\n")), "`pools` may have at most"),
        ("[[portals]]\n".repeat(Scene::MAX_PORTALS + 1), "`portals` may have at most"),
        ("[[marks]]\n".repeat(Scene::MAX_MARKS + 1), "`marks` may have at most"),
        ("[[lights]]\n".repeat(Lamp::MAX_IN_VIEW + 1), "`lights` may have at most"),
        ("[[occluders]]\n".repeat(Scene::MAX_OCCLUDERS + 1), "`occluders` may have at most"),
        (format!("[[occluders]]\npoints = [{}]", "[0, 1],".repeat(Occluder::MAX_POINTS + 1)), "4096"),
        (each(2, &|i| format!("pools.p{i}.capacity = 16e6\n")), "32000000 in all, not 32001500"),
        (
            each(100, &|i| format!("effects.e{i} = [{{}}]\n")) + "[[emitters]]\neffect = 'zzz'",
            "`e31`, and 100 more",
        ),
        (format!("size = {}", "[".repeat(100_000)), "in `size = [[["),
        (" ".repeat(Scene::MAX_BYTES + 1), "at most 4 MiB"),
    ];
    for (text, cause) in cases {
        let message = parse(&text).unwrap_err().to_string();
        assert!(message.contains(cause) && message.len() < 400, "{message}");
    }
}

/// Replaces a value, a line or a character.
fn mutate(text: &str, random: &mut fastrand::Rng) -> String {
    const VALUES: &[&str] = &[
        "0",
        "-1",
        "1e-40",
        "1e9",
        "-1e9",
        "nan",
        "inf",
        "59999",
        "4294967296",
        "0.5",
        "[]",
        "{}",
        "[0, 0]",
        "[[]]",
        "true",
        "\"\"",
        "\"spark\"",
        "\"é\"",
        "1979-05-27",
        "[{}]",
    ];
    let mut lines = Vec::from_iter(text.lines().map(String::from));
    let (at, other) = (random.usize(..lines.len()), random.usize(..lines.len()));
    let (line, value) = (lines[at].clone(), VALUES[random.usize(..VALUES.len())]);
    let mut words = Vec::from_iter(line.split(' '));
    let mut chars = Vec::from_iter(line.chars());
    lines[at] = match random.u8(..6) {
        0 => String::new(),
        1 => lines[other].clone(),
        2 => {
            chars.insert(
                random.usize(..=chars.len()),
                random.choice(['"', '[', '.', '\0', '\r', 'é', '9']).unwrap(),
            );
            chars.into_iter().collect()
        }
        3 => {
            let word = random.usize(..words.len());
            words[word] = value;
            words.join(" ")
        }
        _ => format!("{} = {value}", words[0]),
    };
    lines.join("\n")
}

#[test]
fn a_damaged_file_is_refused_with_a_line_or_plays_and_is_written_back() {
    let (text, mut random, mut accepted) = (fixture_text(), fastrand::Rng::with_seed(3), 0);
    for _ in 0..3000 {
        let damaged = (0..random.u8(1..=2)).fold(text.clone(), |text, _| mutate(&text, &mut random));
        let Ok(scene) = parse(&damaged) else {
            assert!(mistake(&damaged).0 <= damaged.split('\n').count());
            continue;
        };
        assert_eq!(parse(&scene.to_string()).unwrap(), scene, "{damaged}");
        let mut player = ScenePlayer::new(scene, Simulator::Cpu).unwrap();
        (0..4).for_each(|_| player.step(7.5));
        for particle in player.pools().iter().flat_map(|pool| pool.particles().unwrap()) {
            assert!(particle.position.iter().all(|x| x.is_finite()), "{damaged}");
        }
        accepted += 1;
    }
    assert!((200..2000).contains(&accepted), "{accepted} were accepted");
}
