//! The window loop.

use std::io::{Write, stdout};
use std::sync::Arc;
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{ElementState, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::NamedKey;
use winit::window::{Window, WindowId};

use super::device::device_error;
use super::keyboard::{button_of, is_backquote, key_of, place_of};
use super::overlay::{Overlay, STATS_KEY};
use super::screen::Screen;
use super::{Game, Input, Key};
use crate::error::{Error, Result};
use crate::time::Clock;

/// How long a window that cannot be drawn to waits before it tries again.
const HIDDEN_PAUSE: Duration = Duration::from_millis(50);

pub(super) struct Setup<'a> {
    pub title: &'a str,
    /// Each key, and what it does.
    pub keys: &'a [(&'a str, &'a str)],
    pub size: [u32; 2],
}

pub(super) fn run(events: EventLoop<()>, setup: Setup<'_>, game: &mut dyn Game) -> Result<()> {
    let keys = setup.keys.iter().chain(&[STATS_KEY, ("Escape", "quit")]);
    let width = keys.clone().map(|(key, _)| key.chars().count()).fold(0, usize::max);
    for (key, action) in keys {
        // A game can do without its terminal.
        let _ = writeln!(stdout(), "  {key:>width$}  {action}");
    }
    let mut running = Loop {
        overlay: Overlay::new(setup.keys),
        setup,
        game,
        screen: None,
        input: Input::default(),
        mouse: None,
        clock: Clock::new(),
        start: Instant::now(),
        last_frame: None,
        outcome: Ok(()),
    };
    events.run_app(&mut running).map_err(device_error)?;
    running.outcome
}

struct Loop<'a> {
    setup: Setup<'a>,
    game: &'a mut dyn Game,
    screen: Option<Screen>,
    input: Input,
    /// In device pixels.
    mouse: Option<[f32; 2]>,
    clock: Clock,
    start: Instant,
    /// When it began.
    last_frame: Option<Instant>,
    overlay: Overlay<'a>,
    outcome: Result<()>,
}

impl Loop<'_> {
    /// Updates and draws. Returns whether the picture reached the screen.
    fn play_frame(&mut self, events: &ActiveEventLoop) -> Result<bool> {
        if let Some(window) = self.screen.take_if(|screen| screen.is_lost()).map(|screen| screen.window) {
            self.screen = Some(Screen::new(events, window)?);
        }
        let Some(screen) = &mut self.screen else { return Ok(false) };
        self.input.ticks = self.clock.advance(self.start.elapsed());
        self.input.seconds = self.clock.seconds();
        self.input.has_compute = screen.renderer.has_compute();
        let camera = self.game.frame().camera;
        self.input.pointer =
            self.mouse.map(|pixel| camera.target_to_world(pixel, screen.window.inner_size()));
        let began = Instant::now();
        self.game.update(&self.input)?;
        if let Some(before) = self.last_frame.replace(began) {
            self.overlay.stats.record(began - before, began.elapsed());
        }
        self.input.pressed.clear();

        let frame = self.overlay.over(self.game, screen.view.art_stats());
        let drawn = screen.draw(&frame);
        drop(frame);
        drawn.or_else(|error| self.game.recover(error).map(|()| false))
    }

    fn set_key(&mut self, key: Option<Key>, state: ElementState) {
        let Some(key) = key else { return };
        if !state.is_pressed() {
            self.input.held.retain(|&held| held != key);
        } else if !self.input.held(key) {
            self.input.held.push(key);
            self.input.pressed.push(key);
        }
    }

    fn fail(&mut self, events: &ActiveEventLoop, error: Error) {
        self.outcome = Err(error);
        events.exit();
    }
}

impl ApplicationHandler for Loop<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let size = LogicalSize::<u32>::from(self.setup.size);
        let window = events
            .create_window(Window::default_attributes().with_title(self.setup.title).with_inner_size(size));
        match window.map_err(device_error).and_then(|window| Screen::new(events, Arc::new(window))) {
            Ok(screen) => self.screen = Some(screen),
            Err(error) => self.fail(events, error),
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::KeyboardInput { event, .. } if event.logical_key == NamedKey::Escape => {
                events.exit()
            }
            WindowEvent::KeyboardInput { event, .. } if is_backquote(&event) => {
                self.overlay.shows_stats ^= event.state.is_pressed() && !event.repeat;
            }
            WindowEvent::KeyboardInput { event, .. } => {
                self.set_key(key_of(&event), event.state);
                self.set_key(place_of(&event), event.state);
            }
            WindowEvent::MouseInput { button, state, .. } => self.set_key(button_of(button), state),
            WindowEvent::CursorMoved { position, .. } => self.mouse = Some(position.into()),
            WindowEvent::CursorLeft { .. } => self.mouse = None,
            WindowEvent::Focused(false) => self.input.held.clear(),
            WindowEvent::RedrawRequested if self.outcome.is_ok() => match self.play_frame(events) {
                Ok(_) if self.game.is_over() => events.exit(),
                Ok(true) => events.set_control_flow(ControlFlow::Wait),
                Ok(false) => events.set_control_flow(ControlFlow::wait_duration(HIDDEN_PAUSE)),
                Err(error) => self.fail(events, error),
            },
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let pausing = matches!(events.control_flow(), ControlFlow::WaitUntil(end) if Instant::now() < end);
        if let Some(screen) = self.screen.as_ref().filter(|_| !pausing) {
            screen.window.request_redraw();
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // A surface must go while its display is still open.
        self.screen = None;
    }
}
