//! Where a liquid's grid lies in the world, and when it steps.

use glam::DVec3;
use meniscus_frame::Bounds;
use meniscus_pack::clock::{Pace, TICK};

use crate::settings::Region;

/// The length of a step, in seconds.
pub const STEP: f64 = 1.0 / 60.0;
/// In cubic metres.
pub const LITRE: f64 = 1e-3;
/// `RANGE` in `liquid/step.glsl`, in cells.
const RANGE: DVec3 = DVec3::new(4080.0, 2032.0, 4080.0);
/// A cell holds eight particles.
const SPACINGS_IN_CELL: f64 = 2.0;

/// A liquid leads, so that it meets the solids where they are going.
pub fn pace() -> Pace {
    let mut pace = Pace::new((STEP / TICK).round() as u32);
    pace.leads = true;
    pace
}

#[derive(Clone, Copy, Debug)]
pub struct Space {
    /// A corner of a cell.
    pub origin: DVec3,
    pub spacing: f64,
    /// The walls round the liquid. Those that it lacks are at infinity.
    pub walls: Bounds,
}

impl Space {
    /// A grid about `middle`, whose faces lie along the low walls.
    pub fn new(spacing: f64, middle: DVec3, walls: Bounds) -> Self {
        let brick = 4.0 * SPACINGS_IN_CELL * spacing;
        let anchor = DVec3::select(walls.min.is_finite_mask(), walls.min, DVec3::ZERO);
        Self { origin: anchor + brick * ((middle - anchor) / brick).round(), spacing, walls }
    }

    /// A cell's width in metres.
    pub fn cell(&self) -> f64 {
        SPACINGS_IN_CELL * self.spacing
    }

    pub fn in_cells(&self, point: DVec3) -> DVec3 {
        (point - self.origin) / self.cell()
    }

    /// All that has cells.
    pub fn range(&self) -> Bounds {
        Bounds { min: self.origin - self.cell() * RANGE, max: self.origin + self.cell() * RANGE }
    }

    /// All that liquid can get to.
    pub fn reachable(&self) -> Bounds {
        common(self.walls, self.range())
    }
}

impl Region {
    pub fn bounds(&self) -> Bounds {
        let (middle, half) = (DVec3::from(self.position), DVec3::from(self.size) / 2.0);
        Bounds { min: middle - half, max: middle + half }
    }
}

/// It is inside out if they do not overlap.
pub fn common(a: Bounds, b: Bounds) -> Bounds {
    Bounds { min: a.min.max(b.min), max: a.max.min(b.max) }
}

pub fn holds(outer: Bounds, inner: Bounds) -> bool {
    common(outer, inner) == inner
}

pub fn volume(bounds: Bounds) -> f64 {
    bounds.size().max(DVec3::ZERO).element_product()
}

pub fn ball(centre: DVec3, radius: f64) -> Bounds {
    Bounds { min: centre, max: centre }.grown(radius)
}
