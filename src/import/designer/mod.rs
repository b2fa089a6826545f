//! Particle Designer's model, which Cocos keeps in a plist and Starling in a pex file.

mod blending;
mod bursts;
mod design;
mod fields;
pub(super) mod pex;
pub(super) mod plist;

pub(super) use design::Design;
