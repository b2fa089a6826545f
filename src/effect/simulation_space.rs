//! Whether particles stay in the world or go with their effect.

use super::parameters::words;

words! {
    /// What a burst's particles do when their effect moves.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum SimulationSpace {
        /// They stay behind, as smoke does.
        World = "world",
        /// They move, turn, flip and scale with it, as a shield does. Walls, bounds, attractors and collisions do not act on them.
        Local = "local",
    }
}
