//! The particles, which are all that one step leaves to the next.

use meniscus_gpu::{Shader, Shape};
use meniscus_graph::{Bindings, Buffer, Graph, Persistent, Threads};

use crate::fill::Seeds;

/// `liquid/vacancies.comp` counts runs of this many places, and each invocation takes a sixteenth of one.
const RUN: u32 = 256;

/// The particles that one emitter gives in one step.
pub struct Births {
    pub count: u32,
    /// Most of those of `liquid/emit.comp`.
    pub uniforms: Bindings,
}

pub struct Pool {
    /// How many particles it has room for.
    pub size: u32,
    /// Of each, in metres.
    pub radius: f32,
    pub spheres: Persistent<u64>,
    pub motions: Persistent<u64>,
    pub details: Persistent<u64>,
    pub(super) tempo: Persistent<u64>,
    /// The spheres a step ago.
    earlier: Persistent<u64>,
}

impl Pool {
    /// Those of its largest buffer, for each particle.
    pub const MOTION_BYTES: u64 = 48;
    /// For each particle, with its seed and what a frame adds.
    pub const BYTES: u64 = Self::MOTION_BYTES + 88;

    pub fn new(size: u32, radius: f32) -> Self {
        let buffer = |name, each: u64| Persistent::new(name, each * u64::from(size));
        Self {
            size,
            radius,
            spheres: buffer("liquid.spheres", 16),
            motions: buffer("liquid.motions", Self::MOTION_BYTES),
            details: buffer("liquid.details", 8),
            tempo: Persistent::new("liquid.tempo", 16),
            earlier: buffer("liquid.earlier", 16),
        }
    }

    fn buffers(&self) -> [&Persistent<u64>; 5] {
        [&self.spheres, &self.motions, &self.details, &self.tempo, &self.earlier]
    }

    pub fn lasting(&self) -> Vec<Persistent<Shape>> {
        self.buffers().map(Persistent::erased).into()
    }

    /// Adds the passes that fill it for time zero.
    pub fn reset(&self, graph: &mut Graph, set: &Bindings, seeds: &Seeds) {
        let mut buffers = self.buffers().map(|buffer| graph.persistent(buffer));
        graph.zero("liquid.seed", &mut buffers.each_mut());
        let own = self.writing(graph).write("details", &mut graph.persistent(&self.details));
        let own = own.value("seed_count", seeds.count).value("radius", self.radius);
        let own = own.read("seeds", &seeds.seeds).read("stocks", &seeds.stocks);
        run(graph, "seed", "liquid/seed.comp", set, own, seeds.count.max(1));
    }

    /// The spheres at a `share` of the way through the last step.
    pub fn between(&self, graph: &mut Graph, set: &Bindings, share: f64) -> Buffer {
        let spheres = graph.persistent(&self.spheres);
        if share >= 1.0 {
            return spheres;
        }
        let mut shown = graph.buffer("liquid.shown", self.spheres.shape().bytes());
        let own = Bindings::new().value("share", share).read("earlier", graph.persistent(&self.earlier));
        let own = own.read("spheres", spheres).write("shown", &mut shown);
        run(graph, "between", "liquid/between.comp", set, own, self.size);
        shown
    }

    pub(super) fn remember(&self, graph: &mut Graph) {
        let (spheres, mut earlier) = (graph.persistent(&self.spheres), graph.persistent(&self.earlier));
        graph.copy("liquid.remember", spheres, &mut earlier);
    }

    pub(super) fn reading(&self, graph: &mut Graph) -> Bindings {
        Bindings::new()
            .read("spheres", graph.persistent(&self.spheres))
            .read("motions", graph.persistent(&self.motions))
    }

    pub fn writing(&self, graph: &mut Graph) -> Bindings {
        let [mut spheres, mut motions] = [&self.spheres, &self.motions].map(|buffer| graph.persistent(buffer));
        Bindings::new().write("spheres", &mut spheres).write("motions", &mut motions)
    }

    /// Puts new particles in the first vacancies. Those that find none are never born.
    pub(super) fn bear(&self, graph: &mut Graph, set: &Bindings, births: &[Births]) {
        let total = births.iter().fold(0_u32, |total, it| total.saturating_add(it.count)).min(self.size);
        if total == 0 {
            return;
        }
        let mut vacancies = graph.buffer("liquid.vacancies", 4 * u64::from(self.size.div_ceil(RUN)));
        graph.zero("liquid.emit", &mut [&mut vacancies]);
        let own = self.reading(graph).write("vacancies", &mut vacancies);
        run(graph, "emit", "liquid/vacancies.comp", set, own, self.size.div_ceil(RUN / 16));
        run(graph, "emit", "liquid/rank.comp", set, Bindings::new().write("vacancies", &mut vacancies), 1);

        // A size that seldom changes lets frames reuse their commands.
        let most = total.next_power_of_two();
        let mut seats = graph.buffer("liquid.seats", 4 * u64::from(most));
        let own = self.reading(graph).value("births", total).read("vacancies", vacancies).write("seats", &mut seats);
        let mut tempo = graph.persistent(&self.tempo);
        run(graph, "emit", "liquid/seat.comp", set, own.write("tempo", &mut tempo), most);

        let mut first = 0;
        for Births { count, uniforms } in births {
            let count = (*count).min(total - first);
            let [mut details, mut earlier] = [&self.details, &self.earlier].map(|buffer| graph.persistent(buffer));
            let own = self.writing(graph).write("details", &mut details).write("earlier", &mut earlier).and(uniforms);
            let own = own.value("first_birth", first).value("births", count).value("radius", self.radius);
            run(graph, "emit", "liquid/emit.comp", set, own.read("seats", seats), most);
            first += count;
        }
    }
}

/// Adds a pass over `items`. `own` fills set 1, and also takes the place of anything in `set`.
pub fn run(graph: &mut Graph, step: &str, source: &'static str, set: &Bindings, own: Bindings, items: u32) {
    let sets = [&set.clone().and(&own), &own];
    graph.compute(&format!("liquid.{step}"), &Shader::new(source), &sets, Threads::Items(items));
}
