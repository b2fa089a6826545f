//! Post-processing: downsampling, bloom, and the composite with its tone map.

mod bloom;
mod composite;
mod downsample;

pub(super) use bloom::{BloomLayer, BloomPass, Pyramid};
pub(super) use composite::{BackdropLayer, Composite, CompositePass, Layers, Shading};
pub(super) use downsample::{DownsamplePass, Downsampler, LowResLight, at_low_res};

use super::{additive, device, target, wgpu};
