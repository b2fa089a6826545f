//! The window loop.

#[cfg(test)]
mod tests;

use std::io::{Write, stderr, stdout};
use std::sync::Arc;
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::NamedKey;
use winit::window::{Window, WindowId};

use super::controls::Controls;
use super::device::device_error;
use super::keyboard::is_backquote;
use super::overlay::{Overlay, STATS_KEY};
use super::screen::Screen;
use super::surface::size_of_surface;
use super::{Game, Input};
use crate::error::Result;
use crate::time::Clock;

/// How long a window that cannot be drawn to waits before it tries again.
const HIDDEN_PAUSE: Duration = Duration::from_millis(50);
/// How long a lost device is looked for. While a driver resets, there may be no adapter.
const RESET_PATIENCE: Duration = Duration::from_secs(10);
/// In logical pixels. On X11, winit panics at a side of over 65,535 device pixels.
const LONGEST_SIDE: u32 = 8192;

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
    let mut running = Loop::new(setup, game);
    events.run_app(&mut running).map_err(device_error)?;
    running.outcome.unwrap_or(Ok(()))
}

struct Loop<'a> {
    setup: Setup<'a>,
    game: &'a mut dyn Game,
    screen: Option<Screen>,
    window: Option<Arc<Window>>,
    /// When the device was found to be lost, until there is another.
    lost_at: Option<Instant>,
    is_suspended: bool,
    is_occluded: bool,
    /// When to try again, after a frame that did not reach the screen.
    retry_at: Option<Instant>,
    controls: Controls,
    input: Input,
    clock: Clock,
    start: Instant,
    /// When it began.
    last_frame: Option<Instant>,
    overlay: Overlay<'a>,
    /// Set once the game has ended. Events may still follow.
    outcome: Option<Result<()>>,
}

impl<'a> Loop<'a> {
    fn new(setup: Setup<'a>, game: &'a mut dyn Game) -> Self {
        Self {
            overlay: Overlay::new(setup.keys),
            setup,
            game,
            screen: None,
            window: None,
            lost_at: None,
            is_suspended: false,
            is_occluded: false,
            retry_at: None,
            controls: Controls::default(),
            input: Input::default(),
            clock: Clock::new(),
            start: Instant::now(),
            last_frame: None,
            outcome: None,
        }
    }

    fn open_window(&self, events: &ActiveEventLoop) -> Result<Arc<Window>> {
        let mut attributes = Window::default_attributes().with_title(self.setup.title);
        // On iOS a window with no size fills the screen.
        if cfg!(not(target_os = "ios")) {
            let size = self.setup.size.map(|side| side.clamp(1, LONGEST_SIDE));
            attributes = attributes.with_inner_size(LogicalSize::<u32>::from(size));
        }
        events.create_window(attributes).map(Arc::new).map_err(device_error)
    }

    /// The window, unless the game is suspended or has ended.
    fn active_window(&self) -> Option<Arc<Window>> {
        self.window.clone().filter(|_| !self.is_suspended && self.outcome.is_none())
    }

    fn redraw(&mut self, events: &ActiveEventLoop) {
        let Some(window) = self.active_window() else { return };
        match self.open_device(events, &window).and_then(|()| self.play_frame(&window)) {
            Ok(_) if self.game.is_over() => self.end(events, Ok(())),
            Ok(true) => {
                self.retry_at = None;
                // While a window is dragged or resized, Windows does not reach `about_to_wait`.
                window.request_redraw();
            }
            Ok(false) => self.retry_at = Some(Instant::now() + HIDDEN_PAUSE),
            Err(error) => self.end(events, Err(error)),
        }
    }

    /// Opens the first device, or replaces a lost one.
    fn open_device(&mut self, events: &ActiveEventLoop, window: &Arc<Window>) -> Result<()> {
        // A window can have only one surface, so the old one goes first.
        if self.screen.take_if(|screen| screen.is_lost()).is_some() {
            self.lost_at = Some(Instant::now());
        }
        if self.screen.is_none() {
            match Screen::new(events, window.clone()) {
                Ok(screen) => (self.screen, self.lost_at) = (Some(screen), None),
                Err(_) if self.lost_at.is_some_and(|lost_at| lost_at.elapsed() < RESET_PATIENCE) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Updates and draws. Returns whether the picture reached the screen.
    fn play_frame(&mut self, window: &Window) -> Result<bool> {
        let Some(screen) = &mut self.screen else { return Ok(false) };
        let size = size_of_surface(window);
        self.input.ticks = self.clock.advance(self.start.elapsed());
        self.input.seconds = self.clock.seconds();
        self.input.has_compute = screen.renderer.has_compute();
        let camera = self.game.frame().camera;
        let pointer = self.controls.pointer.filter(|_| !size.contains(&0));
        self.input.pointer = pointer.map(|pixel| camera.target_to_world(pixel, size));
        self.controls.drain_into(&mut self.input);
        let began = Instant::now();
        self.game.update(&self.input)?;
        if let Some(before) = self.last_frame.replace(began) {
            self.overlay.stats.record(began - before, began.elapsed());
        }

        let is_hidden = self.is_occluded || window.is_minimized() == Some(true);
        let frame = self.overlay.over(self.game, screen.view.art_stats());
        let size = if is_hidden { [0, 0] } else { size };
        let drawn = screen
            .warm_up(&frame, size, || self.game.effects_to_warm_up())
            .and_then(|()| screen.draw(&frame, size));
        drop(frame);
        drawn.or_else(|error| self.game.recover(error).map(|()| false))
    }

    fn end(&mut self, events: &ActiveEventLoop, outcome: Result<()>) {
        // There the loop never returns, so nobody else can tell.
        if let (true, Err(error)) = (cfg!(target_os = "ios"), &outcome) {
            let _ = writeln!(stderr(), "error: {error}");
        }
        self.outcome.get_or_insert(outcome);
        events.exit();
    }
}

impl ApplicationHandler for Loop<'_> {
    /// It may come at any time, and twice in a row.
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.is_suspended = false;
        if self.window.is_none() && self.outcome.is_none() {
            match self.open_window(events) {
                Ok(window) => self.window = Some(window),
                Err(error) => self.end(events, Err(error)),
            }
        }
    }

    /// A phone may take the surface away, and allows no work on the device. That is kept, and its particles.
    fn suspended(&mut self, _: &ActiveEventLoop) {
        (self.is_suspended, self.last_frame) = (true, None);
        self.controls.release_all();
        if let Some(screen) = &mut self.screen {
            screen.swapchain.release();
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested => self.end(events, Ok(())),
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                let is_struck = self.controls.key(&event, is_synthetic);
                self.overlay.shows_stats ^= is_struck && is_backquote(&event);
                if is_struck && event.logical_key == NamedKey::Escape {
                    self.end(events, Ok(()));
                }
            }
            WindowEvent::MouseInput { button, state, .. } => self.controls.button(button, state),
            WindowEvent::Touch(touch) => self.controls.touch(touch.id, touch.phase, touch.location.into()),
            WindowEvent::CursorMoved { position, .. } => self.controls.pointer = Some(position.into()),
            WindowEvent::CursorLeft { .. } => self.controls.pointer = None,
            WindowEvent::Focused(false) => self.controls.release_all(),
            WindowEvent::Occluded(is_occluded) => self.is_occluded = is_occluded,
            WindowEvent::RedrawRequested => self.redraw(events),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        // A time in the past would spin the loop for as long as the system holds the next frame back.
        let retry_at = self.retry_at.filter(|&at| Instant::now() < at);
        events.set_control_flow(retry_at.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
        if let (None, Some(window)) = (retry_at, self.active_window()) {
            window.request_redraw();
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // A surface and a window must go while their display is still open.
        (self.screen, self.window) = (None, None);
    }
}
