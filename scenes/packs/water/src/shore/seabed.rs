//! How deep a sea is over the scene's fixed meshes.

use glam::{DVec2, DVec3, Vec3Swizzles};
use meniscus_frame::Bounds;
use meniscus_pack::{Solid, points_under};

use super::grid::Grid;

/// These are in wavelengths. Waves do not feel a bed that is deeper than the first.
const FELT_DEPTH: f64 = 0.25;
const MARGIN: f64 = 1.5;
const FINEST_SPACING: f64 = 1.0 / 96.0;
/// How far the grid goes on behind the shallows, over their width across the waves, for the shelter that they give.
const LEE: f64 = 1.5;
const MOST_POINTS: f64 = 768.0;

pub struct Seabed {
    pub grid: Grid,
    /// Negative on land.
    pub depths: Vec<f64>,
}

impl Seabed {
    /// `None` if the waves feel nothing. `depth` is that of the open sea.
    pub fn survey(solids: &[Solid], level: f64, depth: f64, wavelength: f64, heading: DVec2) -> Option<Self> {
        let floor = level - depth.min(FELT_DEPTH * wavelength);
        let is_felt =
            |solid: &&Solid| !solid.is_loose && solid.draw.bounds().min.y < level && solid.draw.bounds().max.y > floor;
        let triangles = || solids.iter().filter(is_felt).flat_map(Solid::triangles);
        let shallows = Bounds::around(triangles().filter(|corners| corners.iter().any(|it| it.y > floor)).flatten())?;

        let lee = heading * (LEE * shallows.size().xz().dot(heading.perp().abs())).min(6.0 * wavelength);
        let corner = shallows.min.xz() + lee.min(DVec2::ZERO) - MARGIN * wavelength;
        let extent = shallows.max.xz() + lee.max(DVec2::ZERO) + MARGIN * wavelength - corner;
        let spacing = (FINEST_SPACING * wavelength)
            .max(extent.element_product().sqrt() / MOST_POINTS)
            .max(extent.max_element() / 4000.0);
        let grid = Grid { corner, spacing, size: (extent / spacing).ceil().as_uvec2() + 2 };

        // Waves pass under whatever has an underside in the air, such as a pier's deck.
        let (mut ceilings, mut tops) = (vec![f64::MAX; grid.count()], vec![level - depth; grid.count()]);
        let is_underside = |[a, b, c]: &[DVec3; 3]| (b - a).cross(c - a).y < 0.0;
        for corners in triangles().filter(is_underside) {
            cover(&grid, corners, |index, height| ceilings[index] = ceilings[index].min(height));
        }
        for corners in triangles().filter(|corners| !is_underside(corners)) {
            cover(&grid, corners, |index, height| {
                if ceilings[index] < level || height < ceilings[index] {
                    tops[index] = tops[index].max(height);
                }
            });
        }
        Some(Self { grid, depths: tops.into_iter().map(|top| level - top).collect() })
    }
}

/// Gives `take` each point of the grid that a triangle is over, with its height there.
fn cover(grid: &Grid, corners: [DVec3; 3], mut take: impl FnMut(usize, f64)) {
    let on_grid = corners.map(|corner| (corner.xz() - grid.corner) / grid.spacing);
    for (point, shares) in points_under(on_grid, [DVec2::ZERO, grid.size.as_dvec2() - 1.0], 1e-9) {
        if let Some(index) = grid.index(point) {
            take(index, shares.dot(corners.map(|corner| corner.y).into()));
        }
    }
}
