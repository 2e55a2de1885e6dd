//! What is under and over a place: the lands, and the meshes that do not move.

use std::sync::OnceLock;

use glam::{DVec2, DVec3, Vec3Swizzles};
use meniscus_frame::Bounds;

use crate::land::Ground;
use crate::overhead::{Crossing, Overhead};
use crate::solid::{Owner, Solid};

/// A scene's fixed surfaces.
pub struct Footing {
    pub(crate) ground: Ground,
    meshes: Vec<(Bounds, Solid, OnceLock<Overhead>)>,
}

impl Footing {
    /// Of the `solids`, those that are loose or are land are left out.
    pub fn new<'a>(ground: &Ground, solids: impl IntoIterator<Item = &'a Solid>) -> Self {
        let fixed = solids.into_iter().filter(|solid| !(solid.is_loose || solid.is_land() || solid.is_foliage));
        Self {
            ground: ground.clone(),
            meshes: fixed.map(|it| (it.draw.bounds(), it.clone(), OnceLock::new())).collect(),
        }
    }

    /// The land; or where there is none, the highest mesh under `ceiling`.
    pub fn under(&self, at: DVec2, ceiling: f64) -> Option<Crossing> {
        let meshes = || self.crossings(at, f64::MIN).map(|it| it.0).filter(|it| it.height <= ceiling);
        let top =
            self.ground.top(at).map(|it| it.0).or_else(|| meshes().max_by(|a, b| a.height.total_cmp(&b.height)))?;
        Some(Crossing { normal: top.normal * top.normal.y.signum(), ..top })
    }

    /// What a point of a table is buried in: a land over it, or another mesh whose top is the first thing above it.
    pub fn cover(&self, point: DVec3, own: Owner) -> Option<Owner> {
        let land = self.ground.top(point.xz()).filter(|(top, _)| top.height > point.y);
        land.map(|(_, number)| Owner::new("land", number)).or_else(|| {
            let above = self
                .crossings(point.xz(), point.y)
                .filter(|(crossing, solid)| crossing.height > point.y && solid.owner != Some(own));
            let (first, solid) = above.min_by(|a, b| a.0.height.total_cmp(&b.0.height))?;
            solid.owner.filter(|_| first.normal.y > 0.0)
        })
    }

    /// Of the meshes that reach over `floor`.
    fn crossings(&self, at: DVec2, floor: f64) -> impl Iterator<Item = (Crossing, &Solid)> {
        let over = self
            .meshes
            .iter()
            .filter(move |(Bounds { min, max }, ..)| max.y > floor && at.clamp(min.xz(), max.xz()) == at);
        over.flat_map(move |(_, solid, overhead)| {
            overhead.get_or_init(|| Overhead::new(solid.triangles())).crossings(at).map(move |it| (it, solid))
        })
    }
}
