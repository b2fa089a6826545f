//! Makes a sheet's levels from its texture, and puts them in an atlas: `blended/resample.wgsl`.

use glam::{UVec2, Vec2, Vec4};

use super::device::{
    CLEAR, Context, LIGHT_FORMAT, Program, Raster, Recorder, RenderPipeline, binding, draw_fullscreen,
    texture_binding,
};
use super::wgpu;
use crate::effect::Blend;
use crate::shaders::sheet::{FRAME_BORDER, Sheet, Stage};
use crate::shaders::{Module, Resample};

/// Light is linear, and needs the digits. Matter is premultiplied sRGB values.
pub(super) fn atlas_format(blend: Blend) -> wgpu::TextureFormat {
    if blend == Blend::Add { LIGHT_FORMAT } else { wgpu::TextureFormat::Rgba8Unorm }
}

#[derive(Debug)]
pub(super) struct MipmapPass {
    layout: wgpu::BindGroupLayout,
    /// By the [`Blend`] of the atlas. That of light also makes the stages on the way.
    pipelines: [RenderPipeline; 2],
}

impl MipmapPass {
    pub fn new(context: &Context) -> Self {
        let layout = context.layout("mipmaps", wgpu::ShaderStages::FRAGMENT, &[binding::LOADED]);
        let module = &Module::new("blended/resample").into();
        let buffers = &[wgpu::VertexBufferLayout {
            array_stride: size_of::<Resample>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4],
        }];
        let pipelines = [Blend::Add, Blend::Alpha].map(|blend| {
            let program =
                Program { module, groups: &[&layout], overrides: &[("ENCODES", blend == Blend::Alpha)] };
            let raster = Raster {
                vertex: "vs_resample",
                buffers,
                targets: &[atlas_format(blend)],
                ..Raster::default()
            };
            context.render_pipeline(program, "fs_resample", raster)
        });
        Self { layout, pipelines }
    }

    /// Stretches an `image` over a `target` in the [format](atlas_format) of a `blend`. Each texel is the mean of its area.
    pub fn stretch(
        &self,
        recorder: &mut Recorder<'_>,
        name: &'static str,
        image: &wgpu::TextureView,
        has_straight_alpha: bool,
        target: &wgpu::TextureView,
        blend: Blend,
    ) {
        let (context, [from, to]) =
            (recorder.context, [image, target].map(|view| size_of_view(view).as_vec2()));
        let whole = Resample {
            cell: Vec4::from((Vec2::ZERO, to)),
            finer_cell: Vec4::from((from, from)),
            blur: Vec4::Z * f32::from(has_straight_alpha),
        };
        let buffer = context.buffer(name, size_of::<Resample>() as u64, wgpu::BufferUsages::VERTEX);
        context.write(&buffer, &[whole]);
        let mut pass = recorder.render(name, [target], CLEAR);
        pass.set_vertex_buffer(0, buffer.slice(..));
        let group = context.bind(&self.layout, &[texture_binding(image)]);
        draw_fullscreen(&mut pass, &self.pipelines[blend as usize], &[&group]);
    }

    /// `image` has straight alpha.
    pub fn run(
        &self,
        recorder: &mut Recorder<'_>,
        image: &wgpu::TextureView,
        sheet: &Sheet,
        atlas: &wgpu::TextureView,
        blend: Blend,
    ) {
        let (context, stages) = (recorder.context, &sheet.stages);
        let image_size = size_of_view(image);
        let resample = |to: &Stage, corner: UVec2, border: u32| {
            let finer = stages[to.from].cell.as_vec2();
            let pitch = if to.from == 0 { image_size.as_vec2() / sheet.grid.as_vec2() } else { finer };
            Resample {
                cell: Vec4::from((corner.as_vec2(), (to.cell + 2 * border).as_vec2())),
                finer_cell: Vec4::from((pitch, finer)),
                blur: Vec4::from((to.blur, f32::from(to.from == 0), border as f32)),
            }
        };
        // For each stage, how it is made and how it is stored.
        let draws = Vec::from_iter(stages.iter().enumerate().map(|(from, stage)| {
            let copy = Stage { from, blur: Default::default(), ..*stage };
            [resample(stage, UVec2::ZERO, 0), resample(&copy, stage.corner.unwrap_or_default(), FRAME_BORDER)]
        }));
        let buffer = context.buffer("mipmaps", size_of_val(&draws[..]) as u64, wgpu::BufferUsages::VERTEX);
        context.write(&buffer, &draws);
        let draw = |pass: &mut wgpu::RenderPass<'_>, blend: Blend, finer: &wgpu::BindGroup, index: usize| {
            pass.set_pipeline(&self.pipelines[blend as usize]);
            pass.set_bind_group(0, finer, &[]);
            pass.set_vertex_buffer(0, buffer.slice((index * size_of::<Resample>()) as u64..));
            pass.draw(0..3, 0..1);
        };

        let mut groups = vec![context.bind(&self.layout, &[texture_binding(image)])];
        for (index, stage) in stages.iter().enumerate().skip(1) {
            let texture = context.attachment("mipmap", stage.cell * sheet.grid, LIGHT_FORMAT);
            draw(
                &mut recorder.render("mipmaps", [&texture], CLEAR),
                Blend::Add,
                &groups[stage.from],
                2 * index,
            );
            groups.push(context.bind(&self.layout, &[texture_binding(&texture)]));
        }
        let mut pass = recorder.render("mipmaps", [atlas], wgpu::LoadOp::Load);
        for (index, stage) in stages.iter().enumerate() {
            if let (Some(corner), size) = (stage.corner, stage.bordered() * sheet.grid) {
                pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
                draw(&mut pass, blend, &groups[index], 2 * index + 1);
            }
        }
    }
}

fn size_of_view(view: &wgpu::TextureView) -> UVec2 {
    UVec2::new(view.texture().width(), view.texture().height())
}
