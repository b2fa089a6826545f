//! Writes Rust constants as WGSL declarations.

use crate::effect::parameters::Choice;

/// A number as WGSL spells one of its type.
pub(super) trait Literal {
    fn literal(self) -> String;
}

macro_rules! literals {
    ($($type:ty => $format:literal),*) => {$(
        impl Literal for $type {
            fn literal(self) -> String {
                format!($format, self)
            }
        }
    )*};
}

literals!(f32 => "{:?}", i32 => "{}", u8 => "{}u", u32 => "{}u", usize => "{}u");

pub(super) fn declare(name: &str, value: impl Literal) -> String {
    format!("const {name} = {};\n", value.literal())
}

/// Declares `PREFIX_NAME` for each name, counting from 0.
pub(super) fn enumerate<'a>(prefix: &str, names: impl Iterator<Item = &'a str>) -> String {
    names.enumerate().map(|(tag, name)| declare(&format!("{prefix}_{}", name.to_uppercase()), tag)).collect()
}

/// Declares constants under their Rust names, or those of a module as `MODULE_NAME`.
macro_rules! constants {
    ($module:ident::{$($name:ident),*}) => {
        [$(declare(&concat!(stringify!($module), "_", stringify!($name)).to_uppercase(), $module::$name)),*].concat()
    };
    ($($name:ident),*) => {
        [$(declare(stringify!($name), $name)),*].concat()
    };
}

pub(super) fn words(choices: &[Choice]) -> impl Iterator<Item = &str> {
    choices.iter().map(|choice| choice.word)
}

pub(super) use constants;
