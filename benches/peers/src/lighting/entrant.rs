//! The renderers and settings that are timed, and one run of one of them.

use std::path::Path;

use bevy::camera::Hdr;
use bevy::prelude::*;
use bevy_emberlight::prelude::Quality;
use serde::{Deserialize, Serialize};

use super::check::{Likeness, Overlap};
use super::room::Room;
use super::{firefly, lit, ours, sprites};
use crate::Result;
use crate::runs::{median, with_commas};

/// Assets and pipelines are ready within this many frames.
const START_FRAMES: u32 = 4;
/// An entrant whose frames take longer than this is timed on only so many. On a software driver, one takes seconds.
pub const SLOW_MS: f64 = 1000.0;
pub const SLOW_FRAMES: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Renderer {
    Unlit,
    Ours,
    OursWithSparks,
    Lit,
    Firefly,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entrant {
    /// Its name on the command line, and that of its picture.
    pub name: &'static str,
    pub renderer: Renderer,
    pub setting: &'static str,
    /// The side, in pixels, of a texel of the light that it works out.
    pub texel: u32,
}

pub const ENTRANTS: [Entrant; 10] = [
    Entrant::new("bevy", Renderer::Unlit, "", 1),
    Entrant::new("firefly-1", Renderer::Firefly, "scale 1", 1),
    Entrant::new("emberlight-2", Renderer::Ours, "`High`", 2),
    Entrant::new("lit-2", Renderer::Lit, "scale 0.5", 2),
    Entrant::new("firefly-2", Renderer::Firefly, "scale 0.5", 2),
    Entrant::new("emberlight-4", Renderer::Ours, "`Medium`", 4),
    Entrant::new("lit-4", Renderer::Lit, "scale 0.25", 4),
    Entrant::new("firefly-4", Renderer::Firefly, "scale 0.25", 4),
    Entrant::new("sparks-2", Renderer::OursWithSparks, "`High`", 2),
    Entrant::new("sparks-4", Renderer::OursWithSparks, "`Medium`", 4),
];

/// What one run prints.
#[derive(Debug, Deserialize, Serialize)]
pub struct Outcome {
    pub adapter: String,
    pub median_ms: f64,
    pub likeness: Likeness,
}

impl Renderer {
    pub fn label(self) -> String {
        match self {
            Self::Unlit => "Bevy with no lighting".into(),
            Self::Ours => "emberlight".into(),
            Self::OursWithSparks => format!("emberlight and {} sparks", with_commas(ours::SPARKS.live)),
            Self::Lit => "bevy_lit".into(),
            Self::Firefly => "bevy_firefly".into(),
        }
    }
}

impl Entrant {
    const fn new(name: &'static str, renderer: Renderer, setting: &'static str, texel: u32) -> Self {
        Self { name, renderer, setting, texel }
    }

    /// Whether its texel is the one that its renderer uses unless told otherwise.
    pub fn is_default(self) -> bool {
        match self.renderer {
            Renderer::Unlit => false,
            Renderer::Ours | Renderer::OursWithSparks => self.texel == 4,
            Renderer::Lit => self.texel == 2,
            Renderer::Firefly => self.texel == 1,
        }
    }

    /// Times whole frames, and checks the last of them.
    pub fn run(self, frames: u32, hdr: bool, pictures: Option<&Path>) -> Result<Outcome> {
        let room = Room::new();
        let quality = if self.texel == 2 { Quality::High } else { Quality::Medium };
        let (mut stage, overlap) = match self.renderer {
            Renderer::Unlit => (sprites::stage(|_: &mut App| (), &room), Overlap::Sum),
            Renderer::Ours | Renderer::OursWithSparks => (ours::stage(&room, quality), Overlap::Sum),
            Renderer::Lit => (lit::stage(&room, self.texel), Overlap::Sum),
            Renderer::Firefly => (firefly::stage(&room, self.texel), Overlap::Brightest(firefly::GAIN)),
        };
        if hdr {
            stage.camera().insert(Hdr);
        }
        let start = stage.play(START_FRAMES)?;
        let is_slow = start.last().is_some_and(|&milliseconds| milliseconds > SLOW_MS);
        if self.renderer == Renderer::OursWithSparks {
            ours::add_sparks(&mut stage)?;
        }
        let median_ms = median(stage.play(if is_slow { frames.min(SLOW_FRAMES) } else { frames })?);
        if let Some(folder) = pictures {
            std::fs::create_dir_all(folder)?;
            stage.save_png(&folder.join(self.name).with_extension("png"))?;
        }

        let seconds = stage.world().resource::<Time>().elapsed_secs();
        let likeness = Likeness::of(&stage.pixels()?, &room, seconds, overlap);
        match self.renderer {
            // The floor is bare, so this shows that the check can fail.
            Renderer::Unlit if likeness.check().is_ok() => Err("an unlit picture passed as lit".into()),
            Renderer::Unlit if (likeness.mean - 1.0).abs() < 0.01 => Ok(()),
            Renderer::Unlit => Err("it did not draw the floor".into()),
            Renderer::OursWithSparks => likeness.check().and_then(|()| ours::check_sparks(&mut stage)),
            _ => likeness.check(),
        }
        .map(|()| Outcome { adapter: stage.adapter(), median_ms, likeness })
    }
}

impl clap::ValueEnum for Entrant {
    fn value_variants<'a>() -> &'a [Self] {
        &ENTRANTS
    }

    fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
        Some(self.name.into())
    }
}
