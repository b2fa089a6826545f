//! The shaders, each a list of the files in `shaders/` that it is joined from, and the layouts of
//! what they read. Nothing here names wgpu.

mod layouts;
mod look;
#[cfg(test)]
mod tests;

pub(crate) use layouts::*;
pub(crate) use look::Look;

pub(crate) struct Shader {
    pub name: &'static str,
    parts: Vec<&'static str>,
}

impl Shader {
    pub fn source(&self) -> String {
        self.parts.join("\n")
    }
}

macro_rules! wgsl {
    ($file:literal) => {
        include_str!(concat!("../../shaders/", $file, ".wgsl"))
    };
}

/// The file `$name`, after the files that it needs and the `$choice`s made for it.
macro_rules! shader {
    ($name:literal, [$($file:literal),*] $(, $choice:expr)*) => {
        Shader { name: $name, parts: vec![$(wgsl!($file),)* $($choice,)* wgsl!($name)] }
    };
}

/// What a source's records are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    FreeMarks,
    Portals,
    Sparks,
}

impl Origin {
    pub const ALL: [Self; 3] = [Self::FreeMarks, Self::Portals, Self::Sparks];

    fn marks(self) -> &'static str {
        [wgsl!("free_marks"), wgsl!("portal"), wgsl!("sparks")][self as usize]
    }
}

/// What holds a frame's light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Storage {
    Buffer,
    Texture,
}

impl Storage {
    fn reader(self) -> &'static str {
        [concat!(wgsl!("sums"), wgsl!("light_buffer")), wgsl!("light_texture")][self as usize]
    }
}

fn adder(wide_atomics: bool) -> &'static str {
    if wide_atomics { wgsl!("add_64") } else { wgsl!("add_32") }
}

pub(crate) fn simulate() -> Shader {
    shader!("simulate", ["random", "coast", "particle", "laws", "forces", "walls", "advance", "birth"])
}

pub(crate) fn splat(origin: Origin, wide_atomics: bool) -> Shader {
    shader!(
        "splat",
        ["random", "coast", "particle", "mark", "sums", "walk"],
        origin.marks(),
        adder(wide_atomics)
    )
}

pub(crate) fn splat_large(wide_atomics: bool) -> Shader {
    shader!("splat_large", ["random", "mark", "sums", "walk"], adder(wide_atomics))
}

pub(crate) fn splat_discs(wide_atomics: bool) -> Shader {
    shader!("splat_discs", ["random", "mark", "sums", "walk"], adder(wide_atomics))
}

pub(crate) fn quads(origin: Origin) -> Shader {
    shader!("quads", ["random", "coast", "particle", "mark"], origin.marks())
}

pub(crate) fn gather(storage: Storage) -> Shader {
    shader!("gather", ["fullscreen"], storage.reader())
}

pub(crate) fn gather_join() -> Shader {
    shader!("gather_join", ["fullscreen"])
}

pub(crate) fn art() -> Shader {
    shader!("art", ["srgb"])
}

pub(crate) fn bloom() -> Shader {
    shader!("bloom", ["fullscreen"])
}

pub(crate) fn spill() -> Shader {
    shader!("spill", ["fullscreen", "field"])
}

pub(crate) fn cascades() -> Shader {
    shader!("cascades", ["fullscreen", "field"])
}

pub(crate) fn lamps() -> Shader {
    shader!("lamps", ["field"])
}

pub(crate) fn faces() -> Shader {
    shader!("faces", ["fullscreen", "field"])
}

pub(crate) fn glow() -> Shader {
    shader!("glow", ["fullscreen", "field"])
}

pub(crate) fn composite(storage: Storage) -> Shader {
    shader!("composite", ["srgb", "shading"], storage.reader())
}
