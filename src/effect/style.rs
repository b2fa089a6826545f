//! The shapes that a particle can be drawn as.

use super::parameters::words;

words! {
    /// The shape that a particle is drawn as. The default is a streak.
    #[doc(alias = "shape")]
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Style {
        // A billboard is drawn by `shaders/figures/WORD.wgsl`, a mark by `shaders/shapes/WORD.wgsl`, and a stroke by `src/stroke`.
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
        /// A straight band from the particle to `to`, `width` across.
        Beam = "beam",
        /// A band along a circle whose radius is its `size`, through the angles of `sweep`.
        Arc = "arc",
        /// Lightning: a beam with `jitter` and `branches`, which always joins its two ends.
        Bolt = "bolt",
        /// One band through the particles of a burst that repeats, from the newest to the oldest.
        Ribbon = "ribbon",
        /// No shape, but a lamp whose radius is its `size`. It needs lighting.
        Lamp = "lamp",
    }
    default Streak;
}

impl Style {
    /// Whether it can be a mark, which is added to the picture with no quad.
    pub(crate) const fn is_mark(self) -> bool {
        matches!(self, Self::Streak | Self::Dot | Self::Ring | Self::Splat | Self::Hard)
    }

    /// Whether it is a band along a path.
    pub(crate) const fn is_stroke(self) -> bool {
        matches!(self, Self::Beam | Self::Arc | Self::Bolt | Self::Ribbon)
    }

    /// Whether it can be a billboard.
    pub(crate) const fn is_figure(self) -> bool {
        !self.is_stroke() && !matches!(self, Self::Lamp)
    }
}
