//! The shader modules that import a file of their caller's choice.

use super::compose::Module;
use crate::effect::Shader;

/// What a source's records are. Each has a file that defines `mark_of`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SourceKind {
    Marks,
    Portals,
    Particles,
}

impl SourceKind {
    pub const ALL: [Self; 3] = [Self::Marks, Self::Portals, Self::Particles];
}

/// What holds a frame's light. Each has a file that defines `light_at`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Storage {
    Buffer,
    Texture,
}

impl Module {
    /// The module whose entry points are in this file of `shaders/`.
    pub fn new(name: &'static str) -> Self {
        Self { name, choices: Vec::new(), shaders: Vec::new() }
    }

    pub fn with_shaders(self, shaders: &[Shader]) -> Self {
        Self { shaders: shaders.into(), ..self }
    }

    pub fn with_source(self, kind: SourceKind) -> Self {
        let file = match kind {
            SourceKind::Marks => "additive/from_marks",
            SourceKind::Portals => "additive/from_portals",
            SourceKind::Particles => "additive/from_particles",
        };
        self.choosing("$source", file)
    }

    pub fn with_light(self, storage: Storage) -> Self {
        let file = match storage {
            Storage::Buffer => "additive/read_buffer",
            Storage::Texture => "additive/read_texture",
        };
        self.choosing("$light", file)
    }

    /// Chooses the file that defines `add_words`.
    pub fn with_atomics(self, has_64_bits: bool) -> Self {
        self.choosing("$add", if has_64_bits { "additive/add_64" } else { "additive/add_32" })
    }

    fn choosing(mut self, name: &'static str, file: &'static str) -> Self {
        self.choices.push((name, file));
        self
    }
}
