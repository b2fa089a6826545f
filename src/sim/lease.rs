//! Tells renderers when they may free what they hold for a pool.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Weak};

/// A pool's claim on device memory. It ends when the pool is dropped, and from a `clear` to the next spawn.
#[derive(Debug)]
pub(crate) struct Lease(Arc<AtomicBool>);

/// What a renderer keeps of a [`Lease`].
#[derive(Debug)]
pub(crate) struct Tenant(Weak<AtomicBool>);

impl Lease {
    pub(super) fn new() -> Self {
        Self(Arc::new(AtomicBool::new(true)))
    }

    pub(super) fn renew(&self) {
        self.0.store(true, Relaxed);
    }

    pub(super) fn end(&self) {
        self.0.store(false, Relaxed);
    }

    pub fn is_held(&self) -> bool {
        self.0.load(Relaxed)
    }

    pub fn tenant(&self) -> Tenant {
        Tenant(Arc::downgrade(&self.0))
    }
}

impl Tenant {
    pub fn is_present(&self) -> bool {
        self.0.upgrade().is_some_and(|held| held.load(Relaxed))
    }
}
