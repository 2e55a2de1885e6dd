//! Photons from the sun through lenses and glass, as `rays/caustics.glsl` gathers them.

use glam::{DMat3, DVec2, DVec3, Vec3Swizzles};
use meniscus_geometry::Bounds;
use meniscus_gpu::{Format, ImageDesc, Shader};
use meniscus_graph::{Bindings, Graph};

use super::paths::{Band, Paths, Setting};
use super::stock::role;
use crate::stage::Form;

/// There is a photon for this many pixels, within these limits.
const PIXELS_PER_PHOTON: u32 = 8;
const PHOTONS: [u32; 2] = [160 * 160, 512 * 512];
/// The beam is at most two to this power times as long as wide.
const MOST_STRETCH: f64 = 4.0;
/// For `traced`, and for `reference`. A photon may land on several squares, and a crowded table is slow to search.
const SQUARES_PER_PHOTON: [u32; 2] = [8, 16];
/// The legs of a photon in each.
const LEGS: [u32; 2] = [9, 16];

const STEP: &str = "rays/photons.comp";

/// Follows photons through the lenses and the `glass`, and returns what shading reads of them. `None` if there are none.
pub(super) fn cast(graph: &mut Graph, setting: &Setting, glass: Option<Bounds>, sun: DVec3) -> Option<Bindings> {
    let casting = setting.lenses.iter().filter_map(|&(medium, lens)| match lens.form {
        Form::Lens(bounds) => Some(((medium, lens), bounds?)),
        _ => None,
    });
    let (lenses, boxes): (Vec<_>, Vec<_>) = casting.unzip();

    let across = DVec3::Y.cross(sun).normalize_or(DVec3::X);
    let axes = DMat3::from_cols(across, across.cross(sun), sun);
    let corners = boxes.into_iter().chain(glass).flat_map(|bounds| bounds.corners());
    let beam = Bounds::around(corners.map(|corner| axes.transpose() * (corner - setting.view.origin())))?;
    let photons = (setting.view.size().element_product() / PIXELS_PER_PHOTON).clamp(PHOTONS[0], PHOTONS[1]);
    let extent = beam.size().xy().max(DVec2::splat(1e-6));
    // The grid takes one of a few shapes, so that frames can share their memory and commands as things move.
    let stretch = ((extent.x / extent.y).log2().round().clamp(-MOST_STRETCH, MOST_STRETCH) / 2.0).exp2();
    let grid = (f64::from(photons).sqrt() * DVec2::new(stretch, stretch.recip())).as_uvec2();
    let spacing = (extent / (grid - 4).as_dvec2()).max_element();
    // A low sun's photons land far apart on level ground, and only many samples would fill the gaps.
    let square_size = spacing * if setting.is_reference { 1.0 } else { 1.4 / sun.y.clamp(0.25, 1.0).sqrt() };

    let count = (SQUARES_PER_PHOTON[usize::from(setting.is_reference)] * photons).next_power_of_two();
    let own = Bindings::new()
        .value("beam_corner", axes * ((beam.min - 2.0 * spacing).with_z(beam.max.z + 0.01 * beam.size().length())))
        .value("beam_spacing", spacing)
        .value("beam_across", axes.x_axis)
        .value("beam_down", axes.y_axis)
        .value("square_size", square_size)
        .value("square_mask", count - 1);
    let mut squares = graph.buffer("caustics", 16 * u64::from(count));
    let mut cover = graph.image("caustics.cover", ImageDesc::new(grid, Format::R32Float));
    graph.zero("rays.start.caustics", &mut [&mut squares]);

    let start = setting.stock.searching(Shader::new("rays/beam.comp"));
    let stepping = |shader: Shader| setting.branching(shader.flag("PHOTONS", true));
    for band in Band::all(graph, grid) {
        let size = [LEGS[usize::from(setting.is_reference)], setting.branches()];
        let mut paths = Paths::new(graph, setting, ".caustics", band, size, &own.clone().value("pixel_angle", 0.0));
        paths.launch(graph, &start, &Bindings::new(), Bindings::new().write("cover", &mut cover));
        while paths.has_leg() {
            // What casts no shadow does not stop the sun, but takes the light that has been bent.
            let solid = if paths.is_first_leg() { role::SHADES } else { role::GROUND };
            let wanted = solid | role::BENDS_SUNLIGHT | role::HULL;
            let landing = Bindings::new().write("squares", &mut squares).write("cover", &mut cover);
            if !paths.is_first_leg() && paths.can_fuse(&lenses) {
                paths.fuse(graph, lenses.first(), wanted, (STEP, &stepping), landing);
            } else {
                paths.meet_all(graph, &lenses, wanted, true);
                paths.advance(graph, &stepping(Shader::new(STEP)), landing);
            }
        }
    }
    Some(own.read("squares", squares).read("cover", cover))
}
