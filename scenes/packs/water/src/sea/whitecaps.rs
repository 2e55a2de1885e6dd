//! Foam that is born where the surface folds, and stays where it was made.
//!
//! Each point of the first tile remembers the greatest fold that it has had, fading at two even rates. So it forgets
//! all but a window of its past, and a frame at any time needs only that window's steps.

use std::f64::consts::TAU;
use std::ops::Range;
use std::sync::Arc;

use glam::{DVec2, UVec2};
use meniscus_gpu::{Format, ImageDesc, Part, Shader, Shape};
use meniscus_graph::{Bindings, Graph, Image, Persistent};
use meniscus_pack::Result;
use meniscus_pack::clock::{Pace, Simulation, State, Step, World};

use super::Sea;
use super::maps::shrink;

/// These are as in `sea/memory.glsl`. How much each of the first cascades counts in a fold.
pub const FOLDING: [f64; 2] = [1.0, 0.5];
/// How long the strongest whitecap stays dense, and leaves lace, in seconds.
const LIVES: DVec2 = DVec2::new(2.5, 13.0);
/// The cover that each gives at a strength of 1.
const COVERS: DVec2 = DVec2::new(3.0, 0.5);
/// By how many of its deviations a fold passes the least that breaks, at a strength of 1.
const FULL_STRENGTH: f64 = 0.7;
/// By when the strongest is forgotten.
const WINDOW: f64 = 1.15 * LIVES.y + 0.25;
/// In metres a second. It is the first of `TEARING` in `sea/spray.comp`.
const TEARING: f64 = 8.0;
const TICKS: u32 = 15;

/// The share of a sea that is under whitecaps (Monahan and O'Muircheartaigh 1980).
fn cover_under(wind: f64) -> f64 {
    3.84e-6 * wind.powf(3.41)
}

/// The fold at which crests must break to give that cover, and [`FULL_STRENGTH`], in deviations. By Rice's formula,
/// crests pass at the fold's mean `frequency`, with Rayleigh's heights.
pub fn breaking(wind: f64, foam: f64, frequency: f64) -> DVec2 {
    let white_time = |strength: f64| {
        let cover = |age: f64| (COVERS * (strength.min(1.0) - age / LIVES)).max_element().clamp(0.0, 1.0);
        (0..130).map(|step| 0.1 * cover(0.1 * f64::from(step))).sum::<f64>()
    };
    let times =
        Vec::from_iter((0..60).map(|step| 0.05 * f64::from(step)).map(|over| (over, white_time(over / FULL_STRENGTH))));
    let cover = |least: f64| {
        let crests = |height: f64| 0.05 * frequency.max(0.1) / TAU * height * (-0.5 * height * height).exp();
        times.iter().map(|(over, time)| crests(least + over) * time).sum::<f64>()
    };
    let wanted = -(1.0 - (foam * cover_under(wind)).min(0.5)).ln();
    let least = (50..800).map(|step| 0.01 * f64::from(step)).find(|&least| cover(least) <= wanted);
    DVec2::new(least.unwrap_or(8.0), FULL_STRENGTH)
}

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
        let bytes = 4 * u64::from(2 * sea.cascades.resolution).pow(2);
        let breaks = sea.states.iter().any(|(_, state)| foam * cover_under(state.figures.wind) > 1e-3);
        breaks.then(|| Self { sea: sea.clone(), memory: Memory(Persistent::new("sea.memory", bytes)) })
    }

    fn folds(&self, graph: &mut Graph, time: f64, since: f64) -> Bindings {
        let passage = self.sea.passage(time);
        let breaking = [0, 1].map(|part| passage.figure(|it| it.breaking[part]));
        let set = Bindings::new().array("breaking", breaking).value("since", since).value("memory_side", self.size().x);
        set.read("folds", self.sea.folds(graph, time))
    }

    fn remember(&self, graph: &mut Graph, time: f64, since: f64) {
        let mut memory = graph.persistent(&self.memory.0);
        let set = self.folds(graph, time, since).write("memory", &mut memory);
        graph.compute("sea.foam.remember", &Shader::new("sea/remember.comp"), &[&set], self.size());
    }

    fn size(&self) -> UVec2 {
        2 * self.sea.map_desc().size()
    }

    /// Whether the wind is strong enough to tear spray from them.
    pub fn tear(&self, time: f64) -> bool {
        self.sea.passage(time).figure(|it| it.wind) > TEARING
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
