//! Runs real Bevy apps with no window, and looks at their pixels. It is one program, as Bevy is slow to link.

mod assets;
mod cameras;
mod effects;
mod game;
mod lighting;
mod logs;
mod messages;
mod normals;
mod picture;
