//! Effects from files, which Bevy watches.

use std::fs;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::prelude::*;
use bevy_emberlight::prelude::*;
use wgpu::TextureFormat::Rgba8UnormSrgb;

use crate::game::{DOT, Game, at, image};
use crate::logs;

fn save(game: &Game, name: &str, text: &str) {
    fs::write(game.folder.path().join(name), text).unwrap();
}

fn load(game: &mut Game, path: &'static str, place: Transform) -> Entity {
    let effect = game.world().load_asset(path);
    game.spawn((ParticleEffect::new(effect), place))
}

/// Waits until just one channel is lit at a place.
fn wait_for(game: &mut Game, channel: usize, x: i32) {
    let is_shown =
        |game: &mut Game| game.picture().rgb(x, 0).map(|it| it > 150) == [0, 1, 2].map(|it| it == channel);
    game.wait_until(&format!("channel {channel} is lit at {x}"), is_shown);
}

#[test]
fn a_running_effect_follows_its_file_and_outlives_a_mistake() {
    let mut game = Game::new();
    let once = "{ count = 1, life = inf, speed = 0, style = 'dot', size = 3, color = '#0000ff' }";
    let file = |color| format!("effects.once = [{once}]\n\neffects.dot = [{}]", DOT.replace("ff0000", color));
    save(&game, "dots.toml", &file("ff0000"));
    load(&mut game, "dots.toml#dot", at(-30.0, 0.0));
    let unchanged = load(&mut game, "dots.toml#once", at(0.0, 0.0));
    wait_for(&mut game, 0, -30);
    wait_for(&mut game, 2, 0);
    // If it were started again, its dot would come here.
    game.insert(unchanged, at(30.0, 0.0));

    save(&game, "dots.toml", &file("00ff00"));
    wait_for(&mut game, 1, -30);
    assert_eq!(game.picture().at(30, 0), 0);

    save(&game, "dots.toml", &file("0000ff").replace("space", "spice"));
    game.wait_until("the line is logged", |_| logs::count("dots.toml:3: unknown key `spice`") > 0);
    load(&mut game, "dots.toml#dot", at(50.0, 0.0));
    let picture = game.picture();
    assert!(picture.rgb(-30, 0)[1] > 150, "the old effect still runs");
    wait_for(&mut game, 1, 50);

    save(&game, "dots.toml", &file("0000ff"));
    wait_for(&mut game, 2, -30);
}

#[test]
fn a_file_that_is_wrong_from_the_start_plays_once_it_is_mended() {
    let mut game = Game::new();
    save(&game, "late.toml", "\neffects.dot = [{ texture = 'lost.png' }]");
    load(&mut game, "late.toml#dot", at(0.0, 0.0));
    game.wait_until("the line is logged", |_| logs::count("late.toml:2: `texture` cannot load") > 0);
    save(&game, "late.toml", &format!("effects.dot = [{DOT}]"));
    wait_for(&mut game, 0, 0);

    load(&mut game, "late.toml#campfire", at(40.0, 0.0));
    game.wait_until("a preset burns", |game| game.picture().at(40, 0) > 150);
}

#[test]
fn an_effect_follows_its_texture_and_its_shader() {
    let mut game = Game::new();
    let paint = |game: &Game, texel| {
        let image = image(uvec2(4, 4), Rgba8UnormSrgb, |_| texel).try_into_dynamic().unwrap();
        image.save(game.folder.path().join("tile.png")).unwrap();
    };
    let shade = |game: &Game, rgb| {
        save(
            game,
            "fx/flat.wgsl",
            &format!("fn shade(shape: Shape) -> vec4f {{ return vec4f({rgb}, 1.0); }}"),
        );
    };
    fs::create_dir(game.folder.path().join("fx")).unwrap();
    paint(&game, [255, 0, 0, 255]);
    shade(&game, "0.0, 0.0, 1.0");
    let still = "count = 1, life = inf, speed = 0, size = 8";
    let bursts = format!(
        "{{ {still}, texture = '../tile.png' }}, {{ {still}, offset = [30, 0], shader = 'flat.wgsl' }}"
    );
    save(&game, "fx/both.toml", &format!("effects.both = [{bursts}]"));
    load(&mut game, "fx/both.toml#both", at(0.0, 0.0));
    wait_for(&mut game, 0, 0);
    wait_for(&mut game, 2, 30);

    paint(&game, [0, 255, 0, 255]);
    wait_for(&mut game, 1, 0);
    shade(&game, "1.0, 0.0, 0.0");
    wait_for(&mut game, 0, 30);
}

#[test]
fn a_one_shot_that_cannot_load_is_despawned() {
    let mut game = Game::new();
    save(&game, "shots.toml", &format!("effects.dot = [{DOT}]"));
    save(&game, "wrong.toml", "effects.dot = 3");
    let mut fire = |path| {
        let effect = game.world().load_asset(path);
        game.spawn(ParticleEffect::one_shot(effect))
    };
    let (good, bad) =
        (fire("shots.toml#dot"), ["lost.toml#dot", "shots.toml#lost", "wrong.toml#dot"].map(fire));
    game.wait_until("they are gone", |game| bad.iter().all(|&shot| game.world().get_entity(shot).is_err()));
    wait_for(&mut game, 0, 0);

    save(&game, "shots.toml", "effects.dot = 3");
    game.wait_until("the line is logged", |_| logs::count("shots.toml:1") > 0);
    game.play(3);
    assert!(game.world().get_entity(good).is_ok(), "it has the old effect");
}

#[test]
fn a_path_with_no_label_is_explained() {
    let mut game = Game::new();
    save(&game, "bare.toml", &format!("effects.dot = [{DOT}]"));
    load(&mut game, "bare.toml", at(0.0, 0.0));
    game.wait_until("the hint is logged", |_| logs::count("write \"bare.toml#name\"") > 0);
}

#[derive(Asset, TypePath)]
struct Config;

#[derive(TypePath)]
struct ConfigLoader;

impl AssetLoader for ConfigLoader {
    type Asset = Config;
    type Settings = ();
    type Error = std::io::Error;

    async fn load(&self, _: &mut dyn Reader, (): &(), _: &mut LoadContext<'_>) -> std::io::Result<Config> {
        Ok(Config)
    }

    fn extensions(&self) -> &[&str] {
        &["toml"]
    }
}

#[test]
fn an_fx_file_loads_beside_a_games_own_loader_of_toml() {
    let mut game = Game::new();
    game.world().resource::<AssetServer>().register_loader(ConfigLoader);
    save(&game, "own.fx.toml", &format!("effects.dot = [{DOT}]"));
    load(&mut game, "own.fx.toml#dot", at(0.0, 0.0));
    wait_for(&mut game, 0, 0);
}
