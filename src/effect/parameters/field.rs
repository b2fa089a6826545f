//! The Rust types that a row may have, each with its kind of value, its check and its clamp.

use glam::Vec2;

use super::limits::{Limits, check_order};
use super::parameter::Kind;
use super::value::Value;
use crate::color::Color;
use crate::effect::area::Area;
use crate::effect::curve::Curve;
use crate::effect::flipbook::Flipbook;
use crate::effect::gradient::Gradient;
use crate::effect::shader::Shader;
use crate::effect::texture::Texture;
use crate::error::{Error, Result, within};

/// A type that a parameter is stored as.
pub(crate) trait Field: Sized {
    /// The limits of a row that gives none.
    const LIMITS: Limits = Limits::FINITE;
    const OPTIONAL: bool = false;

    fn kind() -> Kind;

    fn to_value(&self) -> Value;

    /// Converts without checking the limits. A table takes from `old` whatever `value` leaves out.
    fn from_value(name: &'static str, value: Value, old: Option<&Self>) -> Result<Self>;

    /// It allocates only for an error.
    fn check(&self, _name: &'static str, _limits: Limits) -> Result<()> {
        Ok(())
    }

    /// See [`Clamp::clamp_in_place`](super::Clamp::clamp_in_place).
    fn clamp_to(&mut self, limits: Limits) -> bool {
        self.check("", limits).is_ok()
    }

    fn checked(name: &'static str, value: Value, old: Option<&Self>, limits: Limits) -> Result<Self> {
        let field = Self::from_value(name, value, old)?;
        field.check(name, limits).map(|()| field)
    }

    /// The error for a value of another kind.
    fn mismatch(name: &'static str, value: &Value) -> Error {
        Error::invalid(name, format!("takes a value of the kind `{}`, not {value:?}", Self::kind()))
    }
}

/// The least and the most of a number that each particle draws for itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Range {
    pub min: f32,
    pub max: f32,
}

impl Range {
    pub const fn is_zero(&self) -> bool {
        self.min == 0.0 && self.max == 0.0
    }
}

/// The least and the most of a whole number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct WholeRange {
    pub min: u32,
    pub max: u32,
}

impl From<[u32; 2]> for WholeRange {
    fn from([min, max]: [u32; 2]) -> Self {
        Self { min, max }
    }
}

impl From<WholeRange> for [u32; 2] {
    fn from(range: WholeRange) -> Self {
        [range.min, range.max]
    }
}

impl From<[f32; 2]> for Range {
    fn from([min, max]: [f32; 2]) -> Self {
        Self { min, max }
    }
}

impl From<Range> for [f32; 2] {
    fn from(range: Range) -> Self {
        [range.min, range.max]
    }
}

/// Where something starts, and where it ends. Either may be the larger.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Span {
    pub from: f32,
    pub to: f32,
}

impl From<[f32; 2]> for Span {
    fn from([from, to]: [f32; 2]) -> Self {
        Self { from, to }
    }
}

impl From<Span> for [f32; 2] {
    fn from(span: Span) -> Self {
        [span.from, span.to]
    }
}

/// Implements [`Field`] for types that convert to and from what one variant of [`Value`] holds.
macro_rules! fields {
    ($(
        $type:ty => $variant:ident $(, |$this:ident, $name:ident, $limits:ident| {
            check: $check:expr, $(clamp: $clamp:expr,)?
        })?;
    )*) => {$(
        impl Field for $type {
            fn kind() -> Kind {
                Kind::$variant
            }

            fn to_value(&self) -> Value {
                Value::$variant(self.clone().into())
            }

            fn from_value(name: &'static str, value: Value, _: Option<&Self>) -> Result<Self> {
                match value {
                    Value::$variant(inner) => Ok(inner.into()),
                    other => Err(Self::mismatch(name, &other)),
                }
            }

            $(#[inline]
            fn check(&self, $name: &'static str, $limits: Limits) -> Result<()> {
                let $this = *self;
                $check
            }

            $(#[inline]
            fn clamp_to(&mut self, $limits: Limits) -> bool {
                let $this = *self;
                $clamp.map(|clamped| *self = clamped).is_some()
            })?)?
        }
    )*};
}

fields! {
    bool => Bool;
    [bool; 2] => Axes;
    f32 => Number, |number, name, limits| {
        check: limits.check(name, number),
        clamp: limits.clamp_near(number),
    };
    Range => Range, |range, name, limits| {
        check: limits.check_range(name, range.into()),
        clamp: limits.clamp_range(range.into()).map(Range::from),
    };
    Span => Span, |span, name, limits| {
        check: [span.from, span.to].check(name, limits),
        clamp: clamp_pair(span.into(), limits).map(Span::from),
    };
    [f32; 2] => Vector, |xy, name, limits| {
        check: limits.check(name, xy[0]).and(limits.check(name, xy[1])),
        clamp: clamp_pair(xy, limits),
    };
    Vec2 => Vector, |vector, name, limits| {
        check: vector.to_array().check(name, limits),
        clamp: clamp_pair(vector.into(), limits).map(Vec2::from),
    };
    [[f32; 2]; 2] => Corners, |corners, name, limits| {
        check: (0..2).try_for_each(|axis| limits.check_range(name, corners.map(|corner| corner[axis]))),
        clamp: clamp_corners(corners, limits),
    };
    Color => Color;
    Gradient => Gradient, |gradient, name, _limits| {
        check: gradient.validate(name),
    };
    Curve => Curve, |curve, name, limits| {
        check: curve.validate(name).and(curve.keys().iter().try_for_each(|&(_, factor)| limits.check(name, factor))),
        clamp: clamp_curve(curve, limits),
    };
    WholeRange => WholeRange, |range, name, limits| {
        check: <[u32; 2]>::from(range).check(name, limits).and(check_order(name, [range.min, range.max])),
        clamp: clamp_wholes(range.into(), limits).filter(|[min, max]| min <= max).map(WholeRange::from),
    };
    [u32; 2] => Grid, |grid, name, limits| {
        check: grid[0].check(name, limits).and(grid[1].check(name, limits)),
        clamp: clamp_wholes(grid, limits),
    };
    Flipbook => Flipbook, |flipbook, name, limits| {
        check: if let Flipbook::Ticks(ticks) = flipbook { limits.check(name, ticks) } else { Ok(()) },
        clamp: if let Flipbook::Ticks(ticks) = flipbook { limits.clamp_near(ticks).map(Flipbook::Ticks) } else { Some(flipbook) },
    };
    Texture => Texture;
    Shader => Shader;
    Area => Area, |area, name, limits| {
        check: match area {
            Area::Point => Ok(()),
            Area::Line(extent) | Area::Disc(extent) => limits.check(name, extent),
            Area::Box(width, height) => [width, height].check(name, limits),
            Area::Ring(inner, outer) => limits.check_range(name, [inner, outer]),
        },
        clamp: match area {
            Area::Point => Some(area),
            Area::Line(length) => limits.clamp_near(length).map(Area::Line),
            Area::Disc(radius) => limits.clamp_near(radius).map(Area::Disc),
            Area::Box(width, height) => clamp_pair([width, height], limits).map(|[x, y]| Area::Box(x, y)),
            Area::Ring(inner, outer) => limits.clamp_range([inner, outer]).map(|[a, b]| Area::Ring(a, b)),
        },
    };
    String => Text;
}

#[inline]
fn clamp_pair([x, y]: [f32; 2], limits: Limits) -> Option<[f32; 2]> {
    Some([limits.clamp_near(x)?, limits.clamp_near(y)?])
}

fn clamp_wholes(mut pair: [u32; 2], limits: Limits) -> Option<[u32; 2]> {
    pair.iter_mut().all(|number| number.clamp_to(limits)).then_some(pair)
}

fn clamp_curve(mut curve: Curve, limits: Limits) -> Option<Curve> {
    let is_sound = curve.factors_mut().all(|factor| factor.clamp_to(limits));
    (is_sound && curve.validate("").is_ok()).then_some(curve)
}

fn clamp_corners([min, max]: [[f32; 2]; 2], limits: Limits) -> Option<[[f32; 2]; 2]> {
    let [x, y] = [limits.clamp_range([min[0], max[0]])?, limits.clamp_range([min[1], max[1]])?];
    Some([[x[0], y[0]], [x[1], y[1]]])
}

macro_rules! whole_fields {
    ($($type:ty),*) => {$(
        impl Field for $type {
            const LIMITS: Limits = Limits::new(0.0, Self::MAX as f64);

            fn kind() -> Kind {
                Kind::Whole
            }

            fn to_value(&self) -> Value {
                Value::Whole(*self as u64)
            }

            fn from_value(name: &'static str, value: Value, _: Option<&Self>) -> Result<Self> {
                let Value::Whole(number) = value else { return Err(Self::mismatch(name, &value)) };
                let too_large = |_| Error::invalid(name, format!("must be a smaller number, not {number}"));
                number.try_into().map_err(too_large)
            }

            #[inline]
            fn check(&self, name: &'static str, limits: Limits) -> Result<()> {
                within(name, *self, limits.min as Self..=limits.max as Self)
            }

            #[inline]
            fn clamp_to(&mut self, limits: Limits) -> bool {
                let clamped = (*self).clamp(limits.min as Self, limits.max as Self);
                limits.is_near(*self as f64).then(|| *self = clamped).is_some()
            }
        }
    )*};
}

whole_fields!(u16, u32, usize);

impl<T: Field> Field for Option<T> {
    const LIMITS: Limits = T::LIMITS;
    const OPTIONAL: bool = true;

    fn kind() -> Kind {
        T::kind()
    }

    fn to_value(&self) -> Value {
        self.as_ref().map_or(Value::None, T::to_value)
    }

    fn from_value(name: &'static str, value: Value, old: Option<&Self>) -> Result<Self> {
        (value != Value::None).then(|| T::from_value(name, value, old.and_then(Self::as_ref))).transpose()
    }

    fn check(&self, name: &'static str, limits: Limits) -> Result<()> {
        self.iter().try_for_each(|field| field.check(name, limits))
    }

    fn clamp_to(&mut self, limits: Limits) -> bool {
        self.as_mut().is_none_or(|field| field.clamp_to(limits))
    }
}

impl<T: Field> Field for Vec<T> {
    const LIMITS: Limits = T::LIMITS;

    fn kind() -> Kind {
        Kind::List(Box::new(T::kind()))
    }

    fn to_value(&self) -> Value {
        Value::List(self.iter().map(T::to_value).collect())
    }

    fn from_value(name: &'static str, value: Value, _: Option<&Self>) -> Result<Self> {
        let Value::List(items) = value else { return Err(Self::mismatch(name, &value)) };
        items.into_iter().map(|item| T::from_value(name, item, None)).collect()
    }

    fn check(&self, name: &'static str, limits: Limits) -> Result<()> {
        check_list(self, name, limits)
    }

    fn clamp_to(&mut self, limits: Limits) -> bool {
        self.len() <= limits.max_items && self.iter_mut().all(|item| item.clamp_to(limits))
    }
}

pub(crate) fn check_list(items: &[impl Field], name: &'static str, limits: Limits) -> Result<()> {
    within(name, items.len(), 0..=limits.max_items)?;
    items.iter().try_for_each(|item| item.check(name, limits))
}
