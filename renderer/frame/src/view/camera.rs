//! Cameras, and their projections with reversed z and y pointing down the picture.

use glam::{DMat3, DMat4, DQuat, DVec2, DVec3, DVec4};

/// How a camera projects.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Lens {
    /// A pinhole with this vertical field of view, in radians. It sees to infinity.
    Perspective(f64),
    /// Parallel rays across this height, in metres.
    Orthographic(f64),
}

/// A point of view. It looks along its own -z, with y up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// Where it is.
    pub position: DVec3,
    /// Which way it faces.
    pub rotation: DQuat,
    /// How it projects.
    pub lens: Lens,
    /// Nothing nearer than this is drawn.
    pub near: f64,
    /// The distance to its subject.
    pub focus: f64,
}

impl Camera {
    /// A level camera aimed at `target`. Looking straight down, -z is at the top of the picture.
    pub fn looking_at(position: DVec3, target: DVec3, lens: Lens) -> Self {
        let back = (position - target).normalize_or(DVec3::Z);
        let right = DVec3::Y.cross(back).normalize_or(DVec3::X);
        let rotation = DQuat::from_mat3(&DMat3::from_cols(right, back.cross(right), back));
        Self { position, rotation, lens, near: 0.05, focus: position.distance(target) }
    }

    /// The direction in which it looks.
    pub fn forward(&self) -> DVec3 {
        self.rotation * DVec3::NEG_Z
    }

    /// The point that it is aimed at.
    pub fn target(&self) -> DVec3 {
        self.position + self.forward() * self.focus
    }

    /// The origin and direction of the ray through `uv`, which runs from 0 at the top left to 1.
    /// The direction advances one metre of depth for each unit of its length.
    pub fn ray(&self, uv: DVec2, aspect: f64) -> (DVec3, DVec3) {
        let across = self.rotation * ((2.0 * uv - 1.0) * self.half_extent(aspect) * DVec2::new(1.0, -1.0)).extend(0.0);
        match self.lens {
            Lens::Perspective(_) => (self.position, self.forward() + across),
            Lens::Orthographic(_) => (self.position + across, self.forward()),
        }
    }

    /// Where a point appears, as the `uv` of [`Self::ray`] and a depth; `None` if it is behind the near plane.
    pub fn project(&self, point: DVec3, aspect: f64) -> Option<(DVec2, f64)> {
        let local = self.rotation.inverse() * (point - self.position);
        let clip = self.projection(aspect) * local.extend(1.0);
        (-local.z >= self.near).then(|| (DVec2::new(clip.x, clip.y) / clip.w / 2.0 + 0.5, -local.z))
    }

    /// Half the picture's width and height: in metres, or for a pinhole at one metre's depth.
    pub(crate) fn half_extent(&self, aspect: f64) -> DVec2 {
        let half_height = match self.lens {
            Lens::Perspective(fov) => (fov / 2.0).tan(),
            Lens::Orthographic(height) => height / 2.0,
        };
        DVec2::new(half_height * aspect, half_height)
    }

    /// How deep an orthographic view sees. Its depth is linear, so more range would cost precision.
    pub(crate) fn far(&self) -> f64 {
        self.near + (4.0 * self.focus).max(200.0 * self.half_extent(1.0).y)
    }

    pub(crate) fn projection(&self, aspect: f64) -> DMat4 {
        let half = self.half_extent(aspect);
        let (x, y) = (DVec4::X / half.x, DVec4::NEG_Y / half.y);
        match self.lens {
            Lens::Perspective(_) => DMat4::from_cols(x, y, DVec4::NEG_W, DVec4::Z * self.near),
            Lens::Orthographic(_) => {
                let range = self.far() - self.near;
                DMat4::from_cols(x, y, DVec4::Z / range, DVec4::new(0.0, 0.0, self.far() / range, 1.0))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_on_a_ray_projects_back_to_its_pixel() {
        for lens in [Lens::Perspective(0.7), Lens::Orthographic(10.0)] {
            for position in [DVec3::new(3.0, 2.0, 8.0), DVec3::Y, DVec3::NEG_Y] {
                let camera = Camera::looking_at(position, DVec3::ZERO, lens);
                let (origin, direction) = camera.ray(DVec2::new(0.2, 0.9), 1.5);
                let (uv, depth) = camera.project(origin + 4.0 * direction, 1.5).unwrap();
                assert!(uv.abs_diff_eq(DVec2::new(0.2, 0.9), 1e-12) && (depth - 4.0).abs() < 1e-12);
            }
        }
    }
}
