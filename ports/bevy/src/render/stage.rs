//! The liquids of a frame, and all that is made of them once for every view.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::camera::visibility::RenderLayers;
use bevy::pbr::ExtractedDirectionalLight;
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::renderer::{RenderAdapterInfo, RenderDevice, RenderQueue};
use glam::DVec3;

use super::field::Field;
use super::light::{Surroundings, brightest};
use super::panorama::Panoramas;
use super::sea::SeaMaps;
use super::shadows::{self, Transmittance};
use super::water::{Surface, WaterDraw};
use crate::gpu::{Gpu, Passes, Set};
use crate::scene::mirror::Mirror;
use crate::scene::orbs::Snapshot;
use crate::scene::precise;
use crate::{LiquidCamera, LiquidTime, Orbs, Sky, ToneCurve, Water};

/// As the main world has it. Its entities are the main world's.
#[derive(Resource, Default)]
pub struct Stage {
    pub time: f64,
    pub sky: Option<Sky>,
    pub waters: Vec<(Surface, RenderLayers)>,
    groups: Vec<(Entity, Arc<Snapshot>, DVec3, RenderLayers)>,
    pub cameras: HashMap<Entity, Watcher>,
}

pub struct Watcher {
    pub mirror: Option<Mirror>,
    pub has_tone_curve: bool,
    pub layers: RenderLayers,
    pub surroundings: Surroundings,
}

/// What is on the GPU.
#[derive(Resource)]
pub struct Built {
    pub gpu: Gpu,
    pub fields: Vec<(Field, RenderLayers)>,
    pub shadows: Option<Transmittance>,
    pub seas: HashMap<Entity, SeaMaps>,
    pub panoramas: Panoramas,
    /// The rest lasts for one frame. Mirrors' pictures, by their real camera and the bits of their height.
    pub reflections: HashMap<(Entity, u32), wgpu::Texture>,
    /// By the render world's view, and the water.
    pub draws: HashMap<(Entity, Entity), WaterDraw>,
    /// What the view that is being drawn has found of each field.
    pub found: Vec<(usize, Set)>,
    pub ring_indices: Option<wgpu::Buffer>,
}

pub fn open(
    mut commands: Commands,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    adapter: Res<RenderAdapterInfo>,
) {
    let gpu = Gpu::new(device.wgpu_device(), &queue, adapter.device_type == wgpu::DeviceType::Cpu);
    let (fields, shadows, seas, panoramas, reflections, draws, found, ring_indices) = default();
    commands.insert_resource(Built { gpu, fields, shadows, seas, panoramas, reflections, draws, found, ring_indices });
}

type Shown<C> =
    (Entity, &'static C, &'static GlobalTransform, &'static InheritedVisibility, Option<&'static RenderLayers>);
type Watching =
    (Entity, Option<&'static Mirror>, Has<ToneCurve>, Option<&'static RenderLayers>, super::light::Lighting);

pub fn extract(
    mut stage: ResMut<Stage>,
    lasting: Extract<(Res<LiquidTime>, Res<GlobalAmbientLight>, Res<ClearColor>)>,
    skies: Extract<Query<Shown<Sky>>>,
    waters: Extract<Query<Shown<Water>>>,
    groups: Extract<Query<Shown<Orbs>>>,
    cameras: Extract<Query<Watching, With<LiquidCamera>>>,
) {
    fn shown<'a, C: Component>(
        query: &'a Query<Shown<C>>,
    ) -> impl Iterator<Item = (Entity, &'a C, DVec3, RenderLayers)> {
        let visible = query.iter().filter(|(.., visible, _)| visible.get());
        visible.map(|(entity, own, placed, _, layers)| {
            (entity, own, precise(placed.translation()), layers.cloned().unwrap_or_default())
        })
    }
    let (time, ambient, clear) = &*lasting;
    let watcher =
        |(entity, mirror, has_tone_curve, layers, lighting): (_, Option<&Mirror>, _, Option<&RenderLayers>, _)| {
            let (layers, surroundings) =
                (layers.cloned().unwrap_or_default(), Surroundings::of(lighting, ambient, clear));
            (entity, Watcher { mirror: mirror.copied(), has_tone_curve, layers, surroundings })
        };
    *stage = Stage {
        time: time.seconds,
        sky: shown(&skies).next().map(|(_, sky, ..)| sky.clone()),
        waters: shown(&waters)
            .map(|(entity, water, center, layers)| (Surface { entity, body: water.0.clone(), center }, layers))
            .collect(),
        groups: shown(&groups)
            .filter_map(|(entity, orbs, at, layers)| Some((entity, orbs.snapshot.clone()?, at, layers)))
            .collect(),
        cameras: cameras.iter().map(watcher).collect(),
    };
}

pub fn prepare(
    mut built: ResMut<Built>,
    stage: Res<Stage>,
    suns: Query<(Entity, &ExtractedDirectionalLight)>,
    queue: Res<RenderQueue>,
) {
    let Built { gpu, fields, shadows, seas, panoramas, reflections, draws, .. } = &mut *built;
    gpu.begin_frame();
    panoramas.begin_frame();
    (*reflections, *draws) = default();
    let mut encoder = gpu.device.create_command_encoder(&default());
    let mut passes = Passes { gpu, encoder: &mut encoder };

    let mut earlier = HashMap::<_, _>::from_iter(fields.drain(..).map(|(field, _)| (field.entity, field)));
    for (entity, snapshot, translation, layers) in &stage.groups {
        let kept = earlier.remove(entity).filter(|field| Arc::ptr_eq(&field.snapshot, snapshot));
        let mut field = kept.unwrap_or_else(|| Field::build(&mut passes, *entity, snapshot));
        (field.origin, field.time) = (translation + snapshot.center, stage.time);
        fields.push((field, layers.clone()));
    }
    let mut earlier = std::mem::take(seas);
    for Surface { entity, body, .. } in stage.waters.iter().map(|(surface, _)| surface) {
        let Some(sea) = &body.sea else { continue };
        let kept = earlier.remove(entity).filter(|maps| Arc::ptr_eq(&maps.sea, sea));
        let mut maps = kept.unwrap_or_else(|| SeaMaps::new(&mut passes, *entity, sea, body.settings.whitecap_gain()));
        maps.advance(&mut passes, stage.time);
        seas.insert(*entity, maps);
    }
    let sun = brightest(&suns).filter(|(_, sun)| sun.shadow_maps_enabled);
    *shadows = sun.and_then(|(_, sun)| {
        shadows::cast(&mut passes, fields.iter().map(|(field, _)| field), precise(*sun.transform.back()))
    });
    drop(passes);
    queue.submit([encoder.finish()]);
}
