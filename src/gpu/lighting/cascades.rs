//! Radiance cascades, which carry light between the probes: `lighting/cascades.wgsl`.

use glam::UVec2;

use super::device::{
    CLEAR, Context, LIGHT_FORMAT, Program, Raster, Recorder, binding, draw_fullscreen, texture_binding,
};
use super::field::Field;
use super::wgpu;
use crate::shaders::Module;
use crate::shaders::constants::CASCADE_VERTICES;

#[derive(Debug)]
pub(super) struct CascadesPass {
    layout: wgpu::BindGroupLayout,
    trace: wgpu::RenderPipeline,
    extend: wgpu::RenderPipeline,
    merge_top: wgpu::RenderPipeline,
    merge: wgpu::RenderPipeline,
    total: wgpu::RenderPipeline,
}

impl CascadesPass {
    pub fn new(context: &Context, field: &wgpu::BindGroupLayout) -> Self {
        let layout = context.layout("cascades", wgpu::ShaderStages::FRAGMENT, &[binding::LOADED; 3]);
        let module = &context.module(&Module::new("lighting/cascades"));
        let pipeline = |vertex, fragment, from_top| {
            let program = Program { module, groups: &[field, &layout], overrides: &[("FROM_TOP", from_top)] };
            context.render_pipeline(program, fragment, Raster { vertex, ..Raster::default() })
        };
        Self {
            trace: pipeline("vs_rays", "trace", false),
            extend: pipeline("vs_rays", "extend", false),
            merge_top: pipeline("vs_seen", "merge", true),
            merge: pipeline("vs_seen", "merge", false),
            total: pipeline("vs_fullscreen", "total", false),
            layout,
        }
    }
}

/// One pass over a level.
#[derive(Debug)]
struct Step {
    level: u32,
    pipeline: wgpu::RenderPipeline,
    inputs: wgpu::BindGroup,
    target: wgpu::TextureView,
}

/// The textures for a field of one size.
#[derive(Debug)]
pub(super) struct Cascades {
    /// The light that each probe gives off.
    pub sources: wgpu::TextureView,
    /// The light that falls on each probe but the outer ones, and room for the same again.
    pub received: wgpu::TextureView,
    pub blurred: wgpu::TextureView,
    steps: Vec<Step>,
    last_inputs: wgpu::BindGroup,
}

impl Cascades {
    pub fn new(context: &Context, pass: &CascadesPass, field: &Field) -> Self {
        let probes = field.all_probes();
        let [sources, received, blurred] =
            [probes, field.probes, field.probes].map(|size| context.attachment("spill", size, LIGHT_FORMAT));
        let bind =
            |rays: &_, seen: &_| context.bind(&pass.layout, &[rays, seen, &sources].map(texture_binding));
        let step = |level: u32, column_level: u32, pipeline: &wgpu::RenderPipeline, inputs| {
            let (columns, directions) = (probes.max_element().div_ceil(1 << column_level), (2 << level) + 3);
            let size = UVec2::new(columns * directions, 2 * probes.element_sum());
            Step {
                level,
                pipeline: pipeline.clone(),
                inputs,
                target: context.attachment("cascade", size, LIGHT_FORMAT),
            }
        };

        let mut steps = vec![step(0, 0, &pass.trace, bind(&context.blank, &context.blank))];
        for level in 1..=field.top_level {
            steps.push(step(
                level,
                level,
                &pass.extend,
                bind(&steps[level as usize - 1].target, &context.blank),
            ));
        }
        let mut seen = context.blank.clone();
        for level in (0..field.top_level).rev() {
            let pipeline = if level + 1 == field.top_level { &pass.merge_top } else { &pass.merge };
            let merge = step(level, level + 1, pipeline, bind(&steps[level as usize + 1].target, &seen));
            seen = merge.target.clone();
            steps.push(merge);
        }
        Self { last_inputs: bind(&steps[0].target, &seen), steps, sources, received, blurred }
    }

    /// Fills `received` from `sources`.
    pub fn run(&self, pass: &CascadesPass, recorder: &mut Recorder<'_>, field: &wgpu::BindGroup) {
        for Step { level, pipeline, inputs, target } in &self.steps {
            let mut render = recorder.render("cascades", [target], CLEAR);
            render.set_pipeline(pipeline);
            render.set_bind_group(0, field, &[]);
            render.set_bind_group(1, inputs, &[]);
            render.draw(level * CASCADE_VERTICES..(level + 1) * CASCADE_VERTICES, 0..1);
        }
        draw_fullscreen(
            &mut recorder.render("cascades", [&self.received], CLEAR),
            &pass.total,
            &[field, &self.last_inputs],
        );
    }
}
