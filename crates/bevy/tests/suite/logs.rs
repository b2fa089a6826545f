//! The warnings and errors of all the tests' apps.

use std::io;
use std::sync::{Mutex, Once};

use bevy::log::{Level, tracing_subscriber};

static TEXT: Mutex<String> = Mutex::new(String::new());

struct Writer;

impl io::Write for Writer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let text = String::from_utf8_lossy(bytes);
        eprint!("{text}");
        TEXT.lock().unwrap().push_str(&text);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn listen() {
    static START: Once = Once::new();
    START.call_once(|| tracing_subscriber::fmt().with_max_level(Level::WARN).with_writer(|| Writer).init());
}

/// How often these words have been logged.
pub fn count(words: &str) -> usize {
    TEXT.lock().unwrap().matches(words).count()
}
