//! The images that particles are drawn with.

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use glam::UVec2;

use crate::color::Color;
use crate::error::{Error, Result};
use crate::revision::Revision;

/// An image for [particles](crate::Burst::with_texture). It is a handle, and cheap to clone.
///
/// It comes from colours, from a file or its bytes with the `formats` feature, or from the host's own
/// wgpu texture by `Renderer::import_texture`.
///
/// ```
/// use emberlight::{Burst, Color, Texture};
///
/// let checker = Texture::new([2, 2], [Color::WHITE, Color::BLACK, Color::BLACK, Color::WHITE])?;
/// let confetti = Burst::new(50).with_texture(checker).with_size(3.0, 5.0).with_spin(-9.0, 9.0);
/// # Ok::<(), emberlight::Error>(())
/// ```
#[derive(Clone)]
pub struct Texture {
    pub(crate) image: Arc<Image>,
    name: Option<Arc<str>>,
}

/// What the clones of a texture share.
pub(crate) struct Image {
    /// Equal for equal contents, so that a file which is loaded twice is uploaded once.
    pub id: u64,
    pub size: UVec2,
    /// `None` if the host has them on the device.
    pub texels: Option<Vec<Color>>,
    /// The frames that its file brings.
    pub frames: Frames,
}

/// How an image is cut into frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Frames {
    /// Columns and rows.
    pub grid: UVec2,
    /// How many of those cells are used.
    pub count: u32,
}

impl Frames {
    pub const ONE: Self = Self { grid: UVec2::ONE, count: 1 };
}

impl Texture {
    /// The most texels along a side.
    pub const MAX_SIZE: u32 = 8192;

    /// A texture of these colours, row by row from the top left.
    pub fn new(size: impl Into<[u32; 2]>, texels: impl Into<Vec<Color>>) -> Result<Self> {
        Self::with_own_frames(size.into().into(), texels.into(), Frames::ONE)
    }

    pub(crate) fn with_own_frames(size: UVec2, texels: Vec<Color>, frames: Frames) -> Result<Self> {
        Self::check_size(size)?;
        if texels.len() != size.element_product() as usize {
            let problem = format!("must be {}×{} colours, not {}", size.x, size.y, texels.len());
            return Err(Error::invalid("texels", problem));
        }
        let id = hash_of((size, frames, bytemuck::cast_slice::<_, u8>(&texels)));
        Ok(Self { image: Arc::new(Image { id, size, texels: Some(texels), frames }), name: None })
    }

    /// A handle for texels that a renderer holds.
    pub(crate) fn on_device(size: UVec2) -> Result<Self> {
        let image = Image { id: hash_of(Revision::next()), size, texels: None, frames: Frames::ONE };
        Self::check_size(size).map(|()| Self { image: Arc::new(image), name: None })
    }

    pub(crate) fn check_size(size: UVec2) -> Result<()> {
        if size.min_element() > 0 && size.max_element() <= Self::MAX_SIZE {
            return Ok(());
        }
        let problem =
            format!("must be from 1 to {} texels on a side, not {}×{}", Self::MAX_SIZE, size.x, size.y);
        Err(Error::invalid("texture", problem))
    }

    /// The path by which errors name it, and which a scene file is written with. Loading a file sets it.
    #[must_use]
    pub fn with_name(self, name: &str) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Its path, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Its width and height in texels.
    pub fn size(&self) -> [u32; 2] {
        self.image.size.into()
    }

    /// Its colours, row by row. A host's own texture has none here.
    pub fn texels(&self) -> Option<&[Color]> {
        self.image.texels.as_deref()
    }

    /// An error about this texture, with its name.
    pub(crate) fn fault(&self, cause: Error) -> Error {
        match self.name() {
            Some(name) => cause.in_file(name, None),
            None => cause,
        }
    }
}

pub(super) fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Textures are equal if their contents and their names are.
impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        self.image.id == other.image.id && self.name == other.name
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Texture")
            .field("name", &self.name)
            .field("size", &self.size())
            .finish_non_exhaustive()
    }
}
