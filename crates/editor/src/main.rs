//! The `emberlight-editor` program, and the page that it is on the web.

use emberlight_editor::platform::Platform;
use emberlight_editor::{Editor, Workspace};

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    use std::path::PathBuf;
    use std::process::ExitCode;

    use clap::Parser;

    /// Edits emberlight's effects and scenes, and exports them to any engine
    #[derive(Parser)]
    #[command(name = "emberlight-editor", version)]
    struct Arguments {
        /// A scene (.toml) to open, or to create with the first save, or an effect to import [default: the gallery of presets]
        file: Option<PathBuf>,
    }

    let run = |Arguments { file }| -> Result<(), Box<dyn std::error::Error>> {
        let mut workspace = Workspace::new(Platform::new(Platform::usual_drafts_folder()));
        workspace.start(file.as_deref())?;
        let viewport = eframe::egui::ViewportBuilder::default()
            .with_app_id("emberlight-editor")
            .with_inner_size([1280.0, 720.0])
            .with_min_inner_size([900.0, 520.0]);
        let options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
        Ok(eframe::run_native("Emberlight", options, Editor::creator(workspace))?)
    };
    run(Arguments::parse()).map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

#[cfg(target_family = "wasm")]
fn main() {
    use wasm_bindgen::{JsCast, JsValue};

    let page = web_sys::window().and_then(|window| window.document()).expect("this runs in a page");
    let canvas =
        page.get_element_by_id("editor").and_then(|it| it.dyn_into().ok()).expect("the page has the canvas");
    let run = async {
        let mut workspace = Workspace::new(Platform::new().await);
        workspace.start(None).map_err(JsValue::from)?;
        let options = eframe::WebOptions { dithering: false, ..Default::default() };
        eframe::WebRunner::new().start(canvas, options, Editor::creator(workspace)).await
    };
    wasm_bindgen_futures::spawn_local(async move {
        let (outcome, Some(status)) = (run.await, page.get_element_by_id("status")) else { return };
        let Err(cause) = outcome else { return status.remove() };
        let cause = cause.as_string().unwrap_or_else(|| format!("{cause:?}"));
        status.set_text_content(Some(&format!(
            "The editor needs WebGPU or WebGL2, and could not start: {cause}"
        )));
    });
}
