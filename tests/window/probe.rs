//! A game that prints what it is told, and misbehaves on request.

use std::process::ExitCode;

use emberlight::app::{App, Game, Input, Key};
use emberlight::{Camera, Error, Frame, Portal, Result};

pub const TITLE: &str = "probe";

#[derive(Default)]
struct Probe {
    is_running: bool,
    is_over: bool,
    is_undrawable: bool,
    recovers: bool,
    holds_shift: bool,
}

pub fn run() -> ExitCode {
    App::new(TITLE).with_size([200, 100]).run(|| Ok(Probe::default()))
}

impl Game for Probe {
    fn update(&mut self, input: &Input) -> Result<()> {
        if !std::mem::replace(&mut self.is_running, true) {
            println!("running");
        }
        let letters = ['w', 'z'].into_iter().flat_map(|letter| [Key::Char(letter), Key::At(letter)]);
        let pressed: Vec<_> = letters.filter(|&key| input.pressed(key)).collect();
        if !pressed.is_empty() {
            println!("pressed {pressed:?}");
        }
        if input.pressed(Key::MouseLeft) {
            println!("clicked {:?}", input.pointer());
        }
        if !std::mem::replace(&mut self.holds_shift, input.held(Key::Shift)) && self.holds_shift {
            println!("holding Shift");
        }
        self.is_over |= input.pressed(Key::Enter);
        self.recovers |= input.pressed(Key::Up);
        self.is_undrawable |= input.pressed(Key::Down);
        if input.pressed(Key::Tab) { Err(Error::other("the saved game is full")) } else { Ok(()) }
    }

    fn frame(&self) -> Frame<'_> {
        let x = if self.is_undrawable { f32::NAN } else { 1000.0 };
        Frame::new(Camera::new([100, 50]).with_position([x, 0.0])).portal(Portal::new([1050.0, 25.0], 10.0))
    }

    fn is_over(&self) -> bool {
        self.is_over
    }

    fn recover(&mut self, error: Error) -> Result<()> {
        if !self.recovers {
            return Err(error);
        }
        println!("recovered from {error}");
        self.is_undrawable = false;
        Ok(())
    }
}
