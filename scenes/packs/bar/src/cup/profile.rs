//! The shape of a cavity: each row of the drawing is a disc seen from the side.

use std::f64::consts::PI;

use glam::FloatExt;

pub const ML_PER_CUBIC_METRE: f64 = 1e6;

/// One disc, in metres from the cup's foot.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub y: f64,
    pub center: f64,
    pub radius: f64,
}

#[derive(Clone, Debug)]
pub struct Profile {
    /// At least two, from the bottom up.
    rows: Vec<Row>,
    /// The millilitres below each of them.
    volumes: Vec<f64>,
    pub floor: f64,
    pub brim: f64,
    /// Above the brim if the far side of the rim is drawn.
    pub top: f64,
    pub widest: f64,
}

impl Profile {
    pub fn new(rows: Vec<Row>, brim: f64) -> Self {
        let widest = rows.iter().map(|row| row.radius).fold(0.0, f64::max);
        let mut volumes = vec![0.0];
        rows.windows(2).for_each(|pair| volumes.push(volumes[volumes.len() - 1] + frustum(pair[0], pair[1])));
        Self { floor: rows[0].y, brim, top: rows[rows.len() - 1].y, widest, rows, volumes }
    }

    /// The disc at a height, or the nearest one.
    pub fn row(&self, y: f64) -> Row {
        let next = self.rows.partition_point(|row| row.y <= y).clamp(1, self.rows.len() - 1);
        let (low, high) = (self.rows[next - 1], self.rows[next]);
        let share = f64::inverse_lerp(low.y, high.y, y).clamp(0.0, 1.0);
        Row { y, center: low.center.lerp(high.center, share), radius: low.radius.lerp(high.radius, share) }
    }

    /// The height that is `share` of the way from the floor to the brim.
    pub fn height_at(&self, share: f64) -> f64 {
        self.floor.lerp(self.brim, share)
    }

    /// In millilitres.
    pub fn volume_below(&self, y: f64) -> f64 {
        let y = y.clamp(self.floor, self.top);
        let below = self.rows.partition_point(|row| row.y <= y).saturating_sub(1);
        self.volumes[below] + frustum(self.rows[below], self.row(y))
    }
}

fn frustum(low: Row, high: Row) -> f64 {
    let mean_square = (low.radius.powi(2) + low.radius * high.radius + high.radius.powi(2)) / 3.0;
    ML_PER_CUBIC_METRE * PI * mean_square * (high.y - low.y)
}

/// The least height from `low` to `high` at which a quantity that grows with height reaches `wanted`.
pub fn height_where([mut low, mut high]: [f64; 2], wanted: f64, quantity: impl Fn(f64) -> f64) -> f64 {
    for _ in 0..48 {
        let middle = low.midpoint(high);
        *(if quantity(middle) < wanted { &mut low } else { &mut high }) = middle;
    }
    high
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cone_is_half_full_at_the_cube_root_of_a_half() {
        let cone = Profile::new([0.0, 0.03, 0.1].map(|y| Row { y, center: 0.0, radius: y / 2.0 }).into(), 0.1);
        let full = cone.volume_below(0.1);
        assert!((full - 1e6 * PI * 0.05 * 0.05 * 0.1 / 3.0).abs() < 1e-9);
        let half = height_where([0.0, 0.1], full / 2.0, |y| cone.volume_below(y));
        assert!((half - 0.1 * 0.5_f64.cbrt()).abs() < 1e-12);
    }
}
