//! A Bevy app with no window and nothing in it but a peer, stepped a frame at a time.

use std::path::Path;
use std::time::{Duration, Instant};

use bevy::asset::RenderAssetUsages;
use bevy::camera::{Hdr, RenderTarget};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::log::{Level, LogPlugin};
use bevy::post_process::bloom::Bloom;
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource as wgpu;
use bevy::render::renderer::{RenderAdapterInfo, RenderDevice, RenderQueue};
use bevy::render::texture::GpuImage;
use bevy::render::{RenderApp, RenderPlugin};
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;

use crate::Result;
use crate::work::{Case, LIFE, PUFF_TEXELS, SIZE, Timing, puff_texels};

/// Pixels a second, the least and the most.
pub const SPEED: [f32; 2] = [120.0, 360.0];
/// Per second.
pub const DRAG: f32 = 1.5;
/// At birth and at death.
pub const COLORS: [LinearRgba; 2] =
    [LinearRgba::new(2.0, 1.0, 0.3, 1.0), LinearRgba::new(1.0, 0.1, 0.0, 0.0)];

/// bevy_hanabi turns each quad toward the eye, so a near one would narrow those at the edges.
const EYE_DISTANCE: f32 = 100_000.0;
/// Assets and pipelines are ready well within this many frames.
const START_FRAMES: u32 = 30;
const UNTIMED_FRAMES: u32 = 3;
const EXTENT: wgpu::Extent3d = wgpu::Extent3d { width: SIZE[0], height: SIZE[1], depth_or_array_layers: 1 };

pub fn seconds(frames: u32) -> f32 {
    frames as f32 / 60.0
}

pub struct Stage {
    app: App,
    camera: Entity,
    target: Handle<Image>,
    count: fn(&mut World) -> Option<usize>,
}

impl Stage {
    /// The peers get every advantage that the picture allows: no MSAA, and no tone mapping.
    pub fn new(peer: impl Plugin, case: Case, count: fn(&mut World) -> Option<usize>) -> Self {
        let plugins = DefaultPlugins
            .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .set(LogPlugin { level: Level::ERROR, ..default() })
            .disable::<PipelinedRenderingPlugin>()
            .disable::<WinitPlugin>();
        let mut app = App::new();
        app.add_plugins((plugins, peer));
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60));
        app.finish();
        app.cleanup();

        let (dimension, format) = (wgpu::TextureDimension::D2, wgpu::TextureFormat::Rgba8UnormSrgb);
        let mut image = Image::new_uninit(EXTENT, dimension, format, RenderAssetUsages::default());
        image.texture_descriptor.usage |=
            wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let target = app.world_mut().resource_mut::<Assets<Image>>().add(image);
        let lens = OrthographicProjection { far: 2.0 * EYE_DISTANCE, ..OrthographicProjection::default_2d() };
        let mut camera = app.world_mut().spawn((
            Camera2d,
            Camera { clear_color: Color::BLACK.into(), ..default() },
            Projection::Orthographic(lens),
            Transform::from_xyz(0.0, 0.0, EYE_DISTANCE),
            RenderTarget::from(target.clone()),
            (Hdr, Msaa::Off, Tonemapping::None),
        ));
        if case.bloom {
            camera.insert(Bloom::NATURAL);
        }
        let camera = camera.id();
        Self { app, camera, target, count }
    }

    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    pub fn add_puff_texture(&mut self) -> Handle<Image> {
        let extent = wgpu::Extent3d { width: PUFF_TEXELS, height: PUFF_TEXELS, ..EXTENT };
        let (dimension, format) = (wgpu::TextureDimension::D2, wgpu::TextureFormat::Rgba8UnormSrgb);
        let image = Image::new(extent, dimension, puff_texels(), format, RenderAssetUsages::default());
        self.world().resource_mut::<Assets<Image>>().add(image)
    }

    /// Plays until the particles are steady in number, then times whole frames.
    pub fn time(&mut self, frames: u32) -> Result<Timing> {
        self.await_particles()?;
        self.set_drawing(false);
        self.play(LIFE[1])?;
        self.set_drawing(true);
        self.play(UNTIMED_FRAMES)?;
        let median_ms = crate::median(self.play(frames)?);
        let adapter = self.app.world().resource::<RenderAdapterInfo>();
        let adapter = format!("{} ({:?})", adapter.name, adapter.backend);
        Ok(Timing { adapter, median_ms, particles: (self.count)(self.app.world_mut()) })
    }

    pub fn save_png(&self, path: &Path) -> Result<()> {
        let mut encoder = png::Encoder::new(std::fs::File::create(path)?, SIZE[0], SIZE[1]);
        encoder.set_color(png::ColorType::Rgb);
        Ok(encoder.write_header()?.write_image_data(self.pixels()?.as_flattened())?)
    }

    fn await_particles(&mut self) -> Result<()> {
        for _ in 0..START_FRAMES {
            self.play(1)?;
            if self.pixels()?.iter().any(|[red, ..]| *red > 8) {
                return Ok(());
            }
        }
        Err("the peer drew nothing".into())
    }

    /// Both peers simulate with the camera off, which makes the wait for a million sparks short.
    fn set_drawing(&mut self, on: bool) {
        self.app.world_mut().get_mut::<Camera>(self.camera).expect("it was spawned with one").is_active = on;
    }

    /// The milliseconds of each frame, with the wait for the device.
    fn play(&mut self, frames: u32) -> Result<Vec<f64>> {
        let frame = |_| {
            let start = Instant::now();
            self.app.update();
            self.wait()?;
            match self.app.should_exit() {
                Some(exit) => Err(format!("Bevy gave up: {exit:?}").into()),
                None => Ok(start.elapsed().as_secs_f64() * 1e3),
            }
        };
        (0..frames).map(frame).collect()
    }

    fn wait(&self) -> Result<()> {
        self.app.world().resource::<RenderDevice>().poll(wgpu::PollType::wait_indefinitely())?;
        Ok(())
    }

    /// The last frame, or nothing before the first.
    fn pixels(&self) -> Result<Vec<[u8; 3]>> {
        let world = self.app.sub_app(RenderApp).world();
        let Some(image) = world.resource::<RenderAssets<GpuImage>>().get(&self.target) else {
            return Ok(Vec::new());
        };
        let device = world.resource::<RenderDevice>();
        let buffer = &device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: (4 * SIZE[0] * SIZE[1]).into(),
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * SIZE[0]), ..default() };
        let mut encoder = device.create_command_encoder(&default());
        encoder.copy_texture_to_buffer(
            image.texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer, layout },
            EXTENT,
        );
        encoder.map_buffer_on_submit(buffer, wgpu::MapMode::Read, .., drop);
        world.resource::<RenderQueue>().submit([encoder.finish()]);
        self.wait()?;
        Ok(buffer.get_mapped_range(..).as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b]).collect())
    }
}
