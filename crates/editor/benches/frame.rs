//! What the editor adds to a frame of 50,000 particles, and how long scrubbing and editing them take.
//!
//! Both sides step the same scene by one tick, draw it at the stage's size into a window's worth of pixels, and wait
//! for the device. They take turns, in one run. A third kind of frame builds the whole interface and paints only its
//! stage, which sets the editor's own work apart from the driver's painting of the panels.

use std::process::ExitCode;
use std::time::Instant;

use eframe::egui_wgpu::{RenderState, RendererOptions, ScreenDescriptor};
use eframe::{egui, wgpu};
use egui_kittest::wgpu::{create_render_state, default_wgpu_setup};
use emberlight::parameters::Value;
use emberlight::{Pool, Renderer, ScenePlayer, View};
use emberlight_editor::model::{KeyPath, Session};
use emberlight_editor::platform::Platform;
use emberlight_editor::{Editor, Workspace};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const WINDOW: [u32; 2] = [1280, 720];
const FRAMES: usize = 200;
/// The effects in a large game's file, of three bursts each.
const LIBRARY: usize = 200;
const GOAL: f64 = 1.0 / 3.0;
const SCENE: &str = r##"
size = [640, 360]
ticks = 600
pool = { capacity = 60000, gravity = [0, 0.04] }
emitters = [{ effect = "sparks", position = [320, 150], rate = 1, prewarm = 90 }]

[[effects.sparks]]
count = 833
life = [40, 80]
speed = [1, 6]
drag = 0.98
intensity = 0.3
gradient = ["#fff0c0", "#ff9030", "#c02008"]
"##;

/// A window that is never shown.
struct Screen {
    gpu: RenderState,
    target: wgpu::TextureView,
}

impl Screen {
    fn new() -> Self {
        let gpu = create_render_state(
            default_wgpu_setup(),
            RendererOptions { dithering: false, ..Default::default() },
        );
        let target = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: WINDOW[0], height: WINDOW[1], depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: gpu.target_format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
        });
        Self { gpu, target: target.create_view(&Default::default()) }
    }

    /// Clears it, draws, and waits.
    fn present(
        &self,
        mut encoder: wgpu::CommandEncoder,
        draw: impl FnOnce(&mut wgpu::RenderPass<'static>),
    ) -> Result<()> {
        let color = wgpu::RenderPassColorAttachment {
            view: &self.target,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        let pass = wgpu::RenderPassDescriptor { color_attachments: &[Some(color)], ..Default::default() };
        draw(&mut encoder.begin_render_pass(&pass).forget_lifetime());
        self.gpu.queue.submit([encoder.finish()]);
        self.gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(())
    }
}

struct Edited {
    context: egui::Context,
    editor: Editor,
    frames: u32,
}

impl Edited {
    fn session(&mut self) -> &mut Session {
        self.editor.workspace.session.as_mut().expect("the file is open")
    }

    /// The median time of a change and the frame that shows it.
    fn timed(&mut self, screen: &Screen, change: impl Fn(&mut Session, usize)) -> Result<f64> {
        let times = (0..21).map(|turn| {
            milliseconds(|| {
                change(self.session(), turn);
                self.frame(screen)
            })
        });
        times.collect::<Result<_>>().map(median)
    }

    fn frame(&mut self, screen: &Screen) -> Result<()> {
        self.paint(screen, true)
    }

    fn paint(&mut self, screen: &Screen, has_panels: bool) -> Result<()> {
        self.frames += 1;
        let window = egui::Rect::from_min_size(egui::Pos2::ZERO, WINDOW.map(|side| side as f32).into());
        let input = egui::RawInput {
            screen_rect: Some(window),
            time: Some(f64::from(self.frames) / 60.0),
            ..Default::default()
        };
        let mut output = self.context.run_ui(input, |ui| self.editor.show(ui));
        let RenderState { device, queue, renderer, .. } = &screen.gpu;
        let (mut renderer, mut encoder) =
            (renderer.write(), device.create_command_encoder(&Default::default()));
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.iter().for_each(|delta| renderer.update_texture(device, queue, id, delta));
        }
        let (mut meshes, size) = (
            self.context.tessellate(output.shapes, 1.0),
            ScreenDescriptor { size_in_pixels: WINDOW, pixels_per_point: 1.0 },
        );
        renderer.update_buffers(device, queue, &mut encoder, &meshes, &size);
        meshes.retain(|it| has_panels || matches!(it.primitive, egui::epaint::Primitive::Callback(_)));
        screen.present(encoder, |pass| renderer.render(pass, &meshes, &size))
    }
}

struct Bare {
    renderer: Renderer,
    view: View,
    player: ScenePlayer,
}

impl Bare {
    fn frame(&mut self, screen: &Screen) -> Result<()> {
        self.player.step(1.0);
        let mut encoder = screen.gpu.device.create_command_encoder(&Default::default());
        self.view.prepare(&mut self.renderer, &mut encoder, &self.player.frame())?;
        screen.present(encoder, |pass| {
            let [width, height] = self.view.size().map(|side| side as f32);
            pass.set_viewport(0.0, 0.0, width, height, 0.0, 1.0);
            self.view.render(pass);
        })
    }
}

fn milliseconds(work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let start = Instant::now();
    work().map(|()| start.elapsed().as_secs_f64() * 1000.0)
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn main() -> Result<ExitCode> {
    let (screen, folder, context) = (Screen::new(), tempfile::tempdir()?, egui::Context::default());
    let mut workspace = Workspace::new(Platform::new(folder.path().join("drafts")));
    std::fs::write(folder.path().join("sparks.toml"), SCENE)?;
    workspace.start(Some(&folder.path().join("sparks.toml")))?;
    let mut edited = Edited { editor: Editor::new(&context, &screen.gpu, workspace)?, context, frames: 0 };
    (0..10).try_for_each(|_| edited.frame(&screen))?;

    let size = <[f32; 2]>::from(edited.editor.picture_rect().size()).map(|side| side as u32);
    let mut renderer = Renderer::new(&screen.gpu.device, &screen.gpu.queue)?;
    let view = View::new(&mut renderer, screen.gpu.target_format, size)?;
    let mut bare = Bare { renderer, view, player: edited.session().player().try_clone()? };
    let [mut alone, mut unpainted, mut in_editor] = [(); 3].map(|()| Vec::new());
    for frame in 0..FRAMES {
        let has_panels = frame % 2 == 0;
        alone.push(milliseconds(|| bare.frame(&screen))?);
        if has_panels { &mut in_editor } else { &mut unpainted }
            .push(milliseconds(|| edited.paint(&screen, has_panels))?);
    }
    assert_eq!(bare.player.elapsed(), edited.session().player().elapsed(), "both have done the same steps");
    let [alone, unpainted, in_editor] = [alone, unpainted, in_editor].map(median);
    let live: usize = bare.player.pools().iter().map(Pool::len).sum();

    let scrubbed =
        edited.timed(&screen, |session, turn| session.playback.go_to((FRAMES - 3 * turn) as f64))?;
    let drag = KeyPath::effect("sparks").index(0).key("drag");
    let changed = edited
        .timed(&screen, |session, turn| session.set(&drag, &Value::Number(0.95 + turn as f32 / 1000.0)))?;

    let bursts = emberlight::Template::all().map(|it| it.text()).collect::<emberlight::Result<String>>()?;
    let bursts =
        bursts.split("\n\n").filter(|table| table.starts_with("[[effects") && !table.contains("on_death"));
    let bursts = bursts.filter_map(|table| table.split_once('\n')).map(|(_, keys)| keys);
    let library = (0..3 * LIBRARY)
        .zip(bursts.cycle())
        .map(|(index, keys)| format!("[[effects.e{}]]\n{keys}\n\n", index / 3));
    edited.session().project.replace(library.collect());
    let drag = KeyPath::effect("e0").index(0).key("drag");
    let in_library = edited
        .timed(&screen, |session, turn| session.set(&drag, &Value::Number(0.9 + turn as f32 / 1000.0)))?;

    let adapter = screen.gpu.adapter.get_info();
    println!(
        "{} ({:?}), {live} particles on a stage of {}×{}",
        adapter.name, adapter.backend, size[0], size[1]
    );
    let times = [
        ("the scene alone", alone),
        ("in the editor, with the panels not painted", unpainted),
        ("in the editor", in_editor),
        ("scrubbing backward", scrubbed),
        ("an edit at tick 140", changed),
        ("an edit among 200 effects", in_library),
    ];
    times.iter().for_each(|(name, time)| println!("{name:<44}{time:6.1} ms"));
    let [own, all] = [unpainted, in_editor].map(|time| time / alone - 1.0);
    for (name, added) in [("its own work", own), ("that and the painting of its panels", all)] {
        println!(
            "{name} adds {added:.2} of a frame, against a goal of {GOAL:.2}: {}",
            if added <= GOAL { "met" } else { "MISSED" }
        );
    }
    Ok(if all <= GOAL { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
