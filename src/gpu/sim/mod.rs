//! The compute simulator's side on the device.

mod in_flight;
mod owner;
mod pass;
mod pool;
mod readback;
mod simulation;
mod solids;

pub(super) use pass::SimulatePass;
pub(super) use pool::{DevicePool, DevicePools};
pub(super) use simulation::Simulation;

use super::{device, wgpu};
