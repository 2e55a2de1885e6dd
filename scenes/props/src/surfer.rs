//! A surfer in a wetsuit, crouched and facing +z, and a board. Both travel towards +x.

use std::f32::consts::{PI, TAU};

use glam::{UVec2, Vec2, Vec3};
use meniscus_geometry::MeshData;

use crate::carve::carve;

/// In metres.
const DETAIL: f32 = 0.01;
/// Linear colours.
const SUIT: Vec3 = Vec3::new(0.012, 0.014, 0.018);
const PANEL: Vec3 = Vec3::new(0.015, 0.05, 0.1);
const SKIN: Vec3 = Vec3::new(0.48, 0.25, 0.15);
const HAIR: Vec3 = Vec3::new(0.06, 0.032, 0.014);

/// A rounded cone between two joints, each a place and a radius; how softly it joins the rest; and its colour.
type Limb = ([f32; 4], [f32; 4], f32, Vec3);

const LIMBS: [Limb; 33] = [
    // The hips, the belly, the two sides of the chest, and the shoulders.
    ([-0.11, 0.66, -0.17, 0.105], [0.01, 0.67, -0.2, 0.105], 0.03, SUIT),
    ([-0.07, 0.7, -0.14, 0.105], [0.0, 0.86, -0.02, 0.1], 0.04, SUIT),
    ([-0.01, 0.7, -0.17, 0.105], [0.07, 0.86, -0.06, 0.1], 0.04, SUIT),
    ([-0.01, 0.86, -0.03, 0.09], [0.02, 1.01, 0.12, 0.1], 0.04, SUIT),
    ([0.07, 0.86, -0.06, 0.09], [0.15, 1.01, 0.05, 0.1], 0.04, SUIT),
    ([-0.05, 1.06, 0.19, 0.062], [0.25, 1.08, 0.04, 0.062], 0.04, PANEL),
    // The neck, the skull, the jaw, the nose, the hair, the brows and a short beard.
    ([0.1, 1.08, 0.11, 0.052], [0.15, 1.17, 0.16, 0.046], 0.02, SUIT),
    ([0.155, 1.245, 0.175, 0.076], [0.185, 1.245, 0.185, 0.072], 0.015, SKIN),
    ([0.19, 1.22, 0.187, 0.06], [0.225, 1.165, 0.2, 0.032], 0.02, SKIN),
    ([0.25, 1.235, 0.208, 0.009], [0.266, 1.208, 0.214, 0.012], 0.008, SKIN),
    ([0.18, 1.272, 0.183, 0.07], [0.135, 1.255, 0.168, 0.077], 0.005, HAIR),
    ([0.13, 1.24, 0.165, 0.066], [0.085, 1.19, 0.15, 0.035], 0.015, HAIR),
    ([0.236, 1.252, 0.228, 0.009], [0.224, 1.25, 0.24, 0.008], 0.002, HAIR),
    ([0.251, 1.252, 0.182, 0.009], [0.249, 1.25, 0.165, 0.008], 0.002, HAIR),
    ([0.205, 1.178, 0.193, 0.04], [0.228, 1.162, 0.201, 0.032], 0.004, HAIR),
    // The front leg, and the back one, whose knee is tucked in.
    ([0.03, 0.65, -0.18, 0.095], [0.28, 0.47, 0.1, 0.058], 0.025, SUIT),
    ([0.28, 0.46, 0.1, 0.052], [0.29, 0.33, 0.03, 0.06], 0.015, SUIT),
    ([0.29, 0.33, 0.03, 0.06], [0.33, 0.09, -0.04, 0.033], 0.01, SUIT),
    ([0.32, 0.04, -0.06, 0.04], [0.41, 0.022, 0.1, 0.024], 0.015, SKIN),
    ([-0.12, 0.64, -0.15, 0.095], [-0.13, 0.39, 0.17, 0.058], 0.025, SUIT),
    ([-0.13, 0.38, 0.17, 0.052], [-0.22, 0.29, 0.08, 0.06], 0.015, SUIT),
    ([-0.22, 0.29, 0.08, 0.06], [-0.35, 0.09, -0.04, 0.033], 0.01, SUIT),
    ([-0.36, 0.04, -0.07, 0.04], [-0.35, 0.022, 0.11, 0.024], 0.015, SKIN),
    // The leading arm and the trailing one, each with a palm, fingers and a thumb.
    ([0.26, 1.07, 0.03, 0.056], [0.48, 0.91, -0.03, 0.04], 0.02, PANEL),
    ([0.49, 0.91, -0.03, 0.043], [0.72, 0.86, 0.06, 0.026], 0.01, SUIT),
    ([0.74, 0.857, 0.067, 0.026], [0.79, 0.85, 0.085, 0.026], 0.01, SKIN),
    ([0.79, 0.852, 0.08, 0.022], [0.865, 0.82, 0.105, 0.013], 0.008, SKIN),
    ([0.755, 0.85, 0.085, 0.015], [0.79, 0.83, 0.135, 0.011], 0.008, SKIN),
    ([-0.06, 1.05, 0.2, 0.056], [-0.28, 0.91, 0.29, 0.04], 0.02, PANEL),
    ([-0.29, 0.9, 0.29, 0.043], [-0.34, 0.77, 0.5, 0.026], 0.01, SUIT),
    ([-0.343, 0.76, 0.517, 0.026], [-0.35, 0.735, 0.56, 0.026], 0.01, SKIN),
    ([-0.35, 0.735, 0.56, 0.022], [-0.355, 0.68, 0.62, 0.013], 0.008, SKIN),
    ([-0.33, 0.75, 0.53, 0.015], [-0.29, 0.725, 0.565, 0.011], 0.008, SKIN),
];

fn distance_to(&(from, to, ..): &Limb, point: Vec3) -> f32 {
    let (start, along) = (Vec3::from_slice(&from), Vec3::from_slice(&to) - Vec3::from_slice(&from));
    let share = ((point - start).dot(along) / along.length_squared()).clamp(0.0, 1.0);
    point.distance(start + share * along) - from[3] - share * (to[3] - from[3])
}

/// It looks right at about 1.28 by 1.34 by 0.94 m.
pub fn surfer() -> MeshData {
    let distance = |point: Vec3| {
        LIMBS.iter().fold(1.0_f32, |body, limb| {
            let (own, softness) = (distance_to(limb, point), limb.2);
            body.min(own) - (softness - (body - own).abs()).max(0.0).powi(2) / (4.0 * softness)
        })
    };
    let mut mesh = carve(Vec3::new(-0.45, -0.04, -0.35), Vec3::new(0.92, 1.39, 0.68), DETAIL, distance);
    let nearest = |point: &Vec3| LIMBS.iter().min_by(|a, b| distance_to(a, *point).total_cmp(&distance_to(b, *point)));
    mesh.colors = mesh.positions.iter().map(|point| nearest(point).map_or(SUIT, |limb| limb.3).extend(1.0)).collect();
    mesh.filling_unit_cube()
}

/// A closed board with a pointed, rising nose. It looks right at about 2 by 0.16 by 0.52 m.
pub fn board() -> MeshData {
    let mut mesh = MeshData::default();
    mesh.add_sheet(UVec2::new(40, 64), |uv| {
        let (along, around) = (0.5 + 0.5 * (PI * uv.y).cos(), Vec2::from_angle(TAU * uv.x.fract()));
        let girth = (1.0 - along.powi(4)).max(0.0).powf(0.75) * (1.0 - (1.0 - along).powi(5)).max(0.0).powf(0.4);
        let rocker = 0.13 * (along - 0.4).max(0.0).powi(3) / 0.216 + 0.2 * (0.4 - along).max(0.0).powi(2);
        Vec3::new(along, rocker + 0.033 * girth * around.x, girth * around.y)
    });
    let shade = |at: &Vec3| {
        if at.z.abs() > 0.8 || (0.06..0.24).contains(&at.x) { Vec3::new(0.9, 0.25, 0.05) } else { Vec3::splat(0.9) }
    };
    mesh.colors = mesh.positions.iter().map(|at| shade(at).extend(1.0)).collect();
    mesh.filling_unit_cube()
}
