//! Lamps, occluders, portals, and what they light.

use bevy::prelude::*;
use bevy_emberlight::prelude::*;
use wgpu::TextureFormat::Rgba8UnormSrgb;

use crate::game::{Game, at, image, night, turn};
use crate::logs;
use crate::picture::{assert_lit, assert_near};

#[test]
fn a_lamp_follows_its_transform_its_parent_and_their_visibility() {
    let mut game = Game::at_night();
    let lamp = game.spawn((Lamp2d { color: Color::srgb(1.0, 0.0, 0.0), ..Lamp2d::new(10.0) }, at(15.0, 5.0)));
    let picture = game.picture();
    assert_near(picture.center_of(0), vec2(15.0, 5.0));
    assert_eq!(picture.rgb(15, 5)[1], 0);
    assert_lit(&picture, &[(15, 5)], &[(27, 5)]);

    let parent = at(0.0, -10.0).with_rotation(turn(90.0)).with_scale(Vec3::splat(2.0));
    let parent = game.spawn((parent, Visibility::Visible));
    game.insert(lamp, ChildOf(parent));
    let picture = game.picture();
    assert_near(picture.center_of(0), vec2(-10.0, 20.0));
    assert_lit(&picture, &[(2, 20)], &[(13, 20)]);

    game.insert(parent, Visibility::Hidden);
    assert_eq!(game.picture().brightest(), 0);
    game.insert(parent, Visibility::Visible);
    assert_lit(&game.picture(), &[(-10, 20)], &[]);
    game.despawn(parent);
    assert_eq!(game.picture().brightest(), 0);

    game.spawn((Lamp2d::new(f32::NAN), at(-30.0, 0.0)));
    game.spawn((Lamp2d::new(20.0), at(30.0, 0.0)));
    assert_lit(&game.picture(), &[(30, 0)], &[(-30, 0)]);
    assert_eq!(logs::count("`Portal2d` is left out: a value is NaN"), 1);
}

#[test]
fn spot_and_textured_lamps_turn_anticlockwise() {
    let mut game = Game::at_night();
    let lamp = game.spawn(Lamp2d::spot(80.0, 40f32.to_radians()));
    assert_lit(&game.picture(), &[(25, 0)], &[(-25, 0), (20, 20)]);
    game.insert(lamp, Transform::from_rotation(turn(45.0)));
    assert_lit(&game.picture(), &[(20, 20)], &[(25, 0), (20, -20)]);
    game.edit::<Transform>(lamp).scale.x = -1.0;
    assert_lit(&game.picture(), &[(-20, -20)], &[(20, 20)]);

    let quarter =
        |x, y| image(uvec2(16, 16), Rgba8UnormSrgb, move |at| [255 * u8::from(at / 8 == uvec2(x, y)); 4]);
    let texture = game.world().add_asset(quarter(1, 0));
    game.insert(lamp, (Lamp2d::textured(40.0, texture.clone()), Transform::IDENTITY));
    assert_lit(&game.picture(), &[(20, 20)], &[(-20, 20), (20, -20), (-20, -20)]);
    game.insert(lamp, Transform::from_scale(vec3(1.0, -1.0, 1.0)));
    assert_lit(&game.picture(), &[(20, -20)], &[(20, 20), (-20, 20), (-20, -20)]);
    game.insert(lamp, Transform::from_scale(vec3(-1.0, 1.0, 1.0)));
    assert_lit(&game.picture(), &[(-20, 20)], &[(20, 20), (20, -20), (-20, -20)]);
    game.insert(lamp, Transform::from_rotation(turn(90.0)));
    assert_lit(&game.picture(), &[(-20, 20)], &[(20, 20), (20, -20), (-20, -20)]);
    game.world().resource_mut::<Assets<Image>>().insert(&texture, quarter(0, 0)).unwrap();
    assert_lit(&game.picture(), &[(-20, -20)], &[(-20, 20)]);
}

#[test]
fn occluders_and_walls_cast_shadows_where_they_are() {
    let mut game = Game::at_night();
    game.spawn(Lamp2d { source_radius: 1.0, ..Lamp2d::new(200.0) });
    let occluder = game.spawn((Occluder2d::circle(6.0), at(20.0, 15.0)));
    assert_lit(&game.picture(), &[(40, -30), (20, 15), (40, 0)], &[(40, 30)]);
    game.edit::<Occluder2d>(occluder).self_shadow = true;
    assert_lit(&game.picture(), &[], &[(20, 15)]);

    // A long ellipse, first across the light and then along it.
    let across = at(20.0, 20.0).with_rotation(turn(-45.0)).with_scale(vec3(3.0, 0.3, 1.0));
    game.insert(occluder, across);
    assert_lit(&game.picture(), &[], &[(45, 20), (20, 45)]);
    game.insert(occluder, across.with_rotation(turn(45.0)));
    assert_lit(&game.picture(), &[(45, 20), (20, 45)], &[]);

    let flag = Occluder2d::polygon([vec2(15.0, 5.0), vec2(15.0, 20.0), vec2(20.0, 5.0)]);
    game.insert(occluder, (flag, Transform::IDENTITY));
    assert_lit(&game.picture(), &[(40, -30), (-40, 30)], &[(40, 30)]);
    game.insert(occluder, Transform::from_scale(vec3(-1.0, 1.0, 1.0)));
    assert_lit(&game.picture(), &[(40, 30)], &[(-40, 30)]);
    game.insert(occluder, Visibility::Hidden);
    assert_lit(&game.picture(), &[(-40, 30)], &[]);
    game.insert(occluder, (Occluder2d::capsule(3.0, 20.0), at(20.0, 0.0), Visibility::Visible));
    assert_lit(&game.picture(), &[(40, 40)], &[(40, 15), (40, -15)]);
    game.despawn(occluder);

    let walls = WallGrid::new(uvec2(8, 8), Vec2::splat(8.0), Vec2::splat(-32.0), |cell| cell.y == 6).unwrap();
    game.world().insert_resource(walls);
    assert_lit(&game.picture(), &[(6, -40), (40, 5)], &[(6, 40)]);
    game.world().resource_mut::<WallGrid>().set(uvec2(4, 6), false).unwrap();
    assert_lit(&game.picture(), &[(6, 40)], &[(-20, 40)]);
}

#[test]
fn sparks_light_sprites_and_meshes_but_not_the_ui() {
    let mut game = Game::new();
    game.insert(game.camera, (night(), IsDefaultUiCamera));
    game.spawn((Sprite::from_color(Color::srgb(0.0, 1.0, 0.0), Vec2::splat(16.0)), at(-25.0, 0.0)));
    let mesh = Mesh2d(game.world().add_asset(Circle::new(8.0)));
    let material = MeshMaterial2d::<ColorMaterial>(game.world().add_asset(Color::srgb(0.0, 0.0, 1.0)));
    game.spawn((mesh, material, at(25.0, 0.0)));
    game.spawn((
        Node { width: px(128), height: px(10), ..default() },
        BackgroundColor(Color::srgb_u8(90, 120, 60)),
    ));
    game.wait_until("the UI is drawn", |game| game.picture().rgb(0, 44) == [90, 120, 60]);
    assert_lit(&game.picture(), &[], &[(-25, 0), (25, 0)]);

    game.start("{ count = 1, life = inf, speed = 0, style = 'dot', size = 3, intensity = 6 }", ());
    game.wait_until("the mesh is lit", |game| game.picture().at(25, 0) > 90);
    let picture = game.picture();
    assert!(matches!(picture.rgb(-25, 0), [0..3, 90..=255, 0..3]), "{:?}", picture.rgb(-25, 0));
    assert!(matches!(picture.rgb(25, 0), [0..3, 0..3, 90..=255]), "{:?}", picture.rgb(25, 0));
    assert_eq!(picture.rgb(0, 44), [90, 120, 60]);
}

#[test]
fn a_portal_follows_its_entity() {
    let mut game = Game::new();
    let portal = game.spawn((Portal2d { motes: 0, ..Portal2d::ring(10.0) }, at(20.0, 15.0)));
    assert_near(game.picture().center_of(1), vec2(20.0, 15.0));
    game.insert(portal, Transform::from_scale(Vec3::splat(3.0)));
    assert_lit(&game.picture(), &[(29, 0)], &[(10, 0)]);

    let oval = Transform::from_rotation(turn(45.0)).with_scale(vec3(1.0, 0.3, 1.0));
    game.insert(portal, (Portal2d::vortex(40.0), oval));
    assert_lit(&game.picture(), &[(27, 27), (-28, -28)], &[(-28, 28), (28, -28)]);
    game.insert(portal, Visibility::Hidden);
    assert_eq!(game.picture().brightest(), 0);
    game.insert(portal, Visibility::Visible);
    game.despawn(portal);
    assert_eq!(game.picture().brightest(), 0);
}

#[test]
fn distortion_bends_bevys_picture() {
    let mut game = Game::new();
    let stripes = image(uvec2(128, 96), Rgba8UnormSrgb, |at| [0, 200 * (at.x / 4 % 2) as u8, 0, 255]);
    let stripes = game.world().add_asset(stripes);
    game.spawn(Sprite::from_image(stripes));
    let straight = game.picture();
    let lens =
        "{ count = 1, life = inf, speed = 0, style = 'glow', size = 20, blend = 'distort', intensity = 8 }";
    game.start(lens, at(-30.0, 0.0));
    let bent = game.picture();
    let moved =
        |xs: std::ops::Range<i32>| xs.filter(|&x| bent.at(x, 0).abs_diff(straight.at(x, 0)) > 100).count();
    assert!(moved(-50..-10) > 5, "{}", moved(-50..-10));
    assert_eq!(moved(0..64), 0);
    assert!(bent.pixels.iter().all(|pixel| pixel[0] == 0), "it adds no light");
}

#[test]
fn a_lamps_texture_is_imported_once_however_it_blinks() {
    let mut game = Game::at_night();
    // An import shows only when it is refused.
    let integers = game.world().add_asset(image(uvec2(4, 4), wgpu::TextureFormat::Rgba8Uint, |_| [255; 4]));
    let before = logs::count("A `Lamp2d` stays dark");
    let lamp = game.spawn(Lamp2d::textured(40.0, integers));
    for visibility in [Visibility::Visible, Visibility::Hidden].repeat(3) {
        game.insert(lamp, visibility);
        assert_eq!(game.picture().brightest(), 0);
    }
    assert_eq!(logs::count("A `Lamp2d` stays dark"), before + 1);
}
