//! The passes and the steps of a sea's whitecaps.

use std::ops::Range;
use std::sync::Arc;

use glam::UVec2;
use meniscus_gpu::{Format, ImageDesc, Part, Shader, Shape};
use meniscus_graph::{Bindings, Graph, Image, Persistent};
use meniscus_numbers::water::sea::whitecaps::{TICKS, WINDOW};
use meniscus_pack::Result;
use meniscus_pack::clock::{Pace, Simulation, State, Step, World};

use super::Sea;
use super::maps::shrink;

/// In metres a second. It is the first of `TEARING` in `sea/spray.comp`.
const TEARING: f64 = 8.0;

/// The strength that is left at each rate.
#[derive(Clone)]
pub struct Memory(Persistent<u64>);

#[derive(Clone)]
pub struct Whitecaps {
    pub sea: Arc<Sea>,
    pub memory: Memory,
}

impl State for Memory {
    fn on_gpu(&self) -> Vec<Persistent<Shape>> {
        vec![self.0.erased()]
    }

    fn save(&self) -> Option<Vec<u8>> {
        Some(Vec::new())
    }

    fn restore(&mut self, _: &[u8]) -> Option<()> {
        Some(())
    }
}

impl Whitecaps {
    /// `None` if no crest ever breaks.
    pub fn of(sea: &Arc<Sea>, foam: f64) -> Option<Self> {
        let bytes = 4 * u64::from(sea.waves.memory_side()).pow(2);
        sea.waves
            .has_whitecaps(foam)
            .then(|| Self { sea: sea.clone(), memory: Memory(Persistent::new("sea.memory", bytes)) })
    }

    fn folds(&self, graph: &mut Graph, time: f64, since: f64) -> Bindings {
        Bindings::new().values(self.sea.waves.folding(time, since)).read("folds", self.sea.folds(graph, time))
    }

    fn remember(&self, graph: &mut Graph, time: f64, since: f64) {
        let mut memory = graph.persistent(&self.memory.0);
        let set = self.folds(graph, time, since).write("memory", &mut memory);
        graph.compute("sea.foam.remember", &Shader::new("sea/remember.comp"), &[&set], self.size());
    }

    fn size(&self) -> UVec2 {
        UVec2::splat(self.sea.waves.memory_side())
    }

    /// Whether the wind is strong enough to tear spray from them.
    pub fn tear(&self, time: f64) -> bool {
        self.sea.waves.wind(time) > TEARING
    }

    /// The memory, and how long before `time` its last step ended.
    pub fn memory(&self, graph: &mut Graph, time: f64) -> Bindings {
        let set = Bindings::new().value("since", self.since(time)).value("memory_side", self.size().x);
        set.read("memory", graph.persistent(&self.memory.0))
    }

    fn since(&self, time: f64) -> f64 {
        time - f64::from(self.pace().steps_for(time)) * self.pace().seconds()
    }

    /// The `whitecap_map` of `sea/whitecaps.glsl`.
    pub fn map(&self, graph: &mut Graph, time: f64) -> Image {
        let size = self.size();
        let mut map = graph.image("sea.foam", ImageDesc::new(size, Format::Rgba16Float).with_layers(1).with_mips());
        let set = self.folds(graph, time, self.since(time));
        let set = set.read("memory", graph.persistent(&self.memory.0)).write_part("map", &mut map, Part::level(0));
        graph.compute("sea.foam", &Shader::new("sea/foam.comp"), &[&set], size);
        shrink(graph, "sea.foam.mips", map)
    }
}

impl Simulation for Whitecaps {
    fn name(&self) -> &str {
        "whitecaps"
    }

    fn pace(&self) -> Pace {
        let mut pace = Pace::new(TICKS);
        pace.most_at_once = 8;
        pace
    }

    fn start(&self, graph: &mut Graph, _: &World) -> Result<()> {
        let mut memory = graph.persistent(&self.memory.0);
        graph.zero("sea.foam.reset", &mut [&mut memory]);
        Ok(())
    }

    fn lead_in(&self, graph: &mut Graph) {
        let step = self.pace().seconds();
        (0..=self.pace().steps_for(WINDOW)).rev().for_each(|back| self.remember(graph, -f64::from(back) * step, step));
    }

    fn window(&self, time: f64) -> Option<Range<f64>> {
        Some((time - WINDOW).max(0.0)..time)
    }

    fn step(&self, Step { graph, time, .. }: Step) -> Result<()> {
        let step = self.pace().seconds();
        self.remember(graph, time + step, step);
        Ok(())
    }
}
