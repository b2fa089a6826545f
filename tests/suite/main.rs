//! The integration tests, in one binary so that wgpu is linked once.

mod agreement;
mod art;
mod bloom;
mod command;
mod emitters;
mod faults;
mod formats;
mod host;
mod level;
mod lighting;
mod marks;
mod motion;
mod physics;
mod reference;
mod scene_files;
mod scene_player;
mod sparks;
mod spill;
mod steady;
mod support;
mod targets;
