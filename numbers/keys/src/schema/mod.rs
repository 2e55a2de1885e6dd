//! The description of scene keys: their types, ranges, units, defaults and help.

mod conform;
mod macros;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// A type that a scene key can have. [`settings!`](crate::settings) and [`choices!`](crate::choices) implement it.
pub trait Setting: Serialize + DeserializeOwned {
    /// What a scene file may write for it.
    fn kind() -> Kind;
}

/// What a scene file may write for a key.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Kind {
    /// `true` or `false`.
    Switch,
    /// A number within limits.
    Number(RangeInclusive<f64>),
    /// A whole number within limits.
    Whole(RangeInclusive<f64>),
    /// Any string.
    Text,
    /// An sRGB colour.
    Color,
    /// One of these words.
    Choice(Vec<String>),
    /// Exactly so many items.
    Tuple(Box<Kind>, usize),
    /// Any number of items.
    List(Box<Kind>),
    /// A table of known keys.
    Table(Vec<Field>),
    /// A table whose keys the user chooses.
    Map(Box<Kind>),
    /// A value for a shader: a switch, a number, a list of numbers or a colour.
    Parameter,
}

impl Kind {
    /// The keys of a table; none for any other kind.
    pub fn into_fields(self) -> Vec<Field> {
        if let Self::Table(fields) = self { fields } else { Vec::new() }
    }
}

/// One key of a table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Field {
    /// The key.
    pub name: &'static str,
    /// What it does.
    pub help: &'static str,
    /// What it takes.
    pub kind: Kind,
    /// What it is when it is left out; null if it is then worked out or unused.
    pub default: Value,
    /// The unit of its numbers, if any.
    pub unit: &'static str,
}

impl Field {
    /// A key with the type and value of `default`.
    pub fn new<T: Setting>(name: &'static str, help: &'static str, default: &T) -> Self {
        Self { name, help: help.trim(), kind: T::kind(), default: to_value(default), unit: "" }
    }

    /// Limits every number in it.
    pub fn within(mut self, limits: RangeInclusive<f64>) -> Self {
        let mut kind = &mut self.kind;
        while let Kind::Tuple(item, _) | Kind::List(item) = kind {
            kind = item;
        }
        if let Kind::Number(range) | Kind::Whole(range) = kind {
            *range = limits;
        }
        self
    }

    /// Names the unit of its numbers.
    pub fn measured_in(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }
}

/// A setting as the JSON of what a scene file would write.
pub fn to_value(setting: &impl Serialize) -> Value {
    // Going through text keeps an f32 such as 0.1 short.
    serde_json::to_string(setting).and_then(|text| serde_json::from_str(&text)).expect("settings are plain data")
}

macro_rules! plain_settings {
    ($($ty:ty => $kind:expr,)+) => {$(
        impl Setting for $ty {
            fn kind() -> Kind {
                $kind
            }
        }
    )+};
}

plain_settings! {
    bool => Kind::Switch,
    f32 => Kind::Number(-1e30..=1e30),
    f64 => Kind::Number(-1e30..=1e30),
    u32 => Kind::Whole(0.0..=u32::MAX.into()),
    String => Kind::Text,
}

impl<T: Setting> Setting for Option<T> {
    fn kind() -> Kind {
        T::kind()
    }
}

impl<T: Setting> Setting for Vec<T> {
    fn kind() -> Kind {
        Kind::List(Box::new(T::kind()))
    }
}

impl<T: Setting> Setting for BTreeMap<String, T> {
    fn kind() -> Kind {
        Kind::Map(Box::new(T::kind()))
    }
}

impl<T: Setting, const N: usize> Setting for [T; N]
where
    Self: Serialize + DeserializeOwned,
{
    fn kind() -> Kind {
        Kind::Tuple(Box::new(T::kind()), N)
    }
}

impl Setting for crate::Color {
    fn kind() -> Kind {
        Kind::Color
    }
}
