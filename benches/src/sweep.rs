//! The cases to measure.

use std::path::PathBuf;
use std::str::FromStr;

use glam::UVec2;
use meniscus_player::{Error, Library, Override, Result, Scene, Shot, Source};

use crate::results::CaseResult;

const MAX_CASES: usize = 1000;

/// A scene, measured for every combination of some values and sizes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sweep {
    /// What results call it.
    pub name: String,
    /// A built-in scene or a file.
    pub scene: PathBuf,
    /// Set in every case.
    pub fixed: Vec<Override>,
    /// The keys that vary.
    pub axes: Vec<Axis>,
    /// The picture sizes.
    pub sizes: Vec<UVec2>,
    /// The moment of the first frame. Without this it is the scene's `still`.
    pub time: Option<f64>,
    /// Named departures from the scene, whose pictures are judged against the scene without them.
    pub(crate) variants: Vec<(&'static str, Vec<Override>)>,
    pub(crate) headline: &'static str,
}

/// A scene key and the values that it takes. It parses from `KEY=A,B,C`.
#[derive(Clone, Debug)]
pub struct Axis {
    key: String,
    values: Vec<String>,
}

/// One combination.
#[derive(Clone)]
pub(crate) struct Case<'a> {
    pub sweep: &'a Sweep,
    pub size: UVec2,
    pub settings: Vec<(String, String)>,
    /// The overrides that say what the scene is, and those of the variant that draws it.
    pub content: Vec<Override>,
    pub variant: &'a [Override],
}

impl FromStr for Axis {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        let (key, list) = text.split_once('=').ok_or("write KEY=A,B,C, such as orbs.0.kernel=march,hybrid")?;
        // A comma inside brackets belongs to a value.
        let mut depth = 0;
        let values = list.split(|character| {
            depth += i32::from("[{".contains(character)) - i32::from("]}".contains(character));
            character == ',' && depth == 0
        });
        let values: Vec<_> = values.map(str::trim).filter(|value| !value.is_empty()).map(String::from).collect();
        if values.is_empty() {
            Err(format!("give `{key}` a value"))
        } else {
            Ok(Self { key: key.trim().into(), values })
        }
    }
}

impl Sweep {
    /// One case: a scene as it is.
    pub fn new(scene: impl Into<PathBuf>, size: UVec2) -> Self {
        let scene = scene.into();
        let (name, sizes) = (scene.file_name().unwrap_or_default().display().to_string(), vec![size]);
        Self { name, scene, fixed: vec![], axes: vec![], sizes, time: None, variants: vec![], headline: "frame" }
    }

    /// Checks the keys and values of every case, so that a mistake does not wait for its turn.
    pub fn check(&self, library: &Library) -> Result<()> {
        self.cases()?.iter().try_for_each(|case| library.check_keys(&case.source(library, case.variant)?))
    }

    /// Its cases, with the last axis changing fastest, then the size, then the variant.
    pub(crate) fn cases(&self) -> Result<Vec<Case<'_>>> {
        if self.axes.iter().fold(self.sizes.len(), |count, axis| count.saturating_mul(axis.values.len())) > MAX_CASES {
            return Err(Error::Input(format!("a sweep can have at most {MAX_CASES} cases. Give fewer values")));
        }
        let plain = Case { sweep: self, size: UVec2::ONE, settings: vec![], content: self.fixed.clone(), variant: &[] };
        let mut cases = vec![plain];
        for Axis { key, values } in &self.axes {
            let changes =
                values.iter().map(|value| Ok((value, format!("{key}={value}").parse().map_err(Error::Input)?)));
            cases = cross(&cases, &changes.collect::<Result<Vec<(_, Override)>>>()?, |case, (value, change)| {
                case.settings.push((key.clone(), (*value).clone()));
                case.content.push(change.clone());
            });
        }
        cases = cross(&cases, &self.sizes, |case, size| {
            case.size = *size;
            case.settings.extend((self.sizes.len() > 1).then(|| ("size".into(), format!("{}x{}", size.x, size.y))));
        });
        if !self.variants.is_empty() {
            cases = cross(&cases, &self.variants, |case, (name, overrides)| {
                case.settings.push(("variant".into(), (*name).into()));
                case.variant = overrides;
            });
        }
        Ok(cases)
    }
}

fn cross<'a, 'b, T>(cases: &[Case<'a>], choices: &'b [T], apply: impl Fn(&mut Case<'a>, &'b T)) -> Vec<Case<'a>> {
    let with = |case: &Case<'a>, choice| {
        let mut case = case.clone();
        apply(&mut case, choice);
        case
    };
    cases.iter().flat_map(|case| choices.iter().map(|choice| with(case, choice))).collect()
}

impl Case<'_> {
    /// Its scene's source, with `last` in place of its variant.
    pub fn source(&self, library: &Library, last: &[Override]) -> Result<Source> {
        let mut source = Source::find(&self.sweep.scene, library)?;
        source.overrides = [&self.content, last].concat();
        Ok(source)
    }

    pub fn shot(&self, scene: &Scene) -> Shot {
        Shot::new(self.size, self.sweep.time.unwrap_or(scene.still()))
    }

    pub fn empty_result(&self) -> CaseResult {
        CaseResult {
            sweep: self.sweep.name.clone(),
            settings: self.settings.clone(),
            size: self.size.into(),
            headline: self.sweep.headline.into(),
            cost: None,
            skipped: None,
            quality: None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_combination_comes_once_and_lists_stay_whole() {
        let mut sweep = Sweep::new("lagoon", UVec2::ONE);
        sweep.axes = ["a.size=[1, 2],[3, 4]", "b = x, y,"].map(|axis| axis.parse().unwrap()).into();
        let values = |case: &Case| case.settings.iter().map(|(_, value)| value.as_str()).collect::<String>();
        let cases: Vec<_> = sweep.cases().unwrap().iter().map(values).collect();
        assert_eq!(cases, ["[1, 2]x", "[1, 2]y", "[3, 4]x", "[3, 4]y"]);
    }
}
