//! How a texture is enlarged.

use super::parameters::words;

words! {
    /// How a texture looks where it is drawn larger than its own pixels. The default is smooth.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Filter {
        /// Its texels run into each other.
        Smooth = "smooth",
        /// Each texel is a sharp square, as pixel art wants.
        Nearest = "nearest",
    }
    default Smooth;
}
