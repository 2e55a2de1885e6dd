//! Water as an item of Bevy's transmissive phase.

use std::sync::Arc;

use bevy::core_pipeline::core_3d::TransparentSortingInfo3d;
use bevy::ecs::system::lifetimeless::SRes;
use bevy::pbr::Transmissive3d;
use bevy::prelude::*;
use bevy::render::render_phase::{
    DrawFunctions, PhaseItemExtraIndex, RenderCommand, RenderCommandResult, TrackedRenderPass, ViewSortedRenderPhases,
};
use bevy::render::render_resource::CachedRenderPipelineId;
use bevy::render::view::ExtractedView;
use glam::{DVec3, Vec3Swizzles as _};
use meniscus_numbers::water::look::drifting;
use meniscus_numbers::water::patterns;
use meniscus_numbers::water::rings::{Rings, Viewer};
use meniscus_numbers::water::settings::NoiseSource;
use wgpu::util::DeviceExt;

use super::sea::SeaMaps;
use super::stage::{Built, Stage};
use super::view::View;
use crate::Style;
use crate::gpu::{Manner, Passes, PreparedDraw, Set, Target};
use crate::scene::water::Body;

pub struct Surface {
    pub entity: Entity,
    pub body: Arc<Body>,
    pub center: DVec3,
}

pub struct WaterDraw {
    prepared: PreparedDraw,
    levels: u32,
}

pub fn ring_indices(device: &wgpu::Device) -> wgpu::Buffer {
    let contents = &bytemuck::cast_slice(&Rings::indices()).to_vec();
    device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: Some("rings"),
        contents,
        usage: wgpu::BufferUsages::INDEX,
    })
}

impl Surface {
    /// The view has its captures and any reflection.
    pub fn prepare(
        &self,
        passes: &mut Passes,
        view: &View,
        target: Target,
        maps: Option<&SeaMaps>,
        time: f64,
    ) -> WaterDraw {
        let (Body { settings, wind, style, look, waves, .. }, eye) = (&*self.body, view.origin());
        let height = (view.projection.w_axis.w == 1.0).then(|| 2.0 / view.projection.y_axis.y);
        let viewer = Viewer { position: eye, forward: -view.pose.matrix3.z_axis, height };
        let Rings { uniforms, levels, .. } =
            Rings::new(&viewer, self.center, (!settings.endless).then(|| settings.size.into()), waves.scale);
        let moving = drifting(eye.xz(), wind.drift(), time).and(waves.uniforms(eye.xz(), self.center.y - eye.y, time));

        let store = &mut passes.gpu.store;
        let mut own = Set::new().values(look.clone().and(moving).and(uniforms));
        own = own.texture("foam_map", &store.pattern("foam", patterns::foam));
        own = own.texture("distortion_map", &store.pattern("distortion", patterns::distortion));
        if *style == Style::Pbr {
            own = own.texture("caustic_map", &store.pattern("caustics", patterns::caustics));
            own = own.texture("lace_map", &store.pattern("lace", patterns::lace));
        }
        if let Some(maps) = maps {
            own = own.texture("sea_maps", &maps.waves).texture("whitecap_map", &maps.whitecaps);
            own = own.texture("froth_map", &store.pattern("froth", patterns::froth));
        }
        let flags = [
            ("TOON", *style == Style::Toon),
            ("WATERCOLOR", *style == Style::Watercolor),
            ("ENDLESS", settings.endless && *style != Style::Pbr),
            ("SPECTRUM", maps.is_some()),
            ("PROCEDURAL_FOAM", settings.look.foam.noise == NoiseSource::Procedural),
        ];
        let flags = flags.map(|(flag, is_on)| if is_on { flag } else { "" });
        WaterDraw {
            prepared: passes.prepare(&view.set, target, Manner::Surface, "port/water.frag", &flags, &own),
            levels,
        }
    }
}

pub fn queue(
    stage: Res<Stage>,
    functions: Res<DrawFunctions<Transmissive3d>>,
    views: Query<&ExtractedView>,
    mut phases: ResMut<ViewSortedRenderPhases<Transmissive3d>>,
) {
    for view in &views {
        let watcher = stage.cameras.get(&view.retained_view_entity.main_entity.id()).filter(|it| it.mirror.is_none());
        let Some((watcher, phase)) = watcher.zip(phases.get_mut(&view.retained_view_entity)) else { continue };
        for (surface, _) in stage.waters.iter().filter(|(_, layers)| layers.intersects(&watcher.layers)) {
            // Water goes behind the phase's meshes, and the farthest level first.
            let (eye, forward) = (view.world_from_view.translation(), view.world_from_view.forward());
            let mesh_center = eye + forward * (1e4 + (surface.center.y as f32 - eye.y).abs());
            phase.add_transient(Transmissive3d {
                sorting_info: TransparentSortingInfo3d::Sorted { mesh_center, depth_bias: 0.0 },
                distance: 0.0,
                pipeline: CachedRenderPipelineId::INVALID,
                entity: (Entity::PLACEHOLDER, surface.entity.into()),
                draw_function: functions.read().id::<DrawWater>(),
                batch_range: 0..1,
                extra_index: PhaseItemExtraIndex::None,
                indexed: true,
            });
        }
    }
}

pub struct DrawWater;

impl RenderCommand<Transmissive3d> for DrawWater {
    type Param = SRes<Built>;
    type ViewQuery = Entity;
    type ItemQuery = ();

    fn render<'w>(
        item: &Transmissive3d,
        view: Entity,
        _: Option<()>,
        built: Res<'w, Built>,
        pass: &mut TrackedRenderPass<'w>,
    ) -> RenderCommandResult {
        let Some((draw, indices)) = built.draws.get(&(view, item.entity.1.id())).zip(built.ring_indices.as_ref())
        else {
            return RenderCommandResult::Skip;
        };
        let pass = pass.wgpu_pass();
        draw.prepared.bind(pass);
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..Rings::COUNTS[0], 0, 0..1);
        pass.draw_indexed(0..Rings::COUNTS[1], 0, 1..draw.levels);
        RenderCommandResult::Success
    }
}
