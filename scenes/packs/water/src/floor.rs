//! What water rests on.

use glam::{DVec3, Vec3Swizzles};
use meniscus_frame::Bounds;
use meniscus_pack::{Solid, areas_round};

/// The fixed solid that a point has first under it.
#[derive(Clone, Copy)]
pub struct Floor {
    /// Where it is met.
    pub top: f64,
    /// Its lowest point. The water may reach that far, in a hollow that no sample found.
    pub lowest: f64,
}

/// The floor under each point.
pub fn under(points: &[DVec3], solids: &[Solid]) -> Vec<Option<Floor>> {
    let mut floors = vec![None::<Floor>; points.len()];
    for solid in solids.iter().filter(|solid| !solid.is_loose) {
        let Bounds { min, max } = solid.draw.bounds();
        let is_over = |point: DVec3| point.y > min.y && point.xz().clamp(min.xz(), max.xz()) == point.xz();
        let over: Vec<_> = (0..points.len()).filter(|&index| is_over(points[index])).collect();
        for corners in solid.triangles().take_while(|_| !over.is_empty()) {
            for &index in &over {
                let areas = areas_round(points[index].xz(), corners.map(|corner| corner.xz()));
                if areas.min_element() * areas.max_element() < 0.0 {
                    continue;
                }
                let top = areas.dot(corners.map(|corner| corner.y).into()) / areas.element_sum();
                if top < points[index].y && floors[index].is_none_or(|known| top > known.top) {
                    floors[index] = Some(Floor { top, lowest: min.y });
                }
            }
        }
    }
    floors
}
