//! Turns a problem with a key into a message that shows its line.

use meniscus_pack::Problem;
use toml_edit::Item;

use super::Source;
use crate::error::Error;

impl Source {
    /// Names the line or the `--set` that a problem's key came from.
    pub(crate) fn locate(&self, problem: &Problem) -> Error {
        let same = |(a, b): (&String, &String)| a.eq_ignore_ascii_case(b);
        let related = |key: &[String]| !problem.key.is_empty() && key.iter().zip(&problem.key).all(same);
        if let Some(change) = self.overrides.iter().rfind(|change| related(&change.key)) {
            return Error::Input(format!("--set {change}: {problem}"));
        }
        match self.parse() {
            // A scene made round a bare file has no lines that its user has seen.
            Ok(_) if self.file.is_none() && problem.message.starts_with(&self.name) => {
                Error::Input(problem.to_string())
            }
            Ok(document) => self.error_at(offset_of(document.as_item(), &problem.key), &problem.message),
            Err(error) => error,
        }
    }

    pub(super) fn error_at(&self, offset: Option<usize>, message: &str) -> Error {
        let text = self.text.trim_start_matches('\u{feff}');
        let Some(before) = offset.and_then(|offset| text.get(..offset)) else {
            return Error::Input(format!("{}: {message}", self.name));
        };
        let number = before.matches('\n').count() + 1;
        let line = text.lines().nth(number - 1).unwrap_or_default().trim();
        Error::Input(format!("{}, line {number}: {message}\n{number:>6} | {line:.160}", self.name))
    }
}

/// Where the text has a key, or else the nearest table or list round it.
fn offset_of(item: &Item, key: &[String]) -> Option<usize> {
    let (first, rest) = key.split_first()?;
    let (inner, own_place) = match item.as_table_like() {
        Some(table) => {
            let (name, _) = table.iter().find(|(name, _)| name.eq_ignore_ascii_case(first))?;
            table.get_key_value(name).map(|(name, inner)| (inner, name.span()))?
        }
        None => item.get(first.parse::<usize>().ok()?).map(|inner| (inner, inner.span()))?,
    };
    offset_of(inner, rest).or(own_place.map(|span| span.start))
}
