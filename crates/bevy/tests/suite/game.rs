//! An app with the plugin and one camera, which draws to an image. Each frame is 1/60 s.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use bevy::asset::RenderAssetUsages;
use bevy::camera::RenderTarget;
use bevy::ecs::component::Mutable;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_asset::RenderAssets;
use bevy::render::texture::GpuImage;
use bevy::render::{Render, RenderApp, RenderPlugin, RenderSystems};
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_emberlight::emberlight::{Effect, Scene};
use bevy_emberlight::prelude::*;
use tempfile::TempDir;

use crate::logs;
use crate::picture::Picture;

pub const SIZE: UVec2 = uvec2(128, 96);
pub const NO_BLOOM: EmberlightCamera = EmberlightCamera { bloom: 0.0, bloom_spread: 0.5, shake: 1.0 };
/// The bursts of a red dot that stays with its entity.
pub const DOT: &str =
    "{ count = 1, space = 'local', life = inf, speed = 0, style = 'dot', size = 3, color = '#ff0000' }";

/// The images on the device, also while the render world is on its own thread.
#[derive(Resource, Clone, Default)]
struct Textures(Arc<Mutex<HashMap<AssetId<Image>, wgpu::Texture>>>);

pub struct Game {
    pub app: App,
    pub camera: Entity,
    pub target: Handle<Image>,
    /// The folder of assets.
    pub folder: TempDir,
    textures: Textures,
    /// Apps share Bevy's threads, and on GL they share a display.
    _turn: MutexGuard<'static, ()>,
}

pub fn night() -> Lighting2d {
    Lighting2d { ambient: 0.0, ..default() }
}

pub fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

pub fn turn(degrees: f32) -> Quat {
    Quat::from_rotation_z(degrees.to_radians())
}

pub fn parse(bursts: &str) -> Effect {
    Scene::parse(&format!("effects.it = [{bursts}]"), "test.toml").unwrap().effect("it").unwrap()
}

pub fn image(size: UVec2, format: wgpu::TextureFormat, texel: impl Fn(UVec2) -> [u8; 4]) -> Image {
    let bytes = (0..size.element_product()).flat_map(|i| texel(uvec2(i % size.x, i / size.x))).collect();
    let extent = wgpu::Extent3d { width: size.x, height: size.y, ..default() };
    Image::new(extent, wgpu::TextureDimension::D2, bytes, format, RenderAssetUsages::default())
}

pub fn target(size: UVec2) -> Image {
    let mut image = Image::new_target_texture(size.x, size.y, wgpu::TextureFormat::Rgba8UnormSrgb, None);
    image.texture_descriptor.usage |= wgpu::TextureUsages::COPY_SRC;
    image
}

impl Game {
    /// Black, with no lighting.
    pub fn new() -> Self {
        Self::build(false)
    }

    pub fn pipelined() -> Self {
        Self::build(true)
    }

    /// A white floor in the dark.
    pub fn at_night() -> Self {
        let mut game = Self::new();
        game.insert(game.camera, night());
        game.spawn((
            Sprite::from_color(Color::WHITE, Vec2::splat(4000.0)),
            Transform::from_xyz(0.0, 0.0, -9.0),
        ));
        game
    }

    fn build(is_pipelined: bool) -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        logs::listen();
        let (folder, textures) = (TempDir::new().unwrap(), Textures::default());
        let file_path = folder.path().to_str().unwrap().into();
        let mut plugins = DefaultPlugins
            .set(AssetPlugin { file_path, watch_for_changes_override: Some(true), ..default() })
            .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .set(ImagePlugin::default_nearest())
            .disable::<LogPlugin>()
            .disable::<WinitPlugin>();
        if !is_pipelined {
            plugins = plugins.disable::<PipelinedRenderingPlugin>();
        }
        let mut app = App::new();
        app.add_plugins((plugins, EmberlightPlugin))
            .insert_resource(ClearColor(Color::BLACK))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60));
        app.sub_app_mut(RenderApp)
            .insert_resource(textures.clone())
            .add_systems(Render, publish.in_set(RenderSystems::Cleanup));
        app.finish();
        app.cleanup();

        let target = app.world_mut().add_asset(target(SIZE));
        let camera = app.world_mut().spawn((NO_BLOOM, Msaa::Off, RenderTarget::from(target.clone()))).id();
        let mut game = Self { app, camera, target, folder, textures, _turn };
        // Bevy loads its own shaders in the background.
        let sprite = game.spawn(Sprite::from_color(Color::WHITE, Vec2::splat(9.0)));
        game.play(3);
        game.wait_until("Bevy draws a sprite", |game| game.picture().at(0, 0) == 255);
        game.despawn(sprite);
        game
    }

    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world().spawn(bundle).id()
    }

    pub fn despawn(&mut self, entity: Entity) {
        assert!(self.world().despawn(entity));
    }

    pub fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.world().entity_mut(entity).insert(bundle);
    }

    pub fn edit<C: Component<Mutability = Mutable>>(&mut self, entity: Entity) -> Mut<'_, C> {
        self.world().get_mut(entity).unwrap()
    }

    pub fn effect(&mut self, bursts: &str) -> Handle<EffectAsset> {
        self.world().add_asset(parse(bursts))
    }

    pub fn start(&mut self, bursts: &str, rest: impl Bundle) -> Entity {
        let effect = self.effect(bursts);
        self.spawn((ParticleEffect::new(effect), rest))
    }

    pub fn alive(&mut self) -> usize {
        self.world().resource::<ParticleStats>().alive
    }

    pub fn play(&mut self, frames: u32) {
        for _ in 0..frames {
            self.app.update();
            assert_eq!(self.app.should_exit(), None, "Bevy has given up");
        }
    }

    /// Plays until other threads have brought something about.
    pub fn wait_until(&mut self, what: &str, mut is_so: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !is_so(self) {
            assert!(start.elapsed() < Duration::from_secs(60), "waited in vain until {what}");
            std::thread::sleep(Duration::from_millis(20));
            self.play(1);
        }
    }

    /// Plays one frame.
    pub fn picture(&mut self) -> Picture {
        self.play(1);
        self.read(&self.target)
    }

    pub fn read(&self, target: &Handle<Image>) -> Picture {
        let texture = self.textures.0.lock().unwrap()[&target.id()].clone();
        Picture::read(self.app.world(), &texture)
    }
}

fn publish(textures: Res<Textures>, images: Res<RenderAssets<GpuImage>>) {
    *textures.0.lock().unwrap() = images.iter().map(|(id, image)| (id, (*image.texture).clone())).collect();
}
