//! The keys of the sun and the sky.

use glam::DVec3;
use meniscus_keys::{Color, settings};

/// The sun's height and bearing in degrees when nothing gives them.
pub const DEFAULT_SUN: [f64; 2] = [42.0, 125.0];

settings! {
    pub struct Sun {
        /// Its height over the horizon; by -2 it has set. Without this it is 42, or that of the sky image's or a model's sun.
        elevation: Option<f64> = None, -90.0..=90.0, "°";
        /// Its bearing from -z towards +x. Without this it is 125, or that of the sky image's or a model's sun.
        azimuth: Option<f64> = None, -360.0..=360.0, "°";
        /// Its colour.
        color: Color = Color([1.0, 0.96, 0.89]);
        /// The light that a white matt surface facing it gives back. A sky image gives this and the colour, unless one is set.
        strength: f32 = 1.3, 0.0..=20.0;
    }

    pub struct Sky {
        /// The colour straight up.
        zenith: Color = Color([0.24, 0.48, 0.8]);
        /// The colour at the horizon.
        horizon: Color = Color([0.87, 0.88, 0.88]);
        /// The share of the sky under cloud.
        clouds: f32 = 0.35, 0.0..=1.0;
        /// The distance at which haze hides about two thirds of a thing. With `floor` or a land, the default grows to suit a large subject.
        visibility: f32 = 2500.0, 1.0..=1e9, "m";
        /// Replaces the whole sky with one colour, shown as written.
        color: Option<Color> = None;
        /// Replaces it with an equirectangular panorama: Radiance HDR, OpenEXR, PNG or JPEG. Any sun in that becomes the sun.
        image: Option<String> = None;
        /// The bearing of the image's middle, from -z towards +x.
        rotation: f32 = 0.0, -360.0..=360.0, "°";
    }
}

impl Sun {
    /// The way towards it. The height and bearing stand in for those that it lacks.
    #[doc(hidden)]
    pub fn direction(&self, [elevation, azimuth]: [f64; 2]) -> DVec3 {
        let (up, level) = self.elevation.unwrap_or(elevation).to_radians().sin_cos();
        let (east, north) = self.azimuth.unwrap_or(azimuth).to_radians().sin_cos();
        DVec3::new(level * east, up, -level * north)
    }
}
