//! How much a scene may hold. [`Scene`](super::Scene) makes each of these public.

use crate::error::{Error, Result};

pub(super) const MAX_EFFECTS: usize = 4096;
pub(super) const MAX_EMITTERS: usize = 1024;
pub(super) const MAX_POOLS: usize = 64;
pub(super) const MAX_PARTICLES: usize = 32_000_000;
pub(super) const MAX_TEXELS: usize = 1 << 27;
pub(super) const MAX_PORTALS: usize = 4096;
pub(super) const MAX_MARKS: usize = 65_536;
pub(super) const MAX_OCCLUDERS: usize = 16_384;
pub(super) const MAX_EMISSIVE: usize = 1024;

pub(super) fn at_most(name: &'static str, count: usize, most: usize) -> Result<()> {
    if count <= most {
        return Ok(());
    }
    Err(Error::invalid(name, format!("may have at most {most} entries, not {count}")))
}
