//! An X server of a test's own, and a program in a window on it.

use std::io::{BufRead, BufReader, pipe};
use std::process::{Child, Command};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub const SCALE_FACTOR: &str = "WINIT_X11_SCALE_FACTOR";

/// A running program, and what it prints.
pub struct Program {
    child: Child,
    lines: Receiver<String>,
}

impl Program {
    fn start(mut command: Command) -> Self {
        let (output, writer) = pipe().unwrap();
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn();
        let child = child.unwrap_or_else(|cause| panic!("{command:?}: {cause}"));
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            BufReader::new(output).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child, lines }
    }

    /// Passes over lines until one is `wanted`.
    #[track_caller]
    fn line(&self, wanted: impl Fn(&str) -> bool) -> String {
        let mut others = Vec::new();
        loop {
            match self.lines.recv_timeout(PATIENCE) {
                Ok(line) if wanted(&line) => return line,
                Ok(line) => others.push(line),
                Err(cause) => panic!("{cause}, after {others:#?}"),
            }
        }
    }

    #[track_caller]
    pub fn prints(&self, text: &str) {
        self.line(|line| line.contains(text));
    }

    #[track_caller]
    pub fn exits_with(mut self, status: i32) {
        let rest: Vec<_> = std::iter::from_fn(|| self.lines.recv_timeout(PATIENCE).ok()).collect();
        assert_eq!(self.lines.recv_timeout(Duration::ZERO), Err(RecvTimeoutError::Disconnected), "{rest:#?}");
        assert_eq!(self.child.wait().unwrap().code(), Some(status), "{rest:#?}");
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

pub struct Desktop {
    display: String,
    _server: Program,
}

impl Desktop {
    pub fn new() -> Self {
        let mut command = Command::new("Xvfb");
        // It picks a free display and prints its number. A reset would forget the keyboard's layout.
        command.args("-displayfd 1 -noreset -nolisten tcp -screen 0 640x480x24".split(' '));
        let server = Program::start(command);
        Self { display: format!(":{}", server.line(|line| line.parse::<u32>().is_ok())), _server: server }
    }

    pub fn start(&self, mut command: Command) -> Program {
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        if command.get_envs().all(|(name, _)| name != SCALE_FACTOR) {
            command.env(SCALE_FACTOR, "1");
        }
        Program::start(command)
    }

    /// Runs a command line to its end.
    #[track_caller]
    pub fn run(&self, line: &str) {
        let mut words = line.split(' ');
        let mut command = Command::new(words.next().unwrap());
        command.args(words);
        self.start(command).exits_with(0);
    }

    /// Waits for the window of that title, and runs `xdotool` commands on it.
    #[track_caller]
    pub fn act(&self, title: &str, actions: &str) {
        self.run(&format!("xdotool search --sync --onlyvisible --name {title} {actions}"));
    }

    /// Presses and releases a key, given by its X name or code.
    #[track_caller]
    pub fn press(&self, title: &str, key: &str) {
        // A key that is down when the program learns of its focus counts as held from before, and not as a press.
        self.act(title, "windowfocus --sync sleep 0.5");
        // Not aimed at the window, which may close before the key is released.
        self.run(&format!("xdotool key --delay 0 {key}"));
    }
}
