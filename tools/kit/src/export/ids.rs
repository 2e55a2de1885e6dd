//! Ids that are readable, unique, and safe as file names and in URLs.

use std::collections::HashSet;

const MAX_LENGTH: usize = 60;

#[derive(Default)]
pub struct Ids(HashSet<String>);

impl Ids {
    /// The plain form of `name`, numbered from its second use on.
    pub fn claim(&mut self, name: &str) -> String {
        let plain = plain(name);
        let numbered = (2..).map(|number| format!("{plain}-{number}"));
        std::iter::once(plain.clone()).chain(numbered).find(|id| self.0.insert(id.clone())).unwrap_or_default()
    }
}

/// Lower-case letters, digits, dots and underscores, with no dot at either end.
pub fn plain(name: &str) -> String {
    let keep = |letter: char| if letter.is_ascii_alphanumeric() || letter == '.' { letter } else { '_' };
    let kept: String = name.chars().take(MAX_LENGTH).map(keep).collect();
    Some(kept.trim_matches('.').to_lowercase()).filter(|it| !it.is_empty()).unwrap_or_else(|| "_".into())
}
