//! The shapes that a particle can be drawn as.

use super::parameters::words;

words! {
    /// The shape that a particle is drawn as. The default is a streak.
    #[doc(alias = "shape")]
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Style {
        // Each is drawn by `shaders/figures/WORD.wgsl`, and those that can be marks by `shaders/shapes/WORD.wgsl` too.
        // New ones go last, as programs may cast them to numbers.
        /// A line along the last tick of its path, `width` across.
        Streak = "streak",
        /// A disc whose radius is its `size`.
        Dot = "dot",
        /// The outline of that disc, `width` across.
        Ring = "ring",
        /// One logical pixel's worth of light, shared among the pixels that it overlaps.
        Splat = "splat",
        /// A square of whole pixels on the art's grid, `size` on a side.
        Hard = "hard",
        /// A soft ball that is brightest in its middle, and gone at a radius of `size`.
        Glow = "glow",
        /// A billowing cloud within a radius of `size`. Each one is different.
        Puff = "puff",
        /// A star of `sides` points, each `size` from its centre.
        Star = "star",
        /// A polygon of `sides` corners, each `size` from its centre.
        Polygon = "polygon",
    }
    default Streak;
}

impl Style {
    /// Whether it can be a mark, which is added to the picture with no quad.
    pub(crate) const fn is_mark(self) -> bool {
        matches!(self, Self::Streak | Self::Dot | Self::Ring | Self::Splat | Self::Hard)
    }
}
