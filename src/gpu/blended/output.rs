//! What a draw of billboards or strokes gives. Mirrors `blended/output.wgsl`.

use super::device::{ADD, LIGHT_FORMAT};
use super::wgpu;
use crate::effect::Blend;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Output {
    Light,
    /// The colour of matter, as premultiplied sRGB values. They are half floats, as the rounding of many thin layers
    /// shifts the hue of smoke, and lighting magnifies that.
    Color,
    /// The same in eight bits, as art is: half the memory traffic, for plain textures in a frame without lighting.
    ByteColor,
    /// `Color`, and in a second target the part of it that is the matter's own, which lighting leaves alone.
    ColorAndOwn,
    /// The light that matter gives off, at low resolution.
    Emission,
    /// The pixels by which the picture is moved. They add up.
    Distortion,
}

impl Output {
    pub(super) const ALL: [Self; 6] =
        [Self::Light, Self::Color, Self::ByteColor, Self::ColorAndOwn, Self::Emission, Self::Distortion];

    pub fn targets(self) -> &'static [wgpu::TextureFormat] {
        match self {
            Self::Light | Self::Color | Self::Emission => &[LIGHT_FORMAT],
            Self::ByteColor => &[wgpu::TextureFormat::Rgba8Unorm],
            Self::ColorAndOwn => &[LIGHT_FORMAT; 2],
            Self::Distortion => &[wgpu::TextureFormat::Rg16Float],
        }
    }

    pub(super) fn blend(self) -> Blend {
        match self {
            Self::Light => Blend::Add,
            Self::Color | Self::ByteColor | Self::ColorAndOwn | Self::Emission => Blend::Alpha,
            Self::Distortion => Blend::Distort,
        }
    }

    /// All that a burst with a shader may be drawn to.
    pub(super) fn of_shaded(blend: Blend) -> &'static [Self] {
        match blend {
            Blend::Add => &[Self::Light],
            Blend::Alpha => &[Self::Color, Self::ColorAndOwn, Self::Emission],
            Blend::Distort => &[Self::Distortion],
        }
    }

    pub(super) fn blend_state(self) -> wgpu::BlendState {
        if self.blend() == Blend::Alpha { wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING } else { ADD }
    }

    pub(super) fn overrides(self) -> [(&'static str, bool); 4] {
        [
            ("IS_LIGHT", self == Self::Light),
            ("EMISSION", self == Self::Emission),
            ("HAS_OWN", self == Self::ColorAndOwn),
            ("DISTORTS", self == Self::Distortion),
        ]
    }
}
