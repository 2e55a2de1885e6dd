//! The sizes and the uniforms of a skin's build.

use glam::{UVec3, Vec4};

use super::Skin;
use crate::Uniforms;
use crate::orbs::Survey;

/// With the quarter of the B-spline, this makes the variance of 1 that `skin/body.glsl` expects. In voxels squared.
const FINE_VARIANCE: f32 = 0.75;
/// The wide blur's deviation at a smoothness of 1, in voxels.
const WIDE_DEVIATION: f32 = 2.15;
/// A blur is cut off at about this many deviations.
const BLUR_REACH: f32 = 2.75;
pub const MAX_BLUR_RADIUS: u32 = 7;
/// How many particles claim their bricks ahead of the rest.
pub const FIRST_CLAIMS: u32 = 1 << 13;
pub const NODES: u64 = 512;
/// A brick's texels along an axis: its own nodes, and the first of the next brick.
pub const TEXELS: u32 = 9;
pub const TINT_TEXELS: u32 = 5;

pub struct Layout {
    pub bricks: u32,
    /// The places in the table of pages.
    pub slots: u32,
    pub atlas_size: UVec3,
    pub uniforms: Uniforms,
}

/// The variant and the weights of `skin/blur.comp`.
pub struct Blur {
    pub radius: u32,
    pub uniforms: Uniforms,
}

impl Layout {
    pub fn new(skin: &Skin, survey: &Survey) -> Self {
        let room = skin.room(survey);
        let (bricks, slots) = (room.bricks.min(Skin::MAX_BRICKS), (2 * room.pages).max(16).next_power_of_two());
        let atlas_size = atlas_size(bricks);
        let uniforms = Uniforms::new()
            .value("atlas_bricks", atlas_size / TEXELS)
            .value("atlas_texel", atlas_size.as_vec3().recip())
            .value("brick_room", bricks)
            .value("voxel", skin.voxel())
            .value("inverse_voxel", skin.voxel().recip())
            .value("typical_mass", skin.detail.powi(3))
            .value("page_shift", 32 - slots.ilog2());
        Self { bricks, slots, atlas_size, uniforms }
    }
}

impl Blur {
    pub fn fine() -> Self {
        Self::new(FINE_VARIANCE.sqrt())
    }

    /// Its uniforms are those of `skin/fit.comp` too.
    pub fn wide(skin: &Skin) -> Self {
        let deviation = WIDE_DEVIATION * skin.smoothness.clamp(0.0, Skin::MAX_SMOOTHNESS);
        let Self { radius, uniforms } = Self::new(deviation);
        Self { radius, uniforms: uniforms.value("wide_variance", 1.0 + deviation.powi(2)) }
    }

    /// For a deviation in voxels.
    fn new(deviation: f32) -> Self {
        let radius = ((BLUR_REACH * deviation).ceil() as u32).clamp(1, MAX_BLUR_RADIUS);
        let bell = |offset: u32| {
            if offset > radius { 0.0 } else { (-0.5 * (offset as f32 / deviation.max(0.1)).powi(2)).exp() }
        };
        let sum = 2.0 * (0..=radius).map(bell).sum::<f32>() - 1.0;
        let weights = [0, 4].map(|first| Vec4::from_array([0, 1, 2, 3].map(|offset| bell(first + offset) / sum)));
        Self { radius, uniforms: Uniforms::new().array("weights", weights) }
    }
}

/// The uniforms of `skin/summarise.comp`. Spray near the bulk is part of it.
pub fn bulk(skin: &Skin, survey: &Survey) -> Uniforms {
    let bulk = survey.bulk.grown(survey.bulk.size().max_element() + f64::from(64.0 * skin.voxel()));
    let [least, most] = [bulk.min, bulk.max].map(|corner| corner / f64::from(skin.voxel()));
    Uniforms::new().value("bulk_least", least).value("bulk_most", most)
}

/// Its sides are powers of two, so that a texel's coordinate is exact wherever the brick lies.
fn atlas_size(bricks: u32) -> UVec3 {
    let mut size = UVec3::splat(32);
    while (size / TEXELS).element_product() < bricks {
        let shortest = size.min_position();
        size[shortest] *= 2;
    }
    size
}
