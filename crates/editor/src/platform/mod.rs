//! Where files come from and go to. The desktop and the web each have a `Platform` with the same methods.

#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(not(target_family = "wasm"))]
mod drafts;
#[cfg(target_family = "wasm")]
mod web;
#[cfg(not(target_family = "wasm"))]
mod whole_files;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

#[cfg(not(target_family = "wasm"))]
pub use desktop::Platform;
#[cfg(target_family = "wasm")]
pub use web::Platform;

use crate::model::KeyPath;

/// Whether files have places, and not only names.
pub const HAS_DISK: bool = cfg!(not(target_family = "wasm"));

/// What files were chosen for.
#[derive(Clone, Debug, PartialEq)]
pub enum Purpose {
    /// To be opened or used, each as its kind suggests. Dropped files are for this.
    Open,
    /// To stand behind the effect.
    Behind,
    /// To be named by this key.
    Key(KeyPath),
    /// To be saved to.
    Save,
    /// To be exported into.
    Folder,
}

/// What the world outside has to tell.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// The user has chosen files. Those that are on no disk come with their bytes.
    Files(Purpose, Vec<(PathBuf, Option<Arc<[u8]>>)>),
    /// A watched file has changed.
    Changed,
    /// Something that was begun has failed.
    Failed(String),
}

/// Events that wait for the next frame. Its clones are the same inbox.
#[derive(Clone, Default)]
pub struct Inbox(Arc<(Mutex<Vec<Event>>, OnceLock<Waker>)>);

type Waker = Box<dyn Fn() + Send + Sync>;

impl Inbox {
    /// Has `wake` called after each event, so that the interface need not look for them.
    pub fn on_event(&self, wake: impl Fn() + Send + Sync + 'static) {
        self.0.1.get_or_init(|| Box::new(wake));
    }

    /// Adds an event.
    pub fn send(&self, event: Event) {
        self.0.0.lock().unwrap_or_else(PoisonError::into_inner).push(event);
        self.0.1.get().into_iter().for_each(|wake| wake());
    }

    pub(crate) fn take(&self) -> Vec<Event> {
        std::mem::take(&mut self.0.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
