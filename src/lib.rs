//! 2D effects on wgpu: particles of light, smoke and debris that they light, bloom and portals, over
//! palette-indexed tiles and sprites.
//!
//! A game owns plain values, such as pools, maps and palettes. For each picture it lists them in a
//! [`Frame`], which a [`View`] draws in the game's own pass, or [`app::App`] in a window of its own.
//!
//! ```
//! use emberlight::{Camera, Frame, Pool, Portal, presets};
//!
//! let mut pool = Pool::default();
//! pool.play(&presets::EXPLOSION, [160.0, 90.0]);
//!
//! // Every frame:
//! pool.step(1.0);
//! let frame = Frame::new(Camera::new([320, 180])).particles(&pool).portal(Portal::new([60.0, 90.0], 40.0));
//! ```
//!
//! | For | Start at |
//! |---|---|
//! | Particles | [`Pool`], [`Burst`], [`Emitter`], [`Physics`], [`presets`] |
//! | Effects that a game holds | [`Pool::start`], [`RunningEffect`], [`SimulationSpace`], [`Event`], [`EffectLibrary`] |
//! | Textures, smoke and debris | [`Texture`], [`Blend`], [`Style`], [`Depth`] |
//! | Beams, bolts, ribbons, distortion and your own shaders | [`Style`], [`Blend`], [`Shader`] |
//! | Other light | [`Mark`], [`Portal`], [`Vortex`], [`Bloom`] |
//! | Light that falls on the art | [`Lighting`], [`Lamp`], [`Solids`], [`Occluder`] |
//! | Art | [`Palette`], [`TileMap`], [`DrawList`], [`Sprite`], [`SheetFont`], [`Animation`] |
//! | Files | [`TiledFile`], [`AsepriteFile`], [`ImageFile`], [`Scene`], [`Import`] |
//! | Pixel art, sprite sheets and loops | [`PixelMode`], [`export`] |
//! | Tools that edit effects | [`parameters`], [`Scene::parameters`], [`SceneReader`], [`Template`] |
//! | Time and place | [`Clock`], [`FixedLoop`], [`Timer`], [`Camera`] |
//! | Drawing | [`Renderer`], [`View`], [`Target`], [`app`] |
//!
//! # Conventions
//!
//! - Time is in **ticks** of 1/60 s, which need not be whole. Speeds and drag are per tick.
//!   Only what runs by the clock, such as a portal, counts in seconds.
//! - y points down. Angles are degrees from +x toward +y.
//! - A point is anything that converts to `[f32; 2]`, such as any version of glam's `Vec2`.
//! - `with_*` makes a changed value, and `set_*` changes one in place. A getter has the bare name.
//! - A number that arithmetic has put just outside its range, as at the end of a fade, is clamped.
//! - Any other bad value is an [`Error`] from the first call that can return one, such as [`Effect::new`]
//!   or [`View::prepare`]. But a bad mark, portal, lamp or occluder is only [left out](LeftOut).
//!
//! # Features
//!
//! | Feature | Default | Gives |
//! |---|---|---|
//! | `wgpu-30` | yes | The renderer, at the crate root |
//! | `wgpu-29`, `wgpu-31` | | The same in the modules `wgpu29` and `wgpu31` |
//! | `formats` | yes | Loaders for images, textures, Tiled, Aseprite and palettes |
//! | `scene` | yes | Effects and scenes as TOML, which reload on save |
//! | `export` | yes | Scenes as sprite sheets, frame sequences, APNGs and GIFs |
//! | `import` | yes | Pixi, Cocos and Starling effects as scenes |
//! | `threads` | yes | Large CPU pools step on several threads |
//! | `app` | yes | A window loop and off-screen capture, but not on the web or Android |
//! | `cli` | yes | The `emberlight` command |

#![cfg_attr(
    not(any(feature = "wgpu-29", feature = "wgpu-30", feature = "wgpu-31")),
    allow(dead_code, unused_imports, unused_macros, reason = "much is read only by a renderer")
)]

#[cfg(all(feature = "app", not(any(target_family = "wasm", target_os = "android"))))]
pub mod app;
mod art;
mod camera;
mod color;
mod easing;
mod effect;
mod error;
#[cfg(feature = "export")]
pub mod export;
#[cfg(feature = "formats")]
mod formats;
mod frame;
#[cfg(feature = "import")]
mod import;
mod light;
mod majors;
#[cfg(any(
    feature = "export",
    all(feature = "app", not(any(target_family = "wasm", target_os = "android")))
))]
mod picture;
mod revision;
#[cfg(feature = "scene")]
mod scene;
mod setters;
mod shaders;
mod sim;
mod solids;
mod stroke;
mod time;

pub use art::{
    Animation, ArtStats, Depth, DrawList, Font, IndexedImage, Label, LayerStyle, Palette, Playback, Sheet,
    SheetFont, SolidParts, Sprite, Tile, TileMap,
};
pub use camera::{Camera, Space};
pub use color::Color;
pub use easing::Easing;
pub use effect::{
    Align, Area, Attractor, Blend, Bounds, BoundsMode, Burst, Collisions, Curve, DrawOrder, Effect,
    EmitterSettings, Filter, Flipbook, Gradient, Heading, Physics, Play, PoolSettings, Report, Shader,
    SimulationSpace, Style, Texture, Turbulence, WallMode, WallResponse, Walls, parameters, presets,
};
pub use error::{Error, Result};
#[cfg(feature = "formats")]
pub use formats::{AsepriteFile, Asset, ColorKey, ImageFile, MapObject, ObjectShape, Properties, TiledFile};
pub use frame::Frame;
#[cfg(feature = "import")]
pub use import::Import;
pub use light::{Bloom, Lamp, LeftOut, Lighting, Mark, Occluder, PixelMode, Portal, Quality, Vortex};
#[cfg(feature = "wgpu-30")]
pub use majors::v30::gpu::{Drawing, Encoding, Renderer, Target, View};
#[cfg(feature = "scene")]
pub use scene::{EffectLibrary, Scene, ScenePlayer, SceneReader, Template, Watcher};
pub use sim::{DropCause, EffectHandle, Emitter, Event, EventKind, Particle, Pool, RunningEffect, Simulator};
pub use solids::Solids;
pub use time::{Clock, FixedLoop, Timer};

/// The renderer for a host on wgpu 29. All other types are at the crate root.
#[cfg(feature = "wgpu-29")]
pub mod wgpu29 {
    pub use crate::majors::v29::gpu::*;
}

/// The renderer for a host on wgpu 31. All other types are at the crate root.
#[cfg(feature = "wgpu-31")]
pub mod wgpu31 {
    pub use crate::majors::v31::gpu::*;
}

/// Runs the code in the manual. `hosts/guide` does so for `embedding.md`, which needs other crates.
#[cfg(all(doctest, feature = "cli"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/app.md")]
#[doc = include_str!("../docs/art.md")]
#[doc = include_str!("../docs/export.md")]
#[doc = include_str!("../docs/formats.md")]
#[doc = include_str!("../docs/game.md")]
#[doc = include_str!("../docs/import.md")]
#[doc = include_str!("../docs/light.md")]
#[doc = include_str!("../docs/lighting.md")]
#[doc = include_str!("../docs/matter.md")]
#[doc = include_str!("../docs/particles.md")]
#[doc = include_str!("../docs/shapes.md")]
#[doc = include_str!("../docs/tutorial.md")]
mod manual {}
