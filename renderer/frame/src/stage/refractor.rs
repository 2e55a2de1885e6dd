//! Liquids as the rays of `traced` and `reference` meet them.

use glam::{DVec3, Vec3};
use meniscus_geometry::Bounds;
use meniscus_gpu::Shader;
use meniscus_graph::Bindings;

use super::mesh::Mesh;

/// A clear liquid that answers rays with its next crossing. The frame bends, shades and lights them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Refractor {
    /// The start of its passes' names.
    pub name: String,
    /// A compute shader on `rays/refractor.glsl`. A sheet's is also compiled with `SUNLIGHT`, when only the normal counts.
    pub shader: Shader,
    /// A second such shader, which finishes a sheet's hits. A long search is faster without a description's registers.
    pub describer: Option<Shader>,
    /// Its set 1.
    pub bindings: Bindings,
    /// Anything of its own in set 2, under binding 10.
    pub placement: Bindings,
    /// How it lies in the scene.
    pub form: Form,
    /// What it is made of.
    pub medium: Medium,
    /// Whether a sheet has sides and a bottom too, between which a path takes more legs.
    pub has_sides: bool,
    /// If a sheet has no edge and no hole: how far under its troughs a mesh can matter to a crossing, in metres.
    pub endless_reach: Option<f64>,
    /// Whether a lens's shader compiles with `FUSED`. It then holds the frame's shading too, with its names and
    /// its bindings 1 to 6 of set 2.
    pub can_fuse: bool,
    /// How many surfaces a path of `reference` may meet where there is this lens, up to 128.
    pub most_surfaces: u32,
    /// What one ray costs at the worst, as a [`Workload`](meniscus_graph::Workload) counts.
    pub operations: f64,
}

/// How a liquid lies in the scene.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Form {
    /// A closed body. Photons are followed through it, if it has a box in which to cast a shadow.
    Lens(Option<Bounds>),
    /// Open water about this height, whose crests rise by at most the second number. Sunlight comes down through it.
    Sheet(f64, f64),
    /// A sheet whose surface is this mesh at this place. The frame finds the hits, and the shader describes them.
    Hull(Box<Mesh>, DVec3),
}

/// What a liquid or glass does to light. Colours are linear.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Medium {
    /// Its index of refraction.
    pub ior: f32,
    /// How fast it absorbs red, green and blue, per metre.
    pub absorption: Vec3,
    /// How fast a sheet's own colour hides what is in it, per metre.
    pub turbidity: f32,
    /// That colour as a share of daylight, at the surface and at [`Self::deep_from`].
    pub murk: [Vec3; 2],
    /// In metres.
    pub deep_from: f32,
    /// The colour of its foam.
    pub foam: Vec3,
    /// The colour of the sunlight through its crests.
    pub glow: Vec3,
    /// Multiplies the sun's glint on it.
    pub glint: f32,
    /// Multiplies the contrast of its waves' caustic.
    pub focusing: f32,
    /// The thickness of a lens that gives white light the tint of a hit, in metres.
    pub tint_depth: f32,
    /// Typical of a lens's surface, per metre.
    pub curvature: f32,
    /// A mesh this near to a lens touches it, in metres.
    pub wetting: f32,
}

impl Medium {
    /// One that only refracts and absorbs.
    pub fn clear(ior: f32, absorption: Vec3) -> Self {
        Self {
            ior,
            absorption,
            turbidity: 0.0,
            murk: [Vec3::ZERO; 2],
            deep_from: 1.0,
            foam: Vec3::ONE,
            glow: Vec3::ZERO,
            glint: 1.0,
            focusing: 1.0,
            tint_depth: f32::INFINITY,
            curvature: 0.0,
            wetting: 0.0,
        }
    }

    /// As `rays/media.glsl` has it. `level` is that of a sheet, about the camera.
    pub(crate) fn packed(&self, level: f32) -> [[f32; 4]; 6] {
        let with = |color: Vec3, number| color.extend(number).to_array();
        [
            with(self.absorption, self.ior),
            with(self.murk[0], self.turbidity),
            with(self.murk[1], self.deep_from),
            with(self.foam, self.glint),
            with(self.glow, level),
            [self.tint_depth.recip(), self.curvature, self.wetting, self.focusing],
        ]
    }
}

impl Refractor {
    /// A liquid whose rays cost about as much as a mesh's.
    pub fn new(name: impl Into<String>, shader: Shader, bindings: Bindings, form: Form, medium: Medium) -> Self {
        Self {
            name: name.into(),
            shader,
            bindings,
            placement: Bindings::new(),
            form,
            medium,
            has_sides: false,
            describer: None,
            endless_reach: None,
            can_fuse: false,
            most_surfaces: 32,
            operations: 300.0,
        }
    }
}
