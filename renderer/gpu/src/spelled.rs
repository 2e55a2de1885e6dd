//! Fixed-function state spelled out in Vulkan's words, from the very structures that the device is given.

use std::fmt::Debug;

use ash::vk;
use serde::Serialize;

use crate::adapter::Adapter;
use crate::raster::Raster;
use crate::sampler::Sampler;

#[derive(Serialize)]
struct RasterState {
    cull: String,
    front_face: String,
    depth_compare: Option<String>,
    depth_write: bool,
    /// The source and destination factors of colour, then of alpha.
    blend: Option<[String; 4]>,
}

#[derive(Serialize)]
struct SamplerState {
    filter: String,
    address: String,
    anisotropy: u32,
    compare: Option<String>,
}

impl Raster {
    /// The state as data, for a port to another API.
    pub fn spelled_out(self) -> impl Serialize {
        let (rasterization, depth, blend) = (self.rasterization(), self.depth_stencil(), self.color_blend());
        let factors = [
            blend.src_color_blend_factor,
            blend.dst_color_blend_factor,
            blend.src_alpha_blend_factor,
            blend.dst_alpha_blend_factor,
        ];
        RasterState {
            cull: if rasterization.cull_mode.is_empty() { "none".into() } else { word(rasterization.cull_mode) },
            front_face: word(rasterization.front_face),
            depth_compare: (depth.depth_test_enable == vk::TRUE).then(|| word(depth.depth_compare_op)),
            depth_write: depth.depth_write_enable == vk::TRUE,
            blend: (blend.blend_enable == vk::TRUE).then(|| factors.map(word)),
        }
    }
}

impl Sampler {
    /// The sampler that `adapter` gets, as data, for a port to another API.
    pub fn spelled_out(self, adapter: &Adapter) -> impl Serialize + use<> {
        let info = self.info(adapter);
        SamplerState {
            filter: word(info.min_filter),
            address: word(info.address_mode_u),
            anisotropy: if info.anisotropy_enable == vk::TRUE { info.max_anisotropy as u32 } else { 1 },
            compare: (info.compare_enable == vk::TRUE).then(|| word(info.compare_op)),
        }
    }
}

fn word(constant: impl Debug) -> String {
    format!("{constant:?}").to_lowercase()
}
