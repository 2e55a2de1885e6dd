//! Where a body of water lies, and the mesh that covers it.

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use meniscus_frame::{Bounds, Mesh, MeshData, subdivide};
use meniscus_graph::{Asset, Geometry};
use meniscus_pack::{Problem, Result, Solid};

use crate::settings::BodySettings;

/// Half the width of an endless sea, in metres.
const HORIZON: f64 = 65_536.0;
/// Meshes have their origins on a grid this wide. Bodies that meet then share one, and so round their seam alike.
const ORIGIN_GRID: f64 = 1024.0;
/// The most that hardware divides an edge by.
const MAX_DIVISIONS: f64 = 64.0;
const SAMPLED_TRIANGLES: usize = 4;

/// The calm surface of a body.
#[derive(Clone, Debug)]
pub struct Outline {
    pub level: f64,
    /// Facing up, as (x, z). An endless sea's lie round zero, and follow the camera.
    triangles: Vec<[DVec2; 3]>,
    pub is_endless: bool,
}

/// A mesh of an outline, and how finely it can be drawn.
pub struct Cover {
    pub mesh: Mesh,
    origin: DVec2,
    /// Its shortest edges.
    edge: f64,
    /// The least spacing of the drawn vertices, and the share of the distance from the camera that it grows to.
    pub spacing: [f64; 2],
}

impl Outline {
    /// That of a body with no `node`.
    pub fn of(body: &BodySettings) -> Self {
        let (center, size, degrees) = match body.endless {
            true => (DVec2::ZERO, DVec2::splat(2.0 * HORIZON), 0.0),
            false => (DVec3::from(body.position).xz(), body.size.into(), body.rotation),
        };
        let turn = DVec2::from_angle(-degrees.to_radians());
        let corner = |shares: [f64; 2]| center + turn.rotate(size * DVec2::from(shares));
        let [a, b, c, d] = [[-0.5, -0.5], [-0.5, 0.5], [0.5, 0.5], [0.5, -0.5]].map(corner);
        Self { level: body.position[1], triangles: vec![[a, b, c], [a, c, d]], is_endless: body.endless }
    }

    /// The faces of a model's node that look up, or else those that look down, at their mean height.
    pub fn of_node(node: &[Solid]) -> Result<Self> {
        let area = |[a, b, c]: &[DVec3; 3]| (b - a).cross(c - a);
        let looking_up = |triangle: &[DVec3; 3]| area(triangle).normalize_or_zero().y > 0.7;
        let all = || node.iter().flat_map(Solid::triangles);
        let mut faces: Vec<_> = all().filter(looking_up).collect();
        if faces.is_empty() {
            faces.extend(all().map(|[a, b, c]| [a, c, b]).filter(looking_up));
        }
        if faces.is_empty() {
            let name = node.iter().find_map(|solid| solid.names.last()).map_or("", String::as_str);
            return Err(Problem::new(format!("`{name}` has no level face to be the water's surface. Lay it flat")));
        }
        let moment: f64 = faces.iter().map(|face| area(face).y * face.iter().sum::<DVec3>().y / 3.0).sum();
        let level = moment / faces.iter().map(|face| area(face).y).sum::<f64>();
        Ok(Self { level, triangles: faces.iter().map(|face| face.map(|it| it.xz())).collect(), is_endless: false })
    }

    pub fn contains(&self, point: DVec2) -> bool {
        let holds = |&[a, b, c]: &[DVec2; 3]| {
            [(a, b), (b, c), (c, a)].iter().all(|(p, q)| (q - p).perp_dot(point - p) <= 1e-12)
        };
        self.is_endless || self.triangles.iter().any(holds)
    }

    /// Its level, if it lies over a point.
    pub fn level_at(&self, point: DVec2) -> Option<f64> {
        self.contains(point).then_some(self.level)
    }

    /// Whether it fills its bounds.
    pub fn is_rectangle(&self) -> bool {
        let area: f64 = self.triangles.iter().map(|[a, b, c]| (b - a).perp_dot(c - a).abs() / 2.0).sum();
        self.bounds().is_none_or(|bounds| area > 0.999 * bounds.size().xz().element_product())
    }

    /// The middles of some of its triangles, and points near their corners.
    pub fn samples(&self) -> Vec<DVec3> {
        let chosen = self.triangles.iter().step_by(self.triangles.len().div_ceil(SAMPLED_TRIANGLES).max(1));
        let within = |&[a, b, c]: &[DVec2; 3]| {
            let middle = (a + b + c) / 3.0;
            [middle, a, b, c].map(|point| point.lerp(middle, 0.1).extend(self.level).xzy())
        };
        chosen.flat_map(within).collect()
    }

    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::around(self.triangles.as_flattened().iter().map(|corner| DVec3::new(corner.x, self.level, corner.y)))
    }

    /// Patches for the GPU to divide, or else a mesh that is fine enough by itself. Flat water has no `wavelength`.
    pub fn cover(&self, wavelength: Option<f64>, tessellated: bool) -> Cover {
        let (edges_per_wave, most_across, growth, divisions) =
            if tessellated { (1.5, 90.0, 0.3, MAX_DIVISIONS) } else { (20.0, 400.0, 0.03, 1.0) };
        let size = self.bounds().map_or(DVec3::ONE, Bounds::size);
        let fitted = wavelength.map_or(size.length(), |wavelength| wavelength / edges_per_wave);
        let (edge, growth) = match wavelength {
            // Even flat, a sea needs small triangles near the camera, or depth and clipping lose precision.
            None if self.is_endless => (8.0, 1.0),
            Some(_) if self.is_endless => (fitted, growth),
            _ => (fitted.max((size.x * size.z).sqrt().max(size.max_element() / 16.0) / most_across), 0.0),
        };
        let origin = self.bounds().map_or(DVec2::ZERO, |it| (it.center().xz() / ORIGIN_GRID).round() * ORIGIN_GRID);
        let local = self.triangles.iter().map(|triangle| triangle.map(|it| (it - origin).as_vec2().extend(0.0).xzy()));
        let data = subdivide(local, |middle: Vec3| edge.max(growth * f64::from(middle.length())) as f32);
        Cover { mesh: positions_only(&data), origin, edge, spacing: [edge, growth].map(|it| 0.8 * it / divisions) }
    }

    /// Where a cover's origin goes. An endless sea moves in steps, so that its nearest vertices do not slide.
    pub fn place(&self, cover: &Cover, viewer: DVec3) -> DVec3 {
        let step = (4.0 * cover.edge).log2().ceil().exp2();
        let origin = if self.is_endless { (viewer.xz() / step).round() * step } else { cover.origin };
        DVec3::new(origin.x, self.level, origin.y)
    }
}

fn positions_only(data: &MeshData) -> Mesh {
    let geometry = Geometry::new(data.positions.len() as u32)
        .attribute("position", &Asset::buffer("water.position", &data.positions))
        .indexed(&Asset::buffer("water.indices", &data.triangles), 3 * data.triangles.len() as u32);
    Mesh::custom(geometry, data.bounds())
}
