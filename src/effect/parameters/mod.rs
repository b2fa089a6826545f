//! The parameters of bursts, emitters, pools, portals and lamps as tables, for tools to read.
//!
//! A type that implements [`Parameters`] lists its own, each with a name, kind, default, limits, unit,
//! group and help. Its setters, getters, validation and keys in a scene file all come from that list,
//! so a tool that works from the list knows every parameter, also those of later versions.
//!
//! ```
//! use emberlight::Burst;
//! use emberlight::parameters::{Parameters, Unit, Value};
//!
//! let mut burst = Burst::new(40).with_drag(0.9);
//! let changed = Burst::parameters().iter().filter(|row| burst.get(row.name).is_ok_and(|v| v != row.default));
//! assert_eq!(Vec::from_iter(changed.map(|row| row.name)), ["count", "drag"]);
//! assert_eq!(Burst::parameter("life")?.unit, Some(Unit::Ticks));
//!
//! burst.set("life", Value::Range([18.0, 34.0]))?;
//! assert_eq!(burst.life(), [18.0, 34.0]);
//! let error = burst.set("twinkle", Value::Number(2.0)).unwrap_err();
//! assert_eq!(error.to_string(), "`twinkle` must be from 0 to 1, not 2");
//! # Ok::<(), emberlight::Error>(())
//! ```
//!
//! # Limits
//!
//! [`Parameters::parameter`] gives a row with its [`Limits`]. The reference of scene files, which is
//! `docs/scenes.md` in this package, lists those of every key.

mod clamp;
pub(crate) mod field;
mod idle_keys;
pub(crate) mod limits;
mod macros;
mod parameter;
pub(crate) mod table;
mod value;

pub(crate) use field::{Field, Range, Span, WholeRange};
pub use idle_keys::IdleKeys;
pub use limits::Limits;
pub(crate) use macros::{accessors, initial, limits_of, parameters, where_limits_are, words};
pub use parameter::{Choice, Group, Kind, Parameter, Unit};
pub(crate) use table::Clamp;
pub use table::Parameters;
pub use value::Value;
