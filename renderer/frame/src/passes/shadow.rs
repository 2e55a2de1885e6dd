//! The sun's view: one shadow map, fitted to the casters or to the camera's surroundings.

use glam::{DAffine3, DVec3, UVec2};
use meniscus_geometry::Bounds;
use meniscus_gpu::{Format, ImageDesc};
use meniscus_graph::{Graph, Targets};

use super::canvas::CLEAR;
use super::meshes::{Output, Painter};
use crate::stage::{Batch, Draw, Phase, Stage};
use crate::view::{Camera, Lens, Role, View};

/// Shadows fade over the map's outer tenth, which must therefore lie beyond the casters.
const MARGIN: f64 = 1.12;

/// Draws the shadow map, and returns `view` with it bound.
pub(super) fn cast(graph: &mut Graph, stage: &Stage, view: View) -> View {
    // A transparent material of a user's own may draw with the captures, and then its alpha is no opacity.
    let blended = || stage.in_phase(Phase::Transparent).filter(|draw| draw.material.is_lit());
    let casters = || stage.in_phase(Phase::Opaque).chain(blended()).filter(|draw| draw.casts_shadow);
    let batches = || stage.batches.iter().filter(|batch| batch.pattern().casts_shadow);
    let size = UVec2::splat(stage.quality.shadow_size);
    let bounds = casters().map(Draw::bounds).chain(batches().map(Batch::bounds)).reduce(Bounds::union);
    let Some(bounds) = bounds.filter(|_| size.x > 0) else {
        return view;
    };

    let (camera, texel) = sun_camera(stage, bounds);
    let sun = view.through(Role::Sun, &camera, size, DAffine3::IDENTITY);
    let mut map = graph.image("shadow_map", ImageDesc::new(size, Format::Depth32Float));
    let painter = Painter::new(&sun, Output::Shadow, graph.capabilities());
    let mut pass = graph.render("shadow", Targets::new().depth(&mut map, CLEAR), sun.bindings());
    casters().for_each(|draw| painter.draw(&mut pass, draw));
    batches().for_each(|batch| painter.batch(&mut pass, batch));
    view.with(|set| {
        set.read("shadow_map", map).value("shadow_projection", sun.view_projection()).value("shadow_texel", texel)
    })
}

/// The sun as an orthographic camera, and the size of its texels in metres.
fn sun_camera(stage: &Stage, casters: Bounds) -> (Camera, f64) {
    let (viewer, reach) = (&stage.camera, stage.quality.shadow_distance);
    let caster_radius = (casters.size().length() / 2.0).max(1e-3);
    let (center, radius) = match viewer.lens {
        _ if caster_radius <= reach => (casters.center(), caster_radius),
        Lens::Orthographic(_) => (viewer.target(), reach),
        Lens::Perspective(_) => (viewer.position + viewer.forward() * viewer.focus.max(0.7 * reach), reach),
    };
    let width = 2.0 * MARGIN * radius;
    let texel = width / f64::from(stage.quality.shadow_size);

    let mut camera =
        Camera::looking_at(stage.lighting.sun_direction.as_dvec3(), DVec3::ZERO, Lens::Orthographic(width));
    let to_sun_space = camera.rotation.inverse();
    // Moving by whole texels keeps shadow edges still while the viewer moves.
    let snapped = ((to_sun_space * center) / texel).round() * texel;
    let above_casters = (to_sun_space * casters.center()).z + caster_radius + camera.near;
    camera.position = camera.rotation * snapped.with_z(above_casters);
    camera.focus = caster_radius;
    (camera, texel)
}
