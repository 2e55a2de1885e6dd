//! Planar reflections: a second camera under each level of water, for each camera that sees liquids.

use bevy::camera::visibility::RenderLayers;
use bevy::camera::{Exposure, RenderTarget};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;

use crate::{LiquidCamera, Water};

/// Ripples do not hide the pixels of a smaller mirror.
const LEAST_ROWS: f32 = 270.0;
/// A mirror is drawn this far ahead of its camera.
const ORDER_AHEAD: isize = 1 << 16;

/// Its picture is turned from left to right, so that faces keep their sides.
#[derive(Component, Clone, Copy, PartialEq)]
pub(crate) struct Mirror {
    pub of: Entity,
    pub height: f32,
    /// Whether the real camera is over the water.
    pub is_above: bool,
}

#[derive(QueryData)]
pub(crate) struct Real {
    entity: Entity,
    camera: &'static Camera,
    projection: &'static Projection,
    placed: &'static GlobalTransform,
    msaa: &'static Msaa,
    exposure: &'static Exposure,
    layers: Option<&'static RenderLayers>,
    ambient: Option<&'static AmbientLight>,
    environment: Option<&'static EnvironmentMapLight>,
    fog: Option<&'static DistanceFog>,
}

pub(crate) fn follow_cameras(
    mut commands: Commands,
    cameras: Query<Real, (With<LiquidCamera>, Without<Mirror>)>,
    waters: Query<(&Water, &GlobalTransform, &InheritedVisibility)>,
    mirrors: Query<(Entity, &Mirror, &Camera)>,
    mut images: ResMut<Assets<Image>>,
) {
    let seen = waters.iter().filter(|(.., visible)| visible.get());
    let mut levels =
        Vec::from_iter(seen.filter_map(|(water, placed, _)| Some((placed.translation().y, water.0.mirror_scale()?))));
    levels.sort_by(|a, b| a.0.total_cmp(&b.0).then(b.1.total_cmp(&a.1)));
    levels.dedup_by_key(|level| level.0);

    let mut unused = Vec::from_iter(mirrors.iter());
    for real in cameras.iter().filter(|real| real.camera.is_active) {
        for (number, &(height, scale)) in (0..).zip(&levels) {
            let mirror = Mirror { of: real.entity, height, is_above: real.placed.translation().y >= height };
            let Some((parts, size)) = mirrored(&real, mirror, scale) else { continue };
            let kept = unused.iter().position(|(_, it, _)| it.of == real.entity).map(|place| unused.remove(place));
            let order = (real.camera.order - ORDER_AHEAD) * 16 + number;
            let mut entity = match kept {
                Some((entity, ..)) => commands.entity(entity),
                None => commands.spawn((LiquidCamera, Tonemapping::None)),
            };
            // Nothing reads this image, but Bevy does not draw a camera that has none.
            if kept.and_then(|(.., camera)| camera.physical_target_size()) != Some(size) {
                let image = Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
                entity.insert(RenderTarget::Image(images.add(image).into()));
            }
            let clear_color = real.camera.clear_color;
            entity.insert((mirror, parts, *real.msaa, *real.exposure, real.layers.cloned().unwrap_or_default()));
            entity
                .entry::<Camera>()
                .and_modify(move |mut camera| (camera.order, camera.clear_color) = (order, clear_color));
            share(&mut entity, real.ambient);
            share(&mut entity, real.environment);
            share(&mut entity, real.fog);
        }
    }
    unused.into_iter().for_each(|(entity, ..)| commands.entity(entity).despawn());
}

fn share<C: Component + Clone>(entity: &mut EntityCommands, component: Option<&C>) {
    match component {
        Some(component) => entity.insert(component.clone()),
        None => entity.remove::<C>(),
    };
}

/// `None` for a camera that is not in perspective, or that looks away from the water. The water is the near plane.
fn mirrored(real: &RealItem, mirror: Mirror, scale: f32) -> Option<(impl Bundle, UVec2)> {
    let (Projection::Perspective(lens), size) = (real.projection, real.camera.physical_viewport_size()?) else {
        return None;
    };
    let flip = Vec3::new(1.0, -1.0, 1.0);
    let eye = real.placed.translation() * flip + 2.0 * mirror.height * Vec3::Y;
    let pose = Transform::from_translation(eye).looking_to(*real.placed.forward() * flip, *real.placed.up() * flip);
    let side = if mirror.is_above { 1.0 } else { -1.0 };
    let (normal, half) = (pose.rotation.inverse() * (side * Vec3::Y), (lens.fov / 2.0).tan());
    let reaches_water = normal.xy().abs().dot(Vec2::new(half * lens.aspect_ratio, half)) > normal.z;
    let lens = PerspectiveProjection { near_clip_plane: normal.extend(side * (eye.y - mirror.height)), ..lens.clone() };
    let size = (size.as_vec2() * scale.max(LEAST_ROWS / size.y as f32).min(1.0)).ceil().as_uvec2();
    reaches_water.then(|| ((pose, GlobalTransform::from(pose), Projection::Perspective(lens)), size))
}
