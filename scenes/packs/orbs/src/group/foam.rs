//! The particles of a `foam` file, which whiten a group's skin.

use std::sync::Arc;

use meniscus_graph::Input;
use meniscus_pack::{At, Loader, Problem, Result};

use super::{frame_at, pattern};
use crate::particles::Particles;
use crate::playback::Playback;
use crate::sequence::Sequence;
use crate::settings::Orbs;
use crate::snapshot::{Recipe, Snapshot};

pub enum Foam {
    Still(Arc<Snapshot>),
    Files { playback: Box<Playback>, fps: f64 },
}

impl Foam {
    /// `liquid` is the recipe of the group's own particles.
    pub fn load(orbs: &Orbs, liquid: &Recipe, loader: &mut Loader) -> Result<Option<Self>> {
        let Some(file) = &orbs.foam.file else { return Ok(None) };
        if liquid.skin.is_none() {
            return Err(Problem::new("only a skin can have foam. Set `kernel = \"skin\"`"));
        }
        let recipe = liquid.for_foam(orbs.foam.amount);
        let foam = match pattern(file, loader) {
            Some(pattern) => Sequence::following(&loader.path(&pattern), recipe)
                .map(|sequence| Self::Files { playback: Box::new(Playback::new(Arc::new(sequence))), fps: orbs.fps }),
            None => loader
                .read(file, &recipe, |path| Ok(recipe.snapshot(&Particles::read(path, None)?, None)))
                .map(Self::Still),
        };
        foam.map(Some).at("file")
    }

    /// Its particles and their count.
    pub fn at(&mut self, time: f64) -> Result<Option<(Input, u32)>> {
        let snapshot = match self {
            Self::Still(snapshot) => snapshot.clone(),
            Self::Files { playback, fps } => playback.at(frame_at(time, *fps))?,
        };
        Ok((snapshot.survey.count > 0).then(|| ((&snapshot.spheres).into(), snapshot.survey.count)))
    }
}
