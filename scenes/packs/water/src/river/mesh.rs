//! A ribbon as the vertex inputs of `water/surface.vert`, with sides and a bottom where it has thickness.

use glam::{DVec2, DVec3, Vec3, Vec4};
use meniscus_frame::{Bounds, Mesh, MeshData};
use meniscus_graph::{Asset, Bindings, Geometry};

use super::ribbon::{LANES, Ribbon, Vertex};

/// Without tessellation, triangles are divided up to about this many.
const MAX_TRIANGLES: f64 = 600_000.0;

#[derive(Default)]
struct Sheet {
    vertices: Vec<Vertex>,
    triangles: Vec<[u32; 3]>,
}

/// How many parts each edge of a ribbon is cut into, to be `wanted` metres long or as near as is affordable.
pub fn divisions(ribbon: &Ribbon, edge: f64, wanted: f64) -> u32 {
    (edge / wanted).ceil().min((MAX_TRIANGLES / ribbon.triangles.len().max(1) as f64).sqrt()).max(1.0) as u32
}

/// Its positions are about `origin`. The bindings are what `water/shade.comp` reads of it. With one division,
/// each triangle has three vertices in a row, as that needs.
pub fn mesh(ribbon: &Ribbon, divisions: u32, origin: DVec3) -> (Mesh, Bindings) {
    let sheet = Sheet::of(ribbon, divisions);
    let (Sheet { vertices, triangles }, positions, [place, along, across]) =
        (&sheet, sheet.positions(origin), sheet.course());
    let thicknesses: Vec<_> = vertices.iter().map(|it| it.thickness as f32).collect();
    let thickness = Asset::buffer("river.thickness", &thicknesses);
    let geometry = Geometry::new(vertices.len() as u32)
        .attribute("position", &Asset::buffer("river.position", &positions))
        .attribute("place", &place)
        .attribute("along", &along)
        .attribute("across", &across)
        .attribute("thickness", &thickness)
        .indexed(&Asset::buffer("river.indices", triangles), 3 * triangles.len() as u32);
    let bounds = Bounds::around(positions.iter().map(|it| it.as_dvec3()));
    let bindings = course_bindings([place, along, across]).read("thicknesses", &thickness);
    (Mesh::custom(geometry, bounds.unwrap_or(Bounds { min: DVec3::ZERO, max: DVec3::ZERO })), bindings)
}

/// The calm surface for rays to meet, and what `water/answer_river.comp` reads of it. Where it would have faded out over
/// other water, it ends.
pub fn hull(ribbon: &Ribbon, origin: DVec3) -> (Mesh, Bindings) {
    let mut sheet = Sheet { vertices: ribbon.vertices.clone(), triangles: ribbon.triangles.clone() };
    sheet.add_body(ribbon, 1);
    let shows = |triangle: &&[u32; 3]| triangle.iter().any(|&vertex| sheet.vertices[vertex as usize].opacity > 0.5);
    let data = MeshData::new(sheet.positions(origin), sheet.triangles.iter().filter(shows).copied().collect());
    (Mesh::new("river.hull", &data), course_bindings(sheet.course()))
}

/// Those of `water/ribbon.glsl`.
fn course_bindings([place, along, across]: [Asset; 3]) -> Bindings {
    Bindings::new().read("places", &place).read("alongs", &along).read("acrosses", &across)
}

impl Sheet {
    fn of(ribbon: &Ribbon, divisions: u32) -> Self {
        let mut sheet = Self::default();
        ribbon.triangles.iter().for_each(|&triangle| sheet.add_divided(ribbon.corners(triangle), divisions));
        sheet.add_body(ribbon, divisions);
        sheet
    }

    fn positions(&self, origin: DVec3) -> Vec<Vec3> {
        self.vertices.iter().map(|it| (it.position - origin).as_vec3()).collect()
    }

    /// The three vectors of `water/course.glsl`.
    fn course(&self) -> [Asset; 3] {
        let vectors =
            |name: &str, of: fn(&Vertex) -> Vec4| Asset::buffer(name, &Vec::from_iter(self.vertices.iter().map(of)));
        [
            vectors("river.place", |it| (it.rest.as_vec2(), it.map.as_vec2()).into()),
            vectors("river.along", |it| it.along.extend(it.swell).as_vec4()),
            vectors("river.across", |it| it.across.extend(it.opacity).as_vec4()),
        ]
    }

    /// Adds a triangle as `divisions` squared of them. A point on an edge comes out the same from either side.
    fn add_divided(&mut self, corners: [&Vertex; 3], divisions: u32) {
        let first = self.vertices.len() as u32;
        let number = |row: u32, column: u32| first + row * (row + 1) / 2 + column;
        for (row, column) in (0..=divisions).flat_map(|row| (0..=row).map(move |column| (row, column))) {
            let weights = DVec3::from([divisions - row, row - column, column].map(f64::from)) / f64::from(divisions);
            self.vertices.push(Vertex::mixed(corners, weights));
            if column > 0 {
                self.triangles.push([number(row - 1, column - 1), number(row, column - 1), number(row, column)]);
            }
            if 0 < column && column < row {
                self.triangles.push([number(row - 1, column - 1), number(row, column), number(row - 1, column)]);
            }
        }
    }

    /// Adds its bottom and its sides, if it has any thickness.
    fn add_body(&mut self, ribbon: &Ribbon, divisions: u32) {
        if !ribbon.vertices.iter().any(|vertex| vertex.thickness > 0.0) {
            return;
        }
        let lowered = |top: &Vertex| Vertex {
            position: top.position - top.thickness.max(0.0) * top.up(),
            rest: top.rest + top.thickness * top.rest.y.signum() * DVec2::Y,
            swell: 0.0,
            ..*top
        };
        for &[a, b, c] in &ribbon.triangles {
            let under = ribbon.corners([a, c, b]).map(|top| Vertex { across: -top.across, ..lowered(top) });
            self.add_divided(under.each_ref(), 1);
        }

        // Round the outline, with the water on the right.
        let (rows, last_lane) = (ribbon.rows(), LANES - 1);
        let left = (0..rows).map(|row| row * LANES);
        let mouth = (1..last_lane).map(|lane| (rows - 1) * LANES + lane);
        let right = (0..rows).rev().map(|row| row * LANES + last_lane);
        let outline: Vec<_> = left.chain(mouth).chain(right).chain((0..last_lane).rev()).collect();
        for pair in outline.windows(2) {
            let tops = [&ribbon.vertices[pair[0]], &ribbon.vertices[pair[1]]];
            let along = (tops[1].position - tops[0].position).normalize_or(DVec3::X);
            let [a, b] = tops.map(|top| Vertex { along, across: top.up(), ..*top });
            let [c, d] = tops.map(|top| Vertex { along, across: top.up(), ..lowered(top) });
            self.add_divided([&a, &b, &d], divisions);
            self.add_divided([&a, &d, &c], 1);
        }
    }
}
