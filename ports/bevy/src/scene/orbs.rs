//! Blended orbs, or a skin over particles.

use std::sync::Arc;

use bevy::prelude::*;
use glam::{DMat3, DVec3};
use meniscus_keys::{At, Problem};
use meniscus_numbers::orbs::settings::Up;
use meniscus_numbers::orbs::{Look, Sizing, Skin, Survey, detail, median_of};

use super::keys::{Error, check};
use super::precise;
use crate::{KernelName, OrbSettings};

/// Each is as many as fit the 128 MiB that every device can bind.
const MAX_ORBS: usize = 1 << 20;
const MAX_PARTICLES: usize = 1 << 23;
const MAX_BRICKS: u32 = 1 << 16;
/// With more in the space of one, a frame would take long enough for the driver to end it.
const MAX_PILED: u32 = 4000;

/// Particles in their entity's own space.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Particles {
    /// Their centres.
    pub positions: Vec<Vec3>,
    /// None, or one for each.
    pub radii: Vec<f32>,
    /// None, or one for each: what white light becomes after `tint_depth`.
    pub colors: Vec<LinearRgba>,
    /// Between particles at rest, if it is known.
    pub spacing: Option<f32>,
}

/// Orbs that blend with one another, or with the kernel `skin` one smooth body over a solver's particles.
#[derive(Component, Clone)]
#[require(Transform, Visibility)]
pub struct Orbs {
    settings: OrbSettings,
    particles: Arc<Particles>,
    /// What the first particles gave, so that a simulation does not flicker, and the point that orbs are stored about.
    sizing: Option<(Arc<Sizing>, DVec3)>,
    /// The entity's own turn and scale.
    pose: DMat3,
    pub(crate) snapshot: Option<Arc<Snapshot>>,
}

/// One moment of a group, in the world's axes and metres.
pub(crate) struct Snapshot {
    /// About the entity's translation.
    pub center: DVec3,
    pub spheres: Vec<glam::Vec4>,
    pub details: Vec<[u32; 2]>,
    pub survey: Survey,
    pub skin: Option<Skin>,
    pub look: Look,
}

impl Particles {
    /// With no radii or colours.
    pub fn new(positions: Vec<Vec3>) -> Self {
        Self { positions, ..default() }
    }

    /// Those that the keys `spheres` and `scatter` give.
    fn written(settings: &OrbSettings) -> Self {
        let listed = settings.spheres.iter().map(|&[x, y, z, radius]| (DVec3::new(x, y, z), radius));
        let scattered = settings.scatter.iter().flat_map(|scatter| scatter.spheres(settings.radius));
        let all = listed.chain(scattered).take(MAX_PARTICLES + 1);
        let (positions, radii) = all.map(|(center, radius)| (super::rounded(center), radius as f32)).unzip();
        Self { positions, radii, ..default() }
    }

    fn check(&self) -> Result<(), Problem> {
        let count = self.positions.len();
        let refuse = |message: String| Err(Problem::new(message));
        if let Some(given) = [self.radii.len(), self.colors.len()].into_iter().find(|it| ![0, count].contains(it)) {
            return refuse(format!("{count} particles have {given} radii or colours. Give one for each"));
        }
        let is_sound = |index: &usize| {
            self.positions[*index].is_finite() && self.radii.get(*index).is_none_or(|it| (0.0..f32::MAX).contains(it))
        };
        match (0..count).find(|index| !is_sound(index)) {
            Some(index) => refuse(format!("particle {index} has no finite place and radius. Mend or remove it")),
            None if self.spacing.is_some_and(|it| !(it > 0.0 && it.is_finite())) => {
                refuse("give a spacing over 0".into())
            }
            None => Ok(()),
        }
    }
}

impl Orbs {
    /// From the keys of a scene's `[[orbs]]`, with the particles of its `spheres` and `scatter`. Its `position` is left to
    /// the entity's transform, and its `file` to [`Self::set_particles`].
    pub fn new(settings: OrbSettings) -> Result<Self, Error> {
        check("orbs", &settings)?;
        let particles = Arc::new(Particles::written(&settings));
        Self { settings, particles, sizing: None, pose: DMat3::IDENTITY, snapshot: None }.remade()
    }

    /// Its keys.
    pub fn settings(&self) -> &OrbSettings {
        &self.settings
    }

    /// Changes its keys, and works its sizes out anew. If a key is then wrong, none changes.
    pub fn edit(&mut self, change: impl FnOnce(&mut OrbSettings)) -> Result<(), Error> {
        let mut edited = Self { sizing: None, ..self.clone() };
        change(&mut edited.settings);
        check("orbs", &edited.settings)?;
        let listing = |it: &OrbSettings| (it.spheres.clone(), it.scatter.clone(), it.scatter.as_ref().and(it.radius));
        if listing(&edited.settings) != listing(&self.settings) {
            edited.particles = Arc::new(Particles::written(&edited.settings));
        }
        edited.remade().map(|orbs| *self = orbs)
    }

    /// Shows other particles, such as a simulation's next step. Sizes that were worked out from the first stay.
    pub fn set_particles(&mut self, particles: Particles) -> Result<(), Error> {
        Self { particles: Arc::new(particles), ..self.clone() }.remade().map(|orbs| *self = orbs)
    }

    fn remade(mut self) -> Result<Self, Error> {
        self.particles.check().at("orbs")?;
        let Particles { positions, radii, spacing, .. } = &*self.particles;
        if positions.is_empty() {
            return Ok(Self { snapshot: None, ..self });
        }
        let (sizing, center) = self.sizing.clone().unwrap_or_else(|| {
            let (positions, radii) = (Vec::from_iter(positions.iter().copied().map(precise)), radii.iter().copied());
            let sizing =
                Sizing::new(&self.settings, &positions, &Vec::from_iter(radii.map(f64::from)), spacing.map(f64::from));
            (Arc::new(sizing), median_of(&positions))
        });
        self.snapshot = Some(Arc::new(self.snapshot_with(&sizing, center).at("orbs")?));
        Ok(Self { sizing: Some((sizing, center)), ..self })
    }

    fn snapshot_with(&self, sizing: &Sizing, center: DVec3) -> Result<Snapshot, Problem> {
        let (settings, Particles { positions, radii, colors, .. }) = (&self.settings, &*self.particles);
        let most = if sizing.skin.is_some() { MAX_PARTICLES } else { MAX_ORBS };
        if positions.len() > most {
            return Err(Problem::new(format!("there are more than {most} particles. Split them")));
        }
        let upright =
            if settings.up == Up::Z { DMat3::from_cols(DVec3::X, DVec3::NEG_Z, DVec3::Y) } else { DMat3::IDENTITY };
        let (placing, scale) = (self.pose * upright * settings.scale, self.pose.determinant().abs().cbrt());
        let sphere = |(index, position): (usize, &Vec3)| {
            let radius = radii.get(index).map_or(sizing.radius, |radius| f64::from(*radius) * settings.scale);
            (placing * (precise(*position) - center)).extend(scale * radius).as_vec4()
        };
        let spheres = Vec::from_iter(positions.iter().enumerate().map(sphere));
        let blend = if settings.kernel == KernelName::Trace { 0.0 } else { scale as f32 * sizing.blend };
        let survey = Survey::of(&spheres, blend);
        let skin = sizing.skin.map(|mut skin| {
            skin.spacing *= scale as f32;
            skin.fitted(&spheres)
        });
        match skin {
            Some(skin) if skin.bricks(&survey) > MAX_BRICKS => {
                return Err(Problem::new("the particles are spread too widely for a skin. Lower `skin.detail`"));
            }
            None if survey.densest > MAX_PILED => {
                return Err(Problem::new(format!(
                    "about {} lie in the space of one. Lower `radius` and `blend`",
                    survey.densest
                )));
            }
            _ => {}
        }

        let palette = match colors.is_empty() {
            true => Vec::from_iter(settings.colors.iter().map(|color| color.linear())),
            false => colors.iter().map(|color| color.to_f32_array_no_alpha().into()).collect(),
        };
        let details =
            Vec::from_iter(palette.iter().cycle().take(spheres.len()).map(|it| detail(*it, glam::Vec3::ZERO)));
        let mut look = settings.look(&survey, skin);
        look.color = if details.is_empty() { settings.color.linear() } else { glam::Vec3::ONE };
        Ok(Snapshot { center: placing * center, spheres, details, survey, skin, look })
    }
}

/// Shaders can only move a group, so one that is turned or scaled is made again.
pub(crate) fn follow_poses(mut groups: Query<(&mut Orbs, &GlobalTransform)>) {
    for (mut orbs, placed) in &mut groups {
        let pose = DMat3::from_cols_array(&placed.affine().matrix3.to_cols_array().map(f64::from));
        if pose != orbs.pose {
            let posed = Orbs { pose, snapshot: None, ..orbs.clone() };
            let remade =
                pose.determinant().is_normal().then(|| posed.clone().remade().inspect_err(|error| warn!("{error}")));
            *orbs = remade.and_then(Result::ok).unwrap_or(posed);
        }
    }
}
