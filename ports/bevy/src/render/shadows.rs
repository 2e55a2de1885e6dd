//! The soft, tinted shadows of orbs: a map of what they let through, as the sun sees them.

use glam::{DAffine3, DMat3, DMat4, DVec3, UVec2};
use meniscus_geometry::Bounds;

use super::field::Field;
use super::view::{Role, View, white};
use crate::gpu::{Passes, Shape};

const SIZE: UVec2 = UVec2::splat(384);
/// Leaves room for the filter round the map's edge.
const MARGIN: f64 = 1.04;

pub struct Transmittance {
    map: wgpu::Texture,
    /// From the world to the map.
    projection: DMat4,
}

impl Transmittance {
    pub fn shade(&self, view: View) -> View {
        let projection = self.projection * DMat4::from_translation(view.origin());
        view.with(|set| set.texture("transmittance_map", &self.map).value("transmittance_projection", projection))
    }
}

pub fn cast<'a>(passes: &mut Passes, fields: impl Iterator<Item = &'a Field>, to_sun: DVec3) -> Option<Transmittance> {
    let casters = Vec::from_iter(fields.filter(|field| field.snapshot.look.shadow));
    let bounds = casters.iter().map(|field| field.bounds()).reduce(Bounds::union)?;
    let (width, right) = (MARGIN * bounds.size().length().max(1e-6), DVec3::Y.cross(to_sun).normalize_or(DVec3::X));
    let axes = DMat3::from_cols(right, to_sun.cross(right), to_sun);
    let pose = DAffine3::from_mat3_translation(axes, bounds.center() + to_sun * width / 2.0);
    let sun = View::new(passes.gpu, Role::Sun, SIZE, pose, DMat4::from_scale(DVec3::new(2.0, 2.0, -1.0) / width), 0.0);

    let mut map = white(passes.gpu);
    for (index, field) in casters.into_iter().enumerate() {
        let result = passes.gpu.store.texture(&format!("transmittance {}", index % 2), Shape::color(SIZE));
        let own = field.sunlight(passes, &sun).value("transmission", field.snapshot.look.transmission());
        let own = own.value("depth_range", width).texture("earlier", &map).texture("result", &result);
        passes.compute_in(
            &sun.set,
            "frame/transmittance.comp",
            &[if own.has("sunlight") { "GATHERED" } else { "" }],
            &own,
            SIZE,
        );
        map = result;
    }
    Some(Transmittance {
        map,
        projection: DMat4::from_scale(DVec3::new(2.0, -2.0, -1.0) / width) * DMat4::from(pose.inverse()),
    })
}
