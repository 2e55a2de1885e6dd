//! One `[[orbs]]` table as content.

mod foam;
mod meshing;
mod whitening;

use std::path::PathBuf;
use std::sync::Arc;

use glam::{DVec3, Vec3, Vec4};
use meniscus_compute::orbs::{Group, Kernel, Look, Survey, detail};
use meniscus_frame::Stage;
use meniscus_gpu::Shaders;
use meniscus_graph::{Executor, Graph};
use meniscus_pack::clock::{Simulation, World};
use meniscus_pack::surface::{self, Request, Surface};
use meniscus_pack::{At, Content, Loader, Points, Problem, Result};

use self::foam::Foam;
use crate::motion::Swarm;
use crate::particles::{Carrying, Listed, Particles};
use crate::playback::{Files, Stored};
use crate::sequence::Sequence;
use crate::snapshot::{Recipe, Snapshot};
use crate::workload;
use meniscus_numbers::orbs::settings::{KernelName, MotionSettings, Orbs};

/// How fast the count of an uploaded workload swings, in radians a second.
const UPLOAD_SWING: f64 = 20.0;

/// Where the orbs of each frame come from.
enum Supply {
    Stored(Stored),
    Uploaded(Vec<Vec4>),
    Moving { swarm: Box<Swarm>, has_details: bool },
}

/// A supply, the recipe of its orbs, and the survey that holds for every frame.
type Loaded = (Supply, Recipe, Survey);

pub struct OrbGroup {
    supply: Supply,
    origin: DVec3,
    survey: Survey,
    kernel: Option<Kernel>,
    recipe: Recipe,
    /// Where still orbs were read from.
    file: Option<PathBuf>,
    /// Or their name among the particles that a program holds.
    held_as: Option<String>,
    foam: Option<Foam>,
    look: Look,
    allow_slow: bool,
}

impl OrbGroup {
    pub fn load(orbs: &Orbs, loader: &mut Loader) -> Result<Self> {
        if orbs.file.is_some() && (!orbs.spheres.is_empty() || orbs.scatter.is_some() || orbs.workload.is_some()) {
            return Err(Problem::new(
                "orbs come from a `file`, or from `spheres`, `scatter` and `workload`. Remove one",
            )
            .at("file"));
        }
        let held_as = orbs.file.clone().filter(|name| loader.points.contains_key(name));
        let on_disk = orbs.file.as_ref().filter(|_| held_as.is_none());
        let (supply, recipe, survey) = match (on_disk.and_then(|file| pattern(file, loader)), &orbs.motion) {
            (Some(_), Some(_)) => {
                return Err(Problem::new("a sequence of files has its own motion. Remove this").at("motion"));
            }
            (Some(pattern), None) => files(&pattern, orbs, loader).at("file")?,
            (None, Some(motion)) => moving(motion, orbs, loader)?,
            (None, None) if orbs.workload.as_ref().is_some_and(|workload| workload.upload) => uploaded(orbs)?,
            (None, None) => still(orbs, loader)?,
        };
        let (skin, kernel) = (recipe.skin, orbs.kernel(recipe.skin.is_some()));
        if kernel.is_none() && survey.count > Group::MAX_STAND_INS {
            let most = Group::MAX_STAND_INS;
            return Err(Problem::new(format!("at most {most} orbs can be meshes. Use `hybrid`")).at("kernel"));
        }
        loader.has_clear_body |= skin.is_some();
        let origin = recipe.center + DVec3::from(orbs.position);
        Ok(Self {
            foam: Foam::load(orbs, &supply, &recipe, loader).at("foam")?,
            supply,
            origin,
            survey,
            kernel,
            recipe,
            file: on_disk.map(|file| loader.path(file)),
            held_as,
            look: orbs.look(&survey, skin),
            allow_slow: orbs.allow_slow,
        })
    }

    /// `None` if the orbs are not stored, but made in each frame.
    fn snapshot_at(&self, time: f64) -> Result<Option<Arc<Snapshot>>> {
        match &self.supply {
            Supply::Stored(stored) => stored.at(time).map(Some),
            Supply::Uploaded(_) | Supply::Moving { .. } => Ok(None),
        }
    }

    /// `snapshot` is [`Self::snapshot_at`] that time.
    fn group(&self, graph: &mut Graph, time: f64, snapshot: Option<&Snapshot>) -> Group {
        let mut group = match (&self.supply, snapshot) {
            (Supply::Uploaded(spheres), _) => {
                let count = (spheres.len() as f64 * (0.95 + 0.05 * (UPLOAD_SWING * time).cos())).ceil() as usize;
                let mut buffer = graph.buffer("orbs.spheres", size_of_val(&spheres[..]) as u64);
                graph.upload("orbs.upload", &mut buffer, &spheres[..count.min(spheres.len())]);
                let mut group = Group::new(buffer, self.survey);
                group.in_use = count as u32;
                group
            }
            (Supply::Moving { swarm, has_details }, _) => {
                let mut group = Group::new(swarm.simulation.spheres(graph), swarm.survey);
                group.details = has_details.then(|| swarm.simulation.details(graph).into());
                group
            }
            (_, snapshot) => snapshot.expect("stored orbs have a snapshot").group(),
        };
        (group.origin, group.kernel, group.look) = (self.origin, self.kernel.unwrap_or_default(), self.look);
        group.skin = snapshot.map_or(self.recipe.skin, |snapshot| snapshot.skin).unwrap_or(group.skin);
        group
    }
}

/// The settings that a snapshot depends on.
fn shaping(orbs: &Orbs) -> impl std::fmt::Debug {
    // The kernels of orbs share their snapshots.
    let skin = matches!(orbs.kernel, KernelName::Skin | KernelName::Auto).then_some((
        orbs.kernel,
        &orbs.skin,
        Carrying::of(orbs),
    ));
    (orbs.radius, orbs.blend, orbs.scale, orbs.up, orbs.smooth, &orbs.colors, &orbs.color_by, orbs.color_range, skin)
}

/// The name of a sequence, with a `*` for the number. A run of `#` means the same, unless a file has that very name.
fn pattern(file: &str, loader: &mut Loader) -> Option<String> {
    if file.contains('*') {
        return Some(file.into());
    }
    let (before, after) = file.rsplit_once('#').filter(|(_, after)| !after.contains(['/', '\\']))?;
    (!loader.path(file).exists()).then(|| format!("{}*{after}", before.trim_end_matches('#')))
}

fn files(pattern: &str, orbs: &Orbs, loader: &mut Loader) -> Result<Loaded> {
    let pattern = loader.path(pattern);
    let changed = pattern.with_file_name(".").metadata().and_then(|folder| folder.modified()).ok();
    let sequence = loader.cached((&pattern, changed, shaping(orbs)), || Sequence::open(&pattern, orbs))?;
    let (recipe, survey) = (sequence.recipe.clone(), sequence.survey);
    let files = Files::new(sequence, orbs.fps);
    if files.sequence.has_velocities {
        files.carry(Carrying::ForFoam);
    }
    Ok((Supply::Stored(Stored::Files(files)), recipe, survey))
}

fn held(orbs: &Orbs, loader: &Loader) -> Option<Arc<Points>> {
    loader.points.get(orbs.file.as_ref()?).cloned()
}

fn still(orbs: &Orbs, loader: &mut Loader) -> Result<Loaded> {
    let from_lists = |particles: Listed| {
        let recipe = Recipe::new(orbs, particles);
        (Arc::new(recipe.snapshot(particles, None)), recipe)
    };
    let prepare = |particles: Particles| from_lists(particles.listed());
    if let Some(points) = held(orbs, loader) {
        // The cache keeps the points too, so that no others can come to have their address.
        let make = || Ok((Particles::lend(&points, from_lists)?, points.clone()));
        let ((snapshot, recipe), _) = &*loader.cached((Arc::as_ptr(&points), shaping(orbs)), make).at("file")?;
        return Ok((Supply::Stored(Stored::Still(snapshot.clone())), recipe.clone(), snapshot.survey));
    }
    let (snapshot, recipe) = &*match &orbs.file {
        Some(file) => loader
            .read(file, shaping(orbs), |path| {
                Particles::read_carrying(path, orbs.color_by.as_deref(), &Carrying::of(orbs)).map(prepare)
            })
            .at("file")?,
        None => loader.cached((&orbs.spheres, &orbs.scatter, &orbs.workload, shaping(orbs)), || {
            Particles::written(orbs).map(prepare)
        })?,
    };
    Ok((Supply::Stored(Stored::Still(snapshot.clone())), recipe.clone(), snapshot.survey))
}

fn uploaded(orbs: &Orbs) -> Result<Loaded> {
    let particles = Particles::written(orbs)?;
    let mut recipe = Recipe::new(orbs, particles.listed());
    let spheres = recipe.spheres(particles.listed());
    recipe.skin = recipe.skin.map(|skin| skin.fitted(&spheres));
    let survey = recipe.survey(&spheres);
    Ok((Supply::Uploaded(spheres), recipe, survey))
}

fn moving(settings: &MotionSettings, orbs: &Orbs, loader: &mut Loader) -> Result<Loaded> {
    let particles = match (held(orbs, loader), &orbs.file) {
        (Some(points), _) => Arc::new(Particles::lend(&points, |_| Particles::copied(&points)).flatten().at("file")?),
        (_, Some(file)) => {
            loader.read(file, &orbs.color_by, |path| Particles::read(path, orbs.color_by.as_deref())).at("file")?
        }
        _ => Arc::new(Particles::written(orbs)?),
    };
    let recipe = Recipe::new(orbs, particles.listed());
    let (spheres, origin) = (recipe.spheres(particles.listed()), recipe.center + DVec3::from(orbs.position));
    let detail = |index| detail(recipe.color(particles.listed(), index), Vec3::ZERO);
    let swarm = Swarm::new(settings, &spheres, recipe.survey(&spheres), origin, detail).at("motion")?;
    let (survey, has_details) = (swarm.survey, orbs.has_own_colors() || orbs.wobble.amplitude > 0.0);
    Ok((Supply::Moving { swarm: Box::new(swarm), has_details }, recipe, survey))
}

impl Content for OrbGroup {
    fn outline(&self) -> Vec<DVec3> {
        let points = match &self.supply {
            Supply::Stored(Stored::Still(snapshot)) => &snapshot.outline[..],
            _ => &self.survey.bulk.corners(),
        };
        points.iter().map(|point| self.origin + point).collect()
    }

    fn join(&mut self, loader: &mut Loader, world: &mut World) -> Result<Option<Box<dyn Simulation>>> {
        Ok(match (&self.supply, &self.foam) {
            (_, Some(Foam::Born(whitening))) => Some(whitening.join(world)),
            (Supply::Moving { swarm, .. }, _) if self.survey.count > 0 => {
                Some(swarm.join(loader, world, self.look, self.allow_slow))
            }
            _ => None,
        })
    }

    fn show(&mut self, _: &World, graph: &mut Graph, stage: &mut Stage) -> Result<()> {
        let snapshot = self.snapshot_at(stage.time)?;
        let mut group = self.group(graph, stage.time, snapshot.as_deref());
        group.foam = self.foam.as_ref().map_or(Ok(None), |foam| foam.at(graph, stage.time))?;
        group.look.antialias = stage.quality.msaa;
        if group.survey.count > 0 && self.kernel.is_none() {
            stage.draws.push(group.stand_in());
        } else if group.survey.count > 0 {
            workload::check(&group, stage.size, graph, self.allow_slow)?;
            stage.traced.push(Box::new(group.build(graph, stage.time)));
        }
        Ok(())
    }

    fn replace_points(&mut self, name: &str, points: &Points) -> Result<bool> {
        // The recipe of no particles knows nothing of their size.
        let is_own = self.held_as.as_deref() == Some(name) && self.survey.count > 0;
        let (Supply::Stored(Stored::Still(snapshot)), true) = (&mut self.supply, is_own) else { return Ok(false) };
        *snapshot = Arc::new(Particles::lend(points, |particles| self.recipe.later_snapshot(particles, &self.survey))?);
        Ok(true)
    }

    fn surface(
        &mut self,
        executor: &mut Executor,
        shaders: &Arc<Shaders>,
        request: &Request,
    ) -> std::result::Result<Option<Surface>, surface::Error> {
        self.mesh(executor, shaders, request).map(Some)
    }
}
