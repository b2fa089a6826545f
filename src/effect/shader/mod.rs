//! The WGSL functions with which users colour shapes.

#[cfg(any(feature = "wgpu-29", feature = "wgpu-30", feature = "wgpu-31"))]
mod check;
mod names;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::texture::hash_of;
use crate::error::{Error, Result};

/// A WGSL function of your own that [colours a shape](crate::Burst::with_shader). It is a handle, and cheap to clone.
///
/// The text defines `fn shade(shape: Shape) -> vec4f`, and may have other functions, constants and structs. The result
/// counts as a texel does: it is linear RGB with straight alpha, and multiplies the burst's colour.
///
/// ```wgsl
#[doc = include_str!("../../../shaders/blended/user_shape.wgsl")]
/// ```
///
/// It may also call `noise(point: vec2f) -> f32`, which is smooth, runs from 0 to 1, and has features a unit across.
///
/// ```
/// use emberlight::{Burst, Shader, Style};
///
/// let text = "fn shade(shape: Shape) -> vec4f { return vec4f(step(0.0, shape.place.x), 0.2, 0.2, 1.0); }";
/// let ball = Burst::new(1).with_style(Style::Dot).with_size(20.0, 20.0).with_shader(Shader::new(text, "ball.wgsl")?);
///
/// let mistake = Shader::new(&text.replace("place", "plaice"), "ball.wgsl").unwrap_err();
/// assert!(mistake.to_string().starts_with("ball.wgsl:1:64: "));
/// # Ok::<(), emberlight::Error>(())
/// ```
#[derive(Clone)]
pub struct Shader {
    text: Arc<str>,
    /// Equal for equal texts.
    pub(crate) id: u64,
    name: Arc<str>,
}

impl Shader {
    /// The longest text, in bytes.
    pub const MAX_BYTES: usize = 64 << 10;
    /// The most different shaders that one picture shows.
    pub const MAX_IN_VIEW: usize = 32;

    /// Checks the text, and gives the line and the column of its first mistake. Errors call it `name`, and a scene
    /// file is written with that as its path. A build with no wgpu feature has no compiler, and checks only the length.
    pub fn new(text: &str, name: impl AsRef<Path>) -> Result<Self> {
        let (text, name) = (text.trim_start_matches('\u{feff}'), name.as_ref());
        if text.len() > Self::MAX_BYTES {
            let problem = format!("a shader may be at most {} KiB long", Self::MAX_BYTES >> 10);
            return Err(Error::Unsupported(problem).in_file(name, None));
        }
        #[cfg(any(feature = "wgpu-29", feature = "wgpu-30", feature = "wgpu-31"))]
        check::check(text).map_err(|mistake| mistake.in_file(name, text))?;
        Ok(Self { text: text.into(), id: hash_of(text), name: name.to_string_lossy().into() })
    }

    /// Reads and [checks](Self::new) a file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::new(
            &std::fs::read_to_string(path).map_err(|cause| Error::from(cause).in_file(path, None))?,
            path,
        )
    }

    /// The same function under another name.
    #[must_use]
    pub fn with_name(self, name: &str) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Its path.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its WGSL.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its text with `prefix` before each name that it declares, so that it can share a module with any other.
    pub(crate) fn prefixed(&self, prefix: &str) -> String {
        names::prefixed(&self.text, prefix)
    }
}

/// Shaders are equal if their texts and their names are.
impl PartialEq for Shader {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && self.name == other.name
    }
}

impl fmt::Debug for Shader {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Shader").field("name", &self.name).finish_non_exhaustive()
    }
}
