//! A stage with a peer's particles on it.

use bevy::camera::Hdr;
use bevy::post_process::bloom::Bloom;
use bevy::prelude::*;

use super::work::{Case, LIFE, PUFF_TEXELS, Timing, puff_texels};
use crate::Result;
use crate::runs::median;
use crate::stage::Stage;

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

pub struct Peer {
    pub stage: Stage,
    count: fn(&mut World) -> Option<usize>,
}

impl Peer {
    pub fn new(plugin: impl Plugin, case: Case, count: fn(&mut World) -> Option<usize>) -> Self {
        let mut stage = Stage::new(plugin);
        let lens = OrthographicProjection { far: 2.0 * EYE_DISTANCE, ..OrthographicProjection::default_2d() };
        let place = Transform::from_xyz(0.0, 0.0, EYE_DISTANCE);
        stage.camera().insert((Projection::Orthographic(lens), place, Hdr));
        if case.bloom {
            stage.camera().insert(Bloom::NATURAL);
        }
        Self { stage, count }
    }

    pub fn add_puff_texture(&mut self) -> Handle<Image> {
        self.stage.add_image([PUFF_TEXELS; 2], puff_texels())
    }

    /// Plays until the particles are steady in number, then times whole frames.
    pub fn time(&mut self, frames: u32) -> Result<Timing> {
        self.await_particles()?;
        // Both peers simulate with the camera off, which makes the wait for a million sparks short.
        self.set_drawing(false);
        self.stage.play(LIFE[1])?;
        self.set_drawing(true);
        self.stage.play(UNTIMED_FRAMES)?;
        let median_ms = median(self.stage.play(frames)?);
        Ok(Timing { adapter: self.stage.adapter(), median_ms, particles: (self.count)(self.stage.world()) })
    }

    fn await_particles(&mut self) -> Result<()> {
        for _ in 0..START_FRAMES {
            self.stage.play(1)?;
            if self.stage.pixels()?.iter().any(|[red, ..]| *red > 8) {
                return Ok(());
            }
        }
        Err("the peer drew nothing".into())
    }

    fn set_drawing(&mut self, on: bool) {
        self.stage.camera().get_mut::<Camera>().expect("it was spawned with one").is_active = on;
    }
}
