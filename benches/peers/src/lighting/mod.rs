//! The contest in lighting, with bevy_lit and bevy_firefly. All three run in the same Bevy app.

mod check;
mod contest;
mod entrant;
mod firefly;
mod lit;
mod ours;
mod room;
mod sprites;

pub use contest::Contest;
