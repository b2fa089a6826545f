//! Portals that are vortices: `vortex/vortex.wgsl`.

use std::ops::Range;

use glam::{Vec2, Vec4};

use super::blended::Output;
use super::device::{ADD, Context, Memo, Program, Raster, RenderPipeline, Table, binding, texture_binding};
use super::margin::Margin;
use super::wgpu;
use crate::camera::{Picture, Space};
use crate::color::Color;
use crate::frame::Frame;
use crate::light::{Portal, Vortex};
use crate::shaders::constants::{
    LENS_REACH, NOISE_PERIOD, VORTEX_LEAST_RADIUS, VORTEX_REACH, VORTEX_SHADES, VORTEX_SIDES,
};
use crate::shaders::{Module, VortexInstance};

/// The most vortices in a picture: the rows of a texture that every device has.
const MAX_VORTICES: usize = 2048;
/// The most pixels in the boxes around them. A weak integrated GPU shades these in about a third of a second.
const MAX_PIXELS: f32 = (1 << 27) as f32;
/// The pixels that a texel of the margin counts for, as it is shaded that many times.
const MARGIN_COST: f32 = 9.0;
/// A larger one, in pixels, is drawn at this radius.
const MAX_RADIUS: f32 = 1e6;

#[derive(Debug)]
pub(super) struct VortexPass {
    layout: wgpu::BindGroupLayout,
    light: RenderPipeline,
    in_margin: RenderPipeline,
    lens: RenderPipeline,
}

impl VortexPass {
    pub fn new(context: &Context) -> Self {
        let layout =
            context.layout("vortex", wgpu::ShaderStages::FRAGMENT, &[binding::FILTERED, binding::SAMPLER]);
        let module = &Module::new("vortex/vortex").into();
        let buffers = &[wgpu::VertexBufferLayout {
            array_stride: size_of::<VortexInstance>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![
                0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4, 5 => Float32x4,
            ],
        }];
        let pipeline = |vertex, fragment, output: Output, blend| {
            let (topology, targets) = (wgpu::PrimitiveTopology::TriangleStrip, output.targets());
            context.render_pipeline(
                Program { module, groups: &[&layout], overrides: &[] },
                fragment,
                Raster { vertex, buffers, topology, targets, blend: Some(blend), ..Raster::default() },
            )
        };
        // Light adds, and the alpha is how much of the art is hidden.
        let hiding = wgpu::BlendState { color: ADD.color, alpha: wgpu::BlendComponent::OVER };
        Self {
            light: pipeline("vs_vortex", "fs_vortex", Output::Light, hiding),
            in_margin: pipeline("vs_vortex", "fs_vortex_in_margin", Output::Light, hiding),
            lens: pipeline("vs_lens", "fs_lens", Output::Distortion, ADD),
            layout,
        }
    }
}

/// The vortices of one view.
#[derive(Debug)]
pub(super) struct Vortices {
    /// Those of the picture, and then those of its margin.
    instances: Vec<VortexInstance>,
    shown: usize,
    /// A row of each one's gradient.
    shades: Vec<Color>,
    buffer: Option<wgpu::Buffer>,
    gradients: Table,
    group: Memo<wgpu::TextureView, wgpu::BindGroup>,
    /// Those past the limits.
    pub left_out: u64,
}

impl Vortices {
    pub fn new() -> Self {
        Self {
            instances: Vec::new(),
            shown: 0,
            shades: Vec::new(),
            buffer: None,
            gradients: Table::new("gradients", VORTEX_SHADES, wgpu::TextureFormat::Rgba8UnormSrgb),
            group: Memo::default(),
            left_out: 0,
        }
    }

    /// Finds those that the picture shows, and those that light its margin.
    pub fn find(&mut self, frame: &Frame<'_>, picture: &Picture, margin: Option<&Margin>) {
        self.instances.clear();
        self.shades.clear();
        self.left_out = 0;
        let mut pixels = 0.0;
        for portal in frame.all_portals() {
            let Some(vortex) = portal.vortex else { continue };
            let instance = instance(&portal, &vortex, frame.seconds(), picture, self.instances.len());
            let Some(covered) = pixels_of(&instance, picture.size.as_vec2()) else { continue };
            pixels += covered;
            if pixels > MAX_PIXELS || self.instances.len() == MAX_VORTICES {
                self.left_out += 1;
                continue;
            }
            self.push(instance, &portal, &vortex);
        }
        self.shown = self.instances.len();
        let Some(margin) = margin else { return };
        for portal in frame.all_portals() {
            let Some(vortex) = portal.vortex else { continue };
            let instance = instance(&portal, &vortex, frame.seconds(), picture, self.instances.len());
            let Some(instance) = in_margin(&instance, margin) else { continue };
            pixels += MARGIN_COST * pixels_of(&instance, margin.size.as_vec2()).unwrap_or(0.0);
            if pixels <= MAX_PIXELS && self.instances.len() < MAX_VORTICES {
                self.push(instance, &portal, &vortex);
            }
        }
    }

    fn push(&mut self, instance: VortexInstance, portal: &Portal, vortex: &Vortex) {
        let colors = vortex.colors(portal.color);
        self.shades.extend((0..VORTEX_SHADES).map(|i| colors.at(i as f32 / (VORTEX_SHADES - 1) as f32)));
        self.instances.push(instance);
    }

    /// Whether the picture shows none.
    pub fn is_empty(&self) -> bool {
        self.shown == 0
    }

    pub fn meet_margin(&self) -> bool {
        self.instances.len() > self.shown
    }

    pub fn has_lens(&self) -> bool {
        self.instances[..self.shown].iter().any(|instance| instance.lens.x > 0.0)
    }

    /// Uploads those that were [found](Self::find).
    pub fn upload(&mut self, context: &Context, pass: &VortexPass) {
        let buffer =
            self.buffer.get_or_insert_with(|| context.buffer("vortices", 0, wgpu::BufferUsages::VERTEX));
        context.write_growing(buffer, "vortices", &self.instances);
        self.group.get(self.gradients.write(context, &self.shades), |gradients| {
            let sampler = wgpu::BindingResource::Sampler(&context.bilinear);
            context.bind(&pass.layout, &[texture_binding(gradients), sampler])
        });
    }

    /// Draws their light, or their lenses.
    pub fn draw(&self, render: &mut wgpu::RenderPass<'_>, pass: &VortexPass, output: Output) {
        let (pipeline, vertices) = if output == Output::Light {
            (&pass.light, VORTEX_SIDES)
        } else {
            (&pass.lens, 2 * (VORTEX_SIDES + 1))
        };
        self.record(render, pipeline, vertices, 0..self.shown);
    }

    pub fn draw_in_margin(&self, render: &mut wgpu::RenderPass<'_>, pass: &VortexPass) {
        self.record(render, &pass.in_margin, VORTEX_SIDES, self.shown..self.instances.len());
    }

    fn record(
        &self,
        render: &mut wgpu::RenderPass<'_>,
        pipeline: &wgpu::RenderPipeline,
        vertices: u32,
        instances: Range<usize>,
    ) {
        let (Some(buffer), Some(group)) = (&self.buffer, self.group.last()) else { return };
        render.set_pipeline(pipeline);
        render.set_bind_group(0, group, &[]);
        // WebGL2 cannot start a draw at any instance but 0.
        render.set_vertex_buffer(0, buffer.slice((instances.start * size_of::<VortexInstance>()) as u64..));
        render.draw(0..vertices, 0..instances.len() as u32);
    }
}

fn instance(portal: &Portal, vortex: &Vortex, seconds: f64, picture: &Picture, row: usize) -> VortexInstance {
    let pixels = picture.pixels_from(Space::World);
    let axis =
        pixels.matrix2.x_axis.as_vec2().rotate(Vec2::from_angle((vortex.rotation % 360.0).to_radians()));
    // It tears open along its y first, and then widens.
    let open = vortex.open_at(seconds);
    let closed = 1.0 - open;
    let opened = Vec2::new(open * open * (1.0 + 2.0 * closed), 1.0 - closed.powi(4));
    let radii =
        (Vec2::from(vortex.stretch) * opened * portal.radius * axis.length()).min(Vec2::splat(MAX_RADIUS));
    // Both phases wrap here, in `f64`, where the picture repeats. So it moves as smoothly after days as at the start.
    let cycles = seconds * f64::from(portal.speed);
    let [turn, flow] = [(Vortex::TURNS, 1.0), (Vortex::CELLS, NOISE_PERIOD.into())]
        .map(|(rate, period)| (cycles * rate).rem_euclid(period) as f32);
    let gain = portal.intensity * portal.fade;
    VortexInstance {
        place: Vec4::from((pixels.transform_point2(portal.position.as_dvec2()).as_vec2(), axis.normalize())),
        size: Vec4::from((radii * f32::from(portal.fade > 0.0), picture.size.as_vec2())),
        arms: Vec4::new(vortex.arms as f32, vortex.twist / 360.0, turn, flow),
        edges: Vec4::new(vortex.wisps, vortex.ragged, vortex.core, vortex.opacity * portal.fade),
        light: Vec4::new(gain * (1.0 + 3.0 * closed * closed), vortex.rim, vortex.core_glow, row as f32),
        lens: Vec4::new(vortex.lens * portal.fade * open, (vortex.seed % 65_536) as f32, 0.0, 0.0),
    }
}

/// The same on the margin's grid. `None` if it gives that no light.
fn in_margin(instance: &VortexInstance, margin: &Margin) -> Option<VortexInstance> {
    let ([center, axis], [radii, _]) =
        (bytemuck::cast::<_, [Vec2; 2]>(instance.place), bytemuck::cast::<_, [Vec2; 2]>(instance.size));
    let (reach, shrink) = (radii.max_element() * VORTEX_REACH, margin.shrink());
    let turn = shrink.x_axis.as_vec2();
    (radii.min_element() > 0.0 && margin.meets(center - reach, center + reach)).then(|| VortexInstance {
        place: (shrink.transform_point2(center.as_dvec2()).as_vec2(), turn.normalize().rotate(axis)).into(),
        size: (radii * turn.length(), margin.size.as_vec2()).into(),
        ..*instance
    })
}

/// The pixels of the picture in a box around it. `None` if there are none.
fn pixels_of(instance: &VortexInstance, size: Vec2) -> Option<f32> {
    let ([center, _], [radii, _]) =
        (bytemuck::cast::<_, [Vec2; 2]>(instance.place), bytemuck::cast::<_, [Vec2; 2]>(instance.size));
    let reach = radii.max_element().max(VORTEX_LEAST_RADIUS)
        * if instance.lens.x > 0.0 { LENS_REACH } else { VORTEX_REACH };
    let seen = (center + reach).min(size) - (center - reach).max(Vec2::ZERO);
    (radii.min_element() > 0.0 && seen.min_element() > 0.0).then(|| seen.element_product())
}
