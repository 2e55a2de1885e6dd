//! All that there is to see in one frame.

mod batch;
mod draw;
mod effect;
mod lit;
mod mesh;
pub(crate) mod outline;
mod refractor;
mod sampling;
mod spray;
mod standard;
mod strata;
mod traced;
pub(crate) mod tree;

use glam::UVec2;
use meniscus_graph::Image;

pub use self::batch::Batch;
pub(crate) use self::batch::split;
pub(crate) use self::draw::normal_transform;
pub use self::draw::{Draw, Material, Phase, Plane};
pub use self::effect::Effect;
pub use self::lit::{Alpha, Finish, Lit};
pub use self::mesh::Mesh;
pub use self::refractor::{Form, Medium, Refractor};
pub use self::sampling::{Sampling, Wrap};
pub(crate) use self::spray::Sighting;
pub use self::spray::Spray;
pub use self::strata::{Layer, Strata};
pub use self::traced::{Hits, Shaded, Traced};
use crate::view::{Camera, Lamp, Lighting, Panorama};

/// How the light of a frame is found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Transport {
    /// By drawing, with what liquids show taken from copies of the picture.
    #[default]
    Captured,
    /// By rays that follow mirrors and refraction, in real time.
    Traced,
    /// By paths that also scatter, whose mean converges.
    Reference,
}

/// The frame's own switches and settings.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Quality {
    /// How the light is found.
    pub transport: Transport,
    /// How far solids shade and light each other in [`Transport::Traced`], over the distance from the camera; 0 for not
    /// at all.
    pub occlusion: f32,
    /// The diameter of the camera's lens, in metres. It takes more than one sample to show.
    pub aperture: f32,
    /// Leaves black what rays from the camera find no surface in, so that [`Picture::matte`] can make it clear.
    pub hides_sky: bool,
    /// Whether the late legs of rays' paths go in one pass, and a skin is searched with the meshes. With `None` that
    /// is so, but on a software device.
    pub fuses_legs: Option<bool>,
    /// Four samples in each pixel, or one.
    pub msaa: bool,
    /// The side of the sun's shadow map in texels; 0 for no shadows.
    pub shadow_size: u32,
    /// How far round the camera's subject shadows reach, in metres.
    pub shadow_distance: f64,
    /// Whether binding 5 is filled.
    pub depth_capture: bool,
    /// Whether binding 6 is filled.
    pub color_capture: bool,
    /// Whether binding 7 is filled.
    pub reflections: bool,
    /// The width of a rippled plane's mirror, over the picture's. It keeps at least 270 rows.
    pub reflection_scale: f32,
    /// Whether a large draw with a [`Material::deferred`] shader is shaded by that.
    pub defers: bool,
    /// Multiplies light before the tone curve.
    pub exposure: f32,
    /// The share of over-bright light that spreads.
    pub bloom: f32,
}

impl Default for Quality {
    fn default() -> Self {
        Self {
            transport: Transport::Captured,
            occlusion: 1.0,
            aperture: 0.0,
            hides_sky: false,
            fuses_legs: None,
            msaa: true,
            shadow_size: 2048,
            shadow_distance: 30.0,
            depth_capture: true,
            color_capture: true,
            reflections: true,
            reflection_scale: 0.5,
            defers: true,
            exposure: 1.0,
            bloom: 0.06,
        }
    }
}

/// The draw list of one frame.
#[non_exhaustive]
pub struct Stage {
    /// The main view.
    pub camera: Camera,
    /// The picture's size in pixels.
    pub size: UVec2,
    /// Seconds from the scene's start.
    pub time: f64,
    /// The sun and sky.
    pub lighting: Lighting,
    /// Replaces the sky of [`Self::lighting`].
    pub panorama: Option<Panorama>,
    /// Point and spot lights. The first [`Lamp::MAX`] count.
    pub lamps: Vec<Lamp>,
    /// The frame's settings.
    pub quality: Quality,
    /// Meshes, in any order.
    pub draws: Vec<Draw>,
    /// Meshes in many places that do not move, in any order.
    pub batches: Vec<Batch>,
    /// Traced objects, in any order.
    pub traced: Vec<Box<dyn Traced>>,
    /// Liquids that only rays see, in place of their draws. [`Transport::Captured`] leaves them out.
    pub refractors: Vec<Refractor>,
    /// Spray that belongs to no traced object.
    pub sprays: Vec<Spray>,
    /// What the camera looks through, such as fog: a compute shader on `frame/resolve.glsl` that filters each sample.
    pub medium: Option<Effect>,
    /// More media that rays cross on their way to that one. They are applied in this order, and then it is.
    pub farther_media: Vec<Effect>,
    /// Post effects on `frame/effect.glsl`, in order.
    pub effects: Vec<Effect>,
    /// Whether to add the pass that gives [`Picture::depth`].
    pub wants_depth: bool,
    /// Whether to add the passes that give [`Picture::matte`] and [`Picture::normal`], if it is traced.
    pub wants_layers: bool,
    /// Another renderer's picture, to draw over in place of the sky. It needs [`Transport::Captured`].
    #[doc(hidden)]
    pub host: Option<HostTarget>,
}

/// The colour and depth of another renderer. `host/depth.glsl` describes its numbers.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct HostTarget {
    pub color: Image,
    pub depth: Image,
    pub depth_line: [f64; 2],
    pub far_device_depth: f64,
}

impl Stage {
    /// An empty stage under the default sky.
    pub fn new(camera: Camera, size: UVec2, time: f64) -> Self {
        Self {
            camera,
            size,
            time,
            lighting: Lighting::default(),
            panorama: None,
            lamps: Vec::new(),
            quality: Quality::default(),
            draws: Vec::new(),
            batches: Vec::new(),
            traced: Vec::new(),
            refractors: Vec::new(),
            sprays: Vec::new(),
            medium: None,
            farther_media: Vec::new(),
            effects: Vec::new(),
            wants_depth: false,
            wants_layers: false,
            host: None,
        }
    }

    /// Whether its picture is made by rays.
    pub fn is_traced(&self) -> bool {
        self.quality.transport != Transport::Captured
    }

    pub(crate) fn in_phase(&self, phase: Phase) -> impl Iterator<Item = &Draw> {
        self.draws.iter().filter(move |draw| draw.material.phase == phase)
    }

    /// Replaces each batch with a draw for each of its copies.
    pub fn unbatch(&mut self) {
        self.draws.splice(..0, self.batches.drain(..).flat_map(|batch| Vec::from_iter(batch.draws())));
    }
}

/// The results of a frame. The passes that lead to one that nobody reads are culled.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Picture {
    /// `Rgba8`: the finished picture, encoded as sRGB.
    pub display: Image,
    /// `Rgba16Float`: linear light before bloom and the tone curve. Alpha is the share that the curve applies to.
    pub radiance: Image,
    /// `R32Float`: linear depth of the nearest surface at each pixel's centre, or [`Picture::NOTHING`].
    pub depth: Option<Image>,
    /// `Rgba16Float`: the share of each pixel that shows anything, the share that shows a liquid, and the pixels that it
    /// has moved right and down since the [`Tracer`](crate::Tracer)'s last earlier moment. Each is a mean over samples.
    pub matte: Option<Image>,
    /// `Rgba16Float`: the normal where this frame's rays first met anything.
    pub normal: Option<Image>,
}

impl Picture {
    /// The depth where there is no surface. It is finite because WGSL has no infinity.
    pub const NOTHING: f32 = crate::view::NOTHING;
}
