//! What an effect is: bursts, where and how often they play, and the physics that act on them. All of
//! it is plain data, which `sim` runs.

mod area;
mod attractor;
mod bounds;
mod burst;
mod curve;
pub(crate) mod emitter;
mod gradient;
mod heading;
pub mod parameters;
mod physics;
mod play;
pub(crate) mod pool;
pub mod presets;
mod style;

pub use area::Area;
pub use attractor::Attractor;
pub use bounds::{Bounds, BoundsMode, WallMode, Walls};
pub use burst::{Burst, Effect};
pub use curve::Curve;
pub use emitter::EmitterSettings;
pub use gradient::Gradient;
pub use heading::Heading;
pub use physics::{Collisions, Physics, Turbulence};
pub use play::Play;
pub use pool::PoolSettings;
pub use style::Style;
