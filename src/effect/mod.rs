//! What an effect is: bursts, where and how often they play, and the physics that act on them. All of
//! it is plain data, which `sim` runs.

mod attractor;
mod bounds;
mod burst;
mod curve;
mod effect;
mod gradient;
mod physics;
mod play;
pub mod presets;
mod validation;

pub use attractor::Attractor;
#[cfg(feature = "scene")]
pub(crate) use bounds::validate_bounce;
pub use bounds::{Bounds, BoundsMode, Walls};
pub(crate) use burst::Paint;
pub use burst::{Area, Burst, Heading, Style};
pub use curve::Curve;
pub use effect::Effect;
pub use gradient::Gradient;
pub use physics::{Collisions, Physics, Turbulence};
pub use play::Play;
