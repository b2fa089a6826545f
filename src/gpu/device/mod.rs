//! What every pass needs of the device: resources, pipelines, and a place to record.

#[allow(clippy::arc_with_non_send_sync, reason = "wgpu's objects are both, except on the web")]
mod compiler;
mod context;
mod error_scope;
mod late_count;
mod memo;
mod pipeline;
mod recorder;
mod shelves;
mod staging;
mod submissions;
mod table;
mod uniform;

pub(super) use compiler::{ComputePipeline, RenderPipeline, ShaderModule};
pub(super) use context::{Context, LIGHT_FORMAT, WIDE_ATOMICS};
pub(super) use error_scope::attempt;
pub(super) use late_count::LateCount;
pub(super) use memo::Memo;
pub(super) use pipeline::{ADD, Program, Raster, binding, blend, texture_binding};
pub(super) use recorder::{CLEAR, Recorder, draw_fullscreen};
pub(super) use shelves::Shelves;
pub(super) use staging::Staging;
pub(super) use submissions::Submissions;
pub(super) use table::Table;
pub(super) use uniform::{DynamicUniforms, Uniform};

use super::{compat, wgpu};
