//! The directions that a shape can follow.

use super::parameters::words;

words! {
    /// The direction that a particle's shape turns its +x toward.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Align {
        /// The way that it moves.
        Velocity = "velocity",
        /// Away from where the play was.
        Outward = "outward",
    }
}
