//! Meniscus's water, seas, blended orbs and particle skins for Bevy.
//!
//! Add [`MeniscusPlugin`], give a camera [`LiquidCamera`], and spawn [`Water`], [`Orbs`] or a [`Sky`]. A [`LiquidScene`]
//! spawns those of a Meniscus scene file.

mod gpu;
mod render;
mod scene;

use bevy::prelude::*;

pub use meniscus_keys::Color as Srgb;
pub use meniscus_numbers::daylight::{Sky as SkySettings, Sun as SunSettings};
pub use meniscus_numbers::orbs::settings::{KernelName, Orbs as OrbSettings, StyleName as OrbStyle};
pub use meniscus_numbers::water::settings::{BodySettings as WaterSettings, Style, WaveKind, WaveSettings, Wind};

pub use self::scene::{
    Error, LiquidCamera, LiquidScene, LiquidTime, Orbs, Particles, SceneFile, Sky, SurfacePoint, ToneCurve, Water,
};

/// Draws the liquids. Add it after Bevy's own plugins.
#[derive(Default)]
pub struct MeniscusPlugin;

impl Plugin for MeniscusPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((scene::plugin, render::plugin));
    }
}
