//! Triangles seen from above: their corners' shares at a point, and the points of a lattice under them.

use glam::{DVec2, DVec3, IVec2};

/// Twice the area between a point and the side that faces each corner. Over their sum, they are the corners' shares there.
#[inline]
pub fn areas_round(point: DVec2, [a, b, c]: [DVec2; 3]) -> DVec3 {
    let (a, b, c) = (a - point, b - point, c - point);
    DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b))
}

/// Each point from `least` to `most` that a triangle is over, with the shares of its corners there. A share may be under
/// zero by `slack`, so that no point falls between two neighbours. A triangle with no area has none.
pub fn points_under(
    [a, b, c]: [DVec2; 3],
    [least, most]: [DVec2; 2],
    slack: f64,
) -> impl Iterator<Item = (IVec2, DVec3)> {
    let (from, to) = (a.min(b).min(c).ceil().max(least).as_ivec2(), a.max(b).max(c).floor().min(most).as_ivec2());
    let area = (b - a).perp_dot(c - a);
    let points = (from.y..=to.y).flat_map(move |y| (from.x..=to.x).map(move |x| IVec2::new(x, y)));
    points.filter_map(move |point| {
        let shares = areas_round(point.as_dvec2(), [a, b, c]) / area;
        (area != 0.0 && shares.min_element() >= -slack).then_some((point, shares))
    })
}
