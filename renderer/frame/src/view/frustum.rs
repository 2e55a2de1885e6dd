//! The space that a view can see.

use glam::{DMat4, DVec3, DVec4};
use meniscus_geometry::Bounds;

/// A box this share of its distance outside a plane still counts, since the GPU rounds to single precision.
const SLACK: f64 = 1e-5;

/// The four sides of a view, and its clip plane. Each plane's normal is a unit vector that points inwards.
pub(crate) struct Frustum {
    origin: DVec3,
    planes: [DVec4; 5],
}

impl Frustum {
    /// Both the projection and the plane are about `origin`. The sides are sums of rows (Gribb and Hartmann 2001).
    pub fn new(origin: DVec3, view_projection: DMat4, clip_plane: DVec4) -> Self {
        let [x, y, w] = [0, 1, 3].map(|row| view_projection.row(row));
        let [left, right, top, bottom] = [w + x, w - x, w + y, w - y].map(|side| side / side.truncate().length());
        Self { origin, planes: [left, right, top, bottom, clip_plane] }
    }

    /// False only if the box lies wholly outside one plane.
    pub fn meets(&self, bounds: Bounds) -> bool {
        let (center, half) = (bounds.center() - self.origin, bounds.size() / 2.0);
        let slack = SLACK * (center.abs() + half).element_sum();
        !self.planes.iter().any(|plane| plane.dot(center.extend(1.0)) + plane.truncate().abs().dot(half) < -slack)
    }
}
