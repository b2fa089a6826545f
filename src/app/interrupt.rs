//! Last work for a program that is told to stop.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use std::{io, thread};

use signal_hook::consts::{SIGINT, SIGTERM};

/// How often the flag is read. A flag is all that a handler may touch on every platform.
const POLL: Duration = Duration::from_millis(20);

/// On Ctrl-C or `SIGTERM`, runs `clean_up` on another thread. The signal then ends the process as it
/// would have, so that a shell's loop stops too.
pub(super) fn before_exit(clean_up: fn()) -> io::Result<()> {
    let caught = Arc::new(AtomicUsize::new(0));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
    }
    let wait = move || {
        while caught.load(Ordering::Relaxed) == 0 {
            thread::sleep(POLL);
        }
        clean_up();
        signal_hook::low_level::emulate_default_handler(caught.load(Ordering::Relaxed) as c_int)
    };
    thread::Builder::new().name("interrupt".into()).spawn(wait).map(drop)
}
