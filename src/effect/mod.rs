//! What an effect is: bursts, where and how often they play, and the physics that act on them. All of
//! it is plain data, which `sim` runs.

mod align;
mod area;
mod attractor;
mod blend;
mod bounds;
mod burst;
mod curve;
mod depth;
mod drawing;
pub(crate) mod emitter;
mod filter;
mod flipbook;
mod gradient;
mod heading;
pub mod parameters;
mod physics;
mod play;
pub(crate) mod pool;
pub mod presets;
pub(crate) mod shader;
mod style;
pub(crate) mod texture;

pub use align::Align;
pub use area::Area;
pub use attractor::Attractor;
pub use blend::Blend;
pub use bounds::{Bounds, BoundsMode, WallMode, WallResponse, Walls};
pub use burst::{Burst, Effect};
pub use curve::Curve;
pub use depth::Depth;
pub use emitter::EmitterSettings;
pub use filter::Filter;
pub use flipbook::Flipbook;
pub use gradient::Gradient;
pub use heading::Heading;
pub use physics::{Collisions, Physics, Turbulence};
pub use play::Play;
pub use pool::PoolSettings;
pub use shader::Shader;
pub use style::Style;
pub use texture::Texture;
