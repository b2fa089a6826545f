//! The integration tests, in one binary so that wgpu is linked once.

mod agreement;
mod art;
mod bloom;
mod budget;
mod clamping;
mod command;
mod emitters;
mod faults;
mod formats;
mod host;
mod level;
mod lighting;
mod marks;
mod motion;
mod parameters;
mod physics;
mod random_values;
mod reference;
mod scene_files;
mod scene_player;
mod sparks;
mod spill;
mod steady;
mod structure;
mod support;
mod targets;
