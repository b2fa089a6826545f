//! Decides which large marks quads leave out: `additive/quads_verdict.wgsl`.

use glam::UVec2;

use super::device::{
    CLEAR, Context, LIGHT_FORMAT, LateCount, Memo, Program, Raster, Recorder, RenderPipeline, binding,
    draw_fullscreen, texture_binding,
};
use super::wgpu;
use crate::shaders::Module;
use crate::shaders::SIZE_CLASSES;

/// The one format of integers that WebGL2 promises to read back.
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Uint;
/// Half of what a texel's four half floats can count, since marks are scattered at random.
const MARKS_TO_A_COLUMN: u32 = 4096;
/// The widest texture that every device has.
const MAX_COLUMNS: u32 = 2048;

#[derive(Debug)]
pub(super) struct CensusPass {
    counts_layout: wgpu::BindGroupLayout,
    /// For the sums, and for a verdict.
    pub integers_layout: wgpu::BindGroupLayout,
    sum_rows: RenderPipeline,
    judge: RenderPipeline,
    /// The verdict on a frame that needs no census.
    pub admit_all: wgpu::BindGroup,
}

impl CensusPass {
    pub fn new(context: &Context) -> Self {
        let layout = |kind| context.layout("census", wgpu::ShaderStages::VERTEX_FRAGMENT, &[kind]);
        let (counts_layout, integers_layout) = (layout(binding::LOADED), layout(binding::INTEGERS));
        let module = &Module::new("additive/quads_verdict").into();
        let pipeline = |entry, layout| {
            let program = Program { module, groups: &[layout], overrides: &[] };
            context.render_pipeline(program, entry, Raster { targets: &[FORMAT], ..Raster::default() })
        };
        let zeros = context.table("no verdict", UVec2::ONE, FORMAT);
        Self {
            sum_rows: pipeline("sum_row", &counts_layout),
            judge: pipeline("judge", &integers_layout),
            admit_all: context.bind(&integers_layout, &[texture_binding(&zeros)]),
            counts_layout,
            integers_layout,
        }
    }

    pub fn compile(&self) {
        self.sum_rows.compile();
        self.judge.compile();
    }
}

/// One view's census. It is allocated by the first frame that needs one, and only grows.
#[derive(Debug, Default)]
pub(super) struct Census {
    columns: u32,
    /// The counts, their sums by class, and the verdict.
    stages: Memo<u32, [(wgpu::TextureView, wgpu::BindGroup); 3]>,
}

impl Census {
    /// Has `count` draw the points of up to this many marks, and returns the verdict on them.
    pub fn take(
        &mut self,
        pass: &CensusPass,
        recorder: &mut Recorder<'_>,
        marks: u32,
        left_out: &LateCount,
        count: impl FnOnce(&mut wgpu::RenderPass<'_>),
    ) -> &wgpu::BindGroup {
        let context = recorder.context;
        self.columns = marks.div_ceil(MARKS_TO_A_COLUMN).next_power_of_two().clamp(self.columns, MAX_COLUMNS);
        let [counts, sums, verdict] = self.stages.get(self.columns, |&columns| {
            [
                ([columns, SIZE_CLASSES], LIGHT_FORMAT, &pass.counts_layout),
                ([1, SIZE_CLASSES], FORMAT, &pass.integers_layout),
                ([1, 1], FORMAT, &pass.integers_layout),
            ]
            .map(|(size, format, layout)| {
                let texture = context.readable("census", size.into(), format);
                let group = context.bind(layout, &[texture_binding(&texture)]);
                (texture, group)
            })
        });
        count(&mut recorder.render("census", [&counts.0], CLEAR));
        draw_fullscreen(&mut recorder.render("census", [&sums.0], CLEAR), &pass.sum_rows, &[&counts.1]);
        draw_fullscreen(&mut recorder.render("census", [&verdict.0], CLEAR), &pass.judge, &[&sums.1]);
        left_out.request(recorder.encoder, |encoder, buffer| {
            let texture = verdict.0.texture();
            let to = wgpu::TexelCopyBufferInfo { buffer, layout: Default::default() };
            encoder.copy_texture_to_buffer(texture.as_image_copy(), to, texture.size());
        });
        &verdict.1
    }
}
