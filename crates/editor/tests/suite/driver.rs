//! Works the whole editor as a user would, with no window.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use eframe::egui::{self, Key, Modifiers, Pos2, Vec2};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, Node};
use emberlight_editor::model::Session;
use emberlight_editor::platform::Platform;
use emberlight_editor::{Editor, Workspace};
use tempfile::TempDir;

pub struct Driver {
    pub harness: Harness<'static, Editor>,
    pub folder: TempDir,
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|cause| cause.to_string())
    }
}

impl Driver {
    /// The gallery, or a file `scene.toml` of this text.
    pub fn sized(text: Option<&str>, size: [f32; 2], scale: f32) -> Self {
        let folder = TempDir::new().unwrap();
        let file = text.map(|text| {
            std::fs::write(folder.path().join("scene.toml"), text).unwrap();
            folder.path().join("scene.toml")
        });
        let mut workspace = Workspace::new(Platform::new(folder.path().join("drafts")));
        workspace.start(file.as_deref()).unwrap();
        let builder =
            Harness::builder().with_size(size).with_pixels_per_point(scale).with_step_dt(1.0 / 60.0);
        let harness = builder.with_render_cursor(false).wgpu().build_eframe(|context| {
            Editor::new(&context.egui_ctx, context.wgpu_render_state.as_ref().unwrap(), workspace).unwrap()
        });
        let mut driver = Self { harness, folder };
        driver.settle();
        driver
    }

    /// A file of this text, paused at a tick.
    pub fn paused(text: &str, tick: f64) -> Self {
        let mut driver = Self::sized(Some(text), [1280.0, 720.0], 1.0);
        driver.go_to(tick);
        driver
    }

    pub fn go_to(&mut self, tick: f64) {
        self.session().playback.go_to(tick);
        self.settle();
    }

    pub fn session(&mut self) -> &mut Session {
        self.harness.state_mut().workspace.session.as_mut().unwrap()
    }

    pub fn text(&mut self) -> String {
        self.session().project.document().text().into()
    }

    pub fn settle(&mut self) {
        self.harness.run_steps(3);
        self.until(|driver| {
            driver.harness.state().workspace.session.as_ref().is_none_or(|it| !it.is_seeking())
        });
    }

    pub fn until(&mut self, mut is_so: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !is_so(self) {
            assert!(start.elapsed() < Duration::from_secs(120), "it never came about");
            self.harness.step();
        }
    }

    pub fn has(&self, label: &str) -> bool {
        self.harness.query_all_by_label_contains(label).next().is_some()
    }

    /// Of a row's label and its control, which have one name, this is the control.
    pub fn node<'a>(&'a self, label: &'a str) -> Node<'a> {
        self.harness.query_all_by_label(label).last().unwrap_or_else(|| panic!("nothing is called {label:?}"))
    }

    pub fn click(&mut self, label: &str) {
        self.node(label).click();
        self.settle();
    }

    pub fn type_in(&mut self, label: &str, text: &str) {
        self.click(label);
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.harness.event(egui::Event::Text(text.into()));
        self.press(Modifiers::NONE, Key::Enter);
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn drag(&mut self, label: &str, by: impl Into<Vec2>) {
        self.drag_from(self.node(label).rect().center(), by.into());
    }

    /// Over several frames.
    pub fn drag_from(&mut self, start: Pos2, by: Vec2) {
        self.harness.hover_at(start);
        self.harness.drag_at(start);
        (1..=5).for_each(|step| self.harness.hover_at(start + by * step as f32 / 5.0));
        self.harness.drop_at(start + by);
        self.settle();
    }

    pub fn drop_file(&mut self, path: &Path) {
        self.harness.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(path.into())));
        self.settle();
    }

    /// With `SCREENSHOTS` set to a folder, it is also saved there.
    pub fn screenshot(&mut self, name: &str) -> image::RgbaImage {
        let mut picture = self.harness.render().unwrap();
        // The harness clears to nothing, where a window has the editor's own colour.
        let ground = eframe::App::clear_color(self.harness.state(), &Default::default());
        for pixel in picture.pixels_mut() {
            let open = f32::from(255 - pixel[3]);
            (0..4).for_each(|channel| {
                pixel[channel] = pixel[channel].saturating_add((ground[channel] * open).round() as u8)
            });
        }
        if let Some(folder) = std::env::var_os("SCREENSHOTS") {
            picture.save(Path::new(&folder).join(format!("{name}.png"))).unwrap();
        }
        picture
    }

    /// The mean of the colour values within the stage's picture.
    pub fn brightness(&mut self) -> f64 {
        let (picture, rect) = (self.screenshot("last"), self.harness.state().picture_rect());
        let inside =
            picture.enumerate_pixels().filter(|(x, y, _)| rect.contains(egui::pos2(*x as f32, *y as f32)));
        inside.map(|(.., pixel)| pixel.0[..3].iter().map(|&it| f64::from(it)).sum::<f64>()).sum::<f64>()
            / 3.0
            / f64::from(rect.area())
    }
}

pub fn template(name: &str) -> String {
    emberlight_editor::model::commands::from_template(
        &emberlight::Template::all().find(|it| it.name() == name).unwrap(),
    )
    .unwrap()
}
