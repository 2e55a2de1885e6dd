//! Procedural boats. Each fills the cube from -0.5 to 0.5, with its bow towards +x.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{UVec2, Vec2, Vec3, Vec4};
use meniscus_geometry::MeshData;
use meniscus_geometry::shapes::cuboid;

const SEGMENTS_AROUND: u32 = 72;
const STRAKES: u32 = 7;
/// The inside of the hull, as a share of the outside.
const INSIDE: f32 = 0.91;
const FLOOR: f32 = -0.72;

/// An open rowing boat of overlapping planks, with three seats. Its shell is closed.
pub fn rowing() -> MeshData {
    let girth = |share: f32| Vec2::new((FRAC_PI_2 * share).sin().powf(0.6), -(FRAC_PI_2 * share).cos().max(0.0));
    // From the keel up the outside, over the rail, and down to the middle of the floor: a radius, a height and a shade.
    let mut profile = Vec::new();
    for strake in 0..STRAKES {
        let shade = if strake == STRAKES - 2 { 0.22 } else { 1.0 };
        for (share, lap, light) in [(0.0, 1.02, 1.0), (0.05, 1.02, 1.0), (0.9, 1.0, 0.9), (1.0, 1.0, 0.45)] {
            let point = girth((strake as f32 + share) / STRAKES as f32);
            profile.push(Vec3::new(lap * point.x, point.y, shade * light));
        }
    }
    profile.extend(
        [[1.06, 0.0], [1.06, 0.07], [1.04, 0.09], [0.88, 0.09], [0.86, 0.0]].map(|[r, y]| Vec3::new(r, y, 0.4)),
    );
    let lining = (0..=10).map(|step| INSIDE * girth(1.0 - step as f32 / 10.0));
    profile
        .extend(lining.map(|point| Vec3::new(point.x, point.y.max(FLOOR), if point.y > FLOOR { 0.85 } else { 0.6 })));

    let (mut mesh, rings) = (MeshData::default(), profile.len() as u32 - 1);
    let ring = |uv: Vec2| profile[((1.0 - uv.y) * rings as f32).round() as usize];
    mesh.add_sheet(UVec2::new(SEGMENTS_AROUND, rings), |uv| {
        let ((sine, cosine), ring) = ((TAU * uv.x.fract()).sin_cos(), ring(uv));
        let x = cosine * ring.x.powf(0.55);
        let sheer = (ring.y + 1.0) * (0.2 * x * x + 0.1 * x.max(0.0).powi(3));
        Vec3::new(x, ring.y + sheer, -sine.signum() * ring.x * half_beam(cosine))
    });
    mesh.colors = mesh.uvs.iter().map(|uv| Vec3::splat(ring(*uv).z).extend(1.0)).collect();

    for x in [-0.62_f32, -0.08, 0.45] {
        let (seat, first) = (cuboid(), mesh.positions.len() as u32);
        let size = Vec3::new(0.15, 0.06, 1.82 * half_beam(x + 0.08 * x.signum()));
        mesh.positions.extend(seat.positions.iter().map(|corner| Vec3::new(x, -0.17, 0.0) + size * *corner));
        mesh.triangles.extend(seat.triangles.iter().map(|triangle| triangle.map(|vertex| first + vertex)));
    }
    mesh.colors.resize(mesh.positions.len(), Vec4::new(0.5, 0.5, 0.5, 1.0));
    mesh.filling_unit_cube()
}

/// Pointed at the bow, where `x` is 1, and nearly square at the stern.
fn half_beam(x: f32) -> f32 {
    if x > 0.0 {
        (1.0 - x.powf(2.3)).max(0.0).powf(0.85)
    } else {
        (1.0 - 0.3 * x * x) * (1.0 - x.powi(14)).max(0.0).sqrt()
    }
}

/// A boat of folded paper: single faces, to be seen from both sides.
pub fn paper() -> MeshData {
    let (tip, heel, waist, bilge) = ([0.5, 0.14, 0.0], [0.26, -0.5, 0.0], [0.0, -0.02, 0.5], [0.0, -0.5, 0.28]);
    let (peak, foot, fold) = ([0.0, 0.5, 0.0], [0.25, -0.25, 0.0], [0.0, -0.25, 0.22]);
    let quarter =
        [[waist, heel, tip], [waist, bilge, heel], [peak, fold, foot], [tip, foot, waist], [waist, foot, fold]];
    let mut mesh = MeshData::default();
    for mirror in [[1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]].map(|[x, z]| Vec3::new(x, 1.0, z)) {
        for face in quarter {
            let first = mesh.positions.len() as u32;
            mesh.positions.extend(face.map(|corner| mirror * Vec3::from(corner)));
            mesh.triangles.push(if mirror.x == mirror.z { [0, 1, 2] } else { [0, 2, 1] }.map(|corner| first + corner));
        }
    }
    mesh
}
