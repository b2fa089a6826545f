//! Which way particles set off.

use super::parameters::words;

words! {
    /// Which way particles set off. The default is the cone.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Heading {
        /// Within the `cone` around the `angle`.
        Cone = "cone",
        /// Away from the area's centre, turned by the `angle`: 90 circles it.
        Outward = "outward",
        /// Toward the area's centre, at the speed that arrives as they die.
        Inward = "inward",
    }
    default Cone;
}
