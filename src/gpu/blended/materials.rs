//! The textures and the users' shaders that a view's billboards and strokes are drawn with.

use super::atlas::Atlas;
use super::device::Recorder;
use super::images::Images;
use super::needs::Needs;
use super::output::Output;
use super::pass::{BillboardPass, Pipelines, Variant};
use super::wgpu;
use crate::effect::{Blend, Burst, Shader, Texture};
use crate::error::{Error, Result};
use crate::revision::Revision;
use crate::shaders::billboard_look::Resources;
use crate::shaders::sheet::SheetKey;

#[derive(Debug)]
pub(super) struct Materials {
    /// Of light, and of matter. Distortion reads the second, which has a normal map's values as they are stored.
    atlases: [Atlas; 2],
    shaders: Vec<Shader>,
    /// The pipelines that have those.
    shaded: Option<Pipelines>,
    /// Changes when the shaders' numbers do.
    numbering: Revision,
    /// Scratch space.
    wanted: Vec<(SheetKey, Texture)>,
}

fn atlas_for(blend: Blend) -> usize {
    usize::from(blend != Blend::Add)
}

impl Materials {
    pub fn new() -> Self {
        Self {
            atlases: [Blend::Add, Blend::Alpha].map(Atlas::new),
            shaders: Vec::new(),
            shaded: None,
            numbering: Revision::next(),
            wanted: Vec::new(),
        }
    }

    /// Uploads and compiles what these bursts need.
    pub fn update<'a, Bursts: Iterator<Item = &'a Burst>>(
        &mut self,
        pass: &BillboardPass,
        recorder: &mut Recorder<'_>,
        images: &Images,
        bursts: impl Fn() -> Bursts,
    ) -> Result<()> {
        for (index, atlas) in self.atlases.iter_mut().enumerate() {
            let keys = bursts().filter(|burst| atlas_for(burst.blend) == index).filter_map(SheetKey::of);
            self.wanted.extend(keys.map(|(key, texture)| (key, texture.clone())));
            let updated = atlas.update(recorder, images, &self.wanted);
            self.wanted.clear();
            updated?;
        }
        if let Some(shaders) = self.list_shaders(bursts().filter_map(Burst::shader))? {
            self.shaded = Some(pass.pipelines_with(recorder.context, &shaders));
            (self.shaders, self.numbering) = (shaders, Revision::next());
        }
        self.compile(bursts().filter(|burst| burst.shader.is_some()))
    }

    /// A new list, unless it has all that are wanted. Those that are out of use stay, as they often come back. A new
    /// text for a name takes the old one's place.
    fn list_shaders<'a>(&self, wanted: impl Iterator<Item = &'a Shader>) -> Result<Option<Vec<Shader>>> {
        let (mut list, mut is_known) = (Vec::new(), [false; Shader::MAX_IN_VIEW]);
        for shader in wanted {
            match self.number_of(shader) {
                Some(number) => is_known[number] = true,
                None if list.iter().any(|new: &Shader| new.id == shader.id) => {}
                None => list.push(shader.clone()),
            }
        }
        if list.is_empty() {
            return Ok(None);
        }
        let (new, known) = (list.len(), || self.shaders.iter().zip(is_known));
        list.extend(known().filter(|(_, is_wanted)| *is_wanted).map(|(shader, _)| shader.clone()));
        if list.len() > Shader::MAX_IN_VIEW {
            let problem = format!("is one too many: a picture shows at most {} at once", Shader::MAX_IN_VIEW);
            return Err(Error::invalid("shader", problem).in_file(list[new - 1].name(), None));
        }
        let is_replaced = |old: &Shader| list[..new].iter().any(|new| new.name() == old.name());
        let idle = Vec::from_iter(
            known().filter(|(old, is_wanted)| !is_wanted && !is_replaced(old)).map(|(old, _)| old.clone()),
        );
        list.extend(idle);
        list.truncate(Shader::MAX_IN_VIEW);
        Ok(Some(list))
    }

    /// A device may refuse what is valid WGSL. The error must name the user's file, and leave the encoder sound.
    fn compile<'a>(&mut self, bursts: impl Iterator<Item = &'a Burst>) -> Result<()> {
        for burst in bursts {
            let variant = if burst.style.is_stroke() { Variant::Strokes } else { Variant::Billboards };
            let varies = burst.is_billboard() && burst.varies();
            let refusal = |&output| self.shaded.as_ref()?.get(output, variant, varies).refusal();
            if let Some(cause) = Output::of_shaded(burst.blend).iter().find_map(refusal) {
                let problem = format!("this device cannot run the shader: {cause}");
                let newest = std::mem::take(&mut self.shaders).swap_remove(0);
                return Err(Error::Unsupported(problem).in_file(newest.name(), None));
            }
        }
        Ok(())
    }

    fn number_of(&self, shader: &Shader) -> Option<usize> {
        self.shaders.iter().position(|known| known.id == shader.id)
    }

    pub fn of(&self, burst: &Burst) -> Resources<'_> {
        Resources {
            sheet: SheetKey::of(burst).and_then(|(key, _)| self.atlases[atlas_for(burst.blend)].sheet(key)),
            shader: burst.shader().and_then(|shader| self.number_of(shader)).map_or(0, |number| number + 1),
        }
    }

    /// Changes when any burst's [resources](Self::of) do.
    pub fn revision(&self) -> Revision {
        self.atlases.iter().map(|atlas| atlas.layout).fold(self.numbering, Revision::max)
    }

    pub fn atlas(&self, blend: Blend) -> Option<&wgpu::TextureView> {
        self.atlases[atlas_for(blend)].texture.as_ref()
    }

    pub fn pipeline<'a>(
        &'a self,
        pass: &'a BillboardPass,
        output: Output,
        needs: &Needs,
    ) -> &'a wgpu::RenderPipeline {
        let pipelines = self.shaded.as_ref().filter(|_| needs.has_shaders).unwrap_or(&pass.pipelines);
        pipelines.get(output, needs.variant(), needs.varies)
    }
}
