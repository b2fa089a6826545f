//! Keeps a compute pool with one renderer. Its particles are in that renderer's buffers, and in no other's.

use std::sync::{Arc, Weak};

use super::device::Context;
use crate::error::{Error, Result};
use crate::sim::CommandList;
use crate::sim::commands::Owner;

/// A renderer's hold on a pool, which ends when this is dropped or the device is lost.
#[derive(Debug)]
pub(super) struct Claim(Arc<dyn Owner>);

/// On the web a device cannot leave its thread, as a pool can, so there only dropping ends a claim.
#[derive(Debug)]
struct Device(#[cfg(not(target_family = "wasm"))] Context);

impl Owner for Device {
    fn is_alive(&self) -> bool {
        #[cfg(not(target_family = "wasm"))]
        return self.0.check_alive().is_ok();
        #[cfg(target_family = "wasm")]
        true
    }
}

impl Claim {
    #[cfg_attr(target_family = "wasm", allow(unused_variables, reason = "see `Device`"))]
    pub fn new(context: &Context, list: &mut CommandList) -> Self {
        let owner: Arc<dyn Owner> = Arc::new(Device(
            #[cfg(not(target_family = "wasm"))]
            context.clone(),
        ));
        list.owner = Some(Arc::downgrade(&owner));
        Self(owner)
    }

    pub fn holds(&self, list: &CommandList) -> bool {
        list.owner.as_ref().is_some_and(|owner| std::ptr::addr_eq(owner.as_ptr(), Arc::as_ptr(&self.0)))
    }

    /// Refuses a pool that another renderer holds. `own` is this renderer's claim, if it has made one.
    pub fn check(own: Option<&Self>, list: &CommandList) -> Result<()> {
        let owner = list.owner.as_ref().and_then(Weak::upgrade);
        if !own.is_some_and(|own| own.holds(list)) && owner.is_some_and(|owner| owner.is_alive()) {
            let problem =
                "is on the GPU simulator of another renderer: drop that renderer, or `clear` the pool";
            return Err(Error::invalid("pool", problem));
        }
        Ok(())
    }
}
