//! Blended orbs: [`Group::build`] makes a [`Field`] once a frame, and the frame traces it from any view.

mod field;
mod grid;
pub mod mesh;
pub mod motion;
mod skin;
mod stand_in;
mod workload;

use glam::DVec3;
use meniscus_graph::{Bindings, Graph, Input};

pub use self::field::Field;
use self::grid::Grid;
pub use self::workload::TooSlow;
pub use meniscus_numbers::orbs::{Kernel, Look, Skin, Style, Survey, detail};

/// Up to this many orbs, `hybrid` is faster without a grid.
const FEW: u32 = 32;

/// Orbs that blend with one another.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Group {
    /// A `vec4` for each orb: its centre about [`Self::origin`], and its radius.
    pub spheres: Input,
    /// What is known about them without reading them back.
    pub survey: Survey,
    /// How many of them are drawn, from the first on. The survey's count stays the room for all.
    pub in_use: u32,
    /// Where in the world their own space begins.
    pub origin: DVec3,
    /// Optionally the two words of [`detail`] for each orb.
    pub details: Option<Input>,
    /// Optionally particles that whiten a skin where they are near it, and how many. Each is a `vec4`: its place, and
    /// how much foam it is, of which 1 in each cube of the spacing is thick.
    pub foam: Option<(Input, u32)>,
    /// How the surface is found.
    pub kernel: Kernel,
    /// How [`Kernel::Skin`] makes its body.
    pub skin: Skin,
    /// How it looks.
    pub look: Look,
}

impl Group {
    /// Clear water about the world's origin, found by [`Kernel::Hybrid`].
    pub fn new(spheres: impl Into<Input>, survey: Survey) -> Self {
        let look = Look::default();
        Self {
            spheres: spheres.into(),
            survey,
            in_use: survey.count,
            origin: DVec3::ZERO,
            details: None,
            foam: None,
            kernel: Kernel::Hybrid,
            skin: Skin::new(survey.typical_radius / Skin::RADIUS_PER_SPACING),
            look,
        }
    }

    /// Adds the passes that prepare the group for tracing, as it is at `time`.
    pub fn build(&self, graph: &mut Graph, time: f64) -> Field {
        if self.kernel == Kernel::Skin {
            return Field::new(self, skin::build(graph, self, self.bindings()), None, time);
        }
        let grid = (self.kernel == Kernel::Hybrid && self.survey.count > FEW)
            .then(|| Grid::new(&self.survey, self.survey.blend, self.details.is_some()));
        let set = grid.iter().fold(self.bindings(), |set, grid| grid.build(graph, "orbs.build", set));
        Field::new(self, set, grid, time)
    }

    fn drawn(&self) -> u32 {
        self.in_use.min(self.survey.count)
    }

    /// Set 1 of `orbs/group.glsl`.
    fn bindings(&self) -> Bindings {
        let bindings = Bindings::new().values(self.survey.uniforms(match self.kernel {
            Kernel::Trace => 0.0,
            // Rays take their tolerances from the blend.
            Kernel::Skin => self.skin.voxel(),
            _ => self.survey.blend,
        }));
        // Only a kernel that tests every orb needs a limit to where moving orbs may be.
        let is_unbounded = self.kernel == Kernel::Hybrid && self.survey.largest_radius.is_none();
        let bindings = if is_unbounded { bindings.value("enclosing_radius", 1e30) } else { bindings };
        let steps = if let Kernel::March { steps } = self.kernel { steps } else { 0 };
        let count = u64::from(self.drawn());
        let bindings =
            bindings.value("orb_count", self.drawn()).needing("spheres", 16 * count).needing("details", 8 * count);
        let bindings = bindings.value("march_steps", steps).read("spheres", self.spheres.clone());
        self.details.iter().fold(bindings, |bindings, details| bindings.read("details", details.clone()))
    }
}
