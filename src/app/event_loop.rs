//! Connects to the display.

use winit::event_loop::EventLoop;

use crate::error::{Error, Result};

/// `None` if there is no display, or the program has had its one event loop.
///
/// Left to itself, winit panics on any thread but the main one. Only Apple's systems need that one.
pub(super) fn connect() -> Result<Option<EventLoop<()>>> {
    if !may_open_windows() {
        return Err(Error::Unsupported("on this system, a window must be opened on the main thread".into()));
    }
    let builder = &mut EventLoop::builder();
    #[cfg(windows)]
    winit::platform::windows::EventLoopBuilderExtWindows::with_any_thread(builder, true);
    // This sets it for Wayland too.
    #[cfg(all(unix, not(any(target_vendor = "apple", target_os = "redox"))))]
    winit::platform::x11::EventLoopBuilderExtX11::with_any_thread(builder, true);
    Ok(builder.build().ok())
}

#[cfg(target_vendor = "apple")]
fn may_open_windows() -> bool {
    objc2::MainThreadMarker::new().is_some()
}

#[cfg(not(target_vendor = "apple"))]
fn may_open_windows() -> bool {
    true
}
