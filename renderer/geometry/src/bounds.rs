//! Axis-aligned boxes.

use glam::{BVec3, DAffine3, DVec3};

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// Its least corner.
    pub min: DVec3,
    /// Its greatest corner.
    pub max: DVec3,
}

impl Bounds {
    /// The box around `points`, if there are any.
    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    /// The box around both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Whether the two share a point.
    #[doc(hidden)]
    pub fn overlaps(self, other: Self) -> bool {
        self.max.min(other.max).cmpge(self.min.max(other.min)).all()
    }

    /// The box grown by `margin` on every side.
    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The box around this one after a transform.
    pub fn transformed(self, transform: DAffine3) -> Self {
        let (center, half) = (transform.transform_point3(self.center()), transform.matrix3.abs() * self.size() / 2.0);
        Self { min: center - half, max: center + half }
    }

    /// Its middle.
    pub fn center(self) -> DVec3 {
        self.min.midpoint(self.max)
    }

    /// Its full extents.
    pub fn size(self) -> DVec3 {
        self.max - self.min
    }

    /// Its eight corners.
    pub fn corners(self) -> [DVec3; 8] {
        std::array::from_fn(|bits| {
            DVec3::select(BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0), self.max, self.min)
        })
    }
}
