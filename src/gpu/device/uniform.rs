//! Uniform buffers, laid out by encase.

use std::marker::PhantomData;

use encase::internal::WriteInto;
use encase::{DynamicUniformBuffer, ShaderSize, UniformBuffer};

use super::context::Context;
use super::wgpu;

/// The most bytes in a [`Uniform`]. They are laid out on the stack, so that a frame allocates nothing.
const MAX_BYTES: usize = 256;

/// A buffer that holds one `T`.
#[derive(Debug)]
pub(crate) struct Uniform<T>(wgpu::Buffer, PhantomData<T>);

impl<T: ShaderSize + WriteInto> Uniform<T> {
    pub fn new(context: &Context, label: &str) -> Self {
        Self(context.buffer(label, T::SHADER_SIZE.get(), wgpu::BufferUsages::UNIFORM), PhantomData)
    }

    pub fn write(&self, context: &Context, value: &T) {
        const { assert!(T::SHADER_SIZE.get() <= MAX_BYTES as u64) };
        let bytes = &mut [0; MAX_BYTES][..T::SHADER_SIZE.get() as usize];
        UniformBuffer::new(&mut *bytes).write(value).expect("the slice has the size of the value");
        context.write(&self.0, bytes);
    }

    pub fn binding(&self) -> wgpu::BindingResource<'_> {
        self.0.as_entire_binding()
    }
}

/// A buffer that holds many `T`, of which a dynamic offset binds one.
#[derive(Debug)]
pub(crate) struct DynamicUniforms<T> {
    pub buffer: wgpu::Buffer,
    bytes: Vec<u8>,
    item: PhantomData<T>,
}

impl<T: ShaderSize + WriteInto> DynamicUniforms<T> {
    /// The coarsest alignment that a device may ask for.
    const ALIGNMENT: u64 = 256;
    const STRIDE: u64 = T::SHADER_SIZE.get().next_multiple_of(Self::ALIGNMENT);

    pub fn new(context: &Context, label: &str) -> Self {
        let buffer = context.buffer(label, 8 * Self::STRIDE, wgpu::BufferUsages::UNIFORM);
        Self { buffer, bytes: Vec::new(), item: PhantomData }
    }

    /// Replaces the buffer by a larger one if need be.
    pub fn write(&mut self, context: &Context, label: &str, values: &[T]) {
        self.bytes.clear();
        let mut writer = DynamicUniformBuffer::new_with_alignment(&mut self.bytes, Self::ALIGNMENT);
        for value in values {
            writer.write(value).expect("a vector grows to fit");
        }
        context.write_growing(&mut self.buffer, label, &self.bytes);
    }

    pub fn binding(&self) -> wgpu::BindingResource<'_> {
        let size = Some(T::SHADER_SIZE);
        wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer: &self.buffer, offset: 0, size })
    }

    pub fn offset(index: usize) -> u32 {
        (index as u64 * Self::STRIDE) as u32
    }
}
