//! What a camera sees of water that its rays are in without having met the surface.

use glam::{DVec2, DVec3};
use meniscus_frame::{Bounds, Effect, Stage};
use meniscus_gpu::Shader;
use meniscus_graph::Bindings;

use crate::settings::UnderwaterSettings;

/// A box round the camera's near plane.
pub fn lens(stage: &Stage) -> Bounds {
    let aspect = f64::from(stage.size.x) / f64::from(stage.size.y);
    let corners = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(|corner| {
        let (origin, direction) = stage.camera.ray(corner, aspect);
        origin + stage.camera.near * direction
    });
    Bounds::around(corners).unwrap_or(Bounds { min: DVec3::ZERO, max: DVec3::ZERO })
}

/// Adds the fog of water that may hold the camera, and the lens. Both decide for each pixel whether it is under, from
/// the waves and the volume in `body`, its set 1.
pub fn around(stage: &mut Stage, settings: &UnderwaterSettings, body: &Bindings, variant: impl Fn(Shader) -> Shader) {
    stage.medium = Some(fog(settings, body, &variant));
    wet_lens(stage, settings, body, variant);
}

/// Adds the lens alone, for water whose fog rays find.
pub fn wet_lens(stage: &mut Stage, settings: &UnderwaterSettings, body: &Bindings, variant: impl Fn(Shader) -> Shader) {
    let lens = body.clone().value("wobble", settings.wobble).value("vignette", settings.vignette);
    // Of two bodies that hold the camera, the later has its way.
    stage.effects.retain(|effect| effect.name != "underwater.lens");
    let shader = variant(Shader::new("frame/fullscreen.vert").then("water/lens.frag"));
    stage.effects.push(Effect::new("underwater.lens", shader, lens));
}

/// Adds the fog of water that is seen through its side, or through a mask.
pub fn ahead(stage: &mut Stage, settings: &UnderwaterSettings, body: &Bindings, variant: impl Fn(Shader) -> Shader) {
    stage.farther_media.push(fog(settings, body, &variant));
}

fn fog(settings: &UnderwaterSettings, body: &Bindings, variant: &dyn Fn(Shader) -> Shader) -> Effect {
    let bindings = body.clone().value("shafts", settings.shafts);
    Effect::new("underwater.fog", variant(Shader::new("water/underwater.comp")), bindings)
}
