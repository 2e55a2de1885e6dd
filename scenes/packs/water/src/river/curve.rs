//! A river's middle line, as a chain of cubic Béziers.

use glam::{DVec2, DVec3, Vec3Swizzles};
use meniscus_pack::{At, Problem, Result};

use crate::settings::river::RiverSettings;

/// Points nearer than this, in metres, are one.
const SAME_POINT: f64 = 1e-4;

/// The curve between two points.
#[derive(Clone, Copy, Debug)]
pub struct Bezier {
    /// Which of the river's points it runs from and to.
    pub ends: [usize; 2],
    pub controls: [DVec3; 4],
}

impl Bezier {
    pub fn at(&self, t: f64) -> DVec3 {
        let ([a, b, c, d], s) = (self.controls, 1.0 - t);
        // About its start, so that a coordinate that does not change is exact.
        a + 3.0 * s * t * (s * (b - a) + t * (c - a)) + t * t * t * (d - a)
    }

    /// No less than its length.
    pub fn longest(&self) -> f64 {
        self.controls.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
    }
}

pub fn chain(river: &RiverSettings) -> Result<Vec<Bezier>> {
    let knots = river.knots();
    let point = |index: usize| knots[index];
    let mut distinct: Vec<_> = (0..knots.len()).collect();
    distinct.dedup_by(|a, b| point(*a).distance(point(*b)) < SAME_POINT);
    if distinct.len() < 2 {
        return Err(Problem::new("a river needs two or more distinct points. Add one, or move one").at(river.way()));
    }

    let chords: Vec<_> = distinct.windows(2).map(|pair| point(pair[1]) - point(pair[0])).collect();
    let handle = |knot: usize, chord: DVec3| {
        let given = river.handles.get(distinct[knot]).map(|it| DVec3::from(*it)).filter(|it| *it != DVec3::ZERO);
        let given = given.map(|handle| if river.plan.is_empty() { handle } else { handle.with_y(0.0) });
        given.unwrap_or_else(|| automatic(chords[knot.max(1) - 1], chords[knot.min(chords.len() - 1)], chord))
    };
    let bezier = |(knot, &chord): (usize, &DVec3)| {
        let ends = [distinct[knot], distinct[knot + 1]];
        let [from, to] = ends.map(point);
        Bezier { ends, controls: [from, from + handle(knot, chord), to - handle(knot + 1, chord), to] }
    };
    Ok(chords.iter().enumerate().map(bezier).collect())
}

/// The handle between two chords, for the curve along `chord`, which is one of them.
///
/// It is sized by the run over the ground, so a sheer drop stays sheer, and its slope never takes water uphill.
fn automatic(before: DVec3, after: DVec3, chord: DVec3) -> DVec3 {
    let [entering, leaving] = [before, after].map(|it| it.xz().normalize_or_zero());
    let heading = (entering + leaving).try_normalize().filter(|_| entering.dot(leaving) > -0.9999);
    let heading: DVec2 = heading.unwrap_or(entering.perp());
    let [run_before, run_after] = [before, after].map(|it| it.xz().length() / it.y);
    let slope = if before.y * after.y > 0.0 { 2.0 / (run_before + run_after) } else { 0.0 };
    let run = chord.xz().length() / 3.0;
    let rise = if run > 0.0 { slope * run } else { chord.y / 3.0 };
    (run * heading).extend(rise).xzy()
}
