//! What a key can hold: numbers, text, points, ranges, colours and lists.

use glam::Vec2;
use toml::Value as Toml;
use toml::de::DeValue;

use super::hints;
use super::node::{Node, Read, quoted};
use crate::color::Color;
use crate::easing::Easing;
use crate::error::Error;

pub(super) trait TomlValue: Sized {
    fn read(node: Node<'_>) -> Read<Self>;

    /// `None` leaves the key out.
    fn write(&self) -> Option<Toml>;
}

impl TomlValue for f32 {
    fn read(node: Node<'_>) -> Read<Self> {
        let number = match node.value {
            DeValue::Integer(_) => whole(node).map(|number| number as f32),
            // Too large a number parses as infinity, which is a life that only `inf` may ask for.
            DeValue::Float(text) => (text.as_str().parse().ok())
                .filter(|number: &f32| !number.is_infinite() || text.as_str().ends_with("inf")),
            _ => return Err(node.expected("a number")),
        };
        number.ok_or_else(|| node.expected("a smaller number"))
    }

    fn write(&self) -> Option<Toml> {
        // By way of text, so that 0.9 is not widened to 0.899999976.
        let text = self.to_string();
        text.parse().map(Toml::Integer).or(text.parse().map(Toml::Float)).ok()
    }
}

fn whole(node: Node<'_>) -> Option<i128> {
    match node.value {
        DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix()).ok(),
        DeValue::Float(number) => {
            let number: f64 = number.as_str().parse().ok()?;
            (number.fract() == 0.0 && number.abs() < 1e15).then_some(number as i128)
        }
        _ => None,
    }
}

macro_rules! whole_numbers {
    ($($type:ty),*) => {$(
        impl TomlValue for $type {
            fn read(node: Node<'_>) -> Read<Self> {
                // TOML's integers have 64 bits, so no larger one could be written again.
                let number = whole(node).and_then(|number| i64::try_from(number).ok());
                number.and_then(|number| number.try_into().ok()).ok_or_else(|| match whole(node) {
                    Some(1..) => node.expected("a smaller number"),
                    _ => node.expected("a whole number, 0 or more"),
                })
            }

            fn write(&self) -> Option<Toml> {
                (*self).try_into().ok().map(Toml::Integer)
            }
        }
    )*};
}

whole_numbers!(u32, u64);

impl TomlValue for bool {
    fn read(node: Node<'_>) -> Read<Self> {
        node.value.as_bool().ok_or_else(|| node.expected("true or false"))
    }

    fn write(&self) -> Option<Toml> {
        Some((*self).into())
    }
}

impl TomlValue for String {
    fn read(node: Node<'_>) -> Read<Self> {
        node.value.as_str().map(Self::from).ok_or_else(|| node.expected("text in quotes"))
    }

    fn write(&self) -> Option<Toml> {
        Some(self.as_str().into())
    }
}

impl TomlValue for Color {
    fn read(node: Node<'_>) -> Read<Self> {
        let color = node.value.as_str().and_then(|text| text.parse().ok());
        color.ok_or_else(|| node.expected(r##"a colour: "#rgb", "#rgba", "#rrggbb" or "#rrggbbaa""##))
    }

    fn write(&self) -> Option<Toml> {
        self.to_string().write()
    }
}

impl TomlValue for Easing {
    fn read(node: Node<'_>) -> Read<Self> {
        let name = String::read(node)?;
        name.parse().map_err(|_| {
            if let Some(meant) = hints::easing_called(&name) {
                return node
                    .mistake(Error::Malformed(format!("unknown easing {}; write `{meant}`", quoted(&name))));
            }
            let names = Vec::from_iter(Self::ALL.iter().map(Self::to_string));
            node.unknown("easing", &name, names.iter().map(String::as_str))
        })
    }

    fn write(&self) -> Option<Toml> {
        self.to_string().write()
    }
}

impl<T: TomlValue> TomlValue for Option<T> {
    fn read(node: Node<'_>) -> Read<Self> {
        T::read(node).map(Some)
    }

    fn write(&self) -> Option<Toml> {
        self.as_ref()?.write()
    }
}

impl<T: TomlValue> TomlValue for Vec<T> {
    fn read(node: Node<'_>) -> Read<Self> {
        node.list(T::read)
    }

    fn write(&self) -> Option<Toml> {
        self.iter().map(T::write).collect::<Option<_>>().map(Toml::Array)
    }
}

impl<A: TomlValue, B: TomlValue> TomlValue for (A, B) {
    fn read(node: Node<'_>) -> Read<Self> {
        match Vec::from_iter(node.items())[..] {
            [first, second] => Ok((A::read(first)?, B::read(second)?)),
            _ => Err(node.expected("a list of 2")),
        }
    }

    fn write(&self) -> Option<Toml> {
        Some(vec![self.0.write()?, self.1.write()?].into())
    }
}

impl<T: TomlValue + Copy> TomlValue for [T; 2] {
    fn read(node: Node<'_>) -> Read<Self> {
        <(T, T)>::read(node).map(Self::from)
    }

    fn write(&self) -> Option<Toml> {
        <(T, T)>::from(*self).write()
    }
}

impl TomlValue for Vec2 {
    fn read(node: Node<'_>) -> Read<Self> {
        <[f32; 2]>::read(node).map(Self::from)
    }

    fn write(&self) -> Option<Toml> {
        self.to_array().write()
    }
}

/// `[min, max]`, or one number for both.
#[derive(Clone, Copy, Debug)]
pub(super) struct NumberRange<T = f32>(pub [T; 2]);

impl<T: TomlValue + Copy + PartialEq> TomlValue for NumberRange<T> {
    fn read(node: Node<'_>) -> Read<Self> {
        match node.value {
            DeValue::Array(items) if items.len() == 2 => TomlValue::read(node).map(Self),
            DeValue::Integer(_) | DeValue::Float(_) => T::read(node).map(|both| Self([both; 2])),
            _ => Err(node.expected("a number or [min, max]")),
        }
    }

    fn write(&self) -> Option<Toml> {
        if self.0[0] == self.0[1] { self.0[0].write() } else { self.0.write() }
    }
}

/// A table whose keys the user chooses, in the file's order.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Named<T>(pub Vec<(String, T)>);

impl<T> Named<T> {
    pub fn get(&self, name: &str) -> Option<&T> {
        self.0.iter().find(|(known, _)| known == name).map(|(_, value)| value)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }
}

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: TomlValue> TomlValue for Named<T> {
    fn read(node: Node<'_>) -> Read<Self> {
        if !node.value.is_table() {
            return Err(node.expected(&format!("named, as in `{}.NAME`", node.key)));
        }
        node.entries().map(|(name, value)| Ok((name.into(), T::read(value)?))).collect::<Read<_>>().map(Self)
    }

    fn write(&self) -> Option<Toml> {
        let entries = self.0.iter().map(|(name, value)| Some((name.clone(), value.write()?)));
        entries.collect::<Option<_>>().map(Toml::Table)
    }
}
