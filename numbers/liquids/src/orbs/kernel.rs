//! The ways to find a surface.

/// How the surface is found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kernel {
    /// A grid rebuilt each frame, analytic hits on lone orbs, and safe steps in blends.
    #[default]
    Hybrid,
    /// Sphere tracing of the folded smooth union over every orb.
    March {
        /// The most steps that a ray takes.
        steps: u32,
    },
    /// Analytic hits on every sphere, with no blending.
    Trace,
    /// One smooth body over a solver's particles, as [`Skin`](super::Skin) says. It is rebuilt each frame.
    Skin,
}
