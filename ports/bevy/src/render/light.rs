//! The `Light` block, from Bevy's own sun, shadow maps, ambient light and surroundings.

use std::f32::consts::PI;

use bevy::ecs::system::SystemParam;
use bevy::light::Skybox;
use bevy::pbr::{ExtractedDirectionalLight, LightEntity, ViewLightEntities, ViewShadowBindings};
use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::texture::GpuImage;
use glam::{DMat4, DVec2, DVec3};
use meniscus_numbers::Uniforms;

use super::panorama::{Panorama, Panoramas};
use super::stage::Stage;
use super::view::{flipped, precise_matrix, white};
use crate::Sky;
use crate::gpu::{Passes, Set};
use crate::scene::precise;

/// Tiles of the cloud texture that pass in a second.
const CLOUD_DRIFT: DVec2 = DVec2::new(0.0006, 0.0002);
/// As many as `frame/view.glsl` has room for.
const MAX_CASCADES: usize = 4;

pub type Lighting = (
    &'static Camera,
    Option<&'static AmbientLight>,
    Option<&'static EnvironmentMapLight>,
    Option<&'static Skybox>,
    Option<&'static DistanceFog>,
);

/// What lights a camera's liquids, and what they mirror, if there is no [`Sky`].
pub struct Surroundings {
    /// Before exposure.
    ambient: Vec3,
    panorama: Option<Panorama>,
    clear_color: Vec3,
    haze: f32,
}

impl Surroundings {
    pub fn of(
        lighting: bevy::ecs::query::QueryItem<Lighting>,
        global: &GlobalAmbientLight,
        clear: &ClearColor,
    ) -> Self {
        let (camera, ambient, environment, skybox, fog) = lighting;
        let (color, brightness) = ambient.map_or((global.color, global.brightness), |it| (it.color, it.brightness));
        let environment = environment.map(|it| Panorama {
            image: it.specular_map.id(),
            intensity: it.intensity,
            rotation: it.rotation,
        });
        let skybox = skybox.and_then(|it| {
            Some(Panorama { image: it.image.as_ref()?.id(), intensity: it.brightness, rotation: it.rotation })
        });
        let clear_color = if let ClearColorConfig::Custom(own) = camera.clear_color { own } else { clear.0 };
        let haze = fog.map_or(0.0, |fog| match fog.falloff {
            FogFalloff::Linear { start, end } => 1.5 / (start + end),
            FogFalloff::Exponential { density } | FogFalloff::ExponentialSquared { density } => density,
            FogFalloff::Atmospheric { extinction, .. } => extinction.element_sum() / 3.0,
        });
        let [color, clear_color] = [color, clear_color].map(|it| it.to_linear().to_vec3());
        Self { ambient: brightness * color, panorama: environment.or(skybox), clear_color, haze }
    }
}

pub fn brightest<'a>(
    suns: &'a Query<(Entity, &ExtractedDirectionalLight)>,
) -> Option<(Entity, &'a ExtractedDirectionalLight)> {
    let brightness = |sun: &ExtractedDirectionalLight| sun.illuminance * sun.color.luminance();
    suns.iter().max_by(|a, b| brightness(a.1).total_cmp(&brightness(b.1)))
}

#[derive(SystemParam)]
pub struct Lights<'w, 's> {
    suns: Query<'w, 's, (Entity, &'static ExtractedDirectionalLight)>,
    shadows: Query<'w, 's, (&'static ViewShadowBindings, &'static ViewLightEntities)>,
    shadow_views: Query<'w, 's, &'static LightEntity>,
    images: Res<'w, RenderAssets<GpuImage>>,
}

/// A view, as far as its light goes.
pub struct Lit<'a> {
    pub view: Entity,
    pub origin: DVec3,
    pub exposure: f32,
    pub surroundings: &'a Surroundings,
}

impl Lights<'_, '_> {
    pub fn of(&self, passes: &mut Passes, panoramas: &mut Panoramas, stage: &Stage, lit: Lit) -> Set {
        let Surroundings { ambient, panorama, clear_color, haze } = *lit.surroundings;
        let panorama = panorama
            .filter(|_| stage.sky.is_none())
            .map(|it| Panorama { intensity: lit.exposure * it.intensity, ..it });
        let image = panorama.and_then(|panorama| panoramas.get(passes, panorama, &self.images));
        let sky = match &stage.sky {
            Some(sky) => light_of(sky, stage.time),
            None => {
                let colors = gradient([clear_color; 2], [lit.exposure * ambient; 2]);
                colors.value("plain_sky", image.is_none()).value("has_sky_image", image.is_some()).value("haze", haze)
            }
        };
        let set = Set::new().values(sky).texture("sky_image", &image.unwrap_or_else(|| white(passes.gpu)));
        let set = set.value("sun_direction", DVec3::Y).texture("shadow_map", &passes.gpu.store.no_shadow());
        let Some((entity, sun)) = brightest(&self.suns) else { return set };
        // In Meniscus a white matt surface shows a light of 1 as 1. In Bevy it takes π.
        let color = precise(sun.color.to_vec3() * sun.illuminance * lit.exposure / PI);
        let set = set.value("sun_direction", precise(*sun.transform.back())).value("sun_color", color);
        self.cascades(entity, sun, &lit).into_iter().fold(set, |set, cascades| set.and(&cascades))
    }

    fn cascades(&self, entity: Entity, sun: &ExtractedDirectionalLight, lit: &Lit) -> Option<Set> {
        let (maps, views) = self.shadows.get(lit.view).ok().filter(|_| sun.shadow_maps_enabled)?;
        let mut layers = self.shadow_views.iter_many(&views.lights).filter_map(|view| match view {
            LightEntity::Directional { light_entity, .. } => Some(*light_entity),
            _ => None,
        });
        let (first, cascades) = (layers.position(|light| light == entity)? as u32, sun.cascades.get(&lit.view)?);
        let cascades = &cascades[..cascades.len().min(MAX_CASCADES)];
        let projections =
            cascades.iter().map(|it| flipped(precise_matrix(it.clip_from_world)) * DMat4::from_translation(lit.origin));
        let uniforms =
            Uniforms::new().array("layer_projections", projections).value("layer_count", cascades.len() as u32);
        let layers = wgpu::TextureViewDescriptor {
            dimension: Some(wgpu::TextureViewDimension::D2Array),
            base_array_layer: first,
            array_layer_count: Some(cascades.len() as u32),
            ..default()
        };
        let set = Set::new().values(uniforms.array("layer_texels", cascades.iter().map(|it| it.texel_size)));
        Some(set.view("shadow_map", &wgpu::Texture::create_view(&maps.directional_light_depth_texture, &layers)))
    }
}

fn gradient([zenith, horizon]: [Vec3; 2], [above, below]: [Vec3; 2]) -> Uniforms {
    let named = [("zenith", zenith), ("horizon", horizon), ("ambient_above", above), ("ambient_below", below)];
    named.into_iter().fold(Uniforms::new(), |uniforms, (name, color)| uniforms.value(name, precise(color)))
}

fn light_of(sky: &Sky, time: f64) -> Uniforms {
    gradient(sky.colors(), sky.ambient())
        .value("plain_sky", sky.settings.color.is_some())
        .value("clouds", sky.settings.clouds)
        .value("cloud_offset", (CLOUD_DRIFT * time).fract())
        .value("haze", sky.settings.visibility.recip())
}
