//! The soft, tinted shadows of traced objects: the transmittance map, of what they let through as the sun sees them.

use glam::{DAffine3, DMat4, DVec3, UVec2};
use meniscus_geometry::Bounds;
use meniscus_gpu::{Format, ImageDesc, Shader};
use meniscus_graph::{Bindings, Graph, Input};

use crate::stage::Stage;
use crate::view::{Camera, Lens, Role, TRANSPARENT, View};

/// Results and kits from the first release know the pass by this name.
const PASS: &str = "veil";
const SIZE: UVec2 = UVec2::splat(384);
/// Leaves room for the filter round the map's edge.
const MARGIN: f64 = 1.04;

/// Traces the stage's objects from the sun, and returns `view` with the map bound.
pub(super) fn cast(graph: &mut Graph, stage: &Stage, view: View) -> View {
    let casters = || stage.traced.iter().filter_map(|object| Some((object, object.transmission()?)));
    let bounds = casters().map(|(object, _)| object.bounds()).reduce(Bounds::union);
    let Some(bounds) = bounds.filter(|_| stage.quality.shadow_size > 0) else { return view };

    let width = MARGIN * bounds.size().length().max(1e-6);
    let position = bounds.center() + stage.lighting.sun_direction.as_dvec3() * width / 2.0;
    let mut camera = Camera::looking_at(position, bounds.center(), Lens::Orthographic(width));
    camera.near = 0.0;
    let sun = view.through(Role::Sun, &camera, SIZE, DAffine3::IDENTITY);

    let map = casters().fold(Input::from(&*TRANSPARENT), |earlier, (object, transmission)| {
        let gathered = object.sunlight(graph, &sun);
        let own = match gathered {
            Some(sunlight) => Bindings::new().read("sunlight", sunlight),
            None => {
                let hits = object.trace(graph, &sun);
                Bindings::new().read("hit_depth", hits.depth).read("hit_normal", hits.normal)
            }
        };
        let mut result = graph.image("transmittance_map", ImageDesc::new(SIZE, Format::Rgba16Float));
        let bindings = own
            .value("transmission", transmission)
            .value("depth_range", width)
            .read("earlier", earlier)
            .write("result", &mut result);
        let shader = Shader::new("frame/transmittance.comp").flag("GATHERED", gathered.is_some());
        graph.compute(PASS, &shader, &[sun.bindings(), &bindings], SIZE);
        result.into()
    });

    let pose = DAffine3::from_rotation_translation(camera.rotation, position - view.origin());
    let projection = DAffine3::from_scale(DVec3::new(2.0, -2.0, -1.0) / width) * pose.inverse();
    view.with_transmittance(map, DMat4::from(projection))
}
