//! `cup.toml`: the size of a cup and the profile of its cavity.

use std::fmt;

use glam::DVec2;
use meniscus_pack::{Problem, Result, suggestion};
use toml_edit::{Document, Item, Value};

use super::profile::{Profile, Row};

const VERSION: f64 = 1.0;
const KEYS: [&str; 4] = ["version", "height", "brim", "profile"];
const MAX_ROWS: usize = 1024;

/// The contents of `cup.toml`, which it displays as. Places are in pixels from the top left of the sprite.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CupFile {
    /// The height of the whole sprite, in metres.
    pub height: f64,
    /// The y at which the cup overflows.
    pub brim: f64,
    /// The cavity from the top down, as `[y, left, right]`.
    pub profile: Vec<[f64; 3]>,
}

impl CupFile {
    /// The names of the sprite, the mask and this file in a cup's folder.
    pub const NAMES: [&str; 3] = ["sprite.png", "mask.png", "cup.toml"];
    /// How many pixels the mask lies within the cavity's edge.
    pub const INSET: u32 = 3;
    /// The longest side of a sprite, in pixels.
    pub const MAX_SIDE: u32 = 2048;
    /// The heights that a cup may have, in metres.
    pub const HEIGHTS: std::ops::RangeInclusive<f64> = 0.01..=1.0;

    /// A file of the current version. `profile` must have at least two rows.
    pub fn new(height: f64, brim: f64, profile: Vec<[f64; 3]>) -> Self {
        Self { height, brim, profile }
    }

    /// The millilitres that it holds to the brim, if its sprite is `rows` pixels high.
    pub fn capacity(&self, rows: u32) -> f64 {
        let profile = self.in_metres(DVec2::new(0.0, rows.into()));
        profile.volume_below(profile.brim)
    }

    /// Its cavity about `foot`, a place on the sprite's lower edge.
    pub(super) fn in_metres(&self, foot: DVec2) -> Profile {
        let pixel = self.height / foot.y;
        let row = |&[y, left, right]: &[f64; 3]| Row {
            y: (foot.y - y) * pixel,
            center: (left.midpoint(right) - foot.x) * pixel,
            radius: (right - left) / 2.0 * pixel,
        };
        Profile::new(self.profile.iter().rev().map(row).collect(), (foot.y - self.brim) * pixel)
    }

    /// Reads and checks its text.
    pub fn parse(text: &str) -> Result<Self> {
        let wrong = |span: Option<std::ops::Range<usize>>, message: &str| {
            let line = span.map_or(0, |span| text.bytes().take(span.start).filter(|byte| *byte == b'\n').count()) + 1;
            Problem::new(format!("line {line}: {message}. Mend it, or run `meniscus cup` again"))
        };
        let document = Document::parse(text).map_err(|error| wrong(error.span(), "this is not valid TOML"))?;
        let value = |key| document.get(key).and_then(Item::as_value);
        let wrong_key = |key, message: &str| wrong(document.get(key).and_then(Item::span), message);

        match value("version").and_then(number) {
            Some(version) if version > VERSION => {
                return Err(Problem::new(format!("this cup has version {version}. Upgrade Meniscus to open it")));
            }
            Some(VERSION) => {}
            _ => return Err(wrong_key("version", "`version` must be 1")),
        }
        if let Some((key, _)) = document.iter().find(|(key, _)| !KEYS.contains(key)) {
            return Err(wrong_key(key, &format!("`{key}` is an unknown key ({})", suggestion(key, KEYS))));
        }
        let height = value("height").and_then(number).filter(|height| Self::HEIGHTS.contains(height));
        let height = height.ok_or_else(|| wrong_key("height", "`height` must be from 0.01 to 1 metre"))?;

        let rows = value("profile").and_then(Value::as_array).filter(|rows| (2..=MAX_ROWS).contains(&rows.len()));
        let rows = rows.ok_or_else(|| wrong_key("profile", &format!("`profile` must have 2 to {MAX_ROWS} rows")))?;
        let mut profile: Vec<[f64; 3]> = Vec::new();
        for row in rows {
            let is_sound = |&[y, left, right]: &[f64; 3]| left < right && profile.last().is_none_or(|last| last[0] < y);
            let expected = "a row must be [y, left, right], with left < right and y greater than in the row before";
            profile.push(triple(row).filter(is_sound).ok_or_else(|| wrong(row.span(), expected))?);
        }
        let within = profile[0][0]..profile[profile.len() - 1][0];
        let brim = value("brim").and_then(number).filter(|brim| within.contains(brim));
        let brim = brim.ok_or_else(|| wrong_key("brim", "`brim` must be a y from the profile's first to its last"))?;
        Ok(Self { height, brim, profile })
    }
}

fn number(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64)).filter(|number| number.is_finite())
}

fn triple(value: &Value) -> Option<[f64; 3]> {
    value.as_array()?.iter().map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
}

impl fmt::Display for CupFile {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "# A cup for Meniscus. Places are in pixels from the top left of sprite.png and mask.png.")?;
        writeln!(out, "version = {VERSION}")?;
        writeln!(out, "height = {:.4}   # of the whole sprite, in metres", self.height)?;
        writeln!(out, "brim = {:.1}   # the y at which it overflows", self.brim)?;
        writeln!(out, "\n# The cavity from the top down: y, left, right.\nprofile = [")?;
        for [y, left, right] in &self.profile {
            writeln!(out, "    [{y:.1}, {left:.1}, {right:.1}],")?;
        }
        writeln!(out, "]")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_reads_what_it_writes_and_names_the_line_of_a_mistake() {
        let file = CupFile::new(0.1, 4.0, vec![[2.0, 1.0, 30.5], [40.0, 5.0, 25.0]]);
        let text = file.to_string();
        assert_eq!(CupFile::parse(&text).unwrap(), file);
        for (sound, mistake, expected) in [
            ("version = 1", "version = 2", "Upgrade"),
            ("height = 0.1000", "height = nan", "line 3"),
            ("brim = 4.0", "brim = 40", "line 4"),
            ("brim", "brin", "Did you mean `brim`"),
            ("[40.0, 5.0", "[1.0, 5.0", "line 9"),
            ("30.5]", "30.5", "not valid TOML"),
        ] {
            let message = CupFile::parse(&text.replace(sound, mistake)).unwrap_err().message;
            assert!(message.contains(expected), "{message}");
        }
    }
}
