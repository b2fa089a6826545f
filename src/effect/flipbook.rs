//! Which frame of a texture a particle shows.

/// Which of a texture's frames a particle shows.
#[doc(alias = "sprite sheet animation")]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Flipbook {
    /// All of them in turn, once over its life.
    #[default]
    Life,
    /// One, which it keeps.
    Random,
    /// Each for this many ticks, in a loop.
    Ticks(f32),
}
