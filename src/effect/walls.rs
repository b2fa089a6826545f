//! The solid cells that particles run into, and what those do to them.

use super::parameters::{parameters, words};
use crate::solids::Solids;

words! {
    /// What happens to a particle that hits [`Walls`].
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum WallMode {
        /// It is reflected.
        Bounce = "bounce",
        /// It dies, and plays its sub-effect there.
        Kill = "kill",
        /// It flies through.
        Pass = "pass",
        /// It stays where it strikes the wall, for as long as the wall is there.
        Stick = "stick",
    }
}

parameters! {
    /// Solid cells that particles bounce off, stick to or die on. One that would be spawned inside a cell starts at
    /// its face, on the side of the play. If the play is inside too, it flies freely until it is out.
    #[doc(alias = "collider")]
    #[derive(Clone, Debug, PartialEq)]
    pub struct Walls {}
    includes response: WallResponse;
    hidden solids: Option<Solids> = None;
}

/// The setters and getters that [`Walls`] pass on to their [`WallResponse`].
macro_rules! from_response {
    ($($(#[$help:meta])* $name:ident, $setter:ident: $type:ty;)*) => {$(
        $(#[$help])*
        #[doc = concat!("See [`WallResponse::", stringify!($setter), "`].")]
        #[must_use]
        pub const fn $setter(mut self, $name: $type) -> Self {
            self.response.$name = $name;
            self
        }

        $(#[$help])*
        pub const fn $name(&self) -> $type {
            self.response.$name
        }
    )*};
}

impl Walls {
    /// Walls that particles bounce off.
    pub fn new(solids: Solids) -> Self {
        Self::DEFAULT.with_solids(solids)
    }

    /// The cells that are solid. They are no parameter: a scene takes them from its map.
    pub(crate) fn with_solids(self, solids: Solids) -> Self {
        Self { solids: Some(solids), ..self }
    }

    /// The cells that are solid. Walls that were made from their [parameters](super::parameters) alone have none.
    pub const fn solids(&self) -> Option<&Solids> {
        self.solids.as_ref()
    }

    from_response! {
        /// What happens to a particle that hits a wall.
        mode, with_mode: WallMode;
        /// The share of the speed into a wall that a bounce keeps.
        restitution, with_restitution: f32;
        /// Scatters a bounce along the wall by up to this share of its speed.
        roughness, with_roughness: f32;
        /// The share of the speed along the wall that is lost in a bounce, or in a tick of sliding.
        friction, with_friction: f32;
    }

    /// Chooses between [`WallMode::Kill`] and [`WallMode::Bounce`].
    #[must_use]
    pub const fn with_kill(self, kill: bool) -> Self {
        self.with_mode(if kill { WallMode::Kill } else { WallMode::Bounce })
    }
}

parameters! {
    /// What the cells of a pool's [`Walls`] do to one burst's particles.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct WallResponse {
        Collision {
            /// What happens to a particle that hits a wall.
            mode, with_mode: WallMode = WallMode::Bounce;
            /// The share of the speed into a wall that a bounce keeps.
            #[doc(alias = "bounciness")]
            restitution, with_restitution: f32 = 0.5, in 0.0..=1.0;
            /// Scatters a bounce along the wall by up to this share of its speed. It never adds speed.
            roughness, with_roughness: f32 = 0.0, in 0.0..=1.0;
            /// The share of the speed along the wall that is lost in a bounce, or in a tick of sliding.
            friction, with_friction: f32 = 0.0, in 0.0..=1.0;
        }
    }
}

impl WallResponse {
    /// Particles bounce, die, pass or stick.
    pub const fn new(mode: WallMode) -> Self {
        Self::DEFAULT.with_mode(mode)
    }
}
