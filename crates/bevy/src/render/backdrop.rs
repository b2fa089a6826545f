//! What a camera has drawn, and the pass that takes its place.

use bevy::prelude::*;
use bevy::render::view::ViewTarget;

use super::device::{attachment, fill_pipeline, set_viewport};
use super::loan::{Loan, Recorder};

#[derive(Default)]
pub(super) struct Backdrop {
    pub loan: Loan,
    /// A pass can only clear all of its target.
    eraser: Option<wgpu::RenderPipeline>,
}

impl Backdrop {
    /// A pass over the viewport, which is transparent. A picture that is read in place is drawn to Bevy's other main
    /// texture. A copy is drawn back, so that the pixels of other cameras stay as they are.
    pub fn begin_pass<'a>(
        &mut self,
        recorder: &'a mut Recorder,
        target: &ViewTarget,
    ) -> wgpu::RenderPass<'a> {
        let color = if self.loan.is_copy() {
            attachment(target.main_texture_view(), wgpu::LoadOp::Load)
        } else {
            attachment(target.post_process_write().destination, wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT))
        };
        let mut pass = recorder.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("emberlight"),
            color_attachments: &[Some(color)],
            ..default()
        });
        if self.loan.is_copy() {
            let compile = || fill_pipeline(recorder.device, "fs_erase", target.main_texture_format());
            set_viewport(&mut pass, recorder.viewport);
            pass.set_pipeline(self.eraser.get_or_insert_with(compile));
            pass.draw(0..3, 0..1);
        }
        pass
    }
}
