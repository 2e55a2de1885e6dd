//! How far down a river with no thickness reaches.

use glam::{DVec2, DVec3, Vec3Swizzles};
use meniscus_pack::Solid;

use super::course::Course;
use crate::floor;

/// Its greatest depth, in widths.
const DEEPEST: f64 = 2.0;
/// Its depth in metres where it runs through the air over other water, unless that is nearer than twice this.
const IN_THE_AIR: f64 = 0.8;
/// Other water that is no farther down than this, in metres, is the same water.
const SAME_WATER: f64 = 0.6;
const SAMPLES: usize = 32;

/// Depths at even steps through a course's stations.
pub struct Depths(Vec<Depth>);

#[derive(Clone, Copy)]
struct Depth {
    metres: f64,
    is_in_the_air: bool,
}

impl Depths {
    /// `water_under` gives the level of the highest other water below a point.
    pub fn new(course: &Course, solids: &[Solid], water_under: impl Fn(DVec2, f64) -> Option<f64>) -> Self {
        if course.is_in_land {
            return Self(vec![Depth { metres: DEEPEST * course.mean_width, is_in_the_air: false }; SAMPLES + 1]);
        }
        let last = course.stations.len() - 1;
        let points: Vec<_> = (0..=SAMPLES).map(|sample| course.stations[sample * last / SAMPLES].center).collect();
        let depth = |(point, floor): (&DVec3, Option<floor::Floor>)| {
            let water = water_under(point.xz(), point.y - SAME_WATER);
            let bare = water.filter(|&level| floor.is_none_or(|floor| floor.top < level));
            let metres = match (bare, floor) {
                (Some(level), _) => IN_THE_AIR.min((point.y - level) / 2.0),
                (None, Some(floor)) => point.y - floor.lowest,
                (None, None) => f64::MAX,
            };
            Depth { metres: metres.min(DEEPEST * course.mean_width), is_in_the_air: bare.is_some() }
        };
        Self(std::iter::zip(&points, floor::under(&points, solids)).map(depth).collect())
    }

    /// The two round a share of the way along.
    fn round(&self, along: f64) -> [Depth; 2] {
        let before = ((along * SAMPLES as f64) as usize).min(SAMPLES - 1);
        [self.0[before], self.0[before + 1]]
    }

    pub fn at(&self, along: f64) -> f64 {
        let [before, after] = self.round(along);
        self.in_the_air(along).unwrap_or(before.metres.max(after.metres))
    }

    /// Its depth, if no bed will show that in a picture.
    pub fn in_the_air(&self, along: f64) -> Option<f64> {
        self.round(along).iter().filter(|depth| depth.is_in_the_air).map(|depth| depth.metres).reduce(f64::min)
    }
}
