//! Light that needs no simulation: free marks, portals, lamps, occluders, and how light spreads.

mod bloom;
mod lamp;
mod left_out;
mod lighting;
mod mark;
mod occluder;
mod pixel_mode;
mod portal;
mod vortex;

pub use bloom::Bloom;
pub use lamp::Lamp;
pub use left_out::LeftOut;
pub use lighting::{Lighting, Quality};
pub use mark::Mark;
pub(crate) use mark::{Shape, ShapeName};
pub use occluder::Occluder;
pub(crate) use occluder::Outline;
pub use pixel_mode::PixelMode;
pub use portal::Portal;
pub use vortex::Vortex;
