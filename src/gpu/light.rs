//! A view's light buffer, on either way of drawing, and how later passes read it.

use glam::UVec2;

use super::context::{Context, LIGHT_FORMAT};
use super::memo::Memo;
use super::pipeline::{binding, viewed};
use super::recorder::Recorder;
use super::sources::Sources;
use super::splat::{SplatPass, Sums};
use super::{Drawing, Renderer, wgpu};
use crate::error::{Error, Result};
use crate::shaders::Storage;

/// A value for each [`Storage`] that the device has, such as the pipelines of a pass that reads light.
#[derive(Debug)]
pub(super) struct ByStorage<T> {
    texture: T,
    buffer: Option<T>,
}

impl<T> ByStorage<T> {
    pub fn get(&self, storage: Storage) -> &T {
        self.buffer.as_ref().filter(|_| storage == Storage::Buffer).unwrap_or(&self.texture)
    }
}

/// The layouts of bind group 1 in shaders that call `light_at`.
#[derive(Debug)]
pub(super) struct LightLayouts {
    layouts: ByStorage<wgpu::BindGroupLayout>,
    darkness: wgpu::BindGroup,
}

impl LightLayouts {
    pub fn new(context: &Context) -> Self {
        let layout = |kind| context.layout("light", wgpu::ShaderStages::FRAGMENT, &[kind]);
        let layouts = ByStorage {
            texture: layout(binding::LOADED),
            buffer: context.computes().then(|| layout(binding::READ)),
        };
        Self { darkness: context.bind(&layouts.texture, &[viewed(&context.blank)]), layouts }
    }

    /// A texture of the picture's size, to be read as light.
    pub fn light_of(&self, context: &Context, texture: &wgpu::TextureView) -> Light {
        let group = context.bind(&self.layouts.texture, &[viewed(texture)]);
        Light { storage: Storage::Texture, group, lit: true }
    }

    pub fn each<T>(&self, make: impl Fn(Storage, &wgpu::BindGroupLayout) -> T) -> ByStorage<T> {
        let buffer = self.layouts.buffer.as_ref().map(|layout| make(Storage::Buffer, layout));
        ByStorage { texture: make(Storage::Texture, &self.layouts.texture), buffer }
    }
}

/// A frame's light, ready to be read.
#[derive(Clone, Debug)]
pub(super) struct Light {
    pub storage: Storage,
    pub group: wgpu::BindGroup,
    /// Whether anything was drawn.
    pub lit: bool,
}

#[derive(Debug)]
enum Store {
    Sums(Sums),
    Texture(wgpu::TextureView),
}

/// Allocated by the first frame that has light.
#[derive(Debug, Default)]
pub(super) struct LightBuffer(Memo<UVec2, (Store, Light)>);

impl LightBuffer {
    pub fn fill(
        &mut self,
        renderer: &Renderer,
        recorder: &mut Recorder<'_>,
        sources: &Sources,
        size: UVec2,
        drawing: Drawing,
    ) -> Result<Light> {
        let Renderer { context, light_layouts: LightLayouts { layouts, darkness }, .. } = renderer;
        if sources.iter().next().is_none() {
            return Ok(Light { storage: Storage::Texture, group: darkness.clone(), lit: false });
        }
        let splat =
            renderer.splat.as_ref().filter(|_| drawing != Drawing::Quads && SplatPass::fits(context, size));
        if drawing == Drawing::Compute && splat.is_none() {
            let problem = format!("is {}×{}, too large for this device to draw by compute", size.x, size.y);
            return Err(Error::invalid("size", problem));
        }
        let (store, light) = self.0.get(size, |_| {
            let readable = |storage, resource: wgpu::BindingResource<'_>| Light {
                storage,
                group: context.bind(layouts.get(storage), &[resource]),
                lit: true,
            };
            if let Some(splat) = splat {
                let sums = splat.sums(context, size);
                let light = readable(Storage::Buffer, sums.buffer.as_entire_binding());
                (Store::Sums(sums), light)
            } else {
                let texture = context.attachment("light", size, LIGHT_FORMAT);
                (Store::Texture(texture.clone()), readable(Storage::Texture, viewed(&texture)))
            }
        });
        match store {
            Store::Sums(sums) => splat.iter().for_each(|splat| splat.draw(context, recorder, sources, sums)),
            Store::Texture(texture) => renderer.quads.draw(context, recorder, sources, texture),
        }
        Ok(light.clone())
    }
}
