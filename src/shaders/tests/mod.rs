//! Checks the shaders with no GPU.

mod imports;
mod layouts;
mod translation;
mod validity;
