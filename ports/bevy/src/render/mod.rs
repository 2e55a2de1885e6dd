//! What lives in the render world. A frame goes in this order:
//!
//! 1. `stage`: the liquids are extracted, and their grids, skins, maps and shadows made, once for all views.
//! 2. After a view's opaque pass: the orbs' shadows, the sky, and the orbs that lie beyond water.
//! 3. In Bevy's transmissive phase: the water, over Bevy's copy of the picture and its depth prepass.
//! 4. Before the transparent pass: the other orbs.

mod canvas;
mod field;
mod frame;
mod light;
mod panorama;
mod sea;
mod shadows;
mod skin;
mod stage;
mod view;
mod water;

use bevy::core_pipeline::core_3d::{main_opaque_pass_3d, main_transparent_pass_3d};
use bevy::core_pipeline::tonemapping::tonemapping;
use bevy::core_pipeline::{Core3d, Core3dSystems};
use bevy::pbr::{Transmissive3d, main_transmissive_pass_3d};
use bevy::prelude::*;
use bevy::render::render_phase::AddRenderCommand;
use bevy::render::{Render, RenderApp, RenderStartup, RenderSystems};

pub(crate) fn plugin(app: &mut App) {
    let Some(render) = app.get_sub_app_mut(RenderApp) else { return };
    let phases = (
        frame::before_water.after(main_opaque_pass_3d).before(main_transmissive_pass_3d),
        frame::after_water.after(main_transmissive_pass_3d).before(main_transparent_pass_3d),
        frame::keep_reflection.after(main_transparent_pass_3d),
    );
    render
        .init_resource::<stage::Stage>()
        .add_render_command::<Transmissive3d, water::DrawWater>()
        .add_systems(RenderStartup, stage::open)
        .add_systems(ExtractSchedule, stage::extract)
        .add_systems(
            Render,
            (water::queue.in_set(RenderSystems::Queue), stage::prepare.in_set(RenderSystems::PrepareBindGroups)),
        )
        .add_systems(
            Core3d,
            (phases.in_set(Core3dSystems::MainPass), frame::tone.in_set(Core3dSystems::PostProcess).after(tonemapping)),
        );
}
