//! Packs particles, free marks and portals into the records that `additive/from_*.wgsl` read.

use bytemuck::Pod;
use glam::{DVec2, UVec2, Vec2};

use super::margin::Margin;
use crate::camera::{Picture, Space};
use crate::light::{Mark, Portal, Shape, ShapeName};
use crate::shaders::constants::MOTE_BITS;
use crate::sim::State;
use crate::sim::state::Lane;

/// Records on their way to the device.
#[derive(Debug, Default)]
pub(crate) struct Records(pub [Vec<Lane>; 3]);

impl Records {
    pub fn clear(&mut self) {
        self.0.iter_mut().for_each(Vec::clear);
    }

    pub fn len(&self) -> usize {
        self.0[0].len()
    }

    pub fn push_particle(&mut self, state: State) {
        let [first, second, third]: [Lane; 3] = bytemuck::cast(state);
        self.push(first, second, third);
    }

    /// Returns whether it may give the margin any light.
    pub fn push_mark(&mut self, mark: &Mark, picture: &Picture, margin: Option<&Margin>) -> bool {
        let pixels = picture.pixels_from(mark.space);
        let place = |point: Vec2| pixels.transform_point2(point.as_dvec2());
        let length = |length: f32| DVec2::X * f64::from(length) * pixels.matrix2.x_axis.length();
        let width = mark.width * picture.scale as f32;
        let (start, end, shape) = match mark.shape {
            Shape::Line { to } => {
                let beyond = f64::from(width) + margin.map_or(0.0, |margin| margin.reach.length() / 2.0);
                let [start, end] = trim([place(mark.position), place(to)], picture.size, 2.0 * beyond + 2.0);
                (start, end, ShapeName::Line)
            }
            Shape::Dot { radius } => (place(mark.position), length(radius), ShapeName::Dot),
            Shape::Ring { radius } => (place(mark.position), length(radius), ShapeName::Ring),
        };
        let (start, end) = (start.as_vec2(), end.as_vec2());
        let bits = end.to_array().map(f32::to_bits);
        self.push(start.extend(width), [bits[0], bits[1], shape as u32], mark.color.light() * mark.intensity);
        margin.is_some_and(|margin| {
            let (other, radius) = if shape == ShapeName::Line { (end, 0.0) } else { (start, end.x) };
            let reach = radius + width.max(picture.scale as f32);
            margin.meets(start.min(other) - reach, start.max(other) + reach)
        })
    }

    /// Returns whether it may give the margin any light.
    pub fn push_portal(
        &mut self,
        portal: &Portal,
        seconds: f64,
        picture: &Picture,
        margin: Option<&Margin>,
    ) -> bool {
        let center = picture.pixels_from(Space::World).transform_point2(portal.position.as_dvec2()).as_vec2();
        let unit = picture.scale as f32 * picture.camera.zoom;
        let (journey, share) = portal.journey(seconds);
        let clock =
            [share.to_bits(), (portal.mote_size * unit).to_bits(), journey << MOTE_BITS | portal.motes];
        let light = portal.color.light() * portal.intensity * portal.fade;
        self.push(center.extend(portal.radius * unit), clock, light);
        let reach = (portal.radius + portal.mote_size) * unit + picture.scale as f32;
        margin.is_some_and(|margin| margin.meets(center - reach, center + reach))
    }

    fn push(&mut self, first: impl Pod, second: impl Pod, third: impl Pod) {
        self.0[0].push(bytemuck::cast(first));
        self.0[1].push(bytemuck::cast(second));
        self.0[2].push(bytemuck::cast(third));
    }
}

/// Cuts off what lies far outside the picture, so that a beam to the horizon keeps its place in `f32`.
fn trim([start, end]: [DVec2; 2], size: UVec2, beyond: f64) -> [DVec2; 2] {
    let (middle, axis) = (size.as_dvec2() / 2.0, (end - start).normalize_or_zero());
    let reach = middle.length() + beyond;
    [start, end].map(|point| {
        let along = (point - middle).dot(axis);
        point + axis * (along.clamp(-reach, reach) - along)
    })
}
