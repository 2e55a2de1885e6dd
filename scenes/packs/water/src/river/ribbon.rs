//! A river's calm surface as triangles. Drawing and queries interpolate the same vertices, so they agree.

use foldhash::HashMap;
use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};
use meniscus_frame::noise::perlin;

use super::course::{Course, Station};

/// The vertices of one station, from the left bank to the right.
pub const LANES: usize = 9;
/// Stretches that differ by more than this share of the width in height pass over one another.
const CLEARANCE: f64 = 0.75;
/// In widths.
const MOST_DELAY: f64 = 0.22;

/// `Course` in `water/course.glsl`, with the position and the flow.
#[derive(Clone, Copy, Debug, Default)]
pub struct Vertex {
    pub position: DVec3,
    /// The coordinates that patterns are carried along.
    pub rest: DVec2,
    /// Across the river and along it, from 0 to 1.
    pub map: DVec2,
    /// The gradients of `rest`.
    pub along: DVec3,
    pub across: DVec3,
    pub flow: DVec3,
    /// The share of the waves' height that is kept.
    pub swell: f64,
    pub opacity: f64,
    /// Negative where it has no sides or bottom, but is known to be that deep.
    pub thickness: f64,
}

impl Vertex {
    pub fn mixed([a, b, c]: [&Self; 3], weights: DVec3) -> Self {
        macro_rules! mixed {
            ($($member:ident),+) => {
                Self { $($member: weights.x * a.$member + weights.y * b.$member + weights.z * c.$member),+ }
            };
        }
        mixed!(position, rest, map, along, across, flow, swell, opacity, thickness)
    }

    pub fn up(&self) -> DVec3 {
        self.across.cross(self.along).normalize_or(DVec3::Y)
    }
}

#[derive(Clone, Debug)]
pub struct Ribbon {
    /// Station by station.
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
    cell_size: f64,
    /// The triangles that may lie over each cell of the ground.
    cells: HashMap<IVec2, Vec<u32>>,
}

impl Ribbon {
    /// With a `wind`, it flows that way and not along its course.
    pub fn new(course: &Course, wind: Option<DVec2>) -> Self {
        let mut vertices = lay_out(course);
        if course.is_draped {
            fray_falls(&mut vertices, course);
        }
        match wind {
            Some(heading) => follow_wind(&mut vertices, course, heading),
            None => follow_course(&mut vertices, course),
        }
        let triangles = join_up(&vertices, course);

        let widest = course.stations.iter().map(|station| station.width).fold(0.0, f64::max);
        let (cell_size, mut cells) = (course.spacing.max(widest / 16.0), HashMap::<_, Vec<_>>::default());
        for (number, triangle) in (0..).zip(&triangles) {
            let [a, b, c] = triangle.map(|it| cell_of(vertices[it as usize].position.xz(), &vertices, cell_size));
            let (least, most) = (a.min(b).min(c), a.max(b).max(c));
            for cell in (least.y..=most.y).flat_map(|z| (least.x..=most.x).map(move |x| IVec2::new(x, z))) {
                cells.entry(cell).or_default().push(number);
            }
        }
        Self { vertices, triangles, cell_size, cells }
    }

    pub fn corners(&self, triangle: [u32; 3]) -> [&Vertex; 3] {
        triangle.map(|vertex| &self.vertices[vertex as usize])
    }

    /// The highest point of the calm surface over `(x, z)`.
    pub fn over(&self, ground: DVec2) -> Option<Vertex> {
        let candidates = self.cells.get(&cell_of(ground, &self.vertices, self.cell_size))?;
        let hits = candidates.iter().filter_map(|&number| {
            let corners = self.corners(self.triangles[number as usize]);
            let [a, b, c] = corners.map(|corner| corner.position.xz() - ground);
            let areas = DVec3::new(c.perp_dot(b), a.perp_dot(c), b.perp_dot(a));
            let whole = areas.element_sum();
            (whole > 1e-14 && areas.min_element() >= -1e-9 * whole).then(|| Vertex::mixed(corners, areas / whole))
        });
        hits.max_by(|a, b| a.position.y.total_cmp(&b.position.y))
    }

    pub fn rows(&self) -> usize {
        self.vertices.len() / LANES
    }
}

fn cell_of(ground: DVec2, vertices: &[Vertex], cell_size: f64) -> IVec2 {
    ((ground - vertices[0].position.xz()) / cell_size).floor().as_ivec2()
}

fn lay_out(course: &Course) -> Vec<Vertex> {
    let last = course.stations.len() - 1;
    let row = |(index, station): (usize, &Station)| {
        let reaches = [-1.0, 1.0].map(|hand| reach(course, index, hand * station.side.xz()));
        std::array::from_fn::<_, LANES, _>(|lane| {
            let share = 2.0 * lane as f64 / (LANES - 1) as f64 - 1.0;
            let offset = share * reaches[usize::from(share > 0.0)];
            Vertex {
                position: station.center + offset * station.side,
                rest: DVec2::new(0.0, offset * course.mean_width / station.width),
                map: DVec2::new(0.5 + offset / station.width, index as f64 / last as f64),
                // Waves die at the banks, so the two sides of a hairpin meet without a crack.
                swell: 1.0 - share.powi(4),
                opacity: 1.0,
                thickness: station.thickness,
                ..Vertex::default()
            }
        })
    };
    course.stations.iter().enumerate().flat_map(row).collect()
}

/// Lets each lane of a fall go over a little later than its station does, so that no lip is ruled. It only rises, so it
/// stays over the bed.
fn fray_falls(vertices: &mut [Vertex], course: &Course) {
    let stations = &course.stations;
    for (index, vertex) in vertices.iter_mut().enumerate() {
        let (row, station) = (index / LANES, &stations[index / LANES]);
        let wander = perlin((vertex.position.xz() / (0.45 * course.mean_width)).as_vec2(), 256, 3);
        let delay = MOST_DELAY * station.width * vertex.swell * (0.4 + 0.9 * f64::from(wander)).clamp(0.0, 1.0);
        let behind = |at: &Station| at.center.xz().distance(station.center.xz());
        let pair = stations[..=row].windows(2).rev().find(|pair| behind(&pair[0]) >= delay);
        if let Some([far, near]) = pair {
            let share = (delay - behind(near)) / (behind(far) - behind(near)).max(1e-9);
            vertex.position.y = near.center.y + (far.center.y - near.center.y) * share;
        }
    }
    for index in LANES..vertices.len() {
        vertices[index].position.y = vertices[index].position.y.min(vertices[index - LANES].position.y);
    }
}

/// How far a station's cross-section runs one way: half its width, or until another station is nearer.
///
/// Each section then lies in its own station's Voronoi cell. No two can cross, however tight the bend.
fn reach(course: &Course, index: usize, way: DVec2) -> f64 {
    let own = &course.stations[index];
    let (mut reach, mut next) = (own.width / 2.0, 0);
    while let Some(other) = course.stations.get(next) {
        let offset = other.center - own.center;
        let (apart, aside) = (offset.xz().length(), offset.xz().dot(way));
        if aside > 1e-9 && offset.y.abs() < CLEARANCE * own.width && !is_sheer(other) && !is_sheer(own) {
            reach = reach.min(apart * apart / (2.0 * aside));
        }
        next += 1 + ((apart - own.width) / (1.1 * course.spacing)) as usize;
    }
    reach
}

fn is_sheer(station: &Station) -> bool {
    station.tangent.y.abs() > 0.95
}

/// Patterns advance by travel time, so that they stretch where it runs fast and never shear apart.
fn follow_course(vertices: &mut [Vertex], course: &Course) {
    let stations = &course.stations;
    let mut times = vec![0.0];
    for pair in stations.windows(2) {
        times.push(
            times[times.len() - 1] + pair[0].center.distance(pair[1].center) / pair[0].speed.midpoint(pair[1].speed),
        );
    }
    for index in 0..vertices.len() {
        let (row, lane) = (index / LANES, index % LANES);
        let (station, before, after) = (&stations[row], row.max(1) - 1, (row + 1).min(stations.len() - 1));
        let travel = vertices[after * LANES + lane].position - vertices[before * LANES + lane].position;
        let flow = (travel / (times[after] - times[before]).max(1e-12)).clamp_length_max(1.5 * station.speed);
        let vertex = &mut vertices[index];
        vertex.rest.x = course.mean_speed * times[row];
        vertex.along = station.tangent * course.mean_speed / flow.length().max(0.5 * station.speed);
        vertex.across = station.side * course.mean_width / station.width;
        vertex.flow = flow;
    }
}

fn follow_wind(vertices: &mut [Vertex], course: &Course, heading: DVec2) {
    let (source, wind) = (course.stations[0].center, heading.extend(0.0).xzy());
    for (station, row) in course.stations.iter().zip(vertices.chunks_mut(LANES)) {
        let up = station.side.cross(station.tangent);
        for vertex in row {
            let offset = (vertex.position - source).xz();
            vertex.rest = DVec2::new(heading.dot(offset), heading.perp_dot(offset));
            vertex.along = wind.reject_from_normalized(up).normalize_or(station.tangent);
            vertex.across = vertex.along.cross(up);
            vertex.flow = course.mean_speed * vertex.along;
        }
    }
}

/// Two triangles between each four neighbours, but for those that the heart of a bend has squeezed to nothing.
fn join_up(vertices: &[Vertex], course: &Course) -> Vec<[u32; 3]> {
    let mut triangles = Vec::new();
    let area = |triangle: &[usize; 3]| {
        let corners = triangle.map(|vertex| &vertices[vertex]);
        let [a, b, c] = corners.map(|corner| corner.position);
        (b - a).cross(c - a).dot(corners.iter().map(|corner| corner.up()).sum())
    };
    for row in 0..course.stations.len() - 1 {
        for a in (0..LANES - 1).map(|lane| row * LANES + lane) {
            let (b, c, d) = (a + 1, a + LANES + 1, a + LANES);
            let least = |halves: &[[usize; 3]; 2]| area(&halves[0]).min(area(&halves[1]));
            let halves =
                std::cmp::max_by([[a, b, d], [b, c, d]], [[a, b, c], [a, c, d]], |x, y| least(x).total_cmp(&least(y)));
            triangles.extend(halves.iter().filter(|half| area(half) > 0.0).map(|half| half.map(|it| it as u32)));
        }
    }
    triangles
}
