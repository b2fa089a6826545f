//! The program itself, in a window under Xvfb.

#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::editing::TYPED;

/// It is killed when dropped, as in a crash.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and(self.0.wait()).unwrap();
    }
}

fn editor(folder: &Path, file: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_emberlight-editor"));
    command.arg(file).current_dir(folder).env("XDG_DATA_HOME", folder).env_remove("WAYLAND_DISPLAY");
    command
}

#[test]
fn an_edit_survives_a_kill_and_is_then_saved() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("fx.toml"), TYPED).unwrap();
    // A server that resets when its last client leaves refuses the next one for a moment.
    let flags = ["-displayfd", "1", "-noreset"];
    let mut server = Running(Command::new("Xvfb").args(flags).stdout(Stdio::piped()).spawn().unwrap());
    let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let display = format!(":{number}");
    let xdotool = |arguments: &[&str]| {
        Command::new("xdotool").args(arguments).env("DISPLAY", &display).status().unwrap().success()
    };
    let titled = |title: &str| {
        let start = Instant::now();
        while !xdotool(&["search", "--onlyvisible", "--name", title, "windowfocus", "--sync"]) {
            assert!(start.elapsed() < Duration::from_secs(120), "no window got the title {title}");
            std::thread::sleep(Duration::from_millis(100));
        }
    };

    for (before, key, after) in
        [("^fx.toml - ", "ctrl+d", "^fx.toml .+ - "), ("^fx.toml .+ - ", "ctrl+s", "^fx.toml - ")]
    {
        let _editor = Running(editor(folder.path(), "fx.toml").env("DISPLAY", &display).spawn().unwrap());
        titled(before);
        assert!(xdotool(&["key", key]));
        titled(after);
    }
    assert_eq!(
        std::fs::read_to_string(folder.path().join("fx.toml")).unwrap().matches("count = 14").count(),
        2
    );
}

#[test]
fn a_file_that_cannot_be_read_is_an_error_before_any_window() {
    let folder = tempfile::tempdir().unwrap();
    let output = editor(folder.path(), ".").env_remove("DISPLAY").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).ends_with("cannot be opened: it is not a file\n"));
}
