//! Where something stands in the picture, from back to front.

use super::parameters::words;

words! {
    /// Where art or a burst stands. Each depth has its art, then its matter, and then its light. Within one
    /// depth, later art covers earlier art.
    #[doc(alias = "layer")]
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Depth {
        /// The level itself. Marks and portals add their light over it.
        Back = "back",
        /// In front of the back and its light, which it hides. Lighting still acts on it.
        Front = "front",
        /// Over everything, untouched by light, bloom or darkness: a HUD, a minimap.
        Overlay = "overlay",
    }
    default Back;
}

impl Depth {
    /// From back to front.
    pub(crate) const ALL: [Self; 3] = [Self::Back, Self::Front, Self::Overlay];
}
