//! What no desktop can be made to do to a window: a phone's life cycle, and a lost device.

use super::*;
use crate::app::event_loop;
use crate::{Camera, Frame, Pool, Simulator, presets};

/// It counts its frames, of which the first is dark.
struct Sparks(Pool, u32);

impl Game for Sparks {
    fn update(&mut self, input: &Input) -> Result<()> {
        self.1 += 1;
        if self.1 > 1 {
            self.0.play(&presets::EXPLOSION, [32.0, 24.0]);
        }
        self.0.step(input.ticks());
        Ok(())
    }

    fn frame(&self) -> Frame<'_> {
        Frame::new(Camera::new([64, 48])).particles(&self.0)
    }
}

/// Sends the loop its events itself, with a real window and a real device.
struct Script<'a>(Loop<'a>);

impl Script<'_> {
    /// Returns whether the game was updated, and whether its picture was presented.
    fn frame(&mut self, events: &ActiveEventLoop) -> (bool, bool) {
        let before = self.0.clock;
        self.0.retry_at = Some(Instant::now());
        self.0.window_event(events, WindowId::dummy(), WindowEvent::RedrawRequested);
        (self.0.clock != before, self.0.retry_at.is_none())
    }

    fn surface(&self) -> &crate::app::surface::WindowSurface {
        &self.0.screen.as_ref().unwrap().swapchain.surface
    }
}

impl ApplicationHandler for Script<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.0.resumed(events);
        assert_eq!(self.frame(events), (true, true));
        let compiled = |script: &Self| script.0.screen.as_ref().unwrap().renderer.compiled_pipelines();
        let warmed = compiled(self);
        assert_eq!(
            (self.frame(events), compiled(self)),
            ((true, true), warmed),
            "the first sparks compile nothing"
        );
        let (window, queue) = (self.surface().window.id(), self.surface().gpu.queue.clone());

        for _ in 0..2 {
            self.0.suspended(events);
            assert_eq!(self.frame(events), (false, false));
            assert!(self.surface().is_released());
        }
        for _ in 0..2 {
            self.0.resumed(events);
            assert_eq!(self.frame(events), (true, true));
            assert_eq!(self.0.window.as_ref().map(|window| window.id()), Some(window));
            assert!(self.surface().gpu.queue == queue);
        }

        for is_occluded in [true, false] {
            self.0.window_event(events, window, WindowEvent::Occluded(is_occluded));
            assert_eq!(self.frame(events), (true, !is_occluded));
        }

        // The second time, a new surface is configured on the lost device.
        for is_suspended in [false, true] {
            self.surface().gpu.device.destroy();
            if is_suspended {
                self.0.suspended(events);
                self.0.resumed(events);
            }
            assert!((0..3).any(|_| self.frame(events).1), "{:?}", self.0.outcome);
            assert_eq!(self.surface().window.id(), window);
        }

        self.0.window_event(events, window, WindowEvent::CloseRequested);
        assert_eq!(self.frame(events), (false, false));
        self.0.exiting(events);
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
}

#[test]
#[ignore = "it needs a display: run it under `xvfb-run`"]
fn a_game_outlives_a_suspension_and_a_lost_device_on_any_thread() {
    let mut game = Sparks(Pool::new(10_000, Simulator::Gpu).unwrap(), 0);
    let mut script = Script(Loop::new(Setup { title: "test", keys: &[], size: [64, 48] }, &mut game));
    event_loop::connect().unwrap().expect("a display").run_app(&mut script).unwrap();
    assert!(matches!(script.0.outcome, Some(Ok(()))), "{:?}", script.0.outcome);
}
