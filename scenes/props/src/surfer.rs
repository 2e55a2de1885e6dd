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
    ([-0.13, 0.55, -0.19, 0.105], [-0.01, 0.56, -0.22, 0.105], 0.03, SUIT),
    ([-0.09, 0.59, -0.16, 0.105], [0.02, 0.72, 0.0, 0.1], 0.04, SUIT),
    ([-0.03, 0.59, -0.19, 0.105], [0.09, 0.72, -0.04, 0.1], 0.04, SUIT),
    ([0.01, 0.72, -0.01, 0.09], [0.09, 0.83, 0.19, 0.1], 0.04, SUIT),
    ([0.09, 0.72, -0.04, 0.09], [0.22, 0.83, 0.12, 0.1], 0.04, SUIT),
    ([0.02, 0.88, 0.26, 0.062], [0.32, 0.9, 0.11, 0.062], 0.04, PANEL),
    // The neck, the skull, the jaw, the nose, the hair, the brows and a short beard.
    ([0.17, 0.9, 0.18, 0.052], [0.24, 0.98, 0.23, 0.046], 0.02, SUIT),
    ([0.245, 1.055, 0.245, 0.076], [0.275, 1.055, 0.255, 0.072], 0.015, SKIN),
    ([0.28, 1.03, 0.257, 0.06], [0.315, 0.975, 0.27, 0.032], 0.02, SKIN),
    ([0.34, 1.045, 0.278, 0.009], [0.356, 1.018, 0.284, 0.012], 0.008, SKIN),
    ([0.27, 1.082, 0.253, 0.07], [0.225, 1.065, 0.238, 0.077], 0.005, HAIR),
    ([0.22, 1.05, 0.235, 0.066], [0.175, 1.0, 0.22, 0.035], 0.015, HAIR),
    ([0.326, 1.062, 0.298, 0.009], [0.314, 1.06, 0.31, 0.008], 0.002, HAIR),
    ([0.341, 1.062, 0.252, 0.009], [0.339, 1.06, 0.235, 0.008], 0.002, HAIR),
    ([0.295, 0.988, 0.263, 0.04], [0.317, 0.972, 0.271, 0.032], 0.004, HAIR),
    // The front leg, and the back one, whose knee is tucked in.
    ([0.01, 0.54, -0.2, 0.095], [0.3, 0.47, 0.1, 0.062], 0.025, SUIT),
    ([0.3, 0.46, 0.1, 0.052], [0.31, 0.33, 0.03, 0.06], 0.015, SUIT),
    ([0.31, 0.33, 0.03, 0.06], [0.33, 0.09, -0.04, 0.033], 0.01, SUIT),
    ([0.32, 0.04, -0.06, 0.04], [0.41, 0.022, 0.1, 0.024], 0.015, SKIN),
    ([-0.14, 0.53, -0.17, 0.095], [-0.05, 0.3, 0.17, 0.062], 0.025, SUIT),
    ([-0.05, 0.29, 0.17, 0.052], [-0.17, 0.23, 0.09, 0.06], 0.015, SUIT),
    ([-0.17, 0.23, 0.09, 0.06], [-0.35, 0.09, -0.04, 0.033], 0.01, SUIT),
    ([-0.36, 0.04, -0.07, 0.04], [-0.35, 0.022, 0.11, 0.024], 0.015, SKIN),
    // The leading arm and the trailing one, each with a palm, fingers and a thumb.
    ([0.33, 0.89, 0.1, 0.056], [0.53, 0.78, -0.06, 0.04], 0.02, PANEL),
    ([0.54, 0.78, -0.06, 0.043], [0.78, 0.82, -0.02, 0.026], 0.01, SUIT),
    ([0.8, 0.822, -0.013, 0.026], [0.85, 0.815, 0.005, 0.026], 0.01, SKIN),
    ([0.85, 0.817, 0.0, 0.022], [0.925, 0.785, 0.025, 0.013], 0.008, SKIN),
    ([0.815, 0.815, 0.005, 0.015], [0.85, 0.795, 0.055, 0.011], 0.008, SKIN),
    ([0.01, 0.87, 0.27, 0.056], [-0.24, 0.84, 0.39, 0.04], 0.02, PANEL),
    ([-0.25, 0.84, 0.39, 0.043], [-0.4, 0.73, 0.57, 0.026], 0.01, SUIT),
    ([-0.406, 0.72, 0.587, 0.026], [-0.413, 0.695, 0.63, 0.026], 0.01, SKIN),
    ([-0.413, 0.695, 0.63, 0.022], [-0.418, 0.64, 0.69, 0.013], 0.008, SKIN),
    ([-0.393, 0.71, 0.6, 0.015], [-0.353, 0.685, 0.635, 0.011], 0.008, SKIN),
];

fn distance_to(&(from, to, ..): &Limb, point: Vec3) -> f32 {
    let (start, along) = (Vec3::from_slice(&from), Vec3::from_slice(&to) - Vec3::from_slice(&from));
    let share = ((point - start).dot(along) / along.length_squared()).clamp(0.0, 1.0);
    point.distance(start + share * along) - from[3] - share * (to[3] - from[3])
}

/// It looks right at about 1.38 by 1.15 by 1.03 m.
pub fn surfer() -> MeshData {
    let distance = |point: Vec3| {
        LIMBS.iter().fold(1.0_f32, |body, limb| {
            let (own, softness) = (distance_to(limb, point), limb.2);
            body.min(own) - (softness - (body - own).abs()).max(0.0).powi(2) / (4.0 * softness)
        })
    };
    let mut mesh = carve(Vec3::new(-0.48, -0.04, -0.38), Vec3::new(0.98, 1.2, 0.75), DETAIL, distance);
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
