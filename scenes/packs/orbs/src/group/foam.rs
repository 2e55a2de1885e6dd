//! The particles that whiten a group's skin.

use std::sync::Arc;

use meniscus_graph::{Graph, Input};
use meniscus_pack::{At, Loader, Problem, Result};

use super::whitening::Whitening;
use super::{Supply, pattern};
use crate::particles::Particles;
use crate::playback::{Files, Stored};
use crate::sequence::Sequence;
use crate::snapshot::Recipe;
use meniscus_numbers::orbs::settings::Orbs;

pub enum Foam {
    Given(Stored),
    Born(Whitening),
}

impl Foam {
    /// `liquid` is the recipe of the group's own particles.
    pub(super) fn load(orbs: &Orbs, supply: &Supply, liquid: &Recipe, loader: &mut Loader) -> Result<Option<Self>> {
        let Some(file) = &orbs.foam.file else {
            let (Supply::Stored(stored), Some(skin)) = (supply, liquid.skin) else { return Ok(None) };
            return Ok(Whitening::new(stored, skin.spacing, &orbs.foam).map(Self::Born));
        };
        if liquid.skin.is_none() {
            return Err(Problem::new("only a skin can have foam. Set `kernel = \"skin\"`"));
        }
        let recipe = liquid.for_foam(orbs.foam.amount);
        let stored = match pattern(file, loader) {
            Some(pattern) => Sequence::following(&loader.path(&pattern), recipe)
                .map(|sequence| Stored::Files(Files::new(Arc::new(sequence), orbs.fps))),
            None => loader
                .read(file, &recipe, |path| Ok(recipe.snapshot(Particles::read(path, None)?.listed(), None)))
                .map(Stored::Still),
        };
        stored.map(Self::Given).map(Some).at("file")
    }

    /// Its particles and their count.
    pub fn at(&self, graph: &mut Graph, time: f64) -> Result<Option<(Input, u32)>> {
        let snapshot = match self {
            Self::Given(stored) => stored.at(time)?,
            Self::Born(whitening) => return Ok(Some(whitening.specks(graph))),
        };
        Ok((snapshot.survey.count > 0).then(|| ((&snapshot.spheres).into(), snapshot.survey.count)))
    }
}
