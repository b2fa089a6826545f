//! Tells renderers when they may free what they hold for a pool.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Weak};

/// Whether a pool needs device memory. It does not once it is dropped, nor from a `clear` to the next spawn.
#[derive(Debug)]
pub(crate) struct Liveness(Arc<AtomicBool>);

/// What a renderer keeps of a [`Liveness`].
#[derive(Debug)]
pub(crate) struct WeakLiveness(Weak<AtomicBool>);

impl Liveness {
    pub(super) fn new() -> Self {
        Self(Arc::new(AtomicBool::new(true)))
    }

    pub(super) fn renew(&self) {
        self.0.store(true, Relaxed);
    }

    pub(super) fn end(&self) {
        self.0.store(false, Relaxed);
    }

    pub fn is_alive(&self) -> bool {
        self.0.load(Relaxed)
    }

    pub fn downgrade(&self) -> WeakLiveness {
        WeakLiveness(Arc::downgrade(&self.0))
    }
}

impl WeakLiveness {
    pub fn is_alive(&self) -> bool {
        self.0.upgrade().is_some_and(|alive| alive.load(Relaxed))
    }
}
