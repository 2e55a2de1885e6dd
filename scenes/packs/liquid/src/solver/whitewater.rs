//! Spray, foam and bubbles.

use meniscus_gpu::{Shader, Shape};
use meniscus_graph::{Bindings, Buffer, Graph, Persistent};

use super::substep::{Projection, Substep};

pub struct Whitewater {
    /// A place for each particle of the pool, and how much is left there.
    pub specks: Persistent<u64>,
    /// Their velocities.
    pub drifts: Persistent<u64>,
    /// Those of `liquid/whitewater.comp` that never change.
    uniforms: Bindings,
}

impl Whitewater {
    /// For each particle.
    pub const BYTES: u64 = 32;

    pub fn new(particles: u32, uniforms: Bindings) -> Self {
        let [specks, drifts] = ["liquid.specks", "liquid.drifts"]
            .map(|name| Persistent::new(name, Self::BYTES / 2 * u64::from(particles)));
        Self { specks, drifts, uniforms }
    }

    pub fn lasting(&self) -> [Persistent<Shape>; 2] {
        [self.specks.erased(), self.drifts.erased()]
    }

    pub fn reset(&self, graph: &mut Graph) {
        let mut buffers = self.lasting().map(|buffer| graph.persistent(&buffer));
        graph.zero("liquid.seed", &mut buffers.each_mut());
    }
}

impl Substep<'_> {
    /// `lot` differs for each substep.
    pub fn whiten(
        &mut self,
        whitewater: &Whitewater,
        homes: Buffer,
        Projection { flow, shifts, .. }: Projection,
        lot: u32,
    ) {
        let [mut specks, mut drifts] =
            [&whitewater.specks, &whitewater.drifts].map(|buffer| self.graph.persistent(buffer));
        let own =
            whitewater.uniforms.clone().value("lot", lot).write("specks", &mut specks).write("drifts", &mut drifts);
        let own = own.read("homes", homes).read("projected", flow).read("shifts", shifts);
        self.run("whitewater", Shader::new("liquid/whitewater.comp"), own, self.sizes.particles);
    }
}
