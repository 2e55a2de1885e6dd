//! From particles to orbs that the GPU can trace.

use std::path::Path;

use glam::{DVec3, Vec3, Vec4};
use meniscus_compute::orbs::{Group, Skin, Survey, detail};
use meniscus_frame::Bounds;
use meniscus_graph::Asset;
use meniscus_numbers::orbs::{BATCH, Sizing, median_of};
use meniscus_pack::surface::Attribute;
use meniscus_pack::{Color, Result};
use rayon::prelude::*;

use crate::neighbors;
use crate::particles::{self, Carrying, Listed, Particles};
use meniscus_numbers::orbs::settings::{Orbs, Up};

/// An automatic camera frames about this many orbs.
const OUTLINE_SAMPLE: usize = 4000;
/// The ramp of `color_by`, from still to fast water.
const DEFAULT_RAMP: [Color; 3] = [Color([0.1, 0.45, 0.85]), Color([0.45, 0.85, 0.92]), Color::WHITE];

/// How particles become orbs. It is fixed once for all the files of a sequence.
#[derive(Clone, Debug)]
pub struct Recipe {
    /// The point of the source, once scaled and turned, that orbs are stored about.
    pub center: DVec3,
    pub skin: Option<Skin>,
    scale: f64,
    up: Up,
    radius: f64,
    /// Whether the particles' own radii count.
    has_radii: bool,
    blend: f32,
    smooth: f32,
    colors: Vec<Color>,
    color_by: Option<String>,
    color_range: [f64; 2],
}

/// One moment of a group.
pub struct Snapshot {
    pub spheres: Asset,
    pub details: Option<Asset>,
    pub survey: Survey,
    pub skin: Option<Skin>,
    /// Points round a sample of the orbs, strays left out.
    pub outline: Vec<DVec3>,
    /// What the particles have for a mesh's vertices, if that was asked for.
    pub carried: Vec<Carried>,
    /// Round the centres of a skin's particles, if they carry anything.
    pub bounds: Option<Bounds>,
}

/// `width` numbers for each orb.
pub struct Carried {
    pub name: String,
    pub width: usize,
    pub values: Asset,
}

impl Snapshot {
    pub fn group(&self) -> Group {
        let mut group = Group::new(&self.spheres, self.survey);
        group.details = self.details.as_ref().map(Into::into);
        group
    }

    pub fn velocities(&self) -> Option<&Asset> {
        self.carried.first().filter(|it| it.name == Attribute::VELOCITY && it.width == 3).map(|it| &it.values)
    }
}

impl Recipe {
    /// Works out from `typical` whatever the settings leave open.
    pub fn new(orbs: &Orbs, typical: Listed) -> Self {
        let Sizing { radius, blend, skin } = Sizing::new(orbs, typical.positions, typical.radii, typical.spacing);
        let uses_default_ramp = orbs.color_by.is_some() && orbs.colors.is_empty();
        Self {
            center: upright(median_of(typical.positions) * orbs.scale, orbs.up),
            skin,
            scale: orbs.scale,
            up: orbs.up,
            radius,
            has_radii: true,
            blend,
            smooth: if skin.is_some() { 0.0 } else { orbs.smooth },
            colors: if uses_default_ramp { DEFAULT_RAMP.to_vec() } else { orbs.colors.clone() },
            color_by: orbs.color_by.clone(),
            color_range: orbs
                .color_range
                .unwrap_or([0.02, 0.98].map(|it| quantile(typical.attribute.iter().copied(), it))),
        }
    }

    /// The recipe of particles in the same space, each with an `amount` of foam in place of a radius.
    pub fn for_foam(&self, amount: f64) -> Self {
        let plain = Self { skin: None, blend: 0.0, smooth: 0.0, colors: Vec::new(), color_by: None, ..self.clone() };
        Self { radius: amount, has_radii: false, ..plain }
    }

    /// Each orb's centre about [`Self::center`], and its radius.
    pub fn spheres(&self, particles: Listed) -> Vec<Vec4> {
        let sphere = |(index, position): (usize, &DVec3)| {
            let radius =
                particles.radii.get(index).filter(|_| self.has_radii).map_or(self.radius, |radius| radius * self.scale);
            (upright(*position * self.scale, self.up) - self.center).extend(radius).as_vec4()
        };
        particles.positions.par_iter().with_min_len(BATCH).enumerate().map(sphere).collect()
    }

    /// A skin can make do with a `typical` survey of other particles, and so spare the time that one takes.
    pub fn snapshot(&self, particles: Listed, typical: Option<Survey>) -> Snapshot {
        let mut spheres = self.spheres(particles);
        let normals = (self.smooth > 0.0).then(|| neighbors::smooth(&mut spheres, self.radius as f32, self.smooth));
        let details = (normals.is_some() || !self.colors.is_empty()).then(|| {
            let normal = |index| normals.as_ref().map_or(Vec3::ZERO, |normals| normals[index]);
            let details = (0..spheres.len()).map(|index| detail(self.color(particles, index), normal(index)));
            Asset::buffer("orbs.details", &details.collect::<Vec<_>>())
        });
        let survey = || typical.filter(|_| self.skin.is_some()).unwrap_or_else(|| self.survey(&spheres));
        let fit = || self.skin.map(|skin| skin.fitted(&spheres));
        let (mut survey, (skin, stored)) =
            rayon::join(survey, || rayon::join(fit, || Asset::buffer("orbs.spheres", &spheres)));
        survey.count = spheres.len() as u32;
        Snapshot {
            spheres: stored,
            details,
            survey,
            skin,
            outline: outline(&spheres, &survey),
            bounds: (self.skin.is_some() && !particles.carried.is_empty())
                .then(|| Bounds::around(spheres.iter().map(|sphere| sphere.truncate().as_dvec3())))
                .flatten(),
            carried: particles.carried.iter().map(|attribute| self.carried(attribute)).collect(),
        }
    }

    /// The snapshot of particles that may have gone anywhere since the `first` were surveyed.
    pub fn later_snapshot(&self, particles: Listed, first: &Survey) -> Snapshot {
        let stride = particles.positions.len().div_ceil(OUTLINE_SAMPLE).max(1);
        let positions = &Vec::from_iter(particles.positions.iter().step_by(stride).copied());
        let mut rough = self.survey(&self.spheres(Listed { positions, ..Listed::default() }));
        rough.typical_radius = first.typical_radius;
        self.snapshot(particles, Some(rough))
    }

    /// The snapshot of a file.
    pub fn read(&self, path: &Path, typical: Survey, carrying: &Carrying) -> Result<Snapshot> {
        Ok(self.snapshot(Particles::read_carrying(path, self.color_by.as_deref(), carrying)?.listed(), Some(typical)))
    }

    fn carried(&self, attribute: &particles::Attribute) -> Carried {
        let (name, width) = (attribute.name.clone(), attribute.width);
        let values = if name == Attribute::VELOCITY && width == 3 {
            let in_world =
                |velocity: &[f32; 3]| upright(Vec3::from(*velocity).as_dvec3() * self.scale, self.up).as_vec3();
            Asset::buffer("orbs.velocities", &Vec::from_iter(attribute.values.as_chunks().0.iter().map(in_world)))
        } else {
            Asset::buffer("orbs.attribute", &attribute.values)
        };
        Carried { name, width, values }
    }

    pub fn survey(&self, spheres: &[Vec4]) -> Survey {
        let mut survey = Survey::of(spheres, self.blend);
        if spheres.is_empty() {
            survey.typical_radius = self.radius as f32;
        }
        survey
    }

    pub fn has_colors(&self) -> bool {
        !self.colors.is_empty()
    }

    /// The linear colour of one particle.
    pub fn color(&self, particles: Listed, index: usize) -> Vec3 {
        let Some(last) = self.colors.len().checked_sub(1) else { return Vec3::ONE };
        let Some(value) = particles.attribute.get(index) else { return self.colors[index % (last + 1)].linear() };
        let [low, high] = self.color_range;
        let share = (value - low) / (high - low);
        let place = if share > 0.0 { share.min(1.0) as f32 * last as f32 } else { 0.0 };
        self.colors[place as usize].linear().lerp(self.colors[place.ceil() as usize].linear(), place.fract())
    }
}

fn outline(spheres: &[Vec4], survey: &Survey) -> Vec<DVec3> {
    let sample = spheres.iter().step_by(spheres.len().div_ceil(OUTLINE_SAMPLE).max(1)).map(|sphere| sphere.as_dvec4());
    let corners =
        sample.flat_map(|sphere| Bounds { min: sphere.truncate(), max: sphere.truncate() }.grown(sphere.w).corners());
    let margin = 0.25 * survey.bulk.size().max_element();
    corners.filter(|corner| corner.clamp(survey.bulk.min, survey.bulk.max).distance(*corner) <= margin).collect()
}

fn upright(point: DVec3, up: Up) -> DVec3 {
    if up == Up::Z { DVec3::new(point.x, point.z, -point.y) } else { point }
}

fn quantile(values: impl Iterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<_> = values.collect();
    let rank = (values.len() as f64 * share) as usize;
    if values.is_empty() { 0.0 } else { *values.select_nth_unstable_by(rank, f64::total_cmp).1 }
}
