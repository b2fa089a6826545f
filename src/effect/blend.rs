//! How a particle joins the picture.

use super::parameters::words;

words! {
    /// How a particle joins the picture. The default adds light.
    #[doc(alias = "blend mode")]
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Blend {
        /// It is light, which adds up and blooms.
        Add = "add",
        /// It is matter, such as smoke, which covers what is behind it and is lit as art is.
        Alpha = "alpha",
        /// It gives no light, and bends all but the overlay by up to `intensity` × `gain` world units.
        Distort = "distort",
    }
    default Add;
}
