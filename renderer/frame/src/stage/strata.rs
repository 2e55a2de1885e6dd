//! What the standard material needs to colour a land, by `frame/land.glsl`.

use glam::Vec3;
use meniscus_graph::{Asset, Bindings};

use crate::textures::texture;

/// A land's layers, and the map that places them. Its mesh has the marks of `frame/land.glsl` as its `map_uvs`.
#[derive(Clone, Debug, PartialEq)]
pub struct Strata {
    /// The x and z of its normal, and how hollow it is at two scales, each about a half.
    pub survey: Asset,
    /// Sand, grass, rock and snow.
    pub layers: [Layer; 4],
}

/// A `Layer` of `frame/land.glsl`.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// Linear, as the next is.
    pub color: Vec3,
    /// The second colour of its pattern.
    pub accent: Vec3,
    /// It multiplies the colours.
    pub map: Option<Asset>,
    /// The width of one tile of that, in metres.
    pub tile: f32,
    /// Where it begins, as that file tells for each.
    pub limit: f32,
}

impl Strata {
    /// Its part of `frame/lit.frag`'s set 1.
    pub(super) fn bindings(&self) -> Bindings {
        let layers = self.layers.each_ref();
        let bindings = Bindings::new()
            .read("survey_map", &self.survey)
            .array("layer_colors", layers.map(|layer| layer.color.extend(layer.mapped_tile())))
            .array("layer_accents", layers.map(|layer| layer.accent.extend(layer.limit)));
        let maps = std::iter::zip(["sand_map", "grass_map", "rock_map", "snow_map"], layers);
        maps.fold(bindings, |bindings, (name, layer)| {
            bindings.read(name, layer.map.as_ref().unwrap_or(texture::white()))
        })
    }
}

impl Layer {
    /// 0 if it has no map.
    pub(crate) fn mapped_tile(&self) -> f32 {
        if self.map.is_some() { self.tile } else { 0.0 }
    }
}
