//! Colours as artists write them, and as light adds them.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use glam::Vec3;

use crate::error::Error;

/// An sRGB colour with straight alpha. Art, matter and textured light use the alpha; plain marks of light ignore it.
///
/// ```
/// use emberlight::Color;
///
/// assert_eq!("#FFC860".parse::<Color>()?, Color::hex(0xffc860));
/// assert_eq!(Color::hsl(60.0, 100.0, 50.0), Color::rgb(255, 255, 0));
/// # Ok::<(), emberlight::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity: 0 is transparent.
    pub a: u8,
}

impl Color {
    /// Nothing at all.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0x000000);
    /// Opaque white.
    pub const WHITE: Self = Self::hex(0xffffff);

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// The same colour with this opacity.
    #[must_use]
    pub const fn with_alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// A colour with alpha.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour from `0xRRGGBB`. Higher bits are ignored: add an alpha with
    /// [`with_alpha`](Self::with_alpha).
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgb(r, g, b)
    }

    /// An opaque colour from a hue in degrees, which wraps, and saturation and lightness in 0–100.
    pub fn hsl(hue: f32, saturation: f32, lightness: f32) -> Self {
        let [saturation, lightness] = [saturation, lightness].map(|v| f64::from(v).clamp(0.0, 100.0) / 100.0);
        let reach = saturation * lightness.min(1.0 - lightness);
        let [r, g, b] = [0.0, 8.0, 4.0].map(|offset| {
            let sector = (offset + f64::from(hue) / 30.0).rem_euclid(12.0);
            let value = lightness - reach * (sector - 3.0).min(9.0 - sector).clamp(-1.0, 1.0);
            (value * 255.0).round() as u8
        });
        Self::rgb(r, g, b)
    }

    /// The colour a share `t` (0–1) of the way to `other`, mixed on the sRGB values.
    #[must_use]
    pub fn lerp(self, other: Self, t: f32) -> Self {
        let mix =
            |a: u8, b: u8| (f32::from(a) + (f32::from(b) - f32::from(a)) * t.clamp(0.0, 1.0)).round() as u8;
        Self::rgba(mix(self.r, other.r), mix(self.g, other.g), mix(self.b, other.b), mix(self.a, other.a))
    }

    /// Red, green and blue as linear light, in 0–1.
    pub fn to_linear(self) -> [f32; 3] {
        static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| {
            std::array::from_fn(|byte| match byte as f64 / 255.0 {
                dark @ ..=0.04045 => (dark / 12.92) as f32,
                value => ((value + 0.055) / 1.055).powf(2.4) as f32,
            })
        });
        [self.r, self.g, self.b].map(|byte| LINEAR[usize::from(byte)])
    }

    pub(crate) fn light(self) -> Vec3 {
        self.to_linear().into()
    }
}

/// Reads `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`, in either case, with or without the `#`.
impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let digits = text.trim().strip_prefix('#').unwrap_or(text.trim());
        let nibbles: Option<Vec<u8>> = digits.chars().map(|c| c.to_digit(16).map(|n| n as u8)).collect();
        let byte = |high: u8, low: u8| high * 16 + low;
        match nibbles.as_deref() {
            Some(&[r, g, b]) => Ok(Self::rgb(byte(r, r), byte(g, g), byte(b, b))),
            Some(&[r, g, b, a]) => Ok(Self::rgba(byte(r, r), byte(g, g), byte(b, b), byte(a, a))),
            Some(&[r, s, g, h, b, c]) => Ok(Self::rgb(byte(r, s), byte(g, h), byte(b, c))),
            Some(&[r, s, g, h, b, c, a, z]) => Ok(Self::rgba(byte(r, s), byte(g, h), byte(b, c), byte(a, z))),
            _ => Err(Error::invalid(
                "color",
                format!("must be #rgb, #rgba, #rrggbb or #rrggbbaa, not {text:?}"),
            )),
        }
    }
}

/// Writes `#rrggbb`, or `#rrggbbaa` unless opaque.
impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.r, self.g, self.b)?;
        if self.a == 255 { Ok(()) } else { write!(f, "{:02x}", self.a) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hsl_rounds_and_wraps() {
        assert_eq!(Color::hsl(0.0, 100.0, 60.0), Color::rgb(255, 51, 51));
        assert_eq!(Color::hsl(-300.0, 100.0, 50.0), Color::rgb(255, 255, 0));
        assert_eq!(Color::hsl(600.0, 100.0, 50.0), Color::rgb(0, 0, 255));
    }

    #[test]
    fn text_round_trips_and_junk_is_refused() {
        for color in [Color::hex(0x0a80ff), Color::rgba(1, 2, 3, 4)] {
            assert_eq!(color.to_string().parse::<Color>().unwrap(), color);
        }
        assert_eq!("F80".parse::<Color>().unwrap(), Color::hex(0xff8800));
        assert_eq!("#f808".parse::<Color>().unwrap(), Color::hex(0xff8800).with_alpha(0x88));
        for junk in ["", "#12", "#+12345", "#ééé", "red"] {
            assert!(junk.parse::<Color>().unwrap_err().to_string().contains("color"));
        }
    }

    #[test]
    fn mid_grey_is_a_fifth_of_the_light() {
        assert!((Color::hex(0x808080).to_linear()[1] - 0.2159).abs() < 1e-4);
    }
}
