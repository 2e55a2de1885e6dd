//! Bad input, and the scene key that it belongs to.

use std::fmt::Display;
use std::path::Path;

/// A result whose error is a [`Problem`].
pub type Result<T> = std::result::Result<T, Problem>;

/// Something wrong with a scene, or with a file that it names.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Problem {
    /// What is wrong, and the remedy.
    pub message: String,
    /// The path to the key, such as `["orbs", "0", "file"]`. It is filled in from the inside out.
    pub key: Vec<String>,
}

impl Problem {
    /// A problem that is not yet tied to a key.
    pub fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), key: Vec::new() }
    }

    /// A problem with the contents of a file.
    pub fn in_file(path: &Path, message: impl Display) -> Self {
        Self::new(format_args!("{}: {message}", path.display()))
    }
}

/// Says which key a problem lies within.
pub trait At {
    /// Puts `key` in front of the problem's path.
    fn at(self, key: impl Display) -> Self;
}

impl At for Problem {
    fn at(mut self, key: impl Display) -> Self {
        self.key.insert(0, key.to_string());
        self
    }
}

impl<T> At for Result<T> {
    fn at(self, key: impl Display) -> Self {
        self.map_err(|problem| problem.at(key))
    }
}

/// Loads each table of the list `key`, and ties a problem to the table that has it.
pub fn each<T, U>(key: &str, tables: &[T], mut load: impl FnMut(&T) -> Result<U>) -> Result<Vec<U>> {
    tables.iter().enumerate().map(|(index, table)| load(table).at(index).at(key)).collect()
}

/// Refuses more than `limit` tables in the list `key`.
pub fn at_most<T>(limit: usize, key: &str, tables: &[T]) -> Result<()> {
    let excess =
        || Problem::new(format!("there can be {limit} of these, and there are {}. Join or remove some", tables.len()));
    if tables.len() > limit { Err(excess().at(key)) } else { Ok(()) }
}

/// A sentence that offers the nearest of `known` to a word that is not among them.
pub fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let likeness = |name: &&str| strsim::jaro_winkler(&word.to_lowercase(), &name.to_lowercase());
    match known.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) => format!("Did you mean `{nearest}`?"),
        None => "There are none".into(),
    }
}
