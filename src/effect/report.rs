//! What a burst tells the game about.

use super::parameters::words;

words! {
    /// Which of a burst's [events](crate::Pool::poll_event) a game hears of.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Report {
        /// Each time that a particle strikes a wall, or an edge that it bounces off or sticks to.
        Hits = "hits",
        /// Each death, of age or on a wall.
        Deaths = "deaths",
        /// Both.
        All = "all",
    }
}
