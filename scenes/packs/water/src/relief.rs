//! A spectral sea's heights round the camera, made once a frame. A step of a ray is then one read, whatever the waves.

use std::f64::consts::PI;

use glam::{DVec2, UVec2, Vec3Swizzles};
use meniscus_frame::{Lens, Stage};
use meniscus_gpu::{Format, ImageDesc, Part, Shader};
use meniscus_graph::{Bindings, Graph, Image};

use crate::outline::Outline;

/// As in `relief/grid.glsl`, and the levels that `relief/search.glsl` reads among.
const BLOCK: u32 = 8;
const LEVELS: u32 = 5;
/// The limits on the rings for each e-fold of the distance, and the spokes for each of those.
const DENSITY: [f64; 2] = [80.0, 320.0];
const SPOKES: f64 = 2.8;
/// How far it reaches: in swings of the waves, which are then under a pixel, and in heights of the camera.
const REACH: [f64; 2] = [1500.0, 30.0];

/// The grid of `relief/grid.glsl`, about the camera.
pub struct Relief {
    pole: DVec2,
    heading: DVec2,
    size: UVec2,
    crowding: f64,
    core: f64,
    density: f64,
}

impl Relief {
    /// Rings are about `pixels` apart, as they would look if they faced the camera.
    pub fn new(stage: &Stage, outline: &Outline, swing: f64, pixels: f64) -> Self {
        let (camera, picture) = (stage.camera, stage.size.as_dvec2());
        let (rise, forward) = (camera.position.y - outline.level, camera.forward());
        let direction = |uv: DVec2| camera.ray(uv, picture.x / picture.y).1;
        let (pole, scale, pixel_angle) = match camera.lens {
            Lens::Orthographic(height) => {
                let to_level = if forward.y * rise < -1e-3 * rise.abs() { -rise / forward.y } else { camera.focus };
                (to_level * forward.xz(), height * (picture.x / picture.y).max(1.0), picture.max_element().recip())
            }
            _ => (DVec2::ZERO, rise.abs(), direction(DVec2::ZERO).distance(direction(DVec2::Y)) / picture.y),
        };
        let core = scale + swing + 1e-3;
        let corners = outline.bounds().filter(|_| !outline.is_endless).into_iter().flat_map(|it| it.corners());
        let farthest = corners.map(|it| 1.5 * (it.xz() - camera.position.xz()).distance(pole) + core).reduce(f64::max);
        let reach = (REACH[0] * swing + REACH[1] * core).min(farthest.unwrap_or(f64::MAX));

        let heading = forward.xz().normalize_or(DVec2::NEG_Y);
        let bearing = |uv: DVec2| direction(uv).xz().normalize_or(-heading).dot(heading);
        let widest = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(bearing).into_iter().fold(1.0, f64::min);
        let half_angle = if pole == DVec2::ZERO { widest.max(-1.0).acos().max(0.05) } else { PI };

        let density = (pixels * pixel_angle).recip().clamp(DENSITY[0], DENSITY[1]);
        let whole = |cells: f64| (cells as u32).max(1).next_multiple_of(BLOCK << (LEVELS - 1));
        let size = UVec2::new(whole(SPOKES * density), whole(density * (reach / core).ln_1p()));
        // Half of the spokes are in the view.
        Self { pole, heading, size, crowding: (half_angle / 2.0).tan().recip().max(1.0), core, density }
    }

    /// Adds its passes, and its part of set 1 to the rest of that. `variant` is for any shader that reads the waves.
    pub fn add_to(
        &self,
        body: Bindings,
        graph: &mut Graph,
        has_lips: bool,
        variant: impl Fn(Shader) -> Shader,
    ) -> Bindings {
        let Self { pole, heading, size, crowding, core, density } = *self;
        let body = body
            .value("pole", pole)
            .value("heading", heading)
            .value("size", size.as_vec2())
            .value("crowding", crowding)
            .value("core", core)
            .value("density", density)
            .value("rim", core * (f64::from(size.y) / density).exp_m1());
        let desc = ImageDesc::new(size, Format::Rgba16Float);
        let mut offsets = graph.image("sea.offsets", desc);
        let mut relief = graph.image("sea.relief", desc.with_layers(1 + u32::from(has_lips)));
        let mut blocks = graph.image("sea.blocks", ImageDesc::new(size / BLOCK, Format::Rg32Float));
        let mut run = |name, source, own: Bindings| {
            graph.compute(name, &variant(Shader::new(source)), &[&Bindings::new(), &body, &own], size);
        };
        run("sea.relief.offsets", "relief/offsets.comp", Bindings::new().write("offsets", &mut offsets));
        let own = Bindings::new().read("offsets", offsets).write("relief", &mut relief).write("blocks", &mut blocks);
        run("sea.relief.heights", "relief/heights.comp", own);
        body.read("relief_map", relief).read("relief_bounds", bounds(graph, blocks))
    }
}

fn bounds(graph: &mut Graph, blocks: Image) -> Image {
    let mut desc = blocks.desc();
    desc.levels = LEVELS;
    let mut bounds = graph.image("sea.bounds", desc);
    for level in 0..LEVELS {
        let (finer, part) = level.checked_sub(1).map_or((blocks, 0), |finer| (bounds, finer));
        let set = Bindings::new().read_part("finer", finer, Part::level(part));
        let set = set.write_part("bounds", &mut bounds, Part::level(level));
        graph.compute("sea.relief.bounds", &Shader::new("relief/bounds.comp"), &[&set], desc.level_size(level));
    }
    bounds
}
