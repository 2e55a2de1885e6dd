//! One `[[orbs]]` table as content.

use std::sync::Arc;

use glam::DVec3;
use meniscus_compute::orbs::{Group, Kernel, Look, Survey};
use meniscus_frame::Stage;
use meniscus_graph::Graph;
use meniscus_pack::{At, Content, Loader, Problem, Result};

use crate::particles::Particles;
use crate::sequence::{Playback, Sequence};
use crate::settings::Orbs;
use crate::snapshot::{Recipe, Snapshot};

/// Where the orbs of each frame come from.
enum Supply {
    Still(Arc<Snapshot>),
    Files { playback: Playback, fps: f64 },
}

pub struct OrbGroup {
    supply: Supply,
    origin: DVec3,
    /// Holds for every frame.
    survey: Survey,
    kernel: Kernel,
    look: Look,
    allow_slow: bool,
}

impl OrbGroup {
    pub fn load(orbs: &Orbs, loader: &mut Loader) -> Result<Self> {
        let (supply, center, survey) = match &orbs.file {
            Some(_) if !orbs.spheres.is_empty() => {
                return Err(Problem::new("orbs come from a `file` or from `spheres`. Remove one").at("spheres"));
            }
            Some(pattern) if pattern.contains('*') => {
                let pattern = loader.path(pattern);
                let sequence =
                    loader.cached((&pattern, shaping(orbs)), || Sequence::open(&pattern, orbs)).at("file")?;
                let (center, survey) = (sequence.recipe.center, sequence.survey);
                (Supply::Files { playback: Playback::new(sequence), fps: orbs.fps }, center, survey)
            }
            _ => {
                let (center, snapshot) = &*still(orbs, loader)?;
                (Supply::Still(snapshot.clone()), *center, snapshot.survey)
            }
        };
        Ok(Self {
            supply,
            origin: center + DVec3::from(orbs.position),
            survey,
            kernel: orbs.kernel(),
            look: orbs.look(&survey),
            allow_slow: orbs.allow_slow,
        })
    }
}

/// The settings that a snapshot depends on.
fn shaping(orbs: &Orbs) -> impl std::fmt::Debug {
    (orbs.radius, orbs.blend, orbs.scale, orbs.up, orbs.smooth, &orbs.colors, &orbs.color_by, orbs.color_range)
}

fn still(orbs: &Orbs, loader: &mut Loader) -> Result<Arc<(DVec3, Arc<Snapshot>)>> {
    let prepare = |particles: Particles| {
        let recipe = Recipe::new(orbs, &particles);
        (recipe.center, Arc::new(recipe.snapshot(&particles)))
    };
    match &orbs.file {
        Some(file) => loader
            .read(file, shaping(orbs), |path| Particles::read(path, orbs.color_by.as_deref()).map(prepare))
            .at("file"),
        None => Ok(Arc::new(prepare(listed(orbs)?))),
    }
}

fn listed(orbs: &Orbs) -> Result<Particles> {
    let mut particles = Particles::default();
    for (index, &[x, y, z, radius]) in orbs.spheres.iter().enumerate() {
        particles.push(DVec3::new(x, y, z), Some(radius), &[]).at(index).at("spheres")?;
    }
    Ok(particles)
}

impl Content for OrbGroup {
    fn outline(&self) -> Vec<DVec3> {
        let points = match &self.supply {
            Supply::Still(snapshot) => &snapshot.outline[..],
            _ => &self.survey.bulk.corners(),
        };
        points.iter().map(|point| self.origin + point).collect()
    }

    fn stage(&mut self, graph: &mut Graph, stage: &mut Stage) -> Result<()> {
        let snapshot = match &mut self.supply {
            Supply::Still(snapshot) => snapshot.clone(),
            // The allowance keeps frame n of a sequence at n / fps in spite of rounding.
            Supply::Files { playback, fps } => playback.at((stage.time * *fps + 1e-6) as u64)?,
        };
        let mut group = Group::new(&snapshot.spheres, snapshot.survey);
        group.details = snapshot.details.as_ref().map(Into::into);
        if group.survey.count == 0 {
            return Ok(());
        }
        group.origin = self.origin;
        group.kernel = self.kernel;
        group.look = self.look;
        group.look.antialias = stage.quality.msaa;
        if !self.allow_slow {
            let remedy = |refusal| Problem::new(format!("{refusal}. `allow_slow = true` runs it anyway"));
            group.check_workload(stage.size, graph.capabilities()).map_err(remedy)?;
        }
        stage.traced.push(Box::new(group.build(graph, stage.time)));
        Ok(())
    }
}
