//! Photons from the sun through the waves of sheets, as `rays/focus.glsl` maps them.

use glam::{DVec2, DVec3, UVec2, Vec3Swizzles};
use meniscus_gpu::Shader;
use meniscus_graph::{Bindings, Graph};

use super::paths::{Band, Paths, Setting};
use super::stock::role;
use crate::stage::{Form, Refractor};
use crate::view::Camera;

/// There is a photon for this many pixels, within these limits on the map's side.
const PIXELS_PER_PHOTON: f64 = 3.0;
const SIDE: [f64; 2] = [128.0, 1024.0];
/// How far the map reaches, and how far it goes on round the view, in heights of the camera.
const REACH: f64 = 10.0;
const MARGIN: f64 = 0.6;

/// Follows photons through the sheets, and returns what shading reads of them. `None` if no sheet focuses.
pub(super) fn cast(graph: &mut Graph, setting: &Setting, camera: &Camera) -> Option<Bindings> {
    let focusing = || setting.sheets.iter().map(|(_, sheet)| *sheet).filter(|sheet| sheet.medium.focusing > 0.0);
    let gap = |sheet: &Refractor| (heights(sheet)[0] - camera.target().y).abs();
    let nearest = focusing().min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
    let (level, top) = (heights(nearest)[0], focusing().map(|sheet| heights(sheet)[1]).fold(f64::MIN, f64::max));

    let size = setting.view.size().as_dvec2();
    let side = (size.element_product() / PIXELS_PER_PHOTON).sqrt().clamp(SIDE[0], SIDE[1]) as u32;
    let own = wedge(camera, size.x / size.y, level)
        .value("wedge_level", level - camera.position.y)
        .value("wedge_top", top + 0.01 - camera.position.y)
        .value("wedge_cells", side)
        .value("wedge_ior", nearest.medium.ior);
    let mut map = graph.buffer("focus_map", 4 * u64::from(side * side));
    graph.zero("rays.start.waves", &mut [&mut map]);

    let has_hulls = setting.sheets.iter().any(|(_, sheet)| matches!(sheet.form, Form::Hull(..)));
    for band in Band::all(graph, UVec2::splat(side)) {
        let mut paths = Paths::new(graph, setting, ".waves", band, [1, 0], &own.clone().value("pixel_angle", 0.0));
        paths.launch(graph, &Shader::new("rays/wedge.comp"), &Bindings::new(), Bindings::new());
        paths.meet_all(graph, &[], if has_hulls { role::HULL } else { 0 }, true);
        let shader = setting.stock.searching(Shader::new("rays/focus.comp"));
        paths.inspect(graph, "rays.shade", &shader, Bindings::new().write("focus_map", &mut map));
    }
    Some(own.read("focus_map", map))
}

/// A sheet's usual height, and its greatest.
fn heights(sheet: &Refractor) -> [f64; 2] {
    match &sheet.form {
        Form::Sheet(level, swing) => [*level, level + swing],
        Form::Hull(mesh, origin) => [mesh.bounds.center().y, mesh.bounds.max.y].map(|height| origin.y + height),
        Form::Lens(_) => [0.0; 2],
    }
}

/// The wedge, about the camera, that holds the near part of what it sees of a level.
fn wedge(camera: &Camera, aspect: f64, level: f64) -> Bindings {
    let rise = camera.position.y - level;
    let height = rise.abs().max(0.25 * camera.focus).max(1e-3);
    let heading = (camera.forward() + camera.rotation * DVec3::Y * -camera.forward().y).xz().normalize_or(DVec2::NEG_Y);
    let corner = |uv: DVec2| {
        let (origin, direction) = camera.ray(uv, aspect);
        let (origin, reach) = (origin - camera.position, REACH * height / direction.length());
        let to_level = -(origin.y + rise) / direction.y;
        // From below, the bed begins at the camera.
        let depth = if rise < 0.0 {
            reach * (1.0 - uv.y)
        } else if to_level > 0.0 {
            to_level.min(reach)
        } else {
            reach
        };
        let point = (origin + depth * direction).xz();
        DVec2::new(point.dot(heading), point.perp_dot(heading).abs())
    };
    let mut corners = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(corner);
    corners.sort_by(|a, b| a.x.total_cmp(&b.x));
    let margin = MARGIN * height;
    let (near, far) = (corners[0].x - margin, corners[3].x + margin);
    let near_half = corners[0].y.max(corners[1].y) + margin;
    let far_half = (corners[2].y.max(corners[3].y) + margin).max(1.05 * near_half);
    let start = near_half * (far - near) / (far_half - near_half);
    Bindings::new()
        .value("wedge_apex", heading * (near - start))
        .value("wedge_heading", heading)
        .value("wedge_start", start)
        .value("wedge_growth", (far_half / near_half).ln())
        .value("wedge_slope", 2.0 * near_half / start)
}
