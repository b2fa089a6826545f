//! Imported effects look as in their own players, or a warning says how they do not.

use std::io::Cursor;

use emberlight::{Align, Blend, Color, Curve, DrawOrder, Flipbook, ScenePlayer, Simulator, Style, Texture};

use crate::import_samples::{attempt, behaviors, burst, dot, import, packed, pex, pixi, plist};

#[test]
fn the_scene_is_short_and_rounded() {
    let keys = "angle=90 angleVariance=10 speed=100.00000023 finishParticleSize=7 startColorRed=1 finishColorAlpha=0";
    let text = import(&pex(keys)).scene.to_string();
    let burst = r##"[[effects.fx]]
texture = "../in/dot.png"
rate = 5
life = 120
angle = 90
cone = 20
speed = 1.667
size = 10
end_size = 3.5
gradient = ["#ff0000", "#000000"]
blend = "alpha"
"##;
    assert!(text.contains(burst) && text.contains("capacity = 600") && text.lines().count() < 30, "{text}");
}

#[test]
fn the_picture_frames_the_effect_and_lasts_as_long() {
    for speed in [100.0, 5000.0] {
        let scene = import(&plist(&format!("speed={speed} angle=135 angleVariance=20 duration=1"))).scene;
        assert!((179.0..=182.0).contains(&scene.ticks()), "{}", scene.ticks());
        let camera = scene.camera();
        let [width, height] = camera.size().map(|side| side as f32 / camera.zoom());
        assert!(camera.size()[0] <= 1400 && width < 2.3 * speed && height < 2.3 * speed, "{width}×{height}");
        let mut player = ScenePlayer::new(scene, Simulator::Cpu).unwrap();
        player.step(110.0);
        let mut places = player.pools()[0].particles().unwrap().map(|it| it.position);
        assert!(places.all(|[x, y]| (0.0..width).contains(&x) && (0.0..height).contains(&y)));
    }
}

#[test]
fn a_blend_function_decides_between_light_and_matter_and_whether_alpha_counts() {
    let cases = [
        (770, 1, Blend::Add, 0.25, false),
        (1, 1, Blend::Add, 1.0, false),
        (770, 772, Blend::Add, 0.25, false),
        (1, 771, Blend::Alpha, 0.25, false),
        (775, 1, Blend::Add, 1.0, true),
        (774, 771, Blend::Alpha, 0.25, true),
    ];
    for (source, destination, blend, gain, warns) in cases {
        let effect = plist(&format!(
            "blendFuncSource={source} blendFuncDestination={destination} finishColorAlpha=0.25"
        ));
        let found =
            (burst(&effect).blend(), burst(&effect).gain().end(), !import(&effect).warnings.is_empty());
        assert_eq!(found, (blend, gain, warns), "{source}, {destination}");
    }
}

#[test]
fn variances_sizes_and_rotations_of_particle_designer_carry_over() {
    let keys = "startColorVarianceGreen=0.2 finishColorVarianceBlue=1 finishColorVarianceAlpha=0.5 rotationEnd=90 \
        rotationEndVariance=10 startParticleSizeVariance=4 finishParticleSize=-1";
    let (cocos, starling) = (burst(&plist(keys)), burst(&pex(keys)));
    assert_eq!([cocos.color_variance(), cocos.end_color_variance()], [0x003300, 0x0000ff].map(Color::hex));
    assert_eq!([cocos.gain_variance(), cocos.end_gain_variance()], [0.0, 0.5]);
    assert_eq!(cocos.end_rotation(), Some([80.0, 100.0]));
    // Only Cocos knows -1 as "unchanged", and only its quads are square.
    assert_eq!((cocos.size(), cocos.end_size(), cocos.stretch()), ([8.0, 12.0], None, [1.0, 2.0]));
    assert_eq!((starling.end_size(), starling.stretch()), (Some([0.0; 2]), [1.0; 2]));
}

#[test]
fn pixi_scales_its_texture_and_points_it_the_way_that_it_flies() {
    let keys = "'scale': {'start': null, 'end': 3, 'minimumScaleMultiplier': 0.5}, 'addAtBack': true,
        'speed': {'start': 60, 'end': 60, 'minimumSpeedMultiplier': 0.25}, 'startRotation': {'min': 0, 'max': 90},
        'rotationSpeed': {'min': 120, 'max': 60}, 'color': {'start': '0x80FF0000', 'end': '#00f'}";
    let it = burst(&pixi(keys));
    assert_eq!((it.size(), it.growth(), it.speed()), ([6.0, 12.0], Curve::new(0.0, 1.0), [0.25, 1.0]));
    assert_eq!(
        (it.align(), it.spin(), it.draw_order()),
        (Some(Align::Velocity), [1.0, 2.0], DrawOrder::NewestBehind)
    );
    assert_eq!([0.0, 1.0].map(|t| it.gradient().unwrap().at(t)), [0xff0000, 0x0000ff].map(Color::hex));
    assert_eq!(burst(&pixi(&format!("{keys}, 'noRotation': true"))).align(), None);
    assert_eq!(import(&pixi(keys)).warnings, [""; 0]);
}

#[test]
fn several_textures_become_one_sheet_and_keep_their_sizes() {
    let import = attempt(pixi("'pos': {}"), &["in/dot.png", "in/big.png"]).unwrap();
    let it = &import.scene.effect("fx").unwrap()[0];
    assert_eq!((it.size(), it.frames(), it.flipbook()), ([8.0; 2], Some([2, 1]), Flipbook::Random));
    let sheet = Texture::from_bytes(&import.files[0].1).unwrap();
    let texel = |x: usize, y: usize| sheet.texels().unwrap()[32 * y + x];
    assert_eq!([texel(3, 6).a, texel(4, 5).a, texel(4, 6).a, texel(11, 9).a], [0, 0, 255, 248]);
    assert_eq!(texel(16, 9), Color::rgba(255, 0, 0, 9));
}

#[test]
fn an_animation_loops_or_holds_its_last_frame() {
    let frames = |keys: &str| {
        let anim =
            format!("'anim': {{{keys}, 'textures': [{{'texture': 'art/dot.png', 'count': 2}}, 'big.png']}}");
        let it = burst(&behaviors("", &[("animatedSingle", &anim)]));
        (it.flipbook(), it.frame_count().unwrap_or(it.frames().unwrap().iter().product()))
    };
    assert_eq!(frames("'framerate': -1"), (Flipbook::Life, 3));
    assert_eq!(frames("'framerate': 5, 'loop': true"), (Flipbook::Ticks(12.0), 3));
    assert_eq!(frames("'framerate': 5"), (Flipbook::Ticks(12.0), 10));

    let anim = "'anim': {'framerate': -1, 'textures': [{'texture': 'lost/dot.png', 'count': 3}, 'big.png']}";
    let given = attempt(behaviors("", &[("animatedSingle", anim)]), &["in/big.png", "in/dot.png"]).unwrap();
    assert_eq!(given.scene.effect("fx").unwrap()[0].frames(), Some([2, 2]));
}

#[test]
fn an_embedded_png_or_tiff_is_saved_as_a_png_with_straight_alpha() {
    let tiff = |alpha: u16| {
        let mut bytes = Cursor::new(Vec::new());
        let mut encoder = tiff::encoder::TiffEncoder::new(&mut bytes).unwrap();
        let mut image = encoder.new_image::<tiff::encoder::colortype::RGBA8>(1, 1).unwrap();
        image.encoder().write_tag(tiff::tags::Tag::ExtraSamples, alpha).unwrap();
        image.write_data(&[51, 17, 0, 51]).unwrap();
        bytes.into_inner()
    };
    let cases = [
        (dot(), Color::WHITE),
        (tiff(1), Color::rgba(255, 85, 0, 51)),
        (tiff(2), Color::rgba(51, 17, 0, 51)),
    ];
    for (image, right) in cases {
        for format in [plist, pex] {
            let import = import(&format(&format!("textureImageData={}", packed(&image))));
            let [(path, png)] = &import.files[..] else { panic!("{import:?}") };
            assert!(path.ends_with("out/scene-texture.png") && png.starts_with(b"\x89PNG"));
            assert_eq!(Texture::from_bytes(png).unwrap().texels().unwrap()[0], right);
            assert!(import.scene.to_string().contains("texture = \"scene-texture.png\""));
        }
    }
}

#[test]
fn a_warning_names_what_is_approximated() {
    let zigzag =
        Vec::from_iter((0..=40).map(|i| format!("{{'time': {}, 'value': {}}}", i as f32 / 40.0, i % 2)));
    let cases = [
        (pixi("'blendMode': 'multiply'"), "multiply"),
        (pixi("'rotationAcceleration': 5"), "acceleration"),
        (pixi("'extraData': {'path': 'sin(x)'}"), "`path`"),
        (pixi("'emitterLifetime': 0.001"), "spawns nothing"),
        (pixi("'lifetime': {'min': 1, 'max': 9999}, 'frequency': 9"), "cut to 1000 seconds"),
        (pixi("'rotationSpeed': {'min': 0, 'max': 1e6}"), "once in a tick"),
        (plist("emissionRate=50"), "emissionRate"),
        (pixi(&format!("'alpha': {{'list': [{}]}}", zigzag.join(","))), "alpha over life"),
        (behaviors("", &[("mine\\u001b", "")]), "`mine\\u{1b}`"),
        (behaviors("", &[("textureRandom", "'textures': ['dot.png', 'gone.png']")]), "gone.png"),
        (plist("yCoordFlipped=-1"), "yCoordFlipped"),
        (plist("startParticleSizeVariance=60"), "below 0"),
        (plist("blendFuncDestination=1 startColorRed=1 startColorGreen=0.3"), "whiter"),
    ];
    for (effect, word) in cases {
        let warnings = import(&effect).warnings;
        assert!(warnings.len() == 1 && warnings[0].contains(word), "{word}: {warnings:?}");
    }
    let bare = import(&plist("textureFileName=gone.png"));
    assert_eq!(bare.scene.effect("fx").unwrap()[0].style(), Style::Glow);
    assert!(bare.warnings[0].contains("gone.png") && bare.warnings[1].contains("give an image"));
}
