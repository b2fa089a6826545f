//! The pixels of the grid that a picture covers, found as `art/art.wgsl` finds them.

use glam::{DVec2, IVec2, Mat2, Vec2};

use super::quad::{Paint, Quad};
use super::sheet::Cut;

pub(super) struct Mask<'a> {
    slots: &'a [u16],
    cut: Cut,
    bounds: [IVec2; 2],
    /// Pixels are counted from here, so that far places lose no precision.
    origin: DVec2,
    own_axes: Mat2,
    corner: Vec2,
}

impl<'a> Mask<'a> {
    /// `None` unless the quad shows a picture. `slots` are those of its sheet.
    pub fn new(quad: &Quad, slots: &'a [u16]) -> Option<Self> {
        let (Paint::Picture(cut, _), [low, high]) = (quad.paint, quad.bounds()) else { return None };
        quad.has_area().then(|| Self {
            slots,
            cut,
            bounds: [low.floor().as_ivec2(), high.ceil().as_ivec2()],
            origin: quad.place.translation.as_dvec2(),
            own_axes: quad.place.matrix2.inverse(),
            corner: quad.corner,
        })
    }

    pub fn overlaps(&self, other: &Mask<'_>) -> bool {
        let (low, high) = (self.bounds[0].max(other.bounds[0]), self.bounds[1].min(other.bounds[1]));
        let mut shared = (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| IVec2::new(x, y)));
        shared.any(|pixel| self.covers(pixel) && other.covers(pixel))
    }

    fn covers(&self, pixel: IVec2) -> bool {
        let point = self.own_axes * ((pixel.as_dvec2() - self.origin).as_vec2() + 0.5) - self.corner;
        let texel = point.as_uvec2();
        point.min_element() >= 0.0
            && texel.cmplt(self.cut.size).all()
            && self.slots[self.cut.address(texel)] != 0
    }
}
