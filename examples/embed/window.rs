//! A window and its surface, as in any wgpu program.

use std::sync::Arc;
use std::time::Instant;

use emberlight::Clock;
use wgpu_30 as wgpu;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::NamedKey;
use winit::window::{Window, WindowId};

use crate::{Game, Result, open_device};

pub fn run(events: EventLoop<()>, size: [u32; 2]) -> Result<()> {
    let mut program = Program { size, screen: None, outcome: Ok(()) };
    events.run_app(&mut program)?;
    program.outcome
}

struct Program {
    size: [u32; 2],
    screen: Option<Screen>,
    outcome: Result<()>,
}

impl ApplicationHandler for Program {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        // A phone resumes a program many times.
        self.outcome = match &mut self.screen {
            Some(screen) => screen.create_surface(),
            None => Screen::open(events, self.size).map(|screen| self.screen = Some(screen)),
        };
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        // Android takes the surface away. The device, the renderer and the view carry on.
        if let Some(screen) = &mut self.screen {
            screen.surface = None;
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (event, &mut self.screen) {
            (WindowEvent::CloseRequested, _) => events.exit(),
            (WindowEvent::KeyboardInput { event, .. }, _) if event.logical_key == NamedKey::Escape => {
                events.exit()
            }
            (WindowEvent::RedrawRequested, Some(screen)) if self.outcome.is_ok() => {
                self.outcome = screen.redraw()
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        match &self.screen {
            _ if self.outcome.is_err() => events.exit(),
            Some(screen) if screen.surface.is_some() => screen.window.request_redraw(),
            _ => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.screen = None;
    }
}

struct Screen {
    game: Game,
    clock: Clock,
    start: Instant,
    instance: wgpu::Instance,
    /// None while the program is suspended.
    surface: Option<wgpu::Surface<'static>>,
    /// Its width is 0 while the surface needs configuring.
    config: wgpu::SurfaceConfiguration,
    window: Arc<Window>,
}

impl Screen {
    fn open(events: &ActiveEventLoop, size: [u32; 2]) -> Result<Self> {
        let attributes = Window::default_attributes().with_title("embed");
        let window =
            Arc::new(events.create_window(attributes.with_inner_size(LogicalSize::<u32>::from(size)))?);
        let display = Box::new(events.owned_display_handle());
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        let surface = instance.create_surface(window.clone())?;
        let (adapter, device, queue) = open_device(&instance, Some(&surface))?;
        let mut config =
            surface.get_default_config(&adapter, 0, 0).ok_or("the adapter cannot draw to a window")?;
        let formats = surface.get_capabilities(&adapter).formats;
        config.format = formats.into_iter().find(|format| format.is_srgb()).unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;
        let game = Game::new(device, queue, config.format)?;
        let surface = Some(surface);
        Ok(Self { game, clock: Clock::new(), start: Instant::now(), instance, surface, config, window })
    }

    fn create_surface(&mut self) -> Result<()> {
        // A window can have only one, so the old one goes first.
        (self.surface, self.config.width) = (None, 0);
        self.surface = Some(self.instance.create_surface(self.window.clone())?);
        Ok(())
    }

    fn redraw(&mut self) -> Result<()> {
        let Some(surface) = &self.surface else { return Ok(()) };
        self.game.update(self.clock.advance(self.start.elapsed()));
        let size: [u32; 2] = self.window.inner_size().into();
        if size.contains(&0) {
            return Ok(());
        }
        if size != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = size;
            surface.configure(&self.game.device, &self.config);
        }
        use wgpu::CurrentSurfaceTexture::*;
        let current = surface.get_current_texture();
        if matches!(current, Suboptimal(_) | Outdated) {
            self.config.width = 0;
        }
        match current {
            Success(target) | Suboptimal(target) => {
                self.game.draw(&target.texture)?;
                self.window.pre_present_notify();
                self.game.queue.present(target);
            }
            Lost => self.create_surface()?,
            Outdated | Timeout | Occluded => {}
            Validation => return Err("the window's surface failed".into()),
        }
        Ok(())
    }
}
