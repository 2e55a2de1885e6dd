//! What a camera in the water sees.

use glam::DVec2;
use meniscus_frame::{Effect, Stage};
use meniscus_gpu::Shader;
use meniscus_graph::Bindings;

use crate::settings::UnderwaterSettings;

/// The least and greatest y of the camera's near plane.
pub fn lens_heights(stage: &Stage) -> [f64; 2] {
    let aspect = f64::from(stage.size.x) / f64::from(stage.size.y);
    let heights = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(|corner| {
        let (origin, direction) = stage.camera.ray(corner, aspect);
        origin.y + stage.camera.near * direction.y
    });
    [heights.into_iter().fold(f64::MAX, f64::min), heights.into_iter().fold(f64::MIN, f64::max)]
}

/// Adds the fog and the lens. Both decide for each pixel whether it is under, from the waves in `body`, its set 1.
pub fn stage(stage: &mut Stage, settings: &UnderwaterSettings, body: &Bindings, variant: impl Fn(Shader) -> Shader) {
    let fog = body.clone().value("shafts", settings.shafts);
    let lens = body.clone().value("wobble", settings.wobble).value("vignette", settings.vignette);
    // Of two bodies that hold the camera, the later has its way.
    if stage.medium.replace(Effect::new("underwater.fog", variant(Shader::new("water/underwater.comp")), fog)).is_some()
    {
        stage.effects.retain(|effect| effect.name != "underwater.lens");
    }
    let shader = variant(Shader::new("frame/fullscreen.vert").then("water/lens.frag"));
    stage.effects.push(Effect::new("underwater.lens", shader, lens));
}
