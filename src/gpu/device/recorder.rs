//! Begins passes on the host's encoder, and keeps their names and times.

use super::context::Context;
use super::wgpu;
use crate::majors::TIMESTAMPS;

pub(crate) struct Recorder<'a> {
    pub context: &'a Context,
    pub encoder: &'a mut wgpu::CommandEncoder,
    pub passes: &'a mut Vec<&'static str>,
    /// A set of at least [`TIMESTAMPS`] timestamps.
    pub timestamps: Option<&'a wgpu::QuerySet>,
}

/// Starts an attachment from transparent black.
pub(crate) const CLEAR: wgpu::LoadOp<wgpu::Color> = wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT);

impl<'a> Recorder<'a> {
    pub fn compute(&mut self, name: &'static str) -> wgpu::ComputePass<'_> {
        let timestamp_writes = self.note(name).map(|(query_set, first)| wgpu::ComputePassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: Some(first),
            end_of_pass_write_index: Some(first + 1),
        });
        self.encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some(name), timestamp_writes })
    }

    pub fn render<const N: usize>(
        &mut self,
        name: &'static str,
        targets: [&wgpu::TextureView; N],
        load: wgpu::LoadOp<wgpu::Color>,
    ) -> wgpu::RenderPass<'_> {
        let timestamp_writes = self.note(name).map(|(query_set, first)| wgpu::RenderPassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: Some(first),
            end_of_pass_write_index: Some(first + 1),
        });
        let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
        let attach = |view| {
            Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })
        };
        self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(name),
            color_attachments: &targets.map(attach),
            timestamp_writes,
            ..Default::default()
        })
    }

    /// The queries for the pass's two timestamps, if there is room for them.
    fn note(&mut self, name: &'static str) -> Option<(&'a wgpu::QuerySet, u32)> {
        self.passes.push(name);
        let first = 2 * self.passes.len() as u32;
        self.timestamps.filter(|_| first < TIMESTAMPS).map(|queries| (queries, first))
    }
}

/// Draws the one triangle of `shared/fullscreen.wgsl`.
pub(crate) fn draw_fullscreen(
    pass: &mut wgpu::RenderPass<'_>,
    pipeline: &wgpu::RenderPipeline,
    groups: &[&wgpu::BindGroup],
) {
    pass.set_pipeline(pipeline);
    for (index, &group) in (0..).zip(groups) {
        pass.set_bind_group(index, group, &[]);
    }
    pass.draw(0..3, 0..1);
}
