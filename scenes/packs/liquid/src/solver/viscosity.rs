//! Implicit viscosity, by Chebyshev's iteration.

use meniscus_gpu::Shader;
use meniscus_graph::{Bindings, Buffer};

use super::substep::Substep;

/// No strain ties more than four faces, so no eigenvalue of the matrix over its diagonal is greater.
const GREATEST_EIGENVALUE: f64 = 4.0;
/// A face's strains add at most this many times the spread to its mass.
const TIES: f64 = 12.0;
/// Times the root of the condition number. It leaves a twentieth of the error at the worst.
const ROUNDS_PER_ROOT: f64 = 1.8;
/// Past this, the widest flows are slowed too little.
const MOST_ROUNDS: f64 = 160.0;

impl Substep<'_> {
    /// `spread` is at least the kinematic viscosity, in cells squared a substep.
    pub fn slow(&mut self, flow: Buffer, walls: Buffer, spread: f64) -> Buffer {
        self.keep(Bindings::new().read("flow", flow));
        let (mut stiffnesses, mut anchors) = (self.cells("stiffnesses", 16), self.cells("anchors", 32));
        let own =
            Bindings::new().read("walls", walls).write("stiffnesses", &mut stiffnesses).write("anchors", &mut anchors);
        self.run("viscosity", Shader::new("liquid/stiffen.comp"), own, self.sizes.bricks);

        let (mut present, mut other) = (flow, self.cells("slowed", 16));
        for (round, (stride, memory)) in rounds(spread).enumerate() {
            let own = Bindings::new().value("stride", stride).value("memory", memory).read("stiffnesses", stiffnesses);
            let own = own.read("anchors", anchors).read("present", present).write("other", &mut other);
            self.run("viscosity", Shader::new("liquid/relax.comp").flag("FIRST", round == 0), own, self.sizes.bricks);
            std::mem::swap(&mut present, &mut other);
        }
        present
    }
}

/// The stride and the memory of each round.
fn rounds(spread: f64) -> impl Iterator<Item = (f64, f64)> {
    let root = (GREATEST_EIGENVALUE * (1.0 + TIES * spread)).sqrt().min(MOST_ROUNDS / ROUNDS_PER_ROOT);
    let least = GREATEST_EIGENVALUE / (root * root);
    let (middle, half_width) = ((GREATEST_EIGENVALUE + least) / 2.0, (GREATEST_EIGENVALUE - least) / 2.0);
    let later = (1..(ROUNDS_PER_ROOT * root).ceil() as u32).scan(half_width / middle, move |ratio, _| {
        let earlier = std::mem::replace(ratio, (2.0 * middle / half_width - *ratio).recip());
        Some((2.0 * *ratio / half_width, *ratio * earlier))
    });
    [(middle.recip(), 0.0)].into_iter().chain(later)
}
