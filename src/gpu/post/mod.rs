//! Post-processing: downsampling, bloom, the composite with its tone map, and pixel mode.

mod bloom;
mod composite;
mod downsample;
mod extent;
mod pixel;

pub(super) use bloom::{BloomLayer, BloomPass, Pyramid};
pub(super) use composite::{BackdropLayer, Composite, CompositePass, Layers, Shading};
pub(super) use downsample::{DownsamplePass, Downsampler, LowResLight, at_low_res};
pub(super) use pixel::{PixelPass, Pixels};

use super::{additive, device, target, wgpu};
