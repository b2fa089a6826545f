//! The editor's tests. Those of the interface need a graphics adapter, and fail without one.

mod driver;
mod editing;
mod files;
mod handles;
mod interface;
mod layout;
mod properties;
mod seeking;
mod window;
