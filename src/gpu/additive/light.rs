//! How later passes read a frame's light, whichever way it was drawn.

use super::device::{Context, binding, texture_binding};
use super::splat::Accumulation;
use super::wgpu;
use crate::shaders::Storage;

/// A value for each [`Storage`] that the device has, such as the pipelines of a pass that reads light.
#[derive(Debug)]
pub(crate) struct ByStorage<T> {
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
pub(crate) struct LightLayouts {
    layouts: ByStorage<wgpu::BindGroupLayout>,
    darkness: wgpu::BindGroup,
}

impl LightLayouts {
    pub fn new(context: &Context) -> Self {
        let layout = |kinds: &[_]| context.layout("light", wgpu::ShaderStages::FRAGMENT, kinds);
        let layouts = ByStorage {
            texture: layout(&[binding::LOADED]),
            buffer: context.computes().then(|| layout(&[binding::READ; 2])),
        };
        Self { darkness: context.bind(&layouts.texture, &[texture_binding(&context.blank)]), layouts }
    }

    /// The light of a frame that has none.
    pub fn darkness(&self) -> Light {
        Light { storage: Storage::Texture, group: self.darkness.clone(), lit: false }
    }

    /// A texture of the picture's size, to be read as light.
    pub fn of_texture(&self, context: &Context, texture: &wgpu::TextureView) -> Light {
        self.bind(context, Storage::Texture, &[texture_binding(texture)])
    }

    pub(super) fn of_buffer(
        &self,
        context: &Context,
        Accumulation { buffer, occupancy, .. }: &Accumulation,
    ) -> Light {
        self.bind(context, Storage::Buffer, &[buffer.as_entire_binding(), occupancy.as_entire_binding()])
    }

    fn bind(&self, context: &Context, storage: Storage, resources: &[wgpu::BindingResource<'_>]) -> Light {
        Light { storage, group: context.bind(self.layouts.get(storage), resources), lit: true }
    }

    pub fn get(&self, storage: Storage) -> &wgpu::BindGroupLayout {
        self.layouts.get(storage)
    }

    pub fn each<T>(&self, make: impl Fn(Storage, &wgpu::BindGroupLayout) -> T) -> ByStorage<T> {
        let buffer = self.layouts.buffer.as_ref().map(|layout| make(Storage::Buffer, layout));
        ByStorage { texture: make(Storage::Texture, &self.layouts.texture), buffer }
    }
}

/// A frame's light, ready to be read.
#[derive(Clone, Debug)]
pub(crate) struct Light {
    pub storage: Storage,
    pub group: wgpu::BindGroup,
    /// Whether anything was drawn.
    pub lit: bool,
}
