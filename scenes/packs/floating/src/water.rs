//! What the water does to a hull: buoyancy and drag, summed over its wet triangles.

use glam::Vec3;

pub const GRAVITY: f32 = 9.81;
/// The drag coefficient of a face that meets the water head on, shared between the faces ahead and behind.
const PRESSURE_DRAG: f32 = 0.55;
const SKIN_DRAG: f32 = 0.008;
/// A slow body still loses energy, to the waves that it makes: as if it moved at this share of `sqrt(g * size)`.
const WAVE_MAKING: f32 = 0.25;
/// An upright face makes this share of the waves that a level one does, and a sliding face this share.
const SIDEWAYS_SHARE: f32 = 0.1;
const SLIDING_SHARE: f32 = 0.25;

/// A vertex of a hull, about the centre of mass.
#[derive(Clone, Copy, Debug)]
pub struct Sounding {
    pub offset: Vec3,
    /// Metres under the surface.
    pub depth: f32,
    /// Its velocity through the water.
    pub slip: Vec3,
}

/// Sums over the wet part of a hull, for water of unit density.
#[derive(Clone, Copy, Debug, Default)]
pub struct Immersion {
    pub volume: f32,
    /// The volume times its centroid.
    pub moment: Vec3,
    pub drag: Vec3,
    pub drag_torque: Vec3,
    /// How fast drag grows with speed, and buoyancy with depth. A step is stable only if it allows for both.
    pub damping: f32,
    pub stiffness: f32,
}

impl Sounding {
    /// The point between two that lies on the surface.
    pub fn surfacing(self, other: Self) -> Self {
        let share = self.depth / (self.depth - other.depth);
        Self { offset: self.offset.lerp(other.offset, share), depth: 0.0, slip: self.slip.lerp(other.slip, share) }
    }
}

impl Immersion {
    /// `size` is the edge of a cube of the hull's volume.
    pub fn of(triangles: impl Iterator<Item = [Sounding; 3]>, size: f32) -> Self {
        let (mut sums, least_speed) = (Self::default(), WAVE_MAKING * (GRAVITY * size).sqrt());
        for corners in triangles {
            let is_wet = corners.each_ref().map(|corner| corner.depth > 0.0);
            // The corner that is alone on its side of the surface comes first.
            let first = (0..3).find(|&it| is_wet[it] != is_wet[(it + 1) % 3] && is_wet[it] != is_wet[(it + 2) % 3]);
            let corner = |step: usize| corners[(first.unwrap_or(0) + step) % 3];
            let (a, b, c) = (corner(0), corner(1), corner(2));
            match (first.is_some(), a.depth > 0.0) {
                (false, false) => {}
                (false, true) => sums.add([a, b, c], least_speed),
                (true, true) => sums.add([a, a.surfacing(b), a.surfacing(c)], least_speed),
                (true, false) => {
                    sums.add([b.surfacing(a), b, c], least_speed);
                    sums.add([b.surfacing(a), c, c.surfacing(a)], least_speed);
                }
            }
        }
        sums
    }

    /// The water over a face that looks down is displaced, and that over one that looks up is given back.
    fn add(&mut self, [a, b, c]: [Sounding; 3], least_speed: f32) {
        let area = (b.offset - a.offset).cross(c.offset - a.offset) / 2.0;
        let depths = Vec3::new(a.depth, b.depth, c.depth);
        let [p, q, r] = [a, b, c].map(|corner| corner.offset + corner.depth / 2.0 * Vec3::Y);
        self.volume -= area.y * depths.element_sum() / 3.0;
        // The exact integral of a product of two linear functions over a triangle.
        self.moment -= area.y / 12.0 * (a.depth * p + b.depth * q + c.depth * r + depths.element_sum() * (p + q + r));
        self.stiffness -= GRAVITY * area.y;

        let (normal, size) = area.normalize_and_length();
        let share = size / 3.0;
        // The middles of the edges also feel a face that turns about its own centre.
        for (from, to) in [(a, b), (b, c), (c, a)] {
            let (slip, offset) = (from.slip.midpoint(to.slip), from.offset.midpoint(to.offset));
            let head_on = slip.dot(normal);
            let pressure =
                share * (0.5 * PRESSURE_DRAG * head_on.abs() + least_speed * normal.y.abs().max(SIDEWAYS_SHARE));
            let friction = share * SKIN_DRAG * (0.5 * slip.length() + SLIDING_SHARE * least_speed);
            let force = -pressure * head_on * normal - friction * (slip - head_on * normal);
            self.drag += force;
            self.drag_torque += offset.cross(force);
            self.damping += pressure + friction;
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::Quat;
    use meniscus_frame::noise::random;
    use meniscus_frame::shapes::cuboid;

    use super::*;

    #[test]
    fn the_wet_volume_and_its_centroid_match_a_count_of_points() {
        for seed in 0..12 {
            let turn = Quat::from_scaled_axis(Vec3::from([0, 1, 2].map(|axis| 3.0 * random(seed, axis))));
            let depth = |point: Vec3| 0.6 * random(seed, 3) - 0.2 + 0.3 * point.x - point.y;
            let sounding =
                |corner: Vec3| Sounding { offset: turn * corner, depth: depth(turn * corner), slip: Vec3::ZERO };
            let found = Immersion::of(cuboid().corners().map(|corners| corners.map(sounding)), 1.0);

            let lattice = (0..64_000_u16).map(|it| Vec3::from([it % 40, it / 40 % 40, it / 1600].map(f32::from)));
            let wet: Vec<_> =
                lattice.map(|it| turn * ((it + 0.5) / 40.0 - 0.5)).filter(|it| depth(*it) > 0.0).collect();
            assert!((found.volume - wet.len() as f32 / 64_000.0).abs() < 0.002);
            assert!(found.moment.abs_diff_eq(wet.iter().sum::<Vec3>() / 64_000.0, 0.001));
        }
    }
}
