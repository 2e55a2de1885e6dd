//! Triangles seen from above, on a lattice of whole numbers.

use glam::{DVec2, DVec3, IVec2};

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
        let [a, b, c] = [a, b, c].map(|corner| corner - point.as_dvec2());
        let shares = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)) / area;
        (area != 0.0 && shares.min_element() >= -slack).then_some((point, shares))
    })
}
