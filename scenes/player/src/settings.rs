//! The scene keys that belong to the player itself.

use meniscus_frame::{Quality, Transport};
use meniscus_graph::PlanOptions;
use meniscus_numbers::daylight::{Sky, Sun};
use meniscus_pack::{CustomShader, GroupSettings, LandSettings, MeshSettings, choices, settings};

use crate::camera::CameraSettings;
use crate::lights::LightSettings;

/// The version of the scene format that this release writes, and the latest that it reads.
pub const VERSION: u32 = 1;
/// The samples of a saved picture that does not say, with `traced` and with `reference`.
const DEFAULT_SAMPLES: [u32; 2] = [8, 256];

choices! {
    pub enum QualityName { Captured, Traced, Reference }
}

settings! {
    pub struct Settings {
        /// The version of the scene format.
        version: u32 = VERSION, 1.0..=VERSION.into();
        /// The moment that a single picture shows, unless `--time` is given.
        still: f64 = 0.0, 0.0..=1e9, "s";
        /// The length of the viewer's time line.
        duration: f64 = 20.0, 0.1..=1e6, "s";
        /// Puts a tiled floor under the scene, to give liquids something to refract. Under a skin it is a pool of
        /// light in darkness, and the sun stands behind it unless it is placed.
        floor: bool = false;
        /// The point of view. Without a position or keys, it frames the scene or takes a model's camera.
        camera: CameraSettings = CameraSettings::default();
        /// The light from afar.
        sun: Sun = Sun::default();
        /// The backdrop, which also gives reflections, ambient light and haze.
        sky: Sky = Sky::default();
        /// Up to 16 point and spot lights. Those of models fill the places that are left.
        light: Vec<LightSettings> = Vec::new();
        /// Switches of the frame and the graph.
        render: Render = Render::default();
        /// Ground that rivers cut, seas break on and things stand on.
        land: Vec<LandSettings> = Vec::new();
        /// Shapes and models.
        mesh: Vec<MeshSettings> = Vec::new();
        /// What moves and repeats meshes and lights together.
        group: Vec<GroupSettings> = Vec::new();
        /// Post effects of your own, on `frame/effect.glsl`, in order.
        effect: Vec<CustomShader> = Vec::new();
    }

    pub struct Render {
        /// How light is found: by drawing and copying, by rays in real time, or by paths that converge.
        quality: QualityName = QualityName::Captured;
        /// The rays through each pixel of a saved picture. Without this it is 8 for `traced` and 256 for `reference`.
        samples: Option<u32> = None, 1.0..=65_536.0;
        /// How far solids shade and light each other in `traced`, over the distance from the camera; 0 for not at all.
        occlusion: f32 = 1.0, 0.0..=10.0;
        /// Saves the sky as clear, in a PNG or EXR picture. It needs `traced` or `reference`.
        transparent: bool = false;
        /// Four samples in each pixel of what is drawn, and in `traced` more rays on the edges of clear things.
        msaa: bool = true;
        /// The side of the shadow map; 0 for no shadows.
        shadow_size: u32 = 2048, 0.0..=8192.0, "texels";
        /// How far round the camera's subject shadows reach. With a land, the default grows to suit that.
        shadow_distance: f64 = 30.0, 0.01..=10_000.0, "m";
        /// Fills binding 5, the scene's depth.
        depth_capture: bool = true;
        /// Fills binding 6, the scene's colour.
        color_capture: bool = true;
        /// Fills binding 7, the planar reflection.
        reflections: bool = true;
        /// The width of that mirror in rippled water, over the picture's. It keeps at least 270 rows.
        reflection_scale: f32 = 0.5, 0.25..=1.0;
        /// Shades drawn water once in each pixel, in compute. Without it each triangle is shaded as it is drawn, as in a kit.
        defer: bool = true;
        /// Multiplies light before the tone curve.
        exposure: f32 = 1.0, 0.0..=16.0;
        /// The share of over-bright light that spreads.
        bloom: f32 = 0.06, 0.0..=1.0;
        /// Drops passes that no result depends on.
        cull_passes: bool = true;
        /// Lets transient images and buffers share memory.
        alias_memory: bool = true;
        /// Lets a frame like a recent one submit its commands again, with new uniforms.
        reuse_commands: bool = true;
        /// Takes the late legs of photons, and of `reference`, in one pass, and searches a skin with the meshes. By default it does on a GPU, and not on a software device.
        fuse_legs: Option<bool> = None;
        /// The memory for copies of earlier moments of the simulations, which make going back in time quick.
        checkpoints: u32 = 256, 0.0..=65_536.0, "MiB";
    }
}

impl Render {
    pub fn transport(&self) -> Transport {
        match self.quality {
            QualityName::Captured => Transport::Captured,
            QualityName::Traced => Transport::Traced,
            QualityName::Reference => Transport::Reference,
        }
    }

    pub fn samples(&self, transport: Transport) -> u32 {
        self.samples.unwrap_or(DEFAULT_SAMPLES[usize::from(transport == Transport::Reference)])
    }

    pub fn quality(&self) -> Quality {
        let mut quality = Quality::default();
        quality.occlusion = self.occlusion;
        quality.hides_sky = self.transparent;
        quality.fuses_legs = self.fuse_legs;
        quality.msaa = self.msaa;
        quality.shadow_size = self.shadow_size;
        quality.shadow_distance = self.shadow_distance;
        quality.depth_capture = self.depth_capture;
        quality.color_capture = self.color_capture;
        quality.reflections = self.reflections;
        quality.reflection_scale = self.reflection_scale;
        quality.defers = self.defer;
        quality.exposure = self.exposure;
        quality.bloom = self.bloom;
        quality
    }

    pub fn plan_options(&self) -> PlanOptions {
        PlanOptions::new(self.cull_passes, self.alias_memory)
    }
}
