//! Radiance cascades, which carry light between the probes: `lighting/cascades.wgsl`.

use glam::UVec2;

use super::cover;
use super::device::{
    CLEAR, Context, LIGHT_FORMAT, Program, Raster, Recorder, RenderPipeline, binding, draw_fullscreen,
    texture_binding,
};
use super::field::Field;
use super::planes::Planes;
use super::wgpu;
use crate::shaders::Module;
use crate::shaders::constants::CASCADE_VERTICES;

#[derive(Debug)]
pub(super) struct CascadesPass {
    layout: wgpu::BindGroupLayout,
    extend: RenderPipeline,
    merge_top: RenderPipeline,
    merge: RenderPipeline,
    /// The first pass, without occluders and with them.
    trace: [RenderPipeline; 2],
    /// The last pass, by the same, and then without directions and with them.
    total: [[RenderPipeline; 2]; 2],
}

impl CascadesPass {
    pub fn new(context: &Context, field: &wgpu::BindGroupLayout) -> Self {
        let layout = context.layout("cascades", wgpu::ShaderStages::FRAGMENT, &[binding::LOADED; 4]);
        let module = &Module::new("lighting/cascades").into();
        let pipeline = |vertex, fragment, flag, planes| {
            let program = Program { module, groups: &[field, &layout], overrides: &[flag] };
            context.render_pipeline(
                program,
                fragment,
                Raster { vertex, targets: &[LIGHT_FORMAT; 3][..planes], ..Raster::default() },
            )
        };
        let occluders = [false, true].map(|has_occluders| ("HAS_OCCLUDERS", has_occluders));
        let totals = [("total", 1), ("total_with_directions", 3)];
        Self {
            extend: pipeline("vs_rays", "extend", ("FROM_TOP", false), 1),
            merge_top: pipeline("vs_seen", "merge", ("FROM_TOP", true), 1),
            merge: pipeline("vs_seen", "merge", ("FROM_TOP", false), 1),
            trace: occluders.map(|flag| pipeline("vs_rays", "trace", flag, 1)),
            total: occluders
                .map(|flag| totals.map(|(total, planes)| pipeline("vs_fullscreen", total, flag, planes))),
            layout,
        }
    }

    /// Compiles the twin of each pass in use that differs by occluders. Returns false if none is in use.
    pub fn warm_up_occluders(&self) -> bool {
        let [without, with] = &self.total;
        let pairs = without.iter().zip(with).chain([(&self.trace[0], &self.trace[1])]);
        let used = Vec::from_iter(pairs.filter(|(without, with)| without.is_used() || with.is_used()));
        used.iter().flat_map(|&(without, with)| [without, with]).for_each(RenderPipeline::compile);
        !used.is_empty()
    }
}

/// One pass over a level.
#[derive(Debug)]
struct Step {
    level: u32,
    /// `None` for the first, which depends on the frame.
    pipeline: Option<RenderPipeline>,
    inputs: wgpu::BindGroup,
    target: wgpu::TextureView,
}

/// The textures for a field of one size.
#[derive(Debug)]
pub(super) struct Cascades {
    /// The light that each probe gives off.
    pub sources: wgpu::TextureView,
    /// How deep each probe is in occluders.
    pub cover: wgpu::TextureView,
    steps: Vec<Step>,
    last_inputs: wgpu::BindGroup,
}

impl Cascades {
    pub fn new(context: &Context, pass: &CascadesPass, field: &Field) -> Self {
        let probes = field.all_probes();
        let [sources, cover] =
            [LIGHT_FORMAT, cover::FORMAT].map(|format| context.attachment("spill", probes, format));
        let bind = |rays: &_, seen: &_| {
            context.bind(&pass.layout, &[rays, seen, &sources, &cover].map(texture_binding))
        };
        let step = |level: u32, column_level: u32, pipeline: Option<&RenderPipeline>, inputs| {
            let (columns, directions) = (probes.max_element().div_ceil(1 << column_level), (2 << level) + 3);
            let size = UVec2::new(columns * directions, 2 * probes.element_sum());
            Step {
                level,
                pipeline: pipeline.cloned(),
                inputs,
                target: context.attachment("cascade", size, LIGHT_FORMAT),
            }
        };

        let mut steps = vec![step(0, 0, None, bind(&context.blank, &context.blank))];
        for level in 1..=field.top_level {
            steps.push(step(
                level,
                level,
                Some(&pass.extend),
                bind(&steps[level as usize - 1].target, &context.blank),
            ));
        }
        let mut seen = context.blank.clone();
        for level in (0..field.top_level).rev() {
            let pipeline = if level + 1 == field.top_level { &pass.merge_top } else { &pass.merge };
            let merge =
                step(level, level + 1, Some(pipeline), bind(&steps[level as usize + 1].target, &seen));
            seen = merge.target.clone();
            steps.push(merge);
        }
        Self { last_inputs: bind(&steps[0].target, &seen), steps, sources, cover }
    }

    /// Fills `received` from `sources`, and from `cover` if the frame has occluders.
    pub fn run(
        &self,
        pass: &CascadesPass,
        recorder: &mut Recorder<'_>,
        field: &wgpu::BindGroup,
        has_occluders: bool,
        received: &Planes,
    ) {
        let trace = &pass.trace[usize::from(has_occluders)];
        let total = &pass.total[usize::from(has_occluders)][usize::from(received.directions.is_some())];
        for Step { level, pipeline, inputs, target } in &self.steps {
            let mut render = recorder.render("cascades", [target], CLEAR);
            render.set_pipeline(pipeline.as_ref().unwrap_or(trace));
            render.set_bind_group(0, field, &[]);
            render.set_bind_group(1, inputs, &[]);
            render.draw(level * CASCADE_VERTICES..(level + 1) * CASCADE_VERTICES, 0..1);
        }
        draw_fullscreen(
            &mut received.render(recorder, "cascades", CLEAR),
            total,
            &[field, &self.last_inputs],
        );
    }
}
