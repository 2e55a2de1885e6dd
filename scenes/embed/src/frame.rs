//! What a host gives for one frame.

use ash::vk;
use glam::{DVec3, UVec2};
use meniscus_compute::orbs::{Group, Kernel, Look, Skin, Survey};
use meniscus_frame::{Bounds, Camera, Lens};
use meniscus_gpu::Format;
use meniscus_graph::Buffer;
use meniscus_player::{Error, Result};

/// How many particles are expected in the space of one, at most.
const DENSEST: u32 = 16;

/// How a host's depth runs from 0 to 1. The near plane is the camera's, and in perspective `far` may be infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "`far` is in metres")]
pub enum Depth {
    /// From near to far.
    Standard { far: f64 },
    /// From far to near.
    Reversed { far: f64 },
}

/// A host's frame, with its opaque objects and its sky drawn.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Frame {
    /// Any number that rises from frame to frame. [`Guest::retire`](crate::Guest::retire) takes it later.
    pub number: u64,
    /// The scene's time, in seconds.
    pub time: f64,
    /// The host's camera.
    pub camera: Camera,
    /// Of both images, in pixels.
    pub size: UVec2,
    /// Linear light, with one sample and one level. It is made for `SAMPLED` and `COLOR_ATTACHMENT`, and is in
    /// `COLOR_ATTACHMENT_OPTIMAL` before and after.
    pub color: vk::Image,
    /// Its format. It starts as `Rgba16Float`.
    pub color_format: Format,
    /// `D32_SFLOAT`, with one sample and one level. It is made for `SAMPLED` and `DEPTH_STENCIL_ATTACHMENT`, and is in
    /// `DEPTH_STENCIL_ATTACHMENT_OPTIMAL` before and after.
    pub depth: vk::Image,
    /// What its numbers mean.
    pub depth_range: Depth,
    /// Groups of the host's own particles.
    pub particles: Vec<Particles>,
}

/// Particles that stay on the GPU, drawn as blended orbs or as a skin.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Particles {
    /// A storage buffer that starts with four floats for each: its centre about `origin`, and its radius.
    pub buffer: vk::Buffer,
    /// How many there are.
    pub count: u32,
    /// Their typical radius. A skin takes that for 0.62 of their spacing.
    pub radius: f32,
    /// About `origin`, where most of them are. It sizes tables and frames their shadow. A skin has room for twice its volume.
    pub bounds: Bounds,
    /// The point of the world that they are about. It starts as zero.
    pub origin: DVec3,
    /// How far beyond its radius an orb acts. It starts as `radius`.
    pub blend: f32,
    /// How the surface is found.
    pub kernel: Kernel,
    /// How it looks.
    pub look: Look,
}

impl Frame {
    /// Frame 0 at time 0, with no particles.
    pub fn new(color: vk::Image, depth: vk::Image, size: UVec2, camera: Camera, depth_range: Depth) -> Self {
        let (color_format, particles) = (Format::Rgba16Float, Vec::new());
        Self { number: 0, time: 0.0, camera, size, color, color_format, depth, depth_range, particles }
    }

    /// Its `depth_line` and `far_device_depth`, as `host/depth.glsl` has them.
    pub(crate) fn depth_line(&self) -> Result<([f64; 2], f64)> {
        let (far, at_far) = match self.depth_range {
            Depth::Standard { far } => (far, 1.0),
            Depth::Reversed { far } => (far, 0.0),
        };
        let is_flat = matches!(self.camera.lens, Lens::Orthographic(_));
        let [from, to] = [self.camera.near, far].map(|depth| if is_flat { depth } else { depth.recip() });
        let slope = (2.0 * at_far - 1.0) / (to - from);
        if !(far > self.camera.near && slope.is_normal()) {
            let near = self.camera.near;
            return Err(Error::Input(format!(
                "no depth runs from {near} m to {far} m. Give the host's own near and far"
            )));
        }
        Ok(([at_far - slope * to, slope], at_far))
    }
}

impl Particles {
    /// Clear, blended orbs.
    pub fn new(buffer: vk::Buffer, count: u32, radius: f32, bounds: Bounds) -> Self {
        let (origin, kernel, look) = Default::default();
        Self { buffer, count, radius, bounds, origin, blend: radius, kernel, look }
    }

    pub(crate) fn check(&self) -> Result<()> {
        let size = self.bounds.size();
        let is_sized = self.radius > 0.0 && self.blend >= 0.0 && (self.radius + self.blend).is_finite();
        if is_sized && size.is_finite() && size.min_element() >= 0.0 && self.origin.is_finite() {
            return Ok(());
        }
        Err(Error::Input("particles need a radius over 0, a blend from 0 up, and a finite box and origin".into()))
    }

    pub(crate) fn group(&self, spheres: Buffer) -> Group {
        let blend = if self.kernel == Kernel::Skin { 0.0 } else { self.blend };
        let mut group = Group::new(spheres, Survey::expecting(self.count, blend, self.radius, self.bounds, DENSEST));
        (group.origin, group.kernel, group.look) = (self.origin, self.kernel, self.look);
        group.skin = Skin::new(self.radius / Skin::RADIUS_PER_SPACING);
        group
    }
}
