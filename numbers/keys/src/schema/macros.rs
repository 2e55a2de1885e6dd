//! The two macros that define scene keys.

/// Defines a table of scene keys. Each line is `name: type = default, range, "unit";` and the last two are optional.
/// A last line `..name: Table;` takes in the keys of another table.
/// The crate that calls it must depend on `serde`.
///
/// ```
/// meniscus_keys::settings! {
///     /// A fountain.
///     pub struct Fountain {
///         /// How high it throws.
///         height: f64 = 2.0, 0.0..=100.0, "m";
///     }
/// }
/// assert_eq!(Fountain::default().height, 2.0);
/// ```
#[macro_export]
macro_rules! settings {
    ($(
        $(#[$attribute:meta])*
        $visibility:vis struct $table:ident {
            $(
                $(#[doc = $help:literal])+
                $name:ident: $ty:ty = $default:expr $(, $range:expr $(, $unit:literal)?)?;
            )+
            $(..$rest:ident: $rest_table:ty;)?
        }
    )+) => {$(
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default)]
        #[non_exhaustive]
        $visibility struct $table {
            $(
                $(#[doc = $help])+
                pub $name: $ty,
            )+
            $(
                /// The keys that it shares with other tables.
                #[serde(flatten)]
                pub $rest: $rest_table,
            )?
        }

        impl Default for $table {
            fn default() -> Self {
                Self { $($name: $default,)+ $($rest: Default::default())? }
            }
        }

        impl $crate::schema::Setting for $table {
            fn kind() -> $crate::schema::Kind {
                let default = Self::default();
                let own = vec![$(
                    $crate::schema::Field::new(stringify!($name), concat!($($help),+), &default.$name)
                        $(.within($range) $(.measured_in($unit))?)?),+];
                $crate::schema::Kind::Table([own, $(<$rest_table as $crate::schema::Setting>::kind().into_fields())?].concat())
            }
        }
    )+};
}

/// Defines an enum that scene files spell in snake case.
#[macro_export]
macro_rules! choices {
    ($(
        $(#[$attribute:meta])*
        $visibility:vis enum $choice:ident { $($(#[$help:meta])* $variant:ident),+ $(,)? }
    )+) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "snake_case")]
        $visibility enum $choice { $($(#[$help])* $variant),+ }

        impl $crate::schema::Setting for $choice {
            fn kind() -> $crate::schema::Kind {
                let words = [$($crate::schema::to_value(&Self::$variant)),+];
                $crate::schema::Kind::Choice(words.iter().filter_map(|word| word.as_str().map(String::from)).collect())
            }
        }
    )+};
}
