//! The sizes and places of what stands in for orbs on a path's later legs: `orbs/volume.glsl` and `orbs/haze.glsl`.

use glam::{UVec2, UVec3, Vec3};

use super::Survey;
use crate::Uniforms;

/// A voxel's width, as a share of the radius or the blend, whichever is less. A coarser one loses small orbs, and a
/// finer one shows only in orbs so large that their rays keep in step anyway.
const FINEST: f32 = 0.28;
const COARSEST: f32 = 0.85;
/// A mist's cells hold few orbs, so there it is nearly as quick to do without.
const COARSEST_IN_MIST: f32 = 0.6;
/// Filling more than this for each pixel would cost more than it saves.
const VOXELS_PER_PIXEL: f32 = 8.0;
const MAX_VOXELS: f32 = (1 << 24) as f32;
/// Every device allows a 3D image this wide.
const MAX_SIDE: f32 = 2048.0;
/// Strays are taken in if they make the box no more than this many times as large.
const ROOM_FOR_STRAYS: f64 = 1.3;

/// In a haze with fewer, what a ray finds would be mere chance.
const ORBS_PER_VOXEL: f32 = 1.5;
/// So few stay in a GPU's nearest cache, whichever way rays go.
const MAX_HAZE_VOXELS: f32 = (1 << 15) as f32;
const MAX_HAZE_SIDE: f32 = 256.0;

#[derive(Clone, Copy)]
pub struct Volume {
    corner: Vec3,
    voxel: f32,
    pub size: UVec3,
    /// The least radius of curvature that is usual on the surface.
    feature: f32,
    is_whole: bool,
}

impl Volume {
    /// `None` if the group is too fine for the voxels that a picture of this size is worth.
    pub fn new(survey: &Survey, picture: UVec2) -> Option<Self> {
        let takes_strays =
            survey.bounds.size().element_product() <= ROOM_FOR_STRAYS * survey.bulk.size().element_product();
        let bounds = if takes_strays { survey.bounds } else { survey.bulk };
        let (extent, feature) = (bounds.size().as_vec3(), survey.typical_radius.min(survey.blend));
        let voxels = (VOXELS_PER_PIXEL * picture.as_vec2().element_product()).min(MAX_VOXELS);
        let affordable = (extent.element_product() / voxels).cbrt().max(extent.max_element() / (MAX_SIDE - 1.0));
        let voxel = affordable.max(FINEST * feature);
        let coarsest = if survey.is_mist() { COARSEST_IN_MIST } else { COARSEST };
        (feature > 0.0 && voxel <= coarsest * feature).then(|| Self {
            corner: bounds.min.as_vec3(),
            voxel,
            size: (extent / voxel).as_uvec3() + 1,
            feature,
            is_whole: takes_strays && survey.largest_radius.is_some(),
        })
    }

    pub fn uniforms(&self) -> Uniforms {
        Uniforms::new()
            .value("volume_corner", self.corner)
            .value("voxel", self.voxel)
            .value("volume_extent", self.voxel * self.size.as_vec3())
            .value("volume_error", self.voxel * self.voxel / (8.0 * self.feature))
            .value("is_volume_whole", self.is_whole)
    }
}

pub struct Haze {
    pub size: UVec3,
    pub uniforms: Uniforms,
}

impl Haze {
    pub fn new(survey: &Survey) -> Self {
        let extent = survey.bulk.size().as_vec3();
        let voxels = (survey.count as f32 / ORBS_PER_VOXEL).min(MAX_HAZE_VOXELS);
        let voxel = (extent.element_product() / voxels)
            .cbrt()
            .max(extent.max_element() / MAX_HAZE_SIDE)
            .max(survey.typical_radius);
        let size = (extent / voxel).as_uvec3() + 1;
        let corner = survey.bulk.center().as_vec3() - 0.5 * voxel * size.as_vec3();
        let uniforms = Uniforms::new().value("haze_corner", corner).value("haze_voxel", voxel).value("haze_size", size);
        Self { size, uniforms }
    }
}
