//! Compiles the pipelines that effects need, before a game plays them.
//!
//! Which those are depends on all that a frame shows together. So the bursts are really played, in copies of the game's
//! pools, and drawn: first alone, and then in every combination that leads to a new pipeline.

use std::collections::HashSet;
use std::hash::Hash;

use glam::Vec2;

use super::renderer::Renderer;
use super::view::View;
use super::wgpu;
use crate::effect::{Burst, Depth, Effect, Shader, Style};
use crate::error::{Error, Result};
use crate::frame::Frame;
use crate::sim::{Pool, Simulator};

/// Enough for a ribbon.
const PARTICLES: u32 = 3;
/// A sample is drawn after a tick or two, when a curve that begins or ends at 0 is clear of that.
const LIFE: f32 = 4.0;

/// One burst, and how it is played.
#[derive(Clone)]
struct Sample {
    effect: Effect,
    /// Which of the frame's pools it is played in a copy of.
    pool: usize,
    /// Whether it is a running effect, which is moved and killed.
    is_running: bool,
}

impl View {
    /// Compiles all that these effects need when they are played in a `frame` like this one, so that no later frame waits
    /// for the compiler. Call it between frames while the game loads, once the view has its size.
    ///
    /// Each effect is tried in a copy of each of the frame's pools, which stay as they are. Unlike all other calls, it
    /// submits work to the queue, as some drivers compile only when they draw. It does not wait for that work. Until the
    /// next [`prepare`](Self::prepare), the view draws nothing.
    ///
    /// A view holds [`Shader::MAX_IN_VIEW`] users' shaders, so no more than those are warmed. The first lit frame still
    /// compiles [`render_lighting`](Self::render_lighting) and [`lighting_texture`](Self::lighting_texture), if you call them.
    #[doc(alias = "precompile", alias = "shader cache")]
    pub fn warm_up<'a>(
        &mut self,
        renderer: &mut Renderer,
        frame: &Frame<'_>,
        effects: impl IntoIterator<Item = &'a Effect>,
    ) -> Result<()> {
        if self.size().contains(&0) {
            return Err(Error::invalid("size", "must be above 0 for a warm-up, as nothing is drawn at 0"));
        }
        let default = Pool::default();
        let mut pools = Vec::from_iter(frame.all_pools());
        if pools.is_empty() {
            pools.push(&default);
        }
        let attachments = self.target().attachments(&renderer.context)?;
        // A lit game may show its first lamp at any time.
        let lamp = Effect::new([Burst::new(1).with_style(Style::Lamp)])?;
        let mut effects = Vec::from_iter(effects);
        effects.extend(frame.lighting.is_some().then_some(&lamp));
        let samples = samples_of(effects, &pools)?;
        renderer.context.compiler.forget_uses();
        let result =
            Trials { view: self, renderer, frame: frame.without_pools(), pools, attachments }.run(&samples);
        self.hide();
        result?;
        renderer.additive.warm_up_census();
        renderer.lighting.warm_up_shadows(frame);
        renderer.context.compiler.check()
    }
}

/// The bursts of the effects and of their sub-effects, made to show at once.
fn samples_of<'a>(effects: impl IntoIterator<Item = &'a Effect>, pools: &[&Pool]) -> Result<Vec<Sample>> {
    let (mut effects, mut bursts) = (Vec::from_iter(effects), Vec::new());
    let mut seen = HashSet::new();
    while let Some(effect) = effects.pop() {
        if seen.insert(effect.address()) {
            effects.extend(effect.iter().filter_map(|burst| burst.on_death.as_ref()));
            bursts.extend(effect.iter());
        }
    }
    let mut shaders = HashSet::new();
    bursts.retain(|burst| {
        burst.shader().is_none_or(|it| {
            shaders.contains(&it.id) || shaders.len() < Shader::MAX_IN_VIEW && shaders.insert(it.id)
        })
    });
    let at_once = |burst: &Burst| {
        let once = Burst { rate: None, duration: f32::INFINITY, ..burst.clone() };
        Effect::new([once.with_delay(0.0).with_life(LIFE, LIFE).with_count(PARTICLES)])
    };
    let has_marks = |depth: &Depth| bursts.iter().any(|burst| burst.is_mark() && burst.depth == *depth);
    // Thin, short streaks have a pipeline of their own, but a zoom can make any streak need the general one.
    let dot = |depth| Effect::new([Burst::new(1).with_style(Style::Dot).with_depth(depth)]);
    let dots = Depth::ALL.into_iter().filter(has_marks).map(dot);
    let mut samples = Vec::new();
    for effect in bursts.iter().map(|burst| at_once(burst)).chain(dots) {
        let effect = effect?;
        for (index, pool) in pools.iter().enumerate() {
            let ways: &[_] = if pool.simulator() == Simulator::Gpu { &[false, true] } else { &[false] };
            samples.extend(ways.iter().map(|&is_running| Sample {
                effect: effect.clone(),
                pool: index,
                is_running,
            }));
        }
    }
    Ok(samples)
}

struct Trials<'a> {
    view: &'a mut View,
    renderer: &'a mut Renderer,
    frame: Frame<'a>,
    pools: Vec<&'a Pool>,
    attachments: (wgpu::TextureView, Option<wgpu::TextureView>),
}

impl Trials<'_> {
    fn run(&mut self, samples: &[Sample]) -> Result<()> {
        // Users' shaders share their pipelines, which a shader that came later would have compiled again.
        let mut shaded = Vec::from_iter(samples.iter().filter(|it| it.shader().is_some()));
        shaded.sort_by_key(|it| it.shader());
        shaded.dedup_by_key(|it| it.shader());
        self.finds_new(&shaded)?;
        self.renderer.context.compiler.forget_uses();

        self.finds_new(&[])?;
        let (mut kinds, mut layers) = (Vec::new(), HashSet::new());
        for sample in samples {
            // Bursts of one layer share a draw, so one that brings nothing alone may do so beside another.
            if self.finds_new(&[sample])? | layers.insert(sample.role_in_layer()) {
                kinds.push(sample);
            }
        }
        let mut mixes: Vec<Vec<&Sample>> = Vec::new();
        for kind in kinds {
            for earlier in 0..mixes.len() {
                let mix = [&mixes[earlier][..], &[kind]].concat();
                if self.finds_new(&mix)? {
                    mixes.push(mix);
                }
            }
            mixes.push(vec![kind]);
        }
        Ok(())
    }

    /// Draws samples together. Returns whether that took a pipeline which no trial has used before.
    fn finds_new(&mut self, samples: &[&Sample]) -> Result<bool> {
        let (context, pools) = (self.renderer.context.clone(), self.play(samples));
        let used = context.compiler.used();
        let frame = pools.iter().fold(self.frame.clone(), Frame::particles);
        let mut encoder = context.device.create_command_encoder(&Default::default());
        self.view.prepare(self.renderer, &mut encoder, &frame)?;
        self.view.render(&mut self.begin_pass(&mut encoder));
        // Work that has nothing new for the driver is dropped, but the queue must still let go of its uploads.
        let is_new = context.compiler.used() > used;
        context.queue.submit(is_new.then(|| encoder.finish()));
        Ok(is_new)
    }

    /// Each is played in the middle of the picture, and just outside it, from where its light spills in.
    fn play(&self, samples: &[&Sample]) -> Vec<Pool> {
        let camera = self.frame.camera;
        let size = camera.size().map(|side| side as f32);
        let places = [0.5, -0.02].map(|x| camera.screen_to_world(Vec2::from(size) * Vec2::new(x, 0.5)));
        let filled = |(index, pool): (usize, &&Pool)| {
            let samples = || samples.iter().filter(move |sample| sample.pool == index);
            let mut pool = pool.empty_like(2 * PARTICLES * samples().count() as u32);
            for Sample { effect, is_running, .. } in samples() {
                if *is_running {
                    let [moved, killed] = places.map(|place| pool.start(effect, place));
                    pool.step(0.25);
                    pool.effect(moved).set_position(places[1]).set_time_scale(0.5);
                    pool.effect(killed).kill();
                } else {
                    places.into_iter().for_each(|place| pool.play(effect, place));
                }
            }
            pool.step(1.0);
            pool
        };
        self.pools.iter().enumerate().map(filled).collect()
    }

    fn begin_pass<'a>(&'a self, encoder: &'a mut wgpu::CommandEncoder) -> wgpu::RenderPass<'a> {
        let (view, depth) = &self.attachments;
        let color = wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        // wgpu ends a pass over a read-only depth buffer with a store that it does not synchronise.
        let cleared = |view: &'a wgpu::TextureView| {
            let format = view.texture().format();
            wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: format.has_depth_aspect().then(Default::default),
                stencil_ops: format.has_stencil_aspect().then(Default::default),
            }
        };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("warm-up"),
            color_attachments: &[Some(color)],
            depth_stencil_attachment: depth.as_ref().map(cleared),
            ..Default::default()
        })
    }
}

impl Sample {
    /// Its layer, and what it can ask of that layer's pipeline.
    fn role_in_layer(&self) -> impl Eq + Hash {
        let burst = &self.effect[0];
        let asks = [burst.is_billboard(), burst.varies(), burst.texture.is_some(), burst.shader.is_some()];
        (self.pool, burst.depth as u8, burst.blend as u8, asks)
    }

    fn shader(&self) -> Option<u64> {
        self.effect[0].shader().map(|shader| shader.id)
    }
}
