//! Devices and comparisons that the tests share.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use emberlight::app::{Capture, DeviceLimits, LightMap};
use emberlight::{Bloom, Camera, Color, Drawing, Frame, Particle, Physics, Pool, Simulator};

/// The devices that tests take turns on: compiling pipelines for each test would be slow.
pub struct Devices {
    /// All that the adapter has.
    pub best: Capture,
    /// Compute with 32-bit atomics only.
    pub webgpu: Capture,
    /// Compute for the simulator, and blended quads for the picture.
    pub quads: Capture,
    /// No compute: blended quads.
    pub webgl2: Capture,
}

impl Devices {
    /// Every way of drawing.
    pub fn each(&mut self) -> [(&'static str, &mut Capture); 3] {
        [("best", &mut self.best), ("webgpu", &mut self.webgpu), ("webgl2", &mut self.webgl2)]
    }
}

/// Fails the test if there is no adapter, or one without compute.
pub fn devices() -> MutexGuard<'static, Devices> {
    static DEVICES: LazyLock<Mutex<Devices>> = LazyLock::new(|| {
        let open = |limits, drawing| {
            let mut capture = Capture::new(limits).unwrap();
            capture.set_drawing(drawing).unwrap();
            capture
        };
        Mutex::new(Devices {
            best: open(DeviceLimits::Adapter, Drawing::Compute),
            webgpu: open(DeviceLimits::WebGpu, Drawing::Compute),
            quads: open(DeviceLimits::Adapter, Drawing::Quads),
            webgl2: open(DeviceLimits::WebGl2, Drawing::Auto),
        })
    });
    DEVICES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A frame of this logical size with no bloom.
pub fn bare<'a>(size: [u32; 2]) -> Frame<'a> {
    Frame::new(Camera::new(size)).with_bloom(Bloom::OFF)
}

/// The sum of the red channel.
pub fn total(light: &LightMap) -> f64 {
    light.pixels().iter().map(|pixel| f64::from(pixel[0])).sum()
}

#[track_caller]
pub fn assert_near(value: impl Into<f64>, right: f64, share: f64, what: impl std::fmt::Display) {
    let value = value.into();
    assert!((value - right).abs() <= share * right.abs(), "{what}: {value}, not {right}");
}

/// A number in `low..high`.
pub fn between(random: &mut fastrand::Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * random.f32()
}

pub const SIMULATORS: [Simulator; 2] = [Simulator::Cpu, Simulator::Gpu];

/// An empty pool under these physics.
pub fn pool_with(simulator: Simulator, capacity: usize, physics: &Physics) -> Pool {
    let mut pool = Pool::new(capacity, simulator).unwrap();
    pool.set_physics(physics.clone()).unwrap();
    pool
}

/// The live particles, on either simulator.
pub fn particles(pool: &Pool) -> Vec<Particle> {
    devices().best.particles(pool).unwrap()
}

/// The lengths of the frames that make up `ticks` at this frame rate; the last is cut short.
pub fn frames(ticks: f64, fps: f64) -> impl Iterator<Item = f32> {
    let frame = 60.0 / fps;
    (0..(ticks / frame - 1e-9).ceil() as u32).map(move |i| (ticks - f64::from(i) * frame).min(frame) as f32)
}

/// Steps a pool through `ticks` at this frame rate.
pub fn run(pool: &mut Pool, ticks: f64, fps: f64) {
    for (i, ticks) in frames(ticks, fps).enumerate() {
        pool.step(ticks);
        if i % 1000 == 999 {
            devices().best.simulate(pool).unwrap();
        }
    }
}

pub fn distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

#[track_caller]
pub fn assert_at(found: [f32; 2], right: [f32; 2], allowance: f32, what: impl std::fmt::Debug) {
    assert!(distance(found, right) <= allowance, "{what:?}: {found:?}, not {right:?}");
}

/// The colours of an image, row by row.
pub fn texels_of([width, height]: [u32; 2], color: impl Fn(u32, u32) -> Color) -> Vec<Color> {
    (0..width * height).map(|i| color(i % width, i / width)).collect()
}

/// The same as the bytes of a PNG file.
pub fn png_of(size: [u32; 2], color: impl Fn(u32, u32) -> Color) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size[0], size[1]);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(bytemuck::cast_slice(&texels_of(size, color))).unwrap();
    bytes
}
