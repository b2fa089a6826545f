//! Any art file, ready to be shown alone.

use std::path::{Path, PathBuf};

use glam::UVec2;

use super::bitmap::Bitmap;
use super::warnings::Warnings;
use super::{AsepriteFile, ImageFile, TiledFile, indexer, input, palette_file};
use crate::art::{Decal, LayerStyle, Palette, Sheet, TileMap};
use crate::camera::Camera;
use crate::error::{Error, Result};

/// Any art file as a map, with a camera that shows all of it, pixel for pixel.
///
/// A Tiled map is shown without parallax, an Aseprite file by its first frame, and a palette as a row
/// of one pixel for each colour. Art that is larger than a picture may be is shown reduced.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Asset {
    /// What to draw.
    pub map: TileMap,
    /// Its colours.
    pub palette: Palette,
    /// A camera of the asset's own size.
    pub camera: Camera,
    /// The other files that it names: see [`TiledFile::files`].
    pub files: Vec<PathBuf>,
    /// What has been left out or guessed.
    pub warnings: Vec<String>,
}

impl Asset {
    /// Reads a file by its extension, in any letter case: `tmx`, `tmj`, `json`, `xml`, `aseprite`, `ase`,
    /// `png`, `pcx`, `jpg`, `jpeg`, `gif`, `bmp`, `webp`, `gpl`, `pal`, `hex` or `act`.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let asset = match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "tmx" | "tmj" | "json" | "xml" => Ok(Self::of_map(TiledFile::load(path)?)),
            "aseprite" | "ase" => {
                let file = AsepriteFile::load(path)?;
                Self::of_first_frame(&file.sheet, file.palette, file.warnings)
            }
            "png" | "pcx" | "jpg" | "jpeg" | "gif" | "bmp" | "webp" => {
                let file = ImageFile::load(path)?;
                Self::of_first_frame(&Sheet::from(&file.image), file.palette, file.warnings)
            }
            "gpl" | "pal" | "hex" | "act" => {
                let colors = input::load(path, palette_file::colors)?;
                let row = Bitmap::direct(UVec2::new(colors.len() as u32, 1), colors.into_iter());
                let mut warnings = Warnings::default();
                indexer::index(row, &mut warnings).and_then(|(image, palette)| {
                    Self::of_first_frame(&(&image).into(), palette, warnings.finish())
                })
            }
            other => Err(Error::Unsupported(format!(
                "the extension {other:?} is none of tmx, tmj, json, xml, aseprite, ase, png, pcx, jpg, jpeg, gif, bmp, webp, \
                 gpl, pal, hex and act, which art has; a scene has toml"
            ))),
        };
        asset.and_then(Self::fitting).map_err(|error| error.in_file(path, None))
    }

    fn fitting(mut self) -> Result<Self> {
        let [width, height] = self.camera.size();
        let divisor = width.max(height).div_ceil(Camera::MAX_SIZE);
        if divisor > 1 {
            let size = [width, height].map(|side| side.div_ceil(divisor));
            self.camera =
                Camera::new(size).with_position(self.camera.position()).with_zoom(1.0 / divisor as f32);
            self.warnings.push(format!(
                "its {width}×{height} pixels are more than one picture holds, so it is shown at 1/{divisor} of its size: a scene's camera shows any part in full"
            ));
        }
        self.camera.validate().map_err(|cause| {
            Error::Unsupported(format!("no camera shows all of its {width}×{height} pixels: {cause}"))
        })?;
        Ok(self)
    }

    fn of_map(TiledFile { mut map, palette, files, warnings, canvas, .. }: TiledFile) -> Self {
        for layer in &mut map.layers {
            layer.style = layer.style.with_parallax([1.0, 1.0]);
        }
        let [corner, end] = canvas;
        Self {
            map,
            palette,
            camera: Camera::new((end - corner).as_uvec2()).with_position(corner),
            files,
            warnings,
        }
    }

    fn of_first_frame(sheet: &Sheet, palette: Palette, warnings: Vec<String>) -> Result<Self> {
        let mut map = TileMap::new([1, 1], [1, 1], sheet)?;
        let layer = map.add_layer("picture", LayerStyle::new())?;
        map.layers[layer].decals.push(Decal::new(0));
        Ok(Self { map, palette, camera: Camera::new(sheet.cut(0)?.size), files: Vec::new(), warnings })
    }
}
