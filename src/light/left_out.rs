//! What a picture lacks of its frame's light.

/// What a view left out of its last picture, so that it could draw the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LeftOut {
    /// The marks, portals, lamps and occluders with a value that is NaN, infinite or far outside its limits.
    pub invalid: u64,
    /// The marks past a frame's limits on their number and on the pixels that they cover. A particle, a
    /// billboard, a stroke, a vortex, a piece of a trail and a portal's mote each count as a mark. The device counts some of them, so this may
    /// be a few frames late, and with quads it is an estimate.
    pub marks: u64,
    /// The lamps past a frame's limits on their number, on the area that they light and on their shadows.
    pub lamps: u64,
    /// The occluders past a frame's limits on their corners.
    pub occluders: u64,
}

impl LeftOut {
    /// Whether the picture has all of its frame.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
