//! Meniscus's sky, and the lights that give Bevy's materials the same daylight.

use std::f32::consts::PI;

use bevy::camera::Exposure;
use bevy::prelude::*;
use meniscus_numbers::daylight::DEFAULT_SUN;

use super::rounded;
use crate::{SkySettings, SunSettings};

/// The sine of the angle below the horizon by which the sun has given its last light.
const SUNSET: f32 = 0.035;

/// The backdrop, which liquids also mirror and are lit by. It is as bright at any exposure.
#[derive(Component, Clone, Debug, Default)]
#[require(Transform, Visibility)]
#[non_exhaustive]
pub struct Sky {
    /// The keys of a scene's `[sky]`.
    pub settings: SkySettings,
    /// Those of its `[sun]`. Liquids take their sun from the brightest `DirectionalLight`, such as [`Self::sunlight`].
    pub sun: SunSettings,
}

impl Sky {
    /// The sun as a light, for a camera of this exposure.
    pub fn sunlight(&self, exposure: Exposure) -> (DirectionalLight, Transform) {
        let (direction, light) = self.sun();
        let color = LinearRgba::from_vec3(light / light.max_element().max(1e-9)).into();
        let illuminance = PI * light.max_element() / exposure.exposure();
        let sun = DirectionalLight { color, illuminance, shadow_maps_enabled: true, ..default() };
        (sun, Transform::default().looking_to(-direction, Vec3::Y))
    }

    /// Its ambient light, for a camera of this exposure.
    pub fn environment(&self, exposure: Exposure, images: &mut Assets<Image>) -> EnvironmentMapLight {
        let [above, below] = self.ambient();
        let [top, middle, bottom] = [above, above.midpoint(below), below].map(LinearRgba::from_vec3);
        let intensity = exposure.exposure().recip();
        EnvironmentMapLight { intensity, ..EnvironmentMapLight::hemispherical_gradient(images, top, middle, bottom) }
    }

    /// The light on a white matt surface that faces up, and down. It is `ambient_light` in `frame/sky.glsl`.
    pub fn ambient(&self) -> [Vec3; 2] {
        let ([zenith, horizon], (direction, light)) = (self.colors(), self.sun());
        let above = zenith.lerp(horizon, 0.26 + 0.25 * self.settings.clouds);
        [above, if self.settings.color.is_some() { above } else { 0.3 * above + 0.2 * direction.y.max(0.0) * light }]
    }

    /// At the zenith and the horizon, linear.
    pub(crate) fn colors(&self) -> [Vec3; 2] {
        let SkySettings { zenith, horizon, color, .. } = self.settings;
        [zenith, horizon].map(|own| color.unwrap_or(own).linear().to_array().into())
    }

    fn sun(&self) -> (Vec3, Vec3) {
        let direction = rounded(self.sun.direction(DEFAULT_SUN));
        let strength = self.sun.strength * (1.0 + direction.y / SUNSET).clamp(0.0, 1.0);
        (direction, strength * Vec3::from(self.sun.color.linear().to_array()))
    }
}
