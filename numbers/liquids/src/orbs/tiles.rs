//! The sizes of the lists of `orbs/tiles.glsl`.

use glam::UVec2;

use super::Survey;
use crate::Uniforms;

/// `TILE_SIDE` and `TILE_ROOM` there, and the sizes of a `Tile` and of what comes before them.
const TILE_SIDE: u32 = 8;
const TILE_ROOM: u64 = 64;
const TILE_BYTES: u64 = 8;
const HEADER_BYTES: u64 = 8;
/// Few orbs are usually large ones, so each has many threads: about one in all for this many pixels.
const PIXELS_PER_THREAD: u32 = 4;
const MAX_THREADS_PER_ORB: u32 = 512;
/// Splatting more than this for each pixel takes longer than the lists save.
const MAX_ORBS_PER_PIXEL: u32 = 2;

pub struct Tiles {
    pub uniforms: Uniforms,
    pub bytes: u64,
    pub list_bytes: u64,
    pub threads: u32,
}

impl Tiles {
    /// `None` if lists would not pay.
    pub fn new(survey: &Survey, picture: UVec2) -> Option<Self> {
        let (pixels, tiles) =
            (picture.element_product(), picture.map(|side| side.div_ceil(TILE_SIDE)).element_product());
        let threads_per_orb =
            1_u32 << (pixels / PIXELS_PER_THREAD / survey.count.max(1)).clamp(1, MAX_THREADS_PER_ORB).ilog2();
        (survey.count / MAX_ORBS_PER_PIXEL <= pixels).then(|| Self {
            uniforms: Uniforms::new().value("crowding", survey.crowding).value("threads_per_orb", threads_per_orb),
            bytes: HEADER_BYTES + TILE_BYTES * u64::from(tiles),
            list_bytes: 4 * TILE_ROOM * u64::from(tiles),
            threads: threads_per_orb * survey.count,
        })
    }
}
