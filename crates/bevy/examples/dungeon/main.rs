//! A dungeon of Bevy's own sprites, lit by torches, sparks and a portal. Space pauses it.
//!
//! `cargo run --example dungeon`, or with `-- --output d.png` for a picture and no window.
//! Save `assets/dungeon.fx.toml` while it runs, and its effects change.

mod art;
mod canvas;
mod level;
mod motion;
mod offscreen;

use std::path::PathBuf;

use bevy::camera::ScalingMode;
use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use bevy_emberlight::prelude::*;
use clap::Parser;

#[derive(Parser)]
struct Flags {
    /// Draws one picture to this PNG file, with no window.
    #[arg(long)]
    output: Option<PathBuf>,
    /// The time of that picture, in seconds.
    #[arg(long, default_value_t = 3, requires = "output")]
    seconds: u16,
}

/// The flash where a spark strikes a wall.
#[derive(Resource)]
struct Impact(Handle<EffectAsset>);

fn main() -> Result<AppExit> {
    let flags = Flags::parse();
    let mut app = App::new();
    match flags.output {
        Some(_) => app.add_plugins(offscreen::plugins()),
        None => app.add_plugins(DefaultPlugins),
    };
    app.add_plugins((EmberlightPlugin, motion::plugin))
        .insert_resource(ClearColor(Color::BLACK))
        .add_systems(Startup, (setup, level::build))
        .add_systems(Update, (show_hits, pause.run_if(input_just_pressed(KeyCode::Space))));
    match flags.output {
        Some(path) => offscreen::save(app, flags.seconds, &path).map(|()| AppExit::Success),
        None => Ok(app.run()),
    }
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) {
    let scaling_mode = ScalingMode::AutoMin { min_width: level::SIZE.x, min_height: level::SIZE.y };
    commands.spawn((
        Camera2d,
        IsDefaultUiCamera,
        Msaa::Off,
        Projection::from(OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() }),
        Lighting2d {
            ambient: 0.1,
            ambient_color: Color::srgb(0.6, 0.7, 1.0),
            spill: 0.8,
            quality: Quality::High,
            ..default()
        },
    ));
    commands.spawn((
        Text::default(),
        TextFont::from_font_size(16.0),
        TextColor(Color::srgb(0.85, 0.82, 0.75)),
        Node { position_type: PositionType::Absolute, left: px(24), bottom: px(4), ..default() },
    ));
    commands.insert_resource(Impact(assets.load("dungeon.fx.toml#impact")));
}

fn show_hits(
    mut commands: Commands,
    mut hits: MessageReader<ParticleHit>,
    mut count: Local<u64>,
    (impact, stats): (Res<Impact>, Res<ParticleStats>),
    mut text: Single<&mut Text>,
) {
    for hit in hits.read() {
        *count += 1;
        let place = Transform::from_translation((hit.position + hit.normal).extend(0.0))
            .with_rotation(Quat::from_rotation_z(hit.normal.to_angle()));
        commands.spawn((ParticleEffect::one_shot(impact.0.clone()), place));
    }
    text.0 = format!("{} particles   {} hits on the walls   Space pauses", stats.alive, *count);
}

fn pause(mut time: ResMut<Time<Virtual>>) {
    if time.is_paused() { time.unpause() } else { time.pause() }
}
