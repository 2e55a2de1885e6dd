//! What all the water of a scene shares: the wind, the masks and the wakes.

use glam::DVec3;
use meniscus_gpu::Shader;
use meniscus_graph::{Bindings, Graph};
use meniscus_pack::{Loader, Result, Wakes};

use crate::mask::Masks;
use crate::settings::{Settings, Wind};

pub struct Environment {
    pub wind: Wind,
    masks: Masks,
    wakes: Wakes,
}

impl Environment {
    pub fn load(settings: &Settings, loader: &mut Loader) -> Result<Self> {
        let masks = Masks::load(&settings.mask, loader)?;
        Ok(Self { wind: settings.wind.clone(), masks, wakes: loader.wakes.clone() })
    }

    /// Its part of set 1, for a camera at `origin`.
    pub fn bindings(&self, graph: &mut Graph, origin: DVec3) -> Bindings {
        let (mut bindings, mut squares) = (self.masks.bindings(origin), Vec::new());
        for (wake, name) in self.wakes.all().iter().zip(["wake_0", "wake_1", "wake_2"]) {
            let ripples = wake.ripples();
            squares.push([ripples.corner().x - origin.x, ripples.corner().y - origin.z, ripples.width(), 0.0]);
            bindings = bindings.read(name, ripples.map(graph));
        }
        bindings.array("squares", squares.into_iter().flatten())
    }

    /// Any shader that reads those bindings.
    pub fn variant(&self, shader: Shader) -> Shader {
        shader.flag("MASKED", !self.masks.is_empty()).define("WAKES", self.wakes.all().len().to_string())
    }
}
