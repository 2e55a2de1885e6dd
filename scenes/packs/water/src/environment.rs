//! What all the water of a scene shares: the wind, the masks and the wakes.

use glam::DVec3;
use meniscus_compute::ripples::Ripples;
use meniscus_gpu::Shader;
use meniscus_graph::{Bindings, Graph};
use meniscus_pack::clock::World;
use meniscus_pack::{Loader, Result};

use crate::mask::Masks;
use crate::settings::{Settings, Wind};

/// The maps of `water/wakes.glsl`.
const WAKES: [&str; 3] = ["wake_0", "wake_1", "wake_2"];

pub struct Environment {
    pub wind: Wind,
    /// Whether there are masks other than vessels, whose hulls hide the water beyond them.
    pub has_hollows: bool,
    masks: Masks,
}

impl Environment {
    pub fn load(settings: &Settings, loader: &mut Loader) -> Result<Self> {
        let masks = Masks::load(&settings.mask, loader)?;
        Ok(Self { wind: settings.wind.clone(), has_hollows: !settings.mask.is_empty(), masks })
    }

    /// Its part of set 1, for a camera at `origin`.
    pub fn bindings(&self, world: &World, graph: &mut Graph, origin: DVec3) -> Bindings {
        let (mut bindings, mut squares) = (self.masks.bindings(world, origin), Vec::new());
        for (ripples, name) in world.all::<Ripples>().zip(WAKES) {
            squares.push([ripples.corner().x - origin.x, ripples.corner().y - origin.z, ripples.width(), 0.0]);
            bindings = bindings.read(name, ripples.map(graph));
        }
        bindings.array("squares", squares.into_iter().flatten())
    }

    pub fn has_masks(&self) -> bool {
        !self.masks.is_empty()
    }

    /// Any shader that reads those bindings.
    pub fn variant(&self, world: &World, shader: Shader) -> Shader {
        shader
            .flag("MASKED", self.has_masks())
            .define("WAKES", world.all::<Ripples>().take(WAKES.len()).count().to_string())
    }
}
