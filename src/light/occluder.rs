//! A shape that casts shadows.

use glam::{Affine2, Vec2};

use crate::effect::parameters::{Clamp, Parameters, parameters};
use crate::error::{Error, Result};

parameters! {
    /// A circle or a polygon that blocks lamps and spill under [`Lighting`](crate::Lighting). It is not drawn, and
    /// particles pass through it. Moving it costs nothing.
    ///
    /// Its shadow starts at its far side, so the art that it stands for is lit. A lamp inside it shines out, as a torch
    /// does that a figure carries.
    ///
    /// ```
    /// use emberlight::{Camera, Frame, Lighting, Occluder};
    ///
    /// let barrel = Occluder::circle([110.0, 120.0], 8.0);
    /// let mut blade = Occluder::polygon([[0.0, -3.0], [40.0, 0.0], [0.0, 3.0]]);
    ///
    /// // Every frame:
    /// blade = blade.with_position([200.0, 120.0]).with_angle(30.0);
    /// let frame = Frame::new(Camera::new([320, 240])).with_lighting(Lighting::new(0.1)).occluder(&barrel).occluder(&blade);
    /// ```
    #[doc(alias = "shadow caster")]
    #[derive(Clone, Debug, PartialEq)]
    pub struct Occluder {
        Place {
            /// The centre of a circle, or the point that a polygon's corners are counted from.
            position, with_position: Vec2 = [0.0, 0.0], unit World;
            /// Turns it about its position.
            angle, with_angle: f32 = 0.0, unit Degrees;
        }
        Shape {
            /// The radius of a circle.
            #[setter(drops)]
            radius, with_radius: f32 = 16.0, unit World, in 0.0.., replaces(points);
            /// The corners of a polygon, in order, either way around. It may be concave. Two make a thin wall.
            points, with_points: Vec<[f32; 2]> = Vec::new(), unit World,
                in list_of(Occluder::MAX_POINTS, -1e9..=1e9), replaces(radius);
            /// Scales it along its own x and y, before it is turned. A negative number mirrors it.
            stretch, with_stretch: Vec2 = [1.0, 1.0], in -1e6..=1e6;
        }
        Light {
            /// Whether its shadow starts at its near side, so that the art inside it is dark.
            self_shadow, with_self_shadow: bool = false;
        }
    }
    rules has_an_edge;
}

fn has_an_edge(occluder: &Occluder) -> Result<()> {
    match occluder.points.len() {
        1 => Err(Error::invalid("points", "must be at least 2, not 1")),
        _ => Ok(()),
    }
}

impl Occluder {
    /// The most corners of a polygon.
    pub const MAX_POINTS: usize = 4096;

    /// A circle, with its radius in world units.
    pub fn circle(position: impl Into<[f32; 2]>, radius: f32) -> Self {
        Self::DEFAULT.with_position(position).with_radius(radius)
    }

    /// A rectangle whose position is its centre.
    pub fn rectangle(center: impl Into<[f32; 2]>, size: impl Into<[f32; 2]>) -> Self {
        let [x, y] = size.into().map(|side| side / 2.0);
        Self::polygon([[-x, -y], [x, -y], [x, y], [-x, y]]).with_position(center)
    }

    /// A polygon with these [corners](Self::with_points), at the origin. With none, it casts no shadow.
    pub fn polygon(points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Self {
        let points = Vec::from_iter(points.into_iter().take(Self::MAX_POINTS + 1).map(Into::into));
        let radius = if points.is_empty() { 0.0 } else { Self::DEFAULT.radius };
        Self { points, radius, ..Self::DEFAULT }
    }

    /// Moves and turns it in place.
    pub fn set_pose(&mut self, position: impl Into<[f32; 2]>, angle: f32) {
        (self.position, self.angle) = (position.into().into(), angle);
    }

    /// `None` if it is nonsense.
    pub(crate) fn outline(&self) -> Option<Outline<'_>> {
        // Clamping copies the points, so it is left to the rare one that needs it.
        let is_sound = self.validate().is_ok() || self.clamped().is_some();
        is_sound.then(|| Outline {
            points: &self.points,
            radius: self.radius.max(0.0),
            place: Affine2::from_scale_angle_translation(
                self.stretch,
                (self.angle % 360.0).to_radians(),
                self.position,
            ),
            self_shadow: self.self_shadow,
        })
    }
}

/// Whatever casts a shadow, as the lighting reads it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outline<'a> {
    /// A polygon's corners, either way around. With none, it is a circle of `radius`.
    pub points: &'a [[f32; 2]],
    pub radius: f32,
    /// From those to the world.
    pub place: Affine2,
    pub self_shadow: bool,
}
