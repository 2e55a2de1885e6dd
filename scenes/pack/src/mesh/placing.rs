//! Where the copies of a `[[mesh]]` go: in its groups and its array, scattered, and on the ground.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{DAffine3, DQuat, DVec2, DVec3, Vec3Swizzles};
use meniscus_frame::Bounds;
use meniscus_frame::noise::{fbm, hash, random};
use rayon::prelude::*;

use super::MeshSettings;
use crate::footing::Footing;
use crate::groups::turn;
use crate::loader::Loader;
use crate::model::Model;
use crate::solid::Solid;
use crate::{At, Problem, Result};

/// How many places a scattered copy tries before it is left out.
const TRIES: u32 = 64;

impl MeshSettings {
    /// For each of its group's `frames`, the copies that found a place: each one's variety, and the way from that
    /// model's axes to the world's.
    pub(super) fn places(
        &self,
        frames: &[DAffine3],
        varieties: &[Arc<Model>],
        loader: &Loader,
    ) -> Result<Vec<Vec<(usize, DAffine3)>>> {
        self.check_limits().at("scatter")?;
        let footing = self.on_ground.then(|| Footing::new(&loader.ground, Solid::unscattered(&loader.solids)));
        let fitted = Vec::from_iter(varieties.iter().map(|model| self.fitted(model)));
        let place = |origin: DAffine3, copy: u32| {
            let variety = copy as usize % varieties.len();
            let (fit, bounds) = fitted[variety];
            Some((variety, self.placement(origin, copy, bounds, footing.as_ref())? * fit))
        };
        let within = |frame: &DAffine3| {
            let origins =
                self.array.copies().map(|step| *frame * DAffine3::from_translation(self.position.into()) * step);
            let copies = || (0..self.scatter.count).into_par_iter().with_min_len(64);
            origins.flat_map(|origin| copies().filter_map(|copy| place(origin, copy)).collect::<Vec<_>>()).collect()
        };
        Ok(frames.iter().map(within).collect())
    }

    fn check_limits(&self) -> Result<()> {
        let scatter = &self.scatter;
        let clumps = scatter.clumps.map(|width| [width; 2]);
        let limits = [
            ("heights", scatter.heights),
            ("slopes", scatter.slopes),
            ("from_rivers", scatter.from_rivers),
            ("clumps", clumps),
        ];
        limits.into_iter().try_for_each(|(key, limits)| match limits {
            Some(_) if !self.on_ground => {
                Err(Problem::new("this is a limit on the ground. Add `on_ground = true`").at(key))
            }
            Some([least, most]) if least > most => Err(Problem::new("the lesser limit comes first. Swap them").at(key)),
            _ => Ok(()),
        })
    }

    /// What centres a model and scales it to `size`, if that is given, and its box then.
    fn fitted(&self, model: &Model) -> (DAffine3, Bounds) {
        let bounds = model.bounds().unwrap_or(Bounds { min: DVec3::ZERO, max: DVec3::ZERO });
        let fit = self.size.map_or(DAffine3::IDENTITY, |size| {
            let scale = DVec3::select(bounds.size().cmpgt(DVec3::ZERO), DVec3::from(size) / bounds.size(), DVec3::ONE);
            DAffine3::from_scale(scale) * DAffine3::from_translation(-bounds.center())
        });
        (fit, bounds.transformed(fit))
    }

    /// `None` if it finds no ground that suits it.
    fn placement(&self, origin: DAffine3, copy: u32, bounds: Bounds, footing: Option<&Footing>) -> Option<DAffine3> {
        let Some(footing) = footing else { return Some(origin * self.scattered(copy, 0)) };
        let tries = if self.scatter.count == 1 { 1 } else { TRIES };
        (0..tries).find_map(|attempt| self.stood(origin * self.scattered(copy, attempt), bounds, footing))
    }

    /// About its position. The turn and the size do not depend on the `attempt`.
    fn scattered(&self, copy: u32, attempt: u32) -> DAffine3 {
        let rotation = turn(self.rotation.into());
        if self.scatter.count == 1 {
            return DAffine3::from_quat(rotation);
        }
        let lot = |seed, part| f64::from(random(seed, 5 * copy + part));
        let [angle, distance, lift] = [0, 1, 2].map(|part| lot(self.seed ^ hash(attempt), part));
        let [spin, shrink] = [3, 4].map(|part| lot(self.seed, part));
        let across = DVec2::from_angle(TAU * angle) * distance.sqrt() / 2.0;
        let offset = DVec3::new(across.x, lift - 0.5, across.y) * DVec3::from(self.scatter.extent);
        let scale = DVec3::splat(self.scatter.smallest.powf(shrink.sqrt()));
        DAffine3::from_scale_rotation_translation(scale, DQuat::from_rotation_y(TAU * spin) * rotation, offset)
    }

    fn stood(&self, placed: DAffine3, bounds: Bounds, footing: &Footing) -> Option<DAffine3> {
        let (at, limits) = (placed.translation.xz(), &self.scatter);
        let holds = |[least, most]: [f64; 2], value: f64| (least..=most).contains(&value);
        let is_in_clump = |width: f64| fbm((at / (256.0 * width)).fract().as_vec2(), 256, 3, self.seed) > 0.04;
        let is_allowed = limits.count == 1 || limits.clumps.is_none_or(is_in_clump);
        let ground = is_allowed.then(|| footing.under(at, f64::MAX))??;
        let suits = || {
            limits.heights.is_none_or(|heights| holds(heights, ground.height))
                && limits.slopes.is_none_or(|slopes| holds(slopes, ground.normal.y.min(1.0).acos().to_degrees()))
                && holds(limits.from_rivers.unwrap_or([0.0, f64::MAX]), footing.ground.inland(at))
        };
        (limits.count == 1 || suits()).then(|| {
            let foot = placed.translation.with_y(bounds.transformed(placed).min.y);
            let lean = DQuat::IDENTITY.slerp(DQuat::from_rotation_arc(DVec3::Y, ground.normal), self.lean);
            let height = ground.height + self.position[1] * placed.matrix3.y_axis.length();
            DAffine3::from_rotation_translation(lean, foot.with_y(height)) * DAffine3::from_translation(-foot) * placed
        })
    }
}
