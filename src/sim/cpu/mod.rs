//! The CPU simulator.

mod batch;
mod buckets;
mod collide;
mod flight;
mod forces;
mod path;
mod pool;
mod steering;
mod step;
mod sweep;
mod walls;

pub(crate) use flight::MAX_EVENTS;
pub(crate) use forces::SOFTEST;
pub(super) use forces::finest_level;
pub(crate) use path::{LEAST_TURN, MAX_REFINEMENTS};
pub(crate) use pool::CpuPool;
pub(super) use step::Step;
pub(crate) use walls::{MAX_CELLS, SKIN_SHARE, SKIN_UNITS};
