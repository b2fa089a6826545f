//! The JSON of Pixi's particle emitter.

mod behaviors;
mod bursts;
mod config;
mod document;
mod json;
mod old_form;
mod placing;
mod track;

pub(super) use config::Config;
pub(super) use document::{has_its_keys, read};
