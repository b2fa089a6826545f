//! Every way in which a camera may be set up.

use bevy::camera::visibility::RenderLayers;
use bevy::camera::{
    CameraOutputMode, Hdr, ImageRenderTarget, MsaaWriteback, RenderTarget, ScalingMode, Viewport,
};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapter;
use bevy_emberlight::prelude::*;

use crate::game::{DOT, Game, NO_BLOOM, SIZE, at, night, parse, target, turn};
use crate::logs;
use crate::picture::{assert_lit, assert_near};

const GREEN: Color = Color::srgb(0.0, 1.0, 0.0);
const BLUE: Color = Color::srgb(0.0, 0.0, 1.0);

fn lamp(color: Color) -> Lamp2d {
    Lamp2d { color, ..Lamp2d::new(16.0) }
}

fn add_camera(game: &mut Game, camera: Camera, rest: impl Bundle) -> Entity {
    let target = RenderTarget::from(game.target.clone());
    let entity = game.spawn((Camera2d, camera, Msaa::Off, target));
    game.insert(entity, rest);
    entity
}

#[test]
fn hdr_msaa_and_srgb_compositing_give_the_same_picture() {
    let mut game = Game::at_night();
    game.insert(game.camera, Lighting2d { ambient: 0.05, spill: 0.0, ..default() });
    game.spawn((Sprite::from_color(Color::srgb(0.8, 0.5, 0.3), Vec2::splat(20.0)), at(-10.0, 0.0)));
    game.spawn(Lamp2d { intensity: 0.5, ..Lamp2d::new(60.0) });
    game.start(&DOT.replace("speed", "intensity = 0.3, speed"), at(40.0, 20.0));
    let plain = game.picture();
    assert!((62..=65).contains(&plain.at(-60, 40)), "a twentieth of white is 63, not {}", plain.at(-60, 40));
    assert!(plain.at(5, 0) > 180 && plain.rgb(40, 20)[0] > plain.rgb(40, 20)[1] + 40);

    let camera = game.camera;
    let changes: [fn(&mut EntityWorldMut); 5] = [
        |camera| _ = camera.insert(Msaa::Sample4),
        |camera| _ = camera.insert(Hdr),
        |camera| _ = camera.insert(Msaa::Off),
        |camera| _ = camera.remove::<Hdr>().insert(CompositingSpace::Srgb),
        |camera| _ = camera.remove::<CompositingSpace>(),
    ];
    // Bevy needs these for an 8-bit target that is not sRGB, and GL has none.
    let abilities = game.world().resource::<RenderAdapter>().get_downlevel_capabilities();
    let has_view_formats = abilities.flags.contains(wgpu::DownlevelFlags::VIEW_FORMATS);
    for (number, change) in changes.iter().enumerate().take(if has_view_formats { 5 } else { 3 }) {
        change(&mut game.world().entity_mut(camera));
        game.play(1);
        let distance = game.picture().distance_to(&plain);
        assert!(distance <= 2, "change {number}: {distance}");
    }
    if has_view_formats {
        let mut linear = target(SIZE);
        linear.texture_descriptor.format = wgpu::TextureFormat::Rgba8Unorm;
        game.target = game.world().add_asset(linear);
        game.insert(camera, RenderTarget::from(game.target.clone()));
        game.play(1);
        assert_eq!(game.picture().at(-60, 40), 13, "a twentieth of 255");
    }
}

#[test]
fn bevys_tone_mapping_gets_light_above_white() {
    let mut game = Game::at_night();
    game.insert(game.camera, (Lighting2d { ambient: 3.0, ..default() }, Hdr, Tonemapping::Reinhard));
    // Reinhard makes 3 into 3/4, which is 225 in sRGB.
    game.wait_until("it is tone-mapped", |game| game.picture().at(0, 0) < 255);
    assert!((224..=226).contains(&game.picture().at(0, 0)));
}

#[test]
fn effects_and_lamps_stay_on_the_world_under_any_view() {
    let mut game = Game::new();
    game.insert(game.camera, Lighting2d { spill: 0.0, ..night() });
    let place = at(10.0, 8.0);
    game.spawn((Sprite::from_color(BLUE, Vec2::splat(30.0)), Lamp2d::new(8.0), place));
    game.start(DOT, place);
    let camera = game.camera;
    let check = |game: &mut Game, wanted: Vec2| {
        let picture = game.picture();
        assert_near(picture.center_of(0), wanted);
        assert_near(picture.center_of(2), wanted);
    };
    let lens = |scale, scaling_mode| {
        Projection::from(OrthographicProjection {
            scale,
            scaling_mode,
            ..OrthographicProjection::default_2d()
        })
    };
    check(&mut game, vec2(10.0, 8.0));
    game.insert(camera, (at(20.0, 0.0), lens(0.5, ScalingMode::WindowSize)));
    check(&mut game, vec2(-20.0, 16.0));
    game.insert(camera, at(20.0, 0.0).with_rotation(turn(90.0)));
    check(&mut game, vec2(16.0, 20.0));
    game.insert(camera, (Transform::IDENTITY, lens(1.0, ScalingMode::Fixed { width: 64.0, height: 96.0 })));
    check(&mut game, vec2(20.0, 8.0));

    let dense = ImageRenderTarget { handle: game.target.clone(), scale_factor: 2.0 };
    game.insert(camera, (RenderTarget::Image(dense), lens(1.0, ScalingMode::WindowSize)));
    check(&mut game, vec2(20.0, 16.0));
    for size in [uvec2(201, 150), uvec2(90, 70)] {
        let id = game.target.id();
        game.world().resource_mut::<Assets<Image>>().insert(id, target(size)).unwrap();
        game.play(1);
        check(&mut game, vec2(20.0, 16.0));
        assert_eq!(game.picture().size, size);
    }

    game.insert(camera, CompositingSpace::Oklab);
    game.play(2);
    assert!(game.picture().at(44, 16) > 50, "Bevy's own picture is left");
    assert_eq!(logs::count("its `CompositingSpace` must be"), 1);
    game.insert(camera, Transform::from_scale(vec3(-1.0, 1.0, 1.0)));
    game.play(2);
    assert_eq!(logs::count("and not mirror it"), 1);
}

#[test]
fn split_viewports_share_a_target() {
    let mut game = Game::at_night();
    game.spawn((lamp(GREEN), at(0.0, 20.0)));
    game.start(DOT, at(300.0, -20.0));
    let half =
        |x| Some(Viewport { physical_position: uvec2(x, 0), physical_size: uvec2(64, 96), ..default() });
    game.edit::<Camera>(game.camera).viewport = half(0);
    let camera = Camera { order: 1, viewport: half(64), clear_color: ClearColorConfig::None, ..default() };
    let dusk = Lighting2d { ambient: 0.25, ambient_color: BLUE, spill: 0.0, ..default() };
    let right = add_camera(&mut game, camera, (NO_BLOOM, dusk, at(300.0, 0.0)));
    for msaa in [Msaa::Off, Msaa::Sample4] {
        game.insert(game.camera, msaa);
        game.insert(right, msaa);
        game.play(1);
        let picture = game.picture();
        assert_near(picture.center_of(1), vec2(-32.0, 20.0));
        assert_near(picture.center_of(0), vec2(32.0, -20.0));
        assert_eq!([picture.rgb(-1, -40), picture.rgb(0, -40)], [[0, 0, 0], [0, 0, 137]]);
    }
}

#[test]
fn cameras_with_their_own_targets_see_their_own_layers() {
    let mut game = Game::new();
    let other = game.world().add_asset(target(SIZE));
    let dark = Lighting2d { spill: 0.0, ..night() };
    game.insert(game.camera, dark);
    add_camera(
        &mut game,
        default(),
        (NO_BLOOM, dark, RenderTarget::from(other.clone()), RenderLayers::layer(1)),
    );
    let both = RenderLayers::from_layers(&[0, 1]);
    game.spawn((Sprite::from_color(Color::WHITE, Vec2::splat(200.0)), both.clone()));
    game.spawn((lamp(GREEN), at(-40.0, 30.0)));
    game.spawn((lamp(GREEN), at(0.0, 30.0), both.clone()));
    game.spawn((lamp(GREEN), at(40.0, 30.0), RenderLayers::layer(1)));
    game.spawn((
        Occluder2d { self_shadow: true, ..Occluder2d::circle(3.0) },
        at(0.0, 24.0),
        RenderLayers::layer(1),
    ));
    let mover = game.start(DOT, at(-40.0, -30.0));
    game.start(DOT, (at(0.0, -30.0), both));
    game.start(DOT, (at(40.0, -30.0), RenderLayers::layer(1)));
    game.play(1);
    let (first, second) = ([(-40, 30), (-40, -30), (0, 23)], [(40, 30), (40, -30)]);
    assert_lit(&game.picture(), &first, &second);
    assert_lit(&game.read(&other), &second, &first);
    for picture in [game.picture(), game.read(&other)] {
        assert_lit(&picture, &[(0, 30), (0, -30)], &[]);
    }

    game.insert(mover, RenderLayers::layer(1));
    game.play(16);
    assert_lit(&game.picture(), &[], &[(-40, -30)]);
    assert_lit(&game.read(&other), &[(-40, -30)], &[]);
}

#[test]
fn a_camera_can_be_stacked_over_another() {
    let mut game = Game::at_night();
    game.insert(game.camera, Lighting2d { spill: 0.0, ..night() });
    game.spawn((lamp(GREEN), at(-30.0, 0.0)));
    let above = RenderLayers::layer(1);
    game.spawn((Sprite::from_color(BLUE, Vec2::splat(20.0)), at(30.0, 0.0), above.clone()));
    game.start(DOT, (at(0.0, 30.0), above.clone()));
    let camera = Camera { order: 1, clear_color: ClearColorConfig::None, ..default() };
    let top = add_camera(&mut game, camera, (NO_BLOOM, above.clone()));
    for msaa in [Msaa::Sample4, Msaa::Off] {
        game.insert(game.camera, msaa);
        game.insert(top, msaa);
        game.play(1);
        let picture = game.picture();
        assert_lit(&picture, &[(-30, 0), (0, 30)], &[(0, -30)]);
        assert_eq!(picture.rgb(30, 0), [0, 0, 255], "the upper camera has no lighting");
    }

    // With a picture of its own, it lights only what is in that.
    let blend_state = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    let output_mode = CameraOutputMode::Write { blend_state, clear_color: ClearColorConfig::None };
    let below = game.picture().rgb(-30, 0);
    game.edit::<Camera>(top).clear_color = Color::NONE.into();
    game.edit::<Camera>(top).output_mode = output_mode;
    game.insert(top, Lighting2d { ambient: 0.25, spill: 0.0, ..default() });
    game.play(1);
    let picture = game.picture();
    assert_eq!([picture.rgb(-30, 0), picture.rgb(30, 0)], [below, [0, 0, 137]]);
    assert_lit(&picture, &[(0, 30)], &[(0, -30)]);

    // With MSAA, Bevy starts the upper camera from the picture below, whatever its clear colour.
    game.insert(game.camera, Msaa::Sample4);
    game.insert(top, Msaa::Sample4);
    game.play(1);
    assert!(game.picture().rgb(-30, 0)[1] < below[1] - 50, "it is lit twice");
    game.edit::<Camera>(top).msaa_writeback = MsaaWriteback::Off;
    game.play(1);
    assert!(game.picture().distance_to(&picture) <= 2);
}

#[test]
fn with_hdr_what_a_sprite_has_above_white_shows_in_the_dark() {
    let mut game = Game::at_night();
    game.insert(game.camera, Hdr);
    game.spawn(Sprite::from_color(LinearRgba::rgb(2.0, 1.0, 0.5), Vec2::splat(20.0)));
    game.play(1);
    let picture = game.picture();
    assert_eq!([picture.rgb(0, 0), picture.rgb(16, 0)], [[255, 0, 0], [0, 0, 0]]);
}

#[test]
fn particles_that_no_camera_shows_are_warned_of_once() {
    let warnings_with = |camera: fn(&mut World)| {
        logs::listen();
        let (mut app, before) = (App::new(), logs::count("No camera shows particles"));
        app.add_plugins((MinimalPlugins, AssetPlugin::default(), TransformPlugin, EmberlightPlugin));
        let dot = app.world_mut().add_asset::<EffectAsset>(parse(DOT));
        app.world_mut().spawn(ParticleEffect::new(dot));
        camera(app.world_mut());
        (0..6).for_each(|_| app.update());
        logs::count("No camera shows particles") - before
    };
    assert_eq!(warnings_with(|_| {}), 0, "a server has no cameras");
    assert_eq!(warnings_with(|world| _ = world.spawn(Lighting2d::default())), 0);
    assert_eq!(warnings_with(|world| _ = world.spawn(Camera2d)), 1);
}
