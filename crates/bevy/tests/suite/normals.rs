//! Normal maps on Bevy's sprites.

use bevy::camera::Viewport;
use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy_emberlight::prelude::*;
use wgpu::TextureFormat::{Rgba8Unorm, Rgba8UnormSrgb};

use crate::game::{Game, at, image, turn};
use crate::logs;

const RIGHT: [u8; 4] = [230, 128, 204, 255];
const UP: [u8; 4] = [128, 230, 204, 255];
const WHITE: [u8; 4] = [255; 4];

/// A red lamp far to the right, and a green one far above.
fn stage() -> Game {
    let mut game = Game::at_night();
    for (color, place) in
        [(Color::srgb(1.0, 0.0, 0.0), at(400.0, 0.0)), (Color::srgb(0.0, 1.0, 0.0), at(0.0, 400.0))]
    {
        game.spawn((Lamp2d { color, intensity: 0.25, height: 200.0, ..Lamp2d::new(4000.0) }, place));
    }
    game
}

/// Which way the picture leans at each place, by those lamps.
fn slopes<const N: usize>(game: &mut Game, places: [(i32, i32); N]) -> [&'static str; N] {
    let picture = game.picture();
    let flat = picture.rgb(-60, -44);
    places.map(|(x, y)| {
        let [red, green] = [0, 1].map(|it| i32::from(picture.rgb(x, y)[it]) - i32::from(flat[it]));
        match (red, green) {
            (-4..=4, -4..=4) => "flat",
            (10.., _) => "right",
            (_, 10..) => "up",
            _ if red < green => "left",
            _ => "down",
        }
    })
}

#[test]
fn normals_turn_and_flip_with_their_sprite() {
    let mut game = stage();
    let sprite = game.spawn(Sprite::from_color(Color::WHITE, Vec2::splat(40.0)));
    let places = [(-10, 0), (10, 0)];
    assert_eq!(slopes(&mut game, places), ["flat", "flat"]);
    let pictures = [Rgba8UnormSrgb, Rgba8Unorm].map(|format| {
        let map = game.world().add_asset(image(uvec2(2, 1), format, |at| [RIGHT, UP][at.x as usize]));
        game.insert(sprite, NormalMap(map));
        assert_eq!(slopes(&mut game, places), ["right", "up"]);
        game.picture()
    });
    assert!(pictures[0].distance_to(&pictures[1]) <= 2, "the format does not count");

    game.edit::<Sprite>(sprite).flip_x = true;
    assert_eq!(slopes(&mut game, places), ["up", "left"]);
    game.edit::<Sprite>(sprite).flip_y = true;
    assert_eq!(slopes(&mut game, places), ["down", "left"]);
    game.insert(sprite, Transform::from_scale(vec3(-1.0, 1.0, 1.0)));
    assert_eq!(slopes(&mut game, places), ["right", "down"]);
    game.insert(
        sprite,
        (Sprite::from_color(Color::WHITE, Vec2::splat(40.0)), Transform::from_rotation(turn(90.0))),
    );
    assert_eq!(slopes(&mut game, [(0, -10), (0, 10)]), ["up", "left"]);
    game.insert(game.camera, Transform::from_rotation(turn(90.0)));
    assert_eq!(slopes(&mut game, places), ["up", "left"], "they lean the same way in the world");
    game.edit::<Lighting2d>(game.camera).relief = 0.0;
    assert_eq!(slopes(&mut game, places), ["flat", "flat"]);
}

#[test]
fn normals_follow_an_atlas_and_plain_sprites_cover_them() {
    let mut game = stage();
    let white = game.world().add_asset(image(uvec2(32, 32), Rgba8UnormSrgb, |_| WHITE));
    let map = game
        .world()
        .add_asset(image(uvec2(32, 32), Rgba8Unorm, |at| if at / 16 == uvec2(1, 0) { UP } else { RIGHT }));
    let layout = game.world().add_asset(TextureAtlasLayout::from_grid(uvec2(16, 16), 2, 2, None, None));
    let frame =
        |index| Sprite::from_atlas_image(white.clone(), TextureAtlas { layout: layout.clone(), index });
    let sprite = game.spawn((frame(1), NormalMap(map), Anchor::BOTTOM_LEFT));
    let places = [(3, 8), (13, 8), (-4, -4)];
    assert_eq!(slopes(&mut game, places), ["up", "up", "flat"]);
    game.insert(sprite, frame(3));
    assert_eq!(slopes(&mut game, places), ["right", "right", "flat"]);

    let left_half = image(uvec2(32, 32), Rgba8UnormSrgb, |at| if at.x < 16 { WHITE } else { [0; 4] });
    let left_half = game.world().add_asset(left_half);
    let plain = game.spawn((Sprite::from_image(left_half), Transform::from_xyz(8.0, 8.0, 1.0)));
    assert_eq!(slopes(&mut game, places), ["flat", "right", "flat"]);
    game.edit::<Transform>(plain).translation.z = -1.0;
    assert_eq!(slopes(&mut game, places), ["right", "right", "flat"]);
}

#[test]
fn an_opaque_mesh_covers_normals_with_msaa_and_in_a_viewport() {
    let mut game = stage();
    let map = game.world().add_asset(image(uvec2(1, 1), Rgba8Unorm, |_| UP));
    let sprite = game.spawn((Sprite::from_color(Color::WHITE, Vec2::splat(40.0)), NormalMap(map)));
    let mesh = Mesh2d(game.world().add_asset(Circle::new(6.0)));
    let material = MeshMaterial2d::<ColorMaterial>(game.world().add_asset(Color::WHITE));
    let mesh = game.spawn((mesh, material, Transform::from_xyz(10.0, 0.0, 1.0)));
    let places = [(-10, 0), (10, 0)];
    for msaa in [Msaa::Off, Msaa::Sample4] {
        game.insert(game.camera, msaa);
        game.play(2);
        assert_eq!(slopes(&mut game, places), ["up", "flat"]);
    }
    let lower = Viewport { physical_position: uvec2(0, 40), physical_size: uvec2(128, 56), ..default() };
    game.edit::<Camera>(game.camera).viewport = Some(lower);
    assert_eq!(slopes(&mut game, [(-10, -20), (10, -20), (-10, 4)]), ["up", "flat", "flat"]);
    game.edit::<Transform>(mesh).translation.z = 0.0;
    assert_eq!(slopes(&mut game, [(10, -20)]), ["up"]);

    let numbers = game.world().add_asset(image(uvec2(1, 1), wgpu::TextureFormat::Rgba8Uint, |_| UP));
    game.insert(sprite, NormalMap(numbers));
    assert_eq!(slopes(&mut game, [(-10, -20)]), ["flat"]);
    assert_eq!(logs::count("A `NormalMap` is left out"), 1);
}

/// The image is bright where its map leans right, so its own pixels say what the normals must be.
#[test]
fn normals_are_laid_out_as_bevy_lays_out_the_image() {
    use SpriteScalingMode::*;
    let mut game = stage();
    let is_marked = |at: UVec2| at.x < 6 + at.y / 2 && at.y > 3;
    let art =
        image(uvec2(24, 24), Rgba8UnormSrgb, |at| if is_marked(at) { WHITE } else { [255, 255, 0, 255] });
    let map = image(uvec2(24, 24), Rgba8Unorm, |at| if is_marked(at) { RIGHT } else { UP });
    let [art, map] = [art, map].map(|image| game.world().add_asset(image));
    let sprite = game.spawn((NormalMap(map), at(0.3, 0.3)));
    game.spawn((
        Sprite::from_color(Color::srgb(1.0, 1.0, 0.5), Vec2::splat(200.0)),
        Transform::from_xyz(0.0, 0.0, -1.0),
    ));
    game.spawn(Lamp2d { color: Color::srgb(0.0, 0.0, 0.7), height: 1e5, ..Lamp2d::new(4000.0) });

    let scaled = [FillStart, FillCenter, FillEnd, FitStart, FitCenter, FitEnd].map(SpriteImageMode::Scale);
    let sliced = SpriteImageMode::Sliced(TextureSlicer { border: BorderRect::all(8.0), ..default() });
    let tiled = SpriteImageMode::Tiled { tile_x: true, tile_y: true, stretch_value: 1.0 };
    for image_mode in scaled.into_iter().chain([sliced, tiled]) {
        for (size, flip_x) in [(vec2(72.0, 48.0), false), (vec2(48.0, 72.0), true)] {
            let (image, image_mode) = (art.clone(), image_mode.clone());
            game.insert(
                sprite,
                Sprite {
                    image,
                    image_mode: image_mode.clone(),
                    custom_size: Some(size),
                    flip_x,
                    ..default()
                },
            );
            game.play(1);
            let picture = game.picture();
            let flat = picture.rgb(-60, -44);
            let wrong = picture.pixels.iter().filter(|&&[red, green, blue, _]| {
                let leans_sideways = red.abs_diff(flat[0]) > 12 && green < flat[1];
                match blue {
                    0..20 => green < flat[1] + 10,
                    _ if blue > flat[2] + 20 => !leans_sideways,
                    _ => red.abs_diff(flat[0]) > 8,
                }
            });
            assert_eq!(wrong.count(), 0, "{image_mode:?} at {size}");
        }
    }
}
