//! Shows what the bodies ask of the water: each queried point of the surface in red, and its normal in blue.

use std::sync::Arc;

use glam::{DAffine3, DQuat, DVec3, Vec3, Vec3Swizzles};
use meniscus_frame::{Draw, Lit, Material, Mesh, Stage, shapes};
use meniscus_pack::clock::World;
use meniscus_pack::highest_surface;

use crate::body::Body;

const MAX_POINTS: usize = 2000;
/// In heights of the picture, at the camera's subject.
const DOT_SIZE: f64 = 0.008;
const NORMAL_LENGTH: f64 = 0.05;

pub struct Overlay {
    cube: Mesh,
    red: Arc<Material>,
    blue: Arc<Material>,
}

impl Overlay {
    pub fn new() -> Self {
        let [red, blue] = [Vec3::X, Vec3::Z].map(|color| {
            let mut lit = Lit::default();
            (lit.color, lit.unlit) = (color.extend(1.0), true);
            Arc::new(lit.material())
        });
        Self { cube: Mesh::new("overlay", &shapes::cuboid()), red, blue }
    }

    pub fn show(&self, bodies: &[Body], world: &World, stage: &mut Stage) {
        let vertices = bodies.iter().flat_map(|body| {
            let placement =
                world.placement(body.instances[0]).unwrap_or_default() * DAffine3::from_translation(body.start);
            body.hull.mesh.positions.iter().map(move |position| placement.transform_point3(position.as_dvec3()))
        });
        let (dot, length) = (DOT_SIZE * stage.camera.focus, NORMAL_LENGTH * stage.camera.focus);
        for vertex in vertices.take(MAX_POINTS) {
            let Some(surface) = highest_surface(world.liquids(), vertex.xz(), vertex.y, stage.time) else { continue };
            let (point, turn) = (vertex.with_y(surface.height), DQuat::from_rotation_arc(DVec3::Y, surface.normal));
            let shaft = (&self.blue, DVec3::new(0.35 * dot, length, 0.35 * dot), point + surface.normal * length / 2.0);
            for (material, size, middle) in [(&self.red, DVec3::splat(dot), point), shaft] {
                let placed = DAffine3::from_scale_rotation_translation(size, turn, middle);
                let mut draw = Draw::new(self.cube.clone(), material.clone(), placed);
                draw.casts_shadow = false;
                stage.draws.push(draw);
            }
        }
    }
}
