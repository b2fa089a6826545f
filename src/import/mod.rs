//! Pixi, Cocos and Starling effects as scenes. `docs/import.md` says how each thing maps.

mod designer;
mod embedded;
mod emission;
mod job;
mod numbers;
mod pixi;
mod preview;
mod source;
mod sprite;
mod textures;
mod tiff;

pub use job::Import;
