//! Shaders and pipelines that are compiled when they are first used.
//!
//! A pass describes all its pipelines at once, which costs next to nothing. A game then pays only for those that it draws with.

use std::fmt;
use std::ops::Deref;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::error_scope::attempt;
use super::wgpu;
use crate::error::{Error, Result};
use crate::shaders::Module;

pub(crate) type RenderPipeline = Pipeline<wgpu::RenderPipeline>;
pub(crate) type ComputePipeline = Pipeline<wgpu::ComputePipeline>;

/// Compiles a device's pipelines, and counts them.
#[derive(Debug)]
pub(crate) struct Compiler {
    device: wgpu::Device,
    compiled: AtomicU32,
    /// Counts the calls of [`forget_uses`](Self::forget_uses).
    epoch: AtomicU32,
    used: AtomicU32,
    refusal: Mutex<Option<String>>,
}

impl Compiler {
    pub fn new(device: &wgpu::Device) -> Arc<Self> {
        let (compiled, epoch, used, refusal) = (0.into(), 1.into(), 0.into(), None.into());
        Arc::new(Self { device: device.clone(), compiled, epoch, used, refusal })
    }

    pub fn compiled(&self) -> u32 {
        self.compiled.load(Relaxed)
    }

    /// How many different pipelines have been used since the last [`forget_uses`](Self::forget_uses).
    pub fn used(&self) -> u32 {
        self.used.load(Relaxed)
    }

    pub fn forget_uses(&self) {
        self.epoch.fetch_add(1, Relaxed);
        self.used.store(0, Relaxed);
    }

    /// Fails if a pipeline that the device refused has been used since the last call.
    pub fn check(&self) -> Result<()> {
        let refusal = self.refusal.lock().unwrap_or_else(PoisonError::into_inner).take();
        refusal.map_or(Ok(()), |cause| {
            Err(Error::Unsupported(format!("this device cannot run a pipeline: {cause}")))
        })
    }
}

/// A module, which the first of its pipelines compiles.
#[derive(Clone, Debug)]
pub(crate) struct ShaderModule(Arc<(Module, OnceLock<wgpu::ShaderModule>)>);

impl ShaderModule {
    pub(super) fn get(&self, device: &wgpu::Device) -> &wgpu::ShaderModule {
        let (module, compiled) = &*self.0;
        compiled.get_or_init(|| {
            let source = wgpu::ShaderSource::Wgsl(module.source().into());
            device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(module.name), source })
        })
    }
}

impl From<Module> for ShaderModule {
    fn from(module: Module) -> Self {
        Self(Arc::new((module, OnceLock::new())))
    }
}

/// Makes a pipeline. It can cross threads wherever wgpu's objects can.
pub(super) trait Recipe<P>: Fn(&wgpu::Device) -> P + wgpu::WasmNotSendSync {}

impl<P, F: Fn(&wgpu::Device) -> P + wgpu::WasmNotSendSync> Recipe<P> for F {}

/// One of wgpu's pipelines, which is compiled when it is first dereferenced. Clones share it.
#[derive(Clone)]
pub(crate) struct Pipeline<P>(Arc<Entry<P>>);

struct Entry<P> {
    compiler: Arc<Compiler>,
    recipe: Box<dyn Recipe<P>>,
    /// The pipeline, and why the device refused it.
    outcome: OnceLock<(P, Option<String>)>,
    last_epoch: AtomicU32,
}

impl<P> Pipeline<P> {
    pub(super) fn new(compiler: &Arc<Compiler>, recipe: impl Recipe<P> + 'static) -> Self {
        let (compiler, recipe) = (compiler.clone(), Box::new(recipe));
        Self(Arc::new(Entry { compiler, recipe, outcome: OnceLock::new(), last_epoch: 0.into() }))
    }

    /// Compiles it ahead of its use. A refusal is left for [`Compiler::check`].
    pub fn compile(&self) {
        _ = **self;
    }

    /// Compiles it, and says why the device refuses it.
    pub fn refusal(&self) -> Option<&str> {
        self.outcome().1.as_deref()
    }

    /// Whether it has been used since the last [`Compiler::forget_uses`].
    pub fn is_used(&self) -> bool {
        self.0.last_epoch.load(Relaxed) == self.0.compiler.epoch.load(Relaxed)
    }

    fn outcome(&self) -> &(P, Option<String>) {
        let Entry { compiler, recipe, outcome, .. } = &*self.0;
        outcome.get_or_init(|| {
            compiler.compiled.fetch_add(1, Relaxed);
            let (pipeline, error) = attempt(&compiler.device, || recipe(&compiler.device));
            (pipeline, error.map(|cause| cause.to_string()))
        })
    }
}

impl<P> Deref for Pipeline<P> {
    type Target = P;

    fn deref(&self) -> &P {
        let (Entry { compiler, last_epoch, .. }, (pipeline, refusal)) = (&*self.0, self.outcome());
        let epoch = compiler.epoch.load(Relaxed);
        if last_epoch.swap(epoch, Relaxed) != epoch {
            compiler.used.fetch_add(1, Relaxed);
        }
        if refusal.is_some() {
            compiler.refusal.lock().unwrap_or_else(PoisonError::into_inner).clone_from(refusal);
        }
        pipeline
    }
}

impl<P: fmt::Debug> fmt::Debug for Pipeline<P> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.outcome.fmt(out)
    }
}
