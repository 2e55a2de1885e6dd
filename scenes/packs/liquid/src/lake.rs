//! The open water under a liquid. What falls into it joins it, with rings and foam.

use glam::{DVec2, Vec2, Vec3Swizzles};
use meniscus_compute::ripples::{Ripples, Stirrers};
use meniscus_frame::Bounds;
use meniscus_gpu::Shader;
use meniscus_graph::{Bindings, Graph, Threads};
use meniscus_pack::clock::{Key, World};
use meniscus_pack::{Loader, SurfacePoint, highest_surface};

use crate::model::Model;
use crate::solver::run;
use crate::table::uploaded;

/// The same in `liquid/lake.glsl`.
const SOUNDINGS: u32 = 24;
const BINS: u32 = 32;
const RIPPLE_CELLS: u32 = 8 * BINS;
/// The square's width over that of the liquid's bounds. Rings need room to spread.
const MARGIN: f64 = 2.0;
/// Falling liquid drags down far more air than a solid does.
const FROTHINESS: f32 = 4.0;
const NO_WATER: Vec2 = Vec2::splat(-1e30);

pub struct Lake {
    middle: DVec2,
    width: f64,
    /// The scene may have no room for another.
    wake: Option<Key<Ripples>>,
}

impl Lake {
    /// `None` if there is no open water near the bounds.
    pub fn under(bounds: Bounds, loader: &mut Loader, world: &mut World) -> Option<Self> {
        let mut lake = Self { middle: bounds.center().xz(), width: MARGIN * bounds.size().max_element(), wake: None };
        lake.soundings(world, 0.0).flatten().next()?;
        lake.wake = loader.add_wake(world, Ripples::new(lake.width, RIPPLE_CELLS));
        Some(lake)
    }

    fn soundings(&self, world: &World, time: f64) -> impl Iterator<Item = Option<SurfacePoint>> {
        (0..SOUNDINGS * SOUNDINGS).map(move |index| {
            let place =
                (DVec2::new((index % SOUNDINGS).into(), (index / SOUNDINGS).into()) + 0.5) / f64::from(SOUNDINGS);
            highest_surface(world.liquids(), self.middle + self.width * (place - 0.5), f64::MAX, time)
        })
    }

    pub fn reset(&self, graph: &mut Graph, world: &World) {
        self.wake.iter().for_each(|wake| world.get(*wake).reset(graph));
    }

    /// Follows a step that ends at `time`.
    pub fn receive(&self, graph: &mut Graph, world: &mut World, Model { space, solver, .. }: &Model, time: f64) {
        let span = |it: SurfacePoint| (DVec2::new(it.height, it.bottom) - space.origin.y).as_vec2().max(NO_WATER);
        let spans = self.soundings(world, time).map(|water| water.map_or(NO_WATER, span));
        let soundings = uploaded(graph, "liquid.soundings", spans);
        let [mut bins, mut balls, mut states] = [("liquid.bins", 32), ("liquid.balls", 16), ("liquid.states", 32)]
            .map(|(name, bytes)| graph.buffer(name, bytes * u64::from(BINS * BINS)));
        graph.zero("liquid.join", &mut [&mut bins]);

        let corner = self.middle - self.width / 2.0 - space.origin.xz();
        let square = Bindings::new().value("corner", corner).value("width", self.width).value("spacing", space.spacing);
        let own = square.clone().read("soundings", soundings).write("bins", &mut bins);
        let set = solver.bindings().and(&solver.pool.writing(graph));
        let own = solver.whitewater.iter().fold(own, |own, whitewater| own.and(&whitewater.writing(graph)));
        let shader = Shader::new("liquid/join.comp").flag("WHITEWATER", solver.whitewater.is_some());
        graph.compute("liquid.join", &shader, &[&set, &own], Threads::Items(solver.pool.size));

        let Some(wake) = self.wake else { return };
        let own = square.read("bins", bins).write("balls", &mut balls).write("states", &mut states);
        run(graph, "join", "liquid/plunge.comp", &Bindings::new(), own, BINS * BINS);
        let mut stirrers = Stirrers::new(balls, states, BINS * BINS, space.origin.with_y(0.0));
        stirrers.frothiness = FROTHINESS;
        world.get_mut(wake).step(graph, self.middle, &stirrers);
    }
}
