//! The editor's tests. Those of the interface need a graphics adapter, and fail without one.

mod driver;
mod layout;
