//! A Bevy app with no window and nothing in it but a camera and one plugin, stepped a frame at a time.

use std::path::Path;
use std::time::{Duration, Instant};

use bevy::asset::RenderAssetUsages;
use bevy::camera::RenderTarget;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::log::{Level, LogPlugin};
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

use crate::{Result, SIZE};

const EXTENT: wgpu::Extent3d = wgpu::Extent3d { width: SIZE[0], height: SIZE[1], depth_or_array_layers: 1 };

pub fn seconds(frames: u32) -> f32 {
    frames as f32 / 60.0
}

pub struct Stage {
    app: App,
    camera: Entity,
    target: Handle<Image>,
}

impl Stage {
    /// The peers get every advantage that the picture allows: no MSAA, and no tone mapping.
    pub fn new(plugin: impl Plugin) -> Self {
        let plugins = DefaultPlugins
            .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .set(LogPlugin { level: Level::ERROR, ..default() })
            .disable::<PipelinedRenderingPlugin>()
            .disable::<WinitPlugin>();
        let mut app = App::new();
        app.add_plugins((plugins, plugin));
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60));
        app.finish();
        app.cleanup();

        let (dimension, format) = (wgpu::TextureDimension::D2, wgpu::TextureFormat::Rgba8UnormSrgb);
        let mut image = Image::new_uninit(EXTENT, dimension, format, RenderAssetUsages::default());
        image.texture_descriptor.usage |=
            wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let target = app.world_mut().resource_mut::<Assets<Image>>().add(image);
        let camera = app.world_mut().spawn((
            Camera2d,
            Camera { clear_color: Color::BLACK.into(), ..default() },
            RenderTarget::from(target.clone()),
            (Msaa::Off, Tonemapping::None),
        ));
        let camera = camera.id();
        Self { app, camera, target }
    }

    pub fn camera(&mut self) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(self.camera)
    }

    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    /// `texels` are the bytes of sRGB and alpha.
    pub fn add_image(&mut self, [width, height]: [u32; 2], texels: Vec<u8>) -> Handle<Image> {
        let extent = wgpu::Extent3d { width, height, ..EXTENT };
        let (dimension, format) = (wgpu::TextureDimension::D2, wgpu::TextureFormat::Rgba8UnormSrgb);
        let image = Image::new(extent, dimension, texels, format, RenderAssetUsages::default());
        self.world().resource_mut::<Assets<Image>>().add(image)
    }

    pub fn adapter(&self) -> String {
        let adapter = self.app.world().resource::<RenderAdapterInfo>();
        format!("{} ({:?})", adapter.name, adapter.backend)
    }

    pub fn save_png(&self, path: &Path) -> Result<()> {
        let mut encoder = png::Encoder::new(std::fs::File::create(path)?, SIZE[0], SIZE[1]);
        encoder.set_color(png::ColorType::Rgb);
        Ok(encoder.write_header()?.write_image_data(self.pixels()?.as_flattened())?)
    }

    /// The milliseconds of each frame, with the wait for the device.
    pub fn play(&mut self, frames: u32) -> Result<Vec<f64>> {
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
    pub fn pixels(&self) -> Result<Vec<[u8; 3]>> {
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
