//! Which particles of matter cover which.

use super::parameters::words;

words! {
    /// Where a new particle of matter goes among those that are there. The default is in front.
    #[doc(alias = "sort mode")]
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum DrawOrder {
        /// It covers them.
        NewestInFront = "newest-in-front",
        /// They cover it.
        NewestBehind = "newest-behind",
    }
    default NewestInFront;
}
