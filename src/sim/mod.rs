//! Runs effects: pools, emitters, the CPU simulator, and the host's side of the compute simulator.

pub(crate) mod burst_params;
mod commands;
pub(crate) mod cpu;
mod emitter;
pub(crate) mod integrator;
mod kinds;
pub(crate) mod params;
mod playing;
mod pool;
mod random;
mod series;
pub(crate) mod spawn;
pub(crate) mod state;

pub(crate) use burst_params::BurstParams;
pub(crate) use commands::{Command, CommandList, CommandQueue, Counts};
pub use emitter::Emitter;
pub(crate) use params::SimParams;
pub(crate) use pool::Backing;
pub use pool::{Pool, Simulator};
pub(crate) use spawn::Spawn;
pub use state::Particle;
pub(crate) use state::State;
