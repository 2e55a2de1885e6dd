//! The scene keys that belong to the player itself.

use glam::DVec3;
use meniscus_frame::{Lighting, Quality};
use meniscus_graph::PlanOptions;
use meniscus_pack::{Color, CustomShader, MeshSettings, settings};

use crate::camera::CameraSettings;

/// The version of the scene format that this release writes, and the latest that it reads.
pub const VERSION: u32 = 1;
/// The sun's height and bearing in degrees when neither the scene nor a model gives them.
const DEFAULT_SUN: [f64; 2] = [42.0, 125.0];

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
        /// The one light.
        sun: Sun = Sun::default();
        /// The backdrop, which also gives reflections, ambient light and haze.
        sky: Sky = Sky::default();
        /// Switches of the frame and the graph.
        render: Render = Render::default();
        /// Shapes and models.
        mesh: Vec<MeshSettings> = Vec::new();
        /// Post effects of your own, on `frame/effect.glsl`, in order.
        effect: Vec<CustomShader> = Vec::new();
    }

    pub struct Sun {
        /// Its height over the horizon; by -2 it has set. Without this it is 42, or a model's sun's.
        elevation: Option<f64> = None, -90.0..=90.0, "°";
        /// Its bearing from -z towards +x. Without this it is 125, or a model's sun's.
        azimuth: Option<f64> = None, -360.0..=360.0, "°";
        /// Its colour.
        color: Color = Color([1.0, 0.96, 0.89]);
        /// The light that a white matt surface facing it gives back.
        strength: f32 = 1.3, 0.0..=20.0;
    }

    pub struct Sky {
        /// The colour straight up.
        zenith: Color = Color([0.24, 0.48, 0.8]);
        /// The colour at the horizon.
        horizon: Color = Color([0.87, 0.88, 0.88]);
        /// The share of the sky under cloud.
        clouds: f32 = 0.35, 0.0..=1.0;
        /// The distance at which haze hides about two thirds of a thing. With `floor`, the default grows to suit a large subject.
        visibility: f32 = 2500.0, 1.0..=1e9, "m";
        /// Replaces the whole sky with one colour, shown as written.
        color: Option<Color> = None;
    }

    pub struct Render {
        /// Four samples in each pixel.
        msaa: bool = true;
        /// The side of the shadow map; 0 for no shadows.
        shadow_size: u32 = 2048, 0.0..=8192.0, "texels";
        /// How far round the camera's subject shadows reach.
        shadow_distance: f64 = 30.0, 0.01..=10_000.0, "m";
        /// Fills binding 5, the scene's depth.
        depth_capture: bool = true;
        /// Fills binding 6, the scene's colour.
        color_capture: bool = true;
        /// Fills binding 7, the planar reflection.
        reflections: bool = true;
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
        /// The memory for copies of earlier moments of the simulations, which make going back in time quick.
        checkpoints: u32 = 256, 0.0..=65_536.0, "MiB";
    }
}

impl Settings {
    pub fn lighting(&self, model_sun: Option<DVec3>) -> Lighting {
        let angles = |sun: DVec3| [sun.y.clamp(-1.0, 1.0).asin(), sun.x.atan2(-sun.z)].map(f64::to_degrees);
        let [elevation, azimuth] = model_sun.map_or(DEFAULT_SUN, angles);
        let (up, level) = self.sun.elevation.unwrap_or(elevation).to_radians().sin_cos();
        let (east, north) = self.sun.azimuth.unwrap_or(azimuth).to_radians().sin_cos();

        let mut lighting = Lighting::default();
        lighting.sun_direction = DVec3::new(level * east, up, -level * north).as_vec3();
        lighting.sun_color = self.sun.color.linear() * self.sun.strength;
        lighting.zenith = self.sky.zenith.linear();
        lighting.horizon = self.sky.horizon.linear();
        lighting.clouds = self.sky.clouds;
        lighting.haze = self.sky.visibility.recip();
        lighting.plain_sky = self.sky.color.map(Color::linear);
        lighting
    }
}

impl Render {
    pub fn quality(&self) -> Quality {
        let mut quality = Quality::default();
        quality.msaa = self.msaa;
        quality.shadow_size = self.shadow_size;
        quality.shadow_distance = self.shadow_distance;
        quality.depth_capture = self.depth_capture;
        quality.color_capture = self.color_capture;
        quality.reflections = self.reflections;
        quality.exposure = self.exposure;
        quality.bloom = self.bloom;
        quality
    }

    pub fn plan_options(&self) -> PlanOptions {
        PlanOptions::new(self.cull_passes, self.alias_memory)
    }
}
