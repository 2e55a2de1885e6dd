//! A mesh in its place in the scene.

use std::sync::Arc;

use glam::DVec3;
use meniscus_frame::{Bounds, Draw, MeshData};

use crate::cells::PlacementCell;

/// A table of the scene file, in one of its lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Owner {
    /// The top-level key, such as `mesh`.
    pub list: &'static str,
    /// From 0.
    pub number: usize,
}

impl Owner {
    /// That table of that list.
    pub fn new(list: &'static str, number: usize) -> Self {
        Self { list, number }
    }
}

/// Points on what a table has made. If all are buried, that is warned of.
pub struct Sight {
    /// The table.
    pub owner: Owner,
    /// The one within that, such as an emitter. It may be meant to be in a mesh, so only a land hides it.
    pub part: Option<Owner>,
    /// In the world.
    pub points: Vec<DVec3>,
}

impl Sight {
    /// Of a whole table.
    pub fn new(list: &'static str, number: usize, points: Vec<DVec3>) -> Self {
        Self { owner: Owner::new(list, number), part: None, points }
    }
}

/// One mesh with one material, placed in the world. A model file gives one for each primitive.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solid {
    /// Its `[[mesh]]` table's name, then those of its model's nodes from the root down.
    pub names: Vec<String>,
    /// Shared by the solids of one copy of one `[[mesh]]`, which move together.
    pub instance: usize,
    /// The custom properties of its model node.
    pub properties: serde_json::Value,
    /// Its triangles, before the draw's transform.
    pub data: Arc<MeshData>,
    /// How to draw it.
    pub draw: Draw,
    /// How far it has moved since it was placed.
    #[deprecated = "use `World::placement` and `World::place`"]
    pub motion: PlacementCell,
    /// Whether a pack will move it.
    pub is_loose: bool,
    /// Whether it is an open vessel, which liquids keep out of.
    pub is_vessel: bool,
    /// Whether it is a tree, which bodies and currents pass through.
    #[doc(hidden)]
    pub is_foliage: bool,
    /// The table that made it, if it is a `[[mesh]]`'s or a `[[land]]`'s.
    #[doc(hidden)]
    pub owner: Option<Owner>,
}

impl Solid {
    #[allow(deprecated)]
    pub(crate) fn new(data: Arc<MeshData>, draw: Draw, instance: usize, motion: PlacementCell) -> Self {
        let (names, properties) = Default::default();
        Self {
            names,
            instance,
            properties,
            data,
            draw,
            motion,
            is_loose: false,
            is_vessel: false,
            is_foliage: false,
            owner: None,
        }
    }

    /// Those of the tables that have one copy. A scatter holds nothing up and hides nothing, which keeps searches short.
    #[doc(hidden)]
    pub fn unscattered(solids: &[Self]) -> impl Iterator<Item = &Self> {
        solids.chunk_by(|a, b| a.owner == b.owner).filter(|it| it[0].instance == it[it.len() - 1].instance).flatten()
    }

    /// Whether it is a tile of a land.
    #[doc(hidden)]
    pub fn is_land(&self) -> bool {
        self.owner.is_some_and(|owner| owner.list == "land")
    }

    /// How many times `direction` a ray goes before it meets it as it was placed, if that is under `farthest`.
    #[doc(hidden)]
    pub fn met_by(&self, origin: DVec3, direction: DVec3, farthest: f64) -> Option<f64> {
        let Bounds { min, max } = self.draw.bounds().grown(1e-9);
        let [to_least, to_most] = [min, max].map(|corner| (corner - origin) / direction);
        if to_least.min(to_most).max_element().max(0.0) > to_least.max(to_most).min_element().min(farthest) {
            return None;
        }
        let meet = |corners: [DVec3; 3]| {
            let [a, b, c] = corners.map(|corner| corner - origin);
            let volumes = DVec3::new(b.cross(c).dot(direction), c.cross(a).dot(direction), a.cross(b).dot(direction));
            let distance = a.dot(b.cross(c)) / volumes.element_sum();
            (volumes.min_element() * volumes.max_element() >= 0.0 && distance > 0.0 && distance < farthest)
                .then_some(distance)
        };
        self.triangles().filter_map(meet).reduce(f64::min)
    }

    /// Its draw, where it now is.
    #[deprecated = "use `World::placement`"]
    #[allow(deprecated)]
    pub fn moved(&self) -> Draw {
        let mut draw = self.draw.clone();
        draw.transform = self.motion.get() * draw.transform;
        draw
    }

    /// Its triangles as it was placed, counter-clockwise from outside.
    pub fn triangles(&self) -> impl Iterator<Item = [DVec3; 3]> {
        let transform = self.draw.transform;
        let flips = transform.matrix3.determinant() < 0.0;
        self.data.corners().map(move |[a, b, c]| {
            if flips { [a, c, b] } else { [a, b, c] }.map(|corner| transform.transform_point3(corner.as_dvec3()))
        })
    }
}
