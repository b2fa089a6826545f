//! Pixi, Cocos and Starling effects as scenes. `docs/import.md` says how each thing maps.

mod designer;
mod embedded;
mod emission;
mod job;
mod numbers;
mod particle_image;
mod pixi;
mod preview;
mod source;
mod textures;
mod tiff;

pub use job::Import;
