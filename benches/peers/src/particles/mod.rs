//! The contest in particles, with bevy_hanabi and bevy_enoki.

mod contest;
pub mod enoki;
pub mod hanabi;
mod peer;
pub mod work;

use std::path::PathBuf;

pub use contest::Contest;
use peer::Peer;
use work::{Case, Mode};

use crate::Result;

#[derive(Debug, clap::Args)]
pub struct Solo {
    /// How many particles are alive
    live: u32,
    #[arg(long)]
    bloom: bool,
    /// Save the last frame
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
}

impl Solo {
    pub fn run(self, peer: fn(Case) -> Peer, mode: Mode, frames: u32) -> Result<()> {
        let mut peer = peer(Case { mode, live: self.live, bloom: self.bloom });
        println!("{}", serde_json::to_string(&peer.time(frames)?)?);
        self.png.map_or(Ok(()), |path| peer.stage.save_png(&path))
    }
}
