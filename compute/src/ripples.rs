//! Wakes and rings: the wave equation on a square of water, stirred by whatever crosses its surface.

use glam::{DVec2, DVec3, IVec2, UVec2, Vec3Swizzles};
use meniscus_gpu::{Format, ImageDesc, Shader};
use meniscus_graph::{Bindings, Graph, Image, Input, Persistent, Threads};

/// The length of a step, in seconds.
pub const STEP: f64 = 1.0 / 60.0;
/// How fast rings spread, in metres a second.
const SPEED: f64 = 0.8;
/// A ring that crossed more of a cell than this in a step would be unstable.
const MOST_CELLS_PER_STEP: f64 = 0.6;

/// Balls that disturb the water where they cross it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stirrers {
    /// A `vec4` for each: its centre about [`Self::origin`], and its radius.
    pub spheres: Input,
    /// Two `vec4`s for each, which begin with its velocity through the water.
    pub states: Input,
    /// How many there are.
    pub count: u32,
    /// Where their own space begins. Its y is their height over the surface.
    pub origin: DVec3,
    /// Multiplies the foam that they leave. It is 1 for solid balls.
    pub frothiness: f32,
}

impl Stirrers {
    /// `count` balls about `origin`.
    pub fn new(spheres: impl Into<Input>, states: impl Into<Input>, count: u32, origin: DVec3) -> Self {
        Self { spheres: spheres.into(), states: states.into(), count, origin, frothiness: 1.0 }
    }
}

/// A square of ripples that can follow its subject. The result does not depend on the order of threads.
/// A clone shares its GPU memory.
#[derive(Clone, Debug)]
pub struct Ripples {
    cells: u32,
    cell_size: f64,
    /// In whole cells from the world's origin, so that moving the square never blurs it.
    corner: DVec2,
    /// The latest is first.
    maps: [Persistent<ImageDesc>; 2],
    pushes: Persistent<u64>,
}

impl Ripples {
    /// Still water, `width` metres and `cells` cells across.
    pub fn new(width: f64, cells: u32) -> Self {
        let desc = ImageDesc::new(UVec2::splat(cells), Format::Rgba16Float);
        Self {
            cells,
            cell_size: width / f64::from(cells),
            corner: DVec2::ZERO,
            maps: ["ripples.even", "ripples.odd"].map(|name| Persistent::new(name, desc)),
            pushes: Persistent::new("ripples.pushes", 8 * u64::from(cells * cells)),
        }
    }

    /// Adds the pass that stills the water.
    pub fn reset(&self, graph: &mut Graph) {
        let mut map = self.map(graph);
        graph.zero("ripples.reset", &mut [&mut map]);
    }

    /// Adds the passes of one step, with the square moved to lie about `center`.
    pub fn step(&mut self, graph: &mut Graph, center: DVec2, stirrers: &Stirrers) {
        let corner = (center / self.cell_size).round() - f64::from(self.cells / 2);
        let shift = (corner - self.corner).as_ivec2().clamp(IVec2::splat(-8192), IVec2::splat(8192));
        self.corner = corner;
        let mut pushes = graph.persistent(&self.pushes);
        let square = Bindings::new().value("cells", self.cells).value("cell_size", self.cell_size).value("dt", STEP);

        let stirring = square
            .clone()
            .value("origin", stirrers.origin - self.corner().extend(0.0).xzy())
            .value("count", stirrers.count)
            .value("frothiness", stirrers.frothiness)
            .read("spheres", stirrers.spheres.clone())
            .read("states", stirrers.states.clone())
            .needing("spheres", 16 * u64::from(stirrers.count))
            .needing("states", 32 * u64::from(stirrers.count))
            .write("pushes", &mut pushes);
        graph.compute("ripples.stir", &Shader::new("ripples/stir.comp"), &[&stirring], Threads::Items(stirrers.count));

        let spreading = square
            .value("shift", shift.extend(0))
            .value("stiffness", (SPEED * STEP / self.cell_size).min(MOST_CELLS_PER_STEP).powi(2))
            .read("before", self.map(graph))
            .write("after", &mut graph.persistent(&self.maps[1]))
            .write("pushes", &mut pushes);
        graph.compute("ripples.spread", &Shader::new("ripples/spread.comp"), &[&spreading], UVec2::splat(self.cells));
        self.maps.swap(0, 1);
    }

    /// `Rgba16Float`, with x along its rows: the height in cells, its change in a step, and foam from 0 to 1.
    pub fn map(&self, graph: &mut Graph) -> Image {
        graph.persistent(&self.maps[0])
    }

    /// The image of [`Self::map`]. With [`Self::corner`], it is all that one step leaves to the next.
    pub fn lasting(&self) -> &Persistent<ImageDesc> {
        &self.maps[0]
    }

    /// Puts the square back at a [`Self::corner`] that it had.
    pub fn set_corner(&mut self, corner: DVec2) {
        self.corner = (corner / self.cell_size).round();
    }

    /// The least x and z of the square.
    pub fn corner(&self) -> DVec2 {
        self.corner * self.cell_size
    }

    /// The side of the square, in metres.
    pub fn width(&self) -> f64 {
        f64::from(self.cells) * self.cell_size
    }
}
