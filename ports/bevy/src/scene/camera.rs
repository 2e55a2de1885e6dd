//! What a camera needs to see liquids.

use bevy::camera::Hdr;
use bevy::core_pipeline::prepass::DepthPrepass;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use bevy::render::render_resource::TextureUsages;

/// Lets a camera see the liquids and the [`Sky`](crate::Sky).
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Camera3d, DepthPrepass, Hdr)]
pub struct LiquidCamera;

/// Gives a [`LiquidCamera`] Meniscus's tone curve in place of Bevy's. Realistic water then looks as it did in the viewer,
/// and toon and watercolour reach the screen as they were written.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(LiquidCamera, Tonemapping::None, DebandDither::Disabled)]
pub struct ToneCurve;

/// Orbs see the water that has been drawn, which is in no prepass.
pub(crate) fn share_depth(mut cameras: Query<&mut Camera3d, (With<LiquidCamera>, Changed<Camera3d>)>) {
    for mut camera in &mut cameras {
        camera.bypass_change_detection().depth_texture_usages.0 |= TextureUsages::TEXTURE_BINDING.bits();
    }
}
