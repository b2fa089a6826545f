//! What a view draws to, and how.

use super::device::{Context, Raster};
use super::wgpu;
use crate::error::{Error, Result};
use crate::setters::setters;

/// What values a target holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// Tone-mapped sRGB values, as a display wants them. The default for all but float formats.
    Srgb,
    /// Tone-mapped linear values.
    Linear,
    /// Linear values with no tone mapping, for a host that has its own. The default for float formats.
    Hdr,
}

/// How marks become pixels. Both ways give the same picture.
#[doc(alias = "additive blending")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Drawing {
    /// Compute where the device and the picture's size allow, and otherwise quads.
    #[default]
    Auto,
    /// A compute pass with integer atomics: the faster, and true up to a light of 480 a pixel.
    Compute,
    /// Quads blended into half floats, which lose a mark under a thousandth of the light already there.
    Quads,
}

/// The host's render pass, as a [`View`](super::View) must know it. A format converts into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    pub(super) format: wgpu::TextureFormat,
    pub(super) encoding: Encoding,
    pub(super) samples: u32,
    pub(super) depth: Option<wgpu::TextureFormat>,
    pub(super) light_only: bool,
    pub(super) blending: bool,
    pub(super) drawing: Drawing,
    /// Whether a little noise hides the bands in smooth light. A palette would make specks of it.
    pub(super) has_grain: bool,
}

impl Target {
    /// A pass with one colour attachment of this format.
    pub fn new(format: wgpu::TextureFormat) -> Self {
        use wgpu::TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
        let float = matches!(format, Rgba16Float | Rgba32Float | Rg11b10Ufloat);
        let encoding = if float { Encoding::Hdr } else { Encoding::Srgb };
        Self {
            format,
            encoding,
            samples: 1,
            depth: None,
            light_only: false,
            blending: true,
            drawing: Drawing::Auto,
            has_grain: true,
        }
    }

    setters! {
        /// What values the target holds. The default follows from the format.
        with_encoding(encoding: Encoding);
        /// The pass's sample count. Default 1.
        with_samples(samples: u32);
        /// Leaves out the background and all art, and draws the light and its bloom alone. Default false.
        with_light_only(light_only: bool);
        /// Whether the picture is blended over what the pass holds. If not, it replaces that, which costs less. Default true.
        with_blending(blending: bool);
        /// Forces a way of drawing. Default [`Drawing::Auto`].
        with_drawing(drawing: Drawing);
    }

    /// The format of the pass's depth or stencil attachment, which is neither tested nor written.
    #[must_use]
    pub const fn with_depth(mut self, format: wgpu::TextureFormat) -> Self {
        self.depth = Some(format);
        self
    }

    /// Whether the shader writes linear values: an sRGB format encodes them itself.
    pub(super) fn takes_linear(&self) -> bool {
        self.encoding != Encoding::Srgb || self.format.remove_srgb_suffix() != self.format
    }

    /// Less light than this is under half a step of an 8-bit display, even with grain. A host that maps tones may show any.
    pub(super) fn faintest(&self) -> f32 {
        if self.encoding == Encoding::Hdr { 0.0 } else { 1.0 / 16384.0 }
    }

    /// Formats that cannot blend, such as `Rgba32Float`, are overwritten.
    pub(super) fn can_blend(&self, features: wgpu::Features) -> bool {
        self.format
            .guaranteed_format_features(features)
            .flags
            .contains(wgpu::TextureFormatFeatureFlags::BLENDABLE)
    }

    pub(super) fn blends(&self, context: &Context) -> bool {
        self.blending && self.can_blend(context.device.features())
    }

    /// The fixed stages of a draw that puts a premultiplied picture in its pass, as a strip of two triangles.
    pub(super) fn quad(&self, vertex: &'static str, context: &Context) -> Raster<'_> {
        Raster {
            vertex,
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            targets: std::slice::from_ref(&self.format),
            blend: self.blends(context).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            samples: self.samples,
            depth: self.depth,
            buffers: &[],
        }
    }

    /// One texel of each attachment that its pass has.
    pub(super) fn attachments(
        &self,
        context: &Context,
    ) -> Result<(wgpu::TextureView, Option<wgpu::TextureView>)> {
        let attachment = |format| context.try_attachment(format, self.samples);
        Ok((attachment(self.format)?, self.depth.map(attachment).transpose()?))
    }

    pub(super) fn validate(&self, features: wgpu::Features) -> Result<()> {
        let Self { format, samples, .. } = *self;
        let usable = |format: wgpu::TextureFormat| features.contains(format.required_features());
        let abilities = format.guaranteed_format_features(features);
        let float =
            matches!(format.sample_type(None, Some(features)), Some(wgpu::TextureSampleType::Float { .. }));
        if !(float
            && usable(format)
            && abilities.allowed_usages.contains(wgpu::TextureUsages::RENDER_ATTACHMENT))
        {
            return Err(Error::invalid(
                "format",
                format!("must be a colour format to draw to, not {format:?}"),
            ));
        }
        let more = features.contains(wgpu::Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES);
        if !(abilities.flags.sample_count_supported(samples) || more && [2, 4, 8, 16].contains(&samples)) {
            return Err(Error::invalid(
                "samples",
                format!("cannot be {samples} for {format:?} on this device"),
            ));
        }
        match self.depth {
            Some(depth) if !(depth.is_depth_stencil_format() && usable(depth)) => {
                Err(Error::invalid("depth", format!("must be a depth or stencil format, not {depth:?}")))
            }
            _ => Ok(()),
        }
    }
}

impl From<wgpu::TextureFormat> for Target {
    fn from(format: wgpu::TextureFormat) -> Self {
        Self::new(format)
    }
}
