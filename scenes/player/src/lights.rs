//! The sun, the sky and the lamps of a scene.

use glam::{DAffine3, DVec3};
use meniscus_frame::{Lamp, Lighting, Panorama, Stage};
use meniscus_numbers::daylight::{DEFAULT_SUN, Sky, Sun};
use meniscus_pack::{ANYWHERE, At, Color, Loader, Problem, Result, Sight, at_most, each, settings};
use serde_json::Value;

settings! {
    pub struct LightSettings {
        /// Where it is.
        position: [f64; 3] = [0.0, 2.0, 0.0], ANYWHERE, "m";
        /// Makes it a spot light, aimed at this point.
        target: Option<[f64; 3]> = None, ANYWHERE, "m";
        /// The group in whose axes it is placed.
        group: Option<String> = None;
        /// Its colour.
        color: Color = Color::WHITE;
        /// The light that a white matt surface gives back, facing it from one metre.
        strength: f32 = 1.0, 0.0..=1e9;
        /// The full width of a spot light's beam.
        angle: f32 = 45.0, 0.1..=180.0, "°";
        /// The share of that over which the beam fades.
        softness: f32 = 0.2, 0.0..=1.0;
        /// Its size, which softens its shadows over many samples.
        radius: f32 = 0.0, 0.0..=1000.0, "m";
    }
}

pub struct Lights {
    pub lighting: Lighting,
    panorama: Option<Panorama>,
    lamps: Vec<Lamp>,
}

impl Lights {
    /// `written` is the scene's keys, and `fallback` a direction for the sun if nothing gives one. Models have loaded.
    pub fn load(
        sun: &Sun,
        sky: &Sky,
        lights: &[LightSettings],
        written: &Value,
        fallback: Option<DVec3>,
        loader: &mut Loader,
    ) -> Result<Self> {
        let image = sky.image.as_ref().filter(|_| sky.color.is_none());
        let panorama =
            image.map(|file| loader.panorama(file, sky.rotation.to_radians())).transpose().at("image").at("sky")?;
        let found = panorama.as_ref().and_then(Panorama::sun);

        let angles = |sun: DVec3| [sun.y.clamp(-1.0, 1.0).asin(), sun.x.atan2(-sun.z)].map(f64::to_degrees);
        let given = found.map(|(direction, _)| direction.as_dvec3()).or(loader.sun).or(fallback);
        let is_set = panorama.is_none() || ["color", "strength"].iter().any(|key| !written["sun"][key].is_null());

        let mut lighting = Lighting::default();
        lighting.sun_direction = sun.direction(given.map_or(DEFAULT_SUN, angles)).as_vec3();
        lighting.sun_color = if is_set { sun.color.linear() * sun.strength } else { found.unwrap_or_default().1 };
        lighting.zenith = sky.zenith.linear();
        lighting.horizon = sky.horizon.linear();
        lighting.clouds = sky.clouds;
        lighting.haze = sky.visibility.recip();
        lighting.plain_sky = sky.color.map(Color::linear);

        at_most(Lamp::MAX, "light", lights)?;
        let copies = each("light", lights, |light| {
            loader
                .groups
                .frames(light.group.as_deref())?
                .into_iter()
                .map(|frame| light.lamp(frame))
                .collect::<Result<Vec<_>>>()
        })?;
        let places = copies.iter().map(|lamps| lamps.iter().map(|lamp| lamp.position).collect());
        loader.sights.extend(places.enumerate().map(|(number, places)| Sight::new("light", number, places)));
        let mut lamps = copies.concat();
        at_most(Lamp::MAX, "light", &lamps)?;
        // Past the limit, a model's faintest are left out.
        loader.lamps.sort_by(|a, b| b.color.element_sum().total_cmp(&a.color.element_sum()));
        lamps.extend(loader.lamps.iter().take(Lamp::MAX - lamps.len()));
        Ok(Self { lighting, panorama, lamps })
    }

    pub fn show(&self, stage: &mut Stage) {
        (stage.lighting, stage.panorama, stage.lamps) = (self.lighting, self.panorama.clone(), self.lamps.clone());
    }
}

impl LightSettings {
    fn lamp(&self, frame: DAffine3) -> Result<Lamp> {
        let mut lamp = Lamp::new(frame.transform_point3(self.position.into()), self.color.linear() * self.strength);
        lamp.radius = self.radius;
        if let Some(target) = self.target {
            let aim = (frame.transform_point3(target.into()) - lamp.position).try_normalize();
            let aim =
                aim.ok_or_else(|| Problem::new("the light is at its own target. Move one of them").at("target"))?;
            let edge = self.angle.to_radians() / 2.0;
            lamp.beam = Some((aim.as_vec3(), [edge * (1.0 - self.softness), edge]));
        }
        Ok(lamp)
    }
}
