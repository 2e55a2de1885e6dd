//! What a body with a spectrum has beyond other water: maps, a shore, whitecaps and spray.

use std::sync::Arc;

use meniscus_frame::Stage;
use meniscus_gpu::Shader;
use meniscus_graph::{Bindings, Graph};
use meniscus_pack::clock::{Simulation, World};
use meniscus_pack::{At, Loader, Result, Wash};

use crate::sea::{Lattice, Sea, Whitecaps};
use crate::settings::{BodySettings, WaveSettings, Wind};
use crate::shore::Shore;
use meniscus_numbers::water::sea::Dispersion;
use meniscus_numbers::water::waves::WaveField;

pub struct Ocean {
    sea: Arc<Sea>,
    shore: Option<Arc<Shore>>,
    whitecaps: Option<Whitecaps>,
    spray: f32,
}

impl Ocean {
    /// `None` for any other kind of waves.
    pub fn load(
        body: &BodySettings,
        waves: &WaveSettings,
        level: f64,
        wind: &Wind,
        loader: &mut Loader,
    ) -> Result<Option<Self>> {
        let foam = body.whitecap_gain();
        let Some(sea) = Sea::load(waves, wind, body.depth, foam, loader).at("waves")? else { return Ok(None) };
        let open = Dispersion { depth: body.depth };
        let survey = |loader: &mut Loader| Shore::load(&sea.waves, level, open, waves.speed, loader);
        let shore = if waves.shore { loader.hasty(Arc::as_ptr(&sea.waves), survey)? } else { None };
        Ok(Some(Self { whitecaps: Whitecaps::of(&sea, foam), shore, sea, spray: waves.spray }))
    }

    pub fn field(&self) -> Arc<dyn WaveField> {
        self.shore.clone().map_or_else(|| self.sea.waves.clone() as _, |shore| shore as _)
    }

    pub fn has_shore(&self) -> bool {
        self.shore.is_some()
    }

    pub fn join(&self, world: &mut World) -> Option<Box<dyn Simulation>> {
        let whitecaps = self.whitecaps.clone()?;
        world.add(whitecaps.memory.clone());
        Some(Box::new(whitecaps))
    }

    /// Any shader that includes `water/waves.glsl`.
    pub fn variant(&self, shader: Shader) -> Shader {
        shader.flag("SPECTRUM", true).flag("SHORE", self.has_shore()).flag("WHITECAPS", self.whitecaps.is_some())
    }

    /// Adds the passes that make its maps, and returns their part of set 1.
    pub fn maps(&self, graph: &mut Graph, time: f64) -> Bindings {
        let maps = Bindings::new().read("sea_maps", self.sea.maps(graph, time));
        let maps = self.shore.iter().fold(maps, |maps, shore| maps.and(&shore.maps));
        self.whitecaps.iter().fold(maps, |maps, whitecaps| maps.read("whitecap_map", whitecaps.map(graph, time)))
    }

    /// Puts its spray on the stage, if anything can shed some. `body` is its whole set 1.
    pub fn shed(&self, graph: &mut Graph, stage: &mut Stage, body: &Bindings, wash: Option<&Wash>) {
        if self.spray == 0.0 {
            return;
        }
        let none = || Bindings::new().value("since", 0.0).value("memory_side", 0);
        let memory = self.whitecaps.as_ref().map_or_else(none, |it| it.memory(graph, stage.time));
        let shader = self.variant(Shader::new("sea/spray.comp"));
        if self.has_shore() || self.whitecaps.as_ref().is_some_and(|it| it.tear(stage.time)) {
            for lattice in Lattice::ahead_of_camera(stage, self.sea.waves.greatest_height()) {
                lattice.shed(graph, stage, &shader, [body, &memory], self.spray);
            }
        }
        if let Some(lattice) = wash.and_then(|wash| Lattice::round_bows(stage, wash)) {
            lattice.shed(graph, stage, &shader.flag("WASH", true), [body, &memory], self.spray);
        }
    }
}
