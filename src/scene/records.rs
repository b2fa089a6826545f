//! The keys of the camera, of marks and of emissive colours.

use glam::Vec2;

use super::record::{Keys, Record};
use crate::art::Palette;
use crate::camera::Camera;
use crate::color::Color;
use crate::error::{Error, Result, finite_point, within};
use crate::light::{Mark, Shape, ShapeName};

pub(super) const DEFAULT_SIZE: [u32; 2] = [320, 240];

impl Record for Camera {
    fn blank() -> Self {
        Self::new(DEFAULT_SIZE)
    }

    fn keys(&mut self, keys: &mut impl Keys) {
        let Self { size: _, is_centered: _, position, zoom, rotation, snap, whole_scale } = self;
        keys.key("position", position);
        keys.key("zoom", zoom);
        keys.key("rotation", rotation);
        keys.key("snap", snap);
        keys.key("whole_scale", whole_scale);
    }

    fn check(&self) -> Result<()> {
        self.validate()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct MarkTable {
    /// All but the shape.
    mark: Mark,
    shape: ShapeName,
    to: Option<Vec2>,
    radius: Option<f32>,
}

impl MarkTable {
    pub fn build(&self) -> Result<Mark> {
        let shape = match (self.shape, self.to, self.radius.unwrap_or(1.0)) {
            (ShapeName::Line, ..) if self.radius.is_some() => {
                return Err(Error::invalid("radius", "is not for a line"));
            }
            (ShapeName::Line, to, _) => Shape::Line { to: to.unwrap_or(self.mark.position) },
            (_, Some(_), _) => return Err(Error::invalid("to", "needs `shape = \"line\"`")),
            (ShapeName::Dot, None, radius) => Shape::Dot { radius },
            (ShapeName::Ring, None, radius) => Shape::Ring { radius },
        };
        Ok(Mark { shape, ..self.mark })
    }
}

impl Record for MarkTable {
    fn blank() -> Self {
        Self { mark: Mark::dot([0.0; 2], 1.0), shape: ShapeName::Dot, to: None, radius: None }
    }

    fn keys(&mut self, keys: &mut impl Keys) {
        let Mark { shape: _, position, width, color, intensity, space } = &mut self.mark;
        keys.key("shape", &mut self.shape);
        keys.key("position", position);
        keys.key("to", &mut self.to);
        keys.key("radius", &mut self.radius);
        keys.key("width", width);
        keys.key("color", color);
        keys.key("intensity", intensity);
        keys.key("space", space);
    }

    fn check(&self) -> Result<()> {
        self.to.map_or(Ok(()), |to| finite_point("to", to))?;
        self.build()?.validate()
    }
}

/// Makes every slot of one colour glow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct EmissiveTable {
    pub color: Color,
    pub emission: f32,
}

impl Record for EmissiveTable {
    fn blank() -> Self {
        Self { color: Color::WHITE, emission: 1.0 }
    }

    fn keys(&mut self, keys: &mut impl Keys) {
        keys.required("color", &mut self.color);
        keys.key("emission", &mut self.emission);
    }

    fn check(&self) -> Result<()> {
        within("emission", self.emission, 0.0..=Palette::MAX_EMISSION)
    }
}
