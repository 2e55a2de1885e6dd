//! A camera in a river.

use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};
use meniscus_frame::Bounds;

use super::Surface;
use crate::volume::Volume;

/// The water is mapped this many widths each way from the camera, but no farther than can be seen in it.
const REACH_IN_WIDTHS: f64 = 12.0;
const FARTHEST: f64 = 60.0;
/// The map is made anew when the camera has moved this share of that reach.
const STEP: f64 = 0.25;

/// The river near the camera.
#[derive(Default)]
pub struct Surroundings(Option<(IVec2, Volume)>);

impl Surroundings {
    /// `heights` holds the whole river.
    pub(super) fn of(&mut self, surface: &Surface, camera: DVec3, width: f64, heights: [f64; 2]) -> &Volume {
        let reach = (REACH_IN_WIDTHS * width).min(FARTHEST);
        let cell = (camera.xz() / (STEP * reach)).round().as_ivec2();
        self.0.take_if(|(known, _)| *known != cell);
        let map = || {
            let middle = cell.as_dvec2() * STEP * reach;
            let corner = |side: f64, y: f64| (middle + side * reach).extend(y).xzy();
            let column = |at: DVec2| surface.ribbon.over(at).map(|calm| [calm.position.y, surface.bottom(&calm)]);
            (cell, Volume::carved(Bounds { min: corner(-1.0, heights[0]), max: corner(1.0, heights[1]) }, column))
        };
        &self.0.get_or_insert_with(map).1
    }
}
