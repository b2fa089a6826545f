//! The portal: a vortex, or a ring with motes that fall straight into its centre.

use glam::Vec2;

use super::mark::Mark;
use super::vortex::Vortex;
use crate::color::Color;
use crate::effect::parameters::parameters;

parameters! {
    /// A pulsing ring with converging motes, or a [`Vortex`]. It has no state: the picture is a function of these
    /// values and the frame's time.
    ///
    /// ```
    /// use emberlight::{Color, Portal};
    ///
    /// let gate = Portal::new([160.0, 120.0], 48.0).with_color(Color::hex(0xc080ff)).with_motes(200);
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Portal {
        Place {
            /// Its centre.
            position, with_position: Vec2 = [0.0, 0.0], unit World;
        }
        Shape {
            /// The radius of the ring, where the motes set off, or of the vortex's rim.
            radius, with_radius: f32 = 48.0, unit World, in 0.0..;
            /// Draws a vortex in place of the ring and the motes.
            vortex, with_vortex: Option<Vortex> = None;
        }
        Light {
            /// The colour of the ring and the motes, or of the vortex's rim.
            color, with_color: Color = Color::hex(0x80ffff);
            /// Multiplies the light. It may be far above 1.
            intensity, with_intensity: f32 = 1.0, in 0.0..;
            /// At 0 it is invisible.
            fade, with_fade: f32 = 1.0, in 0.0..=1.0;
        }
        Timing {
            /// How often a mote falls to the centre, or how fast a vortex flows. Negative runs outward.
            speed, with_speed: f32 = 0.6, unit PerSecond, in -1000.0..=1000.0;
        }
        Detail {
            /// How many motes there are.
            motes, with_motes: u32 = 72, in 0..=Portal::MAX_MOTES;
            /// The radius of a mote.
            mote_size, with_mote_size: f32 = 1.6, unit World, in 0.0..;
            /// Whether the ring is drawn.
            ring, with_ring: bool = true;
        }
    }
}

impl Portal {
    /// The most motes in one portal.
    pub const MAX_MOTES: u32 = 4096;
    /// How many ticks a ship's [`arrival`](Self::arrival) takes.
    pub const ARRIVAL_TICKS: f32 = 30.0;
    /// The radians a second of its ring's pulse.
    pub(crate) const PULSE_RATE: f64 = 3.0;
    /// The light of a mote halfway to the centre.
    pub(crate) const MOTE_GAIN: f32 = 0.92;

    /// A standing portal, with its radius in world units.
    pub fn new(position: impl Into<[f32; 2]>, radius: f32) -> Self {
        Self::DEFAULT.with_position(position).with_radius(radius)
    }

    /// The brief, ringless portal that a ship arrives through, at `progress` from 0 to 1. It opens
    /// to `radius` in the first quarter.
    pub fn arrival(position: impl Into<[f32; 2]>, radius: f32, progress: f32) -> Self {
        let progress = progress.clamp(0.0, 1.0);
        Self::new(position, radius * (4.0 * progress).min(1.0))
            .with_speed(6.0)
            .with_fade(1.0 - progress * progress)
            .with_ring(false)
    }

    /// The first mote's journey at this time: its number, which wraps, and the share travelled.
    /// They are split here, in f64, so that motion is as smooth after days as at the start.
    pub(crate) fn journey(&self, seconds: f64) -> (u32, f32) {
        let phase = seconds * f64::from(self.speed);
        (phase.floor() as i64 as u32, (phase - phase.floor()) as f32)
    }

    /// The pulsing ring at this time, if it has one.
    pub(crate) fn ring_mark(&self, seconds: f64) -> Option<Mark> {
        let gain = 0.69 + 0.25 * (Self::PULSE_RATE * seconds).sin() as f32;
        let ring = Mark::ring(self.position, self.radius).with_width(1.4).with_color(self.color);
        self.ring.then(|| ring.with_intensity(self.intensity * self.fade * gain))
    }
}
