//! Where particles are spawned.

/// Where around the place of play particles are spawned, evenly, in world units. It turns and scales
/// with the play.
#[doc(alias = "emission shape")]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Area {
    /// At the place itself.
    #[default]
    Point,
    /// On a line of this length along x.
    Line(f32),
    /// In a box of this width and height.
    Box(f32, f32),
    /// In a disc of this radius.
    Disc(f32),
    /// Between an inner and an outer radius.
    Ring(f32, f32),
}
