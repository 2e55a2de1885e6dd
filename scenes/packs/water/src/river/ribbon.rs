//! A river's calm surface as triangles. Drawing and queries interpolate the same vertices, so they agree.

use glam::{DVec2, DVec3, Vec3Swizzles};
use meniscus_frame::noise::perlin;
use meniscus_pack::areas_round;
use rayon::prelude::*;

use super::course::{Course, Station};
use super::gazetteer::Gazetteer;

/// The vertices of one station, from the left bank to the right.
pub const LANES: usize = 9;
/// Stretches that differ by more than this share of the width in height pass over one another.
const CLEARANCE: f64 = 0.75;
/// In widths.
const MOST_DELAY: f64 = 0.22;
/// Fewer rows than this are not worth a thread.
const ROWS_IN_JOB: usize = 64;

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
    gazetteer: Gazetteer,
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
        let plan = |triangle: &[u32; 3]| triangle.map(|vertex| vertices[vertex as usize].position.xz());
        let gazetteer = Gazetteer::new(triangles.iter().map(plan), course.spacing.max(widest / 16.0));
        Self { vertices, triangles, gazetteer }
    }

    pub fn corners(&self, triangle: [u32; 3]) -> [&Vertex; 3] {
        triangle.map(|vertex| &self.vertices[vertex as usize])
    }

    /// The highest point of the calm surface over `(x, z)`.
    pub fn over(&self, ground: DVec2) -> Option<Vertex> {
        let corners = |number: u32| self.corners(self.triangles[number as usize]);
        let plan = |number| corners(number).map(|corner| corner.position.xz());
        let hits = self.gazetteer.near(ground, plan).filter_map(|number| {
            let (corners, areas) = (corners(number), -areas_round(ground, plan(number)));
            let whole = areas.element_sum();
            (whole > 1e-14 && areas.min_element() >= -1e-9 * whole).then(|| Vertex::mixed(corners, areas / whole))
        });
        hits.max_by(|a, b| a.position.y.total_cmp(&b.position.y))
    }

    pub fn rows(&self) -> usize {
        self.vertices.len() / LANES
    }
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
    course.stations.par_iter().enumerate().with_min_len(ROWS_IN_JOB).map(row).collect::<Vec<_>>().into_flattened()
}

/// Lets each lane of a fall go over a little later than its station does, so that no lip is ruled. It only rises, so it
/// stays over the bed.
fn fray_falls(vertices: &mut [Vertex], course: &Course) {
    let stations = &course.stations;
    vertices.par_iter_mut().enumerate().with_min_len(ROWS_IN_JOB * LANES).for_each(|(index, vertex)| {
        let (row, station) = (index / LANES, &stations[index / LANES]);
        let wander = perlin((vertex.position.xz() / (0.45 * course.mean_width)).as_vec2(), 256, 3);
        let delay = MOST_DELAY * station.width * vertex.swell * (0.4 + 0.9 * f64::from(wander)).clamp(0.0, 1.0);
        let behind = |at: &Station| at.center.xz().distance(station.center.xz());
        let pair = stations[..=row].windows(2).rev().find(|pair| behind(&pair[0]) >= delay);
        if let Some([far, near]) = pair {
            let share = (delay - behind(near)) / (behind(far) - behind(near)).max(1e-9);
            vertex.position.y = near.center.y + (far.center.y - near.center.y) * share;
        }
    });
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
    let ups: Vec<_> = vertices.par_iter().with_min_len(ROWS_IN_JOB * LANES).map(Vertex::up).collect();
    let area = |[a, b, c]: [usize; 3]| {
        let corner = vertices[a].position;
        (vertices[b].position - corner).cross(vertices[c].position - corner).dot(ups[a] + ups[b] + ups[c])
    };
    let quadrangle = |a: usize| {
        let (b, c, d) = (a + 1, a + LANES + 1, a + LANES);
        let [one, other] = [[[a, b, d], [b, c, d]], [[a, b, c], [a, c, d]]].map(|it| it.map(|half| (half, area(half))));
        let least = |halves: &[(_, f64); 2]| halves[0].1.min(halves[1].1);
        let halves = std::cmp::max_by(one, other, |x, y| least(x).total_cmp(&least(y)));
        halves.into_iter().filter(|(_, area)| *area > 0.0).map(|(half, _)| half.map(|vertex| vertex as u32))
    };
    let rows = (0..course.stations.len() - 1).into_par_iter().with_min_len(ROWS_IN_JOB);
    rows.flat_map_iter(|row| (row * LANES..(row + 1) * LANES - 1).flat_map(quadrangle)).collect()
}
