//! The macros that turn a table of rows into a type.

/// Declares a struct from its parameter table, with its setters, getters, [`Clamp`](super::Clamp) and
/// [`Parameters`](super::Parameters). Rows stand in their [`Group`](super::Group):
///
/// ```text
/// Motion {
///     /// One line of help, in Markdown with no links. The reference page shows it too.
///     #[doc(alias = "the field's usual word")]
///     name, with_name: Type = default, unit Speed, in 0.0..=1.0, replaces(other), required true;
/// }
/// ```
///
/// The type is any [`Field`](super::Field), and [`accessors`] says what methods it gets. The alias and all
/// after the default may be left out; without limits, a number may be up to 10⁹ either side of 0. After
/// the groups may come, in this order:
///
/// - `includes name: Type;`, another table whose rows count as this one's;
/// - `hidden name: Type = default;`, a field that is no parameter;
/// - `rules path;`, a function that refuses values which do not go together.
macro_rules! parameters {
    (
        $(#[$meta:meta])*
        pub struct $Table:ident {
            $($group:ident {$(
                $(#[doc = $help:literal])+
                $(#[doc(alias = $alias:literal)])*
                $(#[setter($mode:ident)])?
                $name:ident, $setter:ident: $type:tt $(<$inner:tt>)? = $default:expr
                $(, unit $unit:ident)? $(, in $limits:expr)? $(, replaces($($rival:ident),+))?
                $(, required $required:literal)?;
            )*})*
        }
        $(includes $base:ident: $Base:ty;)?
        $(hidden $hidden:ident: $Hidden:ty = $hidden_default:expr;)*
        $(rules $rules:path;)?
    ) => {
        $(#[$meta])*
        pub struct $Table {
            $($(pub(crate) $name: $type $(<$inner>)?,)*)*
            $(pub(crate) $base: $Base,)?
            $(pub(crate) $hidden: $Hidden,)*
        }

        impl $Table {
            pub(crate) const DEFAULT: Self = Self {
                $($($name: $crate::effect::parameters::initial!($type, $default),)*)*
                $($base: <$Base>::DEFAULT,)?
                $($hidden: $hidden_default,)*
            };

            $($($crate::effect::parameters::accessors! {
                [$(#[doc = $help])+]
                [
                    $(#[doc(alias = $alias)])*
                    #[doc = ""]
                    #[doc = concat!(" The default is `", stringify!($default), "`.")]
                    $(#[doc = $crate::effect::parameters::where_limits_are!($limits)])?
                    $(#[doc = concat!(
                        " The unit is [`", stringify!($unit), "`](crate::parameters::Unit::", stringify!($unit), ")."
                    )])?
                ]
                $name $setter [$($($rival)+)?] $($mode)? ($type $(<$inner>)?)
            })*)*
        }

        const _: () = {
            #[allow(unused_imports, reason = "few rows have special limits")]
            use $crate::effect::parameters::limits::{above_zero_up_to, any_number, list_of, or_infinite};
            use $crate::effect::parameters::table::{Sealed, unknown};
            #[allow(unused_imports, reason = "a table may only include another")]
            use $crate::effect::parameters::{Clamp, Field, Group, Parameter, Parameters, Value, limits_of};
            use $crate::error::Result;

            impl Sealed for $Table {}

            impl Clamp for $Table {
                #[inline]
                fn clamp_in_place(&mut self) -> bool {
                    let mut is_sound = true;
                    $(is_sound &= self.$base.clamp_in_place();)?
                    $($(is_sound &= self.$name.clamp_to(limits_of!($type $(<$inner>)? $(, $limits)?));)*)*
                    is_sound $(&& $rules(self).is_ok())?
                }
            }

            impl Parameters for $Table {
                fn parameters() -> &'static [Parameter] {
                    static ROWS: std::sync::LazyLock<Vec<Parameter>> = std::sync::LazyLock::new(|| {
                        let mut rows = vec![$($(Parameter {
                            name: stringify!($name),
                            kind: <$type $(<$inner>)?>::kind(),
                            optional: <$type $(<$inner>)?>::OPTIONAL,
                            required: false $(|| $required)?,
                            default: $Table::DEFAULT.$name.to_value(),
                            limits: limits_of!($type $(<$inner>)? $(, $limits)?),
                            unit: None $(.or(Some($crate::effect::parameters::Unit::$unit)))?,
                            group: Group::$group,
                            help: concat!($($help),+).trim_ascii(),
                            replaces: &[$($(stringify!($rival)),+)?],
                            check: |value| {
                                let limits = limits_of!($type $(<$inner>)? $(, $limits)?);
                                <$type $(<$inner>)?>::checked(stringify!($name), value, None, limits).map(drop)
                            },
                        },)*)*];
                        $(rows.splice(..0, <$Base>::parameters().iter().cloned());)?
                        rows.sort_by_key(|row| row.group as u8);
                        rows
                    });
                    &ROWS
                }

                fn defaults() -> Self {
                    Self::DEFAULT
                }

                fn get(&self, name: &str) -> Result<Value> {
                    match name {
                        $($(stringify!($name) => Ok(self.$name.to_value()),)*)*
                        $(_ if <$Base>::parameter(name).is_ok() => self.$base.get(name),)?
                        _ => Err(unknown(name)),
                    }
                }

                fn set(&mut self, name: &str, value: Value) -> Result<()> {
                    match name {
                        $($(stringify!($name) => {
                            let limits = limits_of!($type $(<$inner>)? $(, $limits)?);
                            self.$name = Field::checked(stringify!($name), value, Some(&self.$name), limits)?;
                            $(if self.$name.to_value() != Value::None {
                                $(self.$rival = Self::DEFAULT.$rival;)+
                            })?
                            Ok(())
                        })*)*
                        $(_ if <$Base>::parameter(name).is_ok() => self.$base.set(name, value),)?
                        _ => Err(unknown(name)),
                    }
                }

                fn validate(&self) -> Result<()> {
                    $(self.$base.validate()?;)?
                    $($(self.$name.check(stringify!($name), limits_of!($type $(<$inner>)? $(, $limits)?))?;)*)*
                    $($rules(self)?;)?
                    Ok(())
                }
            }
        };
    };
}

/// The limits that a row gives, or else those of its type.
macro_rules! limits_of {
    ($type:ty) => {
        <$type as $crate::effect::parameters::Field>::LIMITS
    };
    ($type:ty, $limits:expr) => {
        $crate::effect::parameters::limits::IntoLimits::into_limits($limits)
    };
}

/// The line of a setter's docs for a row that has limits. Their expression may name what is private, so it is not shown.
macro_rules! where_limits_are {
    ($limits:expr) => {
        " Its limits are in [its row](crate::parameters#limits)."
    };
}

/// A row's default, which is written as a user would give it, as its field stores it.
macro_rules! initial {
    (Range, $both:expr) => {
        Range { min: $both, max: $both }
    };
    (WholeRange, $both:expr) => {
        WholeRange { min: $both, max: $both }
    };
    (Span, $ends:expr) => {
        Span { from: $ends[0], to: $ends[1] }
    };
    (Vec2, $xy:expr) => {
        Vec2::from_array($xy)
    };
    ($type:tt, $value:expr) => {
        $value
    };
}

/// The setter and getter of a row. They are `const` wherever the type allows.
///
/// | The row's type | The setter takes | The getter gives |
/// |---|---|---|
/// | `Range`, `WholeRange`, `[[f32; 2]; 2]` | `min, max` | `[min, max]` |
/// | `Span` | `[from, to]` | `[from, to]` |
/// | `Vec2`, `Option<Vec2>` | any point; use `[f32; 2]` for a `const` setter | `[f32; 2]`, or an option of it |
/// | `Option<Range>` | `min, max` | an option of `[min, max]` |
/// | `Option<T>` | `T` | `Option<T>` |
/// | `Option<T>`, with `#[setter(owned)]` as `T` is not `Copy` | `T` | `Option<&T>` |
/// | `Option<T>`, with `#[setter(or_none)]` | `T` or `Option<T>` | `Option<&T>` |
/// | `String`, `Option<String>`, `Vec<T>` | text, or a slice | the same, borrowed |
/// | any other `T` | `T` | `T` |
/// | the same, with `#[setter(drops)]` as a row that it replaces is not `Copy` | `T` | `T` |
macro_rules! accessors {
    ($help:tt $more:tt $name:ident $setter:ident $rivals:tt (Range)) => {
        $crate::effect::parameters::accessors!(@ $help $more $name $setter $rivals
            [const] (min: f32, max: f32) => Range { min, max };
            [const] |it| -> [f32; 2] { [it.min, it.max] });
    };
    ($help:tt $more:tt $name:ident $setter:ident $rivals:tt (Option<Range>)) => {
        $crate::effect::parameters::accessors!(@ $help $more $name $setter $rivals
            [const] (min: f32, max: f32) => Some(Range { min, max });
            [] |it| -> Option<[f32; 2]> { it.map(Into::into) });
    };
    ($help:tt $more:tt $name:ident $setter:ident $rivals:tt (WholeRange)) => {
        $crate::effect::parameters::accessors!(@ $help $more $name $setter $rivals
            [const] (min: u32, max: u32) => WholeRange { min, max };
            [const] |it| -> [u32; 2] { [it.min, it.max] });
    };
    ($help:tt $more:tt $name:ident $setter:ident $rivals:tt ([[f32; 2]; 2])) => {
        $crate::effect::parameters::accessors!(@ $help $more $name $setter $rivals
            [const] (min: [f32; 2], max: [f32; 2]) => [min, max];
            [const] |it| -> [[f32; 2]; 2] { *it });
    };
    ($help:tt $more:tt $name:ident $setter:ident $rivals:tt (Span)) => {
        $crate::effect::parameters::accessors!(@ $help $more $name $setter $rivals
            [const] ($name: [f32; 2]) => Span { from: $name[0], to: $name[1] };
            [const] |it| -> [f32; 2] { [it.from, it.to] });
    };
    ($help:tt $more:tt $name:ident $setter:ident $rivals:tt (Vec2)) => {
        $crate::effect::parameters::accessors!(@ $help $more $name $setter $rivals
            [] ($name: impl Into<[f32; 2]>) => $name.into().into();
            [const] |it| -> [f32; 2] { it.to_array() });
    };
    ($help:tt $more:tt $name:ident $setter:ident $rivals:tt (Option<Vec2>)) => {
        $crate::effect::parameters::accessors!(@ $help $more $name $setter $rivals
            [] ($name: impl Into<[f32; 2]>) => Some($name.into().into());
            [] |it| -> Option<[f32; 2]> { it.map(Into::into) });
    };
    ($help:tt $more:tt $name:ident $setter:ident $rivals:tt (String)) => {
        $crate::effect::parameters::accessors!(@ $help $more $name $setter $rivals
            [] ($name: impl Into<String>) => $name.into();
            [] |it| -> &str { it });
    };
    ($help:tt $more:tt $name:ident $setter:ident $rivals:tt (Option<String>)) => {
        $crate::effect::parameters::accessors!(@ $help $more $name $setter $rivals
            [] ($name: impl Into<String>) => Some($name.into());
            [] |it| -> Option<&str> { it.as_deref() });
    };
    ($help:tt $more:tt $name:ident $setter:ident $rivals:tt (Vec<$item:ty>)) => {
        $crate::effect::parameters::accessors!(@ $help $more $name $setter $rivals
            [] ($name: &[$item]) => $name.to_vec();
            [] |it| -> &[$item] { it });
    };
    ($help:tt $more:tt $name:ident $setter:ident $rivals:tt owned (Option<$type:ty>)) => {
        $crate::effect::parameters::accessors!(@ $help $more $name $setter $rivals
            [] ($name: $type) => Some($name);
            [const] |it| -> Option<&$type> { it.as_ref() });
    };
    ($help:tt $more:tt $name:ident $setter:ident $rivals:tt or_none (Option<$type:ty>)) => {
        $crate::effect::parameters::accessors!(@ $help $more $name $setter $rivals
            [] ($name: impl Into<Option<$type>>) => $name.into();
            [const] |it| -> Option<&$type> { it.as_ref() });
    };
    ($help:tt $more:tt $name:ident $setter:ident $rivals:tt (Option<$type:ty>)) => {
        $crate::effect::parameters::accessors!(@ $help $more $name $setter $rivals
            [const] ($name: $type) => Some($name);
            [const] |it| -> Option<$type> { *it });
    };
    ($help:tt $more:tt $name:ident $setter:ident $rivals:tt drops ($type:ty)) => {
        $crate::effect::parameters::accessors!(@ $help $more $name $setter $rivals
            [] ($name: $type) => $name;
            [const] |it| -> $type { *it });
    };
    ($help:tt $more:tt $name:ident $setter:ident $rivals:tt ($type:ty)) => {
        $crate::effect::parameters::accessors!(@ $help $more $name $setter $rivals
            [const] ($name: $type) => $name;
            [const] |it| -> $type { *it });
    };
    // A `const fn` may not drop the rest of the default.
    (@reset [const] $table:ident $($rival:ident)*) => { $($table.$rival = const { &Self::DEFAULT }.$rival;)* };
    (@reset [] $table:ident $($rival:ident)*) => { $($table.$rival = Self::DEFAULT.$rival;)* };
    (
        @ [$($help:tt)*] [$($more:tt)*] $name:ident $setter:ident [$($rival:ident)*]
        [$($set_const:tt)?] ($($argument:tt)*) => $stored:expr;
        [$($get_const:tt)?] |$it:ident| -> $shown:ty $read:block
    ) => {
        $($help)*
        $($more)*
        #[must_use]
        pub $($set_const)? fn $setter(mut self, $($argument)*) -> Self {
            self.$name = $stored;
            $crate::effect::parameters::accessors!(@reset [$($set_const)?] self $($rival)*);
            self
        }

        $($help)*
        pub $($get_const)? fn $name(&self) -> $shown {
            let $it = &self.$name;
            $read
        }
    };
}

/// Declares an enum that a row can hold, with a word for each variant and its help.
macro_rules! words {
    (
        $(#[$meta:meta])*
        $visibility:vis enum $Enum:ident {
            $($(#[doc = $help:literal])+ $variant:ident = $word:literal,)*
        }
        $(default $default:ident;)?
    ) => {
        $(#[$meta])*
        $visibility enum $Enum {
            $($(#[doc = $help])+ $variant,)*
        }

        $(impl Default for $Enum {
            fn default() -> Self {
                Self::$default
            }
        })?

        const _: () = {
            use $crate::effect::parameters::{Choice, Field, Kind, Value};
            use $crate::error::Result;

            impl $Enum {
                /// The word and the help of each variant, in order.
                pub(crate) const WORDS: &[Choice] = &[$(Choice { word: $word, help: concat!($($help),+).trim_ascii() },)*];
            }

            impl Field for $Enum {
                fn kind() -> Kind {
                    Kind::Word(Self::WORDS)
                }

                fn to_value(&self) -> Value {
                    Value::Word(Self::WORDS[*self as usize].word)
                }

                fn from_value(name: &'static str, value: Value, _: Option<&Self>) -> Result<Self> {
                    match value {
                        $(Value::Word($word) => Ok(Self::$variant),)*
                        Value::Word(other) => {
                            let problem = format!("must be one of {:?}, not {other:?}", [$($word),*]);
                            Err($crate::error::Error::invalid(name, problem))
                        }
                        other => Err(Self::mismatch(name, &other)),
                    }
                }
            }
        };
    };
}

pub(crate) use {accessors, initial, limits_of, parameters, where_limits_are, words};
