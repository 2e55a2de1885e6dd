//! A view, and the part of its set 0 that follows from a camera. `frame/view.glsl` describes each member.

use glam::{DAffine3, DMat4, DVec3, DVec4, UVec2, Vec4};
use meniscus_geometry::noise;
use meniscus_numbers::Uniforms;
use meniscus_numbers::water::patterns::Pattern;

use crate::gpu::{Gpu, Set};

const NOTHING_HALF: f32 = 60_000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Main,
    /// The part of that beyond water.
    Beyond,
    Mirror,
    Sun,
}

#[derive(Clone)]
pub struct View {
    pub role: Role,
    pub size: UVec2,
    /// The camera's. Its translation is the point of the world that shaders call zero.
    pub pose: DAffine3,
    pub projection: DMat4,
    pub set: Set,
}

/// Meniscus's clip space has y down.
pub fn flipped(clip_from_any: DMat4) -> DMat4 {
    DMat4::from_scale(DVec3::new(1.0, -1.0, 1.0)) * clip_from_any
}

pub fn precise_matrix(matrix: bevy::math::Mat4) -> DMat4 {
    DMat4::from_cols_array(&matrix.to_cols_array().map(f64::from))
}

pub fn white(gpu: &mut Gpu) -> wgpu::Texture {
    gpu.store.pattern("white", || Pattern { size: UVec2::ONE, texels: vec![Vec4::ONE] })
}

impl View {
    /// With no captures, mirror or light.
    pub fn new(gpu: &mut Gpu, role: Role, size: UVec2, pose: DAffine3, projection: DMat4, near: f64) -> Self {
        let axes = pose.matrix3;
        let uniforms = Uniforms::new()
            .value("view_projection", flipped(projection) * DMat4::from_mat3(axes.inverse()))
            .value("clip_plane", DVec4::W)
            .value("right", axes.x_axis / projection.x_axis.x)
            .value("down", -axes.y_axis / projection.y_axis.y)
            .value("forward", -axes.z_axis)
            .value("near", near)
            .value("orthographic", projection.w_axis.w == 1.0)
            .value("size", size)
            .value("world_origin", pose.translation)
            .value("transmittance_projection", DMat4::from_cols(DVec4::ZERO, DVec4::ZERO, DVec4::ZERO, DVec4::ONE));
        let empty = gpu.store.pattern("empty", || Pattern { size: UVec2::ONE, texels: vec![NOTHING_HALF * Vec4::W] });
        let noise =
            gpu.store.pattern("noise", || Pattern { size: UVec2::splat(noise::MAP_SIDE), texels: noise::map() });
        let set = Set::new().values(uniforms).texture("reflection", &empty).texture("noise_map", &noise);
        Self { role, size, pose, projection, set: set.texture("transmittance_map", &white(gpu)) }
    }

    pub fn origin(&self) -> DVec3 {
        self.pose.translation
    }

    pub fn with(self, change: impl FnOnce(Set) -> Set) -> Self {
        Self { set: change(self.set), ..self }
    }

    /// The same view, of only what lies above a height, or below it.
    pub fn clipped(self, height: f64, keeps_above: bool) -> Self {
        let plane = DVec4::new(0.0, 1.0, 0.0, self.origin().y - height);
        self.with(|set| set.value("clip_plane", if keeps_above { plane } else { -plane }))
    }
}
