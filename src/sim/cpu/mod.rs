//! The CPU simulator.

mod batch;
mod collide;
mod forces;
mod pool;
mod step;
mod walls;

pub(crate) use pool::CpuPool;
pub(super) use step::Step;
pub(crate) use step::{MAX_BOUNCES, MAX_SUBSTEPS, SUBSTEP_SLACK};
pub(crate) use walls::{MAX_CELLS, SKIN_SHARE, SKIN_UNITS};
