//! Surface queries, which packs share without knowing one another.

use std::sync::Arc;

use glam::{DVec2, DVec3};

/// A liquid's surface over one point of the ground plane.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SurfacePoint {
    /// Its y.
    pub height: f64,
    /// Its upward normal.
    pub normal: DVec3,
    /// The liquid's velocity there, in metres a second.
    pub flow: DVec3,
    /// The y below which there is no more of this liquid.
    pub bottom: f64,
}

impl SurfacePoint {
    /// A point of a surface.
    pub fn new(height: f64, normal: DVec3, flow: DVec3, bottom: f64) -> Self {
        Self { height, normal, flow, bottom }
    }
}

/// The highest surface of several liquids over `(x, z)`, among those that reach down to `height`.
pub fn highest_surface(liquids: &[Arc<dyn Liquid>], at: DVec2, height: f64, time: f64) -> Option<SurfacePoint> {
    let surfaces = liquids.iter().filter_map(|liquid| liquid.surface(at, time));
    surfaces.filter(|surface| surface.bottom <= height).max_by(|a, b| a.height.total_cmp(&b.height))
}

/// A liquid with a free surface.
pub trait Liquid: Send + Sync {
    /// The surface over `(x, z)` at a time, as it is drawn; `None` outside its outline.
    fn surface(&self, at: DVec2, time: f64) -> Option<SurfacePoint>;

    /// Whether its waves come from a spectrum, so that wakes on it should disperse as they do.
    #[doc(hidden)]
    fn is_spectral(&self) -> bool {
        false
    }
}
