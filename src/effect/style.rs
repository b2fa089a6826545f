//! The shapes that a particle can be drawn as.

use super::parameters::words;

words! {
    /// The shape that a particle is drawn as. The default is a streak.
    #[doc(alias = "shape")]
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Style {
        // Each is drawn by `shaders/shapes/WORD.wgsl`. New ones go last, as programs may cast them to numbers.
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
    }
    default Streak;
}
