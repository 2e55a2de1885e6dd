//! The noise that every view binds.

use std::sync::LazyLock;

use glam::UVec2;
use meniscus_geometry::noise::{MAP_SIDE, map};
use meniscus_graph::Asset;

use super::texture;

pub(crate) fn noise_map() -> &'static Asset {
    static MAP: LazyLock<Asset> = LazyLock::new(|| {
        let texels = map();
        texture::generate("noise", UVec2::splat(MAP_SIDE), |at| texels[(at.y * MAP_SIDE + at.x) as usize])
    });
    &MAP
}
