//! Runs effects: pools, emitters, the CPU simulator, and the host's side of the compute simulator.

pub(crate) mod anchor;
mod backlog;
pub(crate) mod burst_params;
mod catch_up;
pub(crate) mod commands;
pub(crate) mod contact;
pub(crate) mod cpu;
mod delayed;
pub(crate) mod drops;
mod emitter;
pub(crate) mod grid;
pub(crate) mod integrator;
mod kinds;
mod lease;
pub(crate) mod params;
mod playing;
mod pool;
pub(crate) mod random;
pub(crate) mod series;
pub(crate) mod spawn;
pub(crate) mod state;
mod stepping;
mod timeline;
pub(crate) mod work;

pub(crate) use anchor::Anchor;
pub(crate) use burst_params::BurstParams;
pub(crate) use commands::{Command, CommandList, CommandQueue, Counts};
pub use drops::DropCause;
pub use emitter::Emitter;
pub(crate) use lease::Tenant;
pub(crate) use params::SimParams;
pub(crate) use pool::Backing;
pub use pool::{Pool, Simulator};
pub(crate) use spawn::Spawn;
pub use state::Particle;
pub(crate) use state::State;
