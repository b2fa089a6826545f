//! `emberlight import`.

use std::fmt::Display;
use std::path::PathBuf;

use clap::Args;
use emberlight::app::{WholeFile, WholeFiles};

use crate::messages::{Result, tell};
use crate::output::try_writing;
use crate::subject::is_scene;

/// Turn a Pixi, Cocos, Particle Designer or Starling effect into a scene
#[derive(Debug, Args)]
pub struct Import {
    /// Pixi's .json, a .plist or a .pex
    file: PathBuf,
    /// An image in place of the effect's own. Repeat the option for several, of which each particle picks one
    #[arg(long = "texture", value_name = "IMAGE")]
    textures: Vec<PathBuf>,
    /// The scene to write or replace. An embedded texture is written beside it
    #[arg(short, long, value_name = "OUT.toml")]
    output: PathBuf,
}

impl Import {
    pub fn run(self) -> Result<()> {
        let Self { file, textures, output } = self;
        if !is_scene(&output) {
            return Err(format!("{}: the output must end in .toml", output.display()).into());
        }
        let import = emberlight::Import::load(&file, &textures, &output).map_err(with_flag)?;
        WholeFile::discard_on_interrupt()?;
        try_writing(&output, &import.inputs)?;
        let mut files = WholeFiles::default();
        import.files.iter().try_for_each(|(path, bytes)| files.write(path, bytes))?;
        files.write(&output, import.scene.to_string().as_bytes())?;
        files.finish()?;
        import
            .warnings
            .iter()
            .for_each(|warning| tell(format_args!("warning: {}: {}", file.display(), with_flag(warning))));
        Ok(())
    }
}

/// The library asks for an image, and does not know how the command takes one.
fn with_flag(message: impl Display) -> String {
    let message = message.to_string();
    if message.ends_with("an image in its place") { message + " with `--texture`" } else { message }
}
