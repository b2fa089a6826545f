//! The sheets that are on the device.

use std::any::Any;
use std::collections::HashMap;
use std::sync::{Arc, Weak};

use glam::UVec2;

use super::device::{Context, binding, texture_binding};
use super::wgpu;
use crate::art::Pixels;
use crate::error::{Error, Result};
use crate::revision::Revision;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R16Uint;
/// Normals lie beside their slots. In the other format that channel reads as 0, which is flat.
const FORMAT_WITH_NORMALS: wgpu::TextureFormat = wgpu::TextureFormat::Rg16Uint;

/// Each sheet is uploaded once, and stays until the game drops it.
#[derive(Debug)]
pub(super) struct Sheets {
    pub layout: wgpu::BindGroupLayout,
    /// For draws of plain slots.
    blank: wgpu::BindGroup,
    uploaded: HashMap<Revision, (Weak<dyn Any + Send + Sync>, wgpu::BindGroup)>,
}

/// log2 of the width of a sheet's texture. Its pixels lie end to end, so that only their number has
/// to fit the device, and not the shape of their image.
pub(super) fn width_bits(pixels: &Pixels) -> u32 {
    pixels.slots.len().next_power_of_two().ilog2().div_ceil(2)
}

impl Sheets {
    pub fn new(context: &Context) -> Self {
        let layout = context.layout("sheet", wgpu::ShaderStages::FRAGMENT, &[binding::INTEGERS]);
        let blank = context.bind(&layout, &[texture_binding(&context.table("no sheet", UVec2::ONE, FORMAT))]);
        Self { layout, blank, uploaded: HashMap::new() }
    }

    pub fn evict(&mut self) {
        self.uploaded.retain(|_, (owner, _)| owner.strong_count() > 0);
    }

    /// Returns the bytes sent.
    pub fn upload(&mut self, context: &Context, pixels: &Pixels) -> Result<usize> {
        if self.uploaded.contains_key(&pixels.revision) {
            return Ok(0);
        }
        let (count, width) = (pixels.slots.len() as u32, 1 << width_bits(pixels));
        let most = context.limits.max_texture_dimension_2d;
        if width > most {
            return Err(Error::invalid(
                "sheet",
                format!("has {count} pixels, and this device allows {most}×{most}"),
            ));
        }
        let format = pixels.normals.as_ref().map_or(FORMAT, |_| FORMAT_WITH_NORMALS);
        let texture = context.table("sheet", UVec2::new(width, count.div_ceil(width)), format);
        let (owner, bytes): (Weak<dyn Any + Send + Sync>, _) = match &pixels.normals {
            None => {
                context.write_wrapped(&texture, 0, &pixels.slots);
                (Arc::downgrade(&pixels.slots) as _, size_of_val(&pixels.slots[..]))
            }
            Some(normals) => {
                let pairs = pixels.slots.iter().zip(normals.iter());
                let texels = Vec::from_iter(pairs.map(|(&slot, &normal)| [slot, bytemuck::cast(normal)]));
                context.write_wrapped(&texture, 0, &texels);
                (Arc::downgrade(normals) as _, size_of_val(&texels[..]))
            }
        };
        let group = context.bind(&self.layout, &[texture_binding(&texture)]);
        self.uploaded.insert(pixels.revision, (owner, group));
        Ok(bytes)
    }

    pub fn group(&self, pixels: Option<&Pixels>) -> &wgpu::BindGroup {
        pixels.map_or(&self.blank, |pixels| &self.uploaded[&pixels.revision].1)
    }
}
