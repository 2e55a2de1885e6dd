//! The space that water fills, as `water/volume.glsl` has it.

use glam::{DVec2, DVec3, UVec2, Vec3Swizzles, Vec4};
use meniscus_frame::{Bounds, texture};
use meniscus_gpu::Shader;
use meniscus_graph::{Asset, Bindings};

/// The side of a column map.
const SIDE: u32 = 128;
/// How far water with no edge reaches from the camera, in metres.
const BOUNDLESS: f64 = 1e7;

#[derive(Clone)]
pub struct Volume {
    pub bounds: Bounds,
    columns: Option<Asset>,
}

impl Volume {
    pub fn cuboid(bounds: Bounds) -> Self {
        Self { bounds, columns: None }
    }

    /// All that lies between two heights.
    pub fn slab(bottom: f64, level: f64) -> Self {
        Self::cuboid(Bounds { min: DVec3::new(f64::MIN, bottom, f64::MIN), max: DVec3::new(f64::MAX, level, f64::MAX) })
    }

    /// The part of a box where `column` gives the water's top and bottom.
    pub fn carved(bounds: Bounds, column: impl Fn(DVec2) -> Option<[f64; 2]>) -> Self {
        let texel = |texel: UVec2| {
            let at = bounds.min.xz() + (texel.as_dvec2() + 0.5) / f64::from(SIDE) * bounds.size().xz();
            let shares = column(at).map(|ends| ends.map(|y| ((y - bounds.min.y) / bounds.size().y) as f32));
            shares.map_or(Vec4::ZERO, |[top, bottom]| Vec4::new(top, bottom, 1.0, 1.0))
        };
        Self { bounds, columns: Some(texture::generate("water.columns", UVec2::splat(SIDE), texel)) }
    }

    pub fn is_cuboid(&self) -> bool {
        self.columns.is_none()
    }

    /// Its part of set 1, for a camera at `origin`.
    pub fn bindings(&self, origin: DVec3) -> Bindings {
        let [least, most] =
            [self.bounds.min, self.bounds.max].map(|it| (it - origin).map(|it| it.clamp(-BOUNDLESS, BOUNDLESS)));
        let bindings = Bindings::new().value("least", least).value("most", most);
        self.columns.iter().fold(bindings, |bindings, columns| bindings.read("column_map", columns))
    }

    /// Any shader that reads those bindings.
    pub fn variant(&self, shader: Shader) -> Shader {
        shader.flag("COLUMNS", self.columns.is_some())
    }
}
