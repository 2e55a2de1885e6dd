//! Particle files.

mod csv;
mod ply;
mod vtk;
mod workload;
mod written;

use std::path::Path;

use glam::DVec3;
use meniscus_pack::table::Names;
use meniscus_pack::{Problem, Result, files, suggestion};

/// The most orbs in one group.
pub const MAX_ORBS: usize = 20_000_000;
/// Squares of coordinates must stay finite in f32.
const MAX_COORDINATE: f64 = 1e12;

const POSITION: [Names; 3] =
    [&["x", "points:0", "points_0", "px"], &["y", "points:1", "points_1", "py"], &["z", "points:2", "points_2", "pz"]];
const RADIUS: Names = &["radius", "pscale", "r"];

/// Particles as a file gives them. `radii` and `attribute` are empty or as long as `positions`.
#[derive(Debug, Default, PartialEq)]
pub struct Particles {
    pub positions: Vec<DVec3>,
    pub radii: Vec<f64>,
    /// The value of the attribute that was asked for, or its length if it is a vector.
    pub attribute: Vec<f64>,
}

pub fn is_particle_file(path: &Path) -> bool {
    ["ply", "vtk", "vtu", "vtp", "csv"].contains(&files::extension(path).as_str())
}

impl Particles {
    pub fn read(path: &Path, attribute: Option<&str>) -> Result<Self> {
        let named = |problem| Problem::in_file(path, problem);
        match files::extension(path).as_str() {
            "csv" => csv::read(path, attribute),
            "ply" => ply::read(files::open(path)?, attribute).map_err(named),
            "vtk" => vtk::read_legacy(files::open(path)?, attribute).map_err(named),
            "vtu" | "vtp" => vtk::read_xml(files::open(path)?, attribute).map_err(named),
            _ => Err(named(Problem::new("this is not a kind of particle file. Save it as PLY, VTK, VTU or CSV"))),
        }
    }

    pub fn push(&mut self, position: DVec3, radius: Option<f64>, attribute: &[f64]) -> Result<()> {
        let fault = |what: String| Err(Problem::new(format!("particle {} {what}", self.positions.len() + 1)));
        let is_sound = |number: &f64| number.abs() <= MAX_COORDINATE;
        if self.positions.len() == MAX_ORBS {
            return fault(format!("is past the limit of {MAX_ORBS} in a group. Split them"));
        }
        if let Some(number) = position.to_array().iter().chain(&radius).find(|number| !is_sound(number)) {
            return fault(format!("has the coordinate or radius {number:e}. Remove it, or mend what wrote it"));
        }
        if let Some(radius) = radius.filter(|radius| *radius < 0.0) {
            return fault(format!("has the negative radius {radius}. Make it 0 or more"));
        }
        self.positions.push(position);
        self.radii.extend(radius);
        self.attribute.extend(match attribute {
            [] => None,
            [scalar] => Some(*scalar),
            vector => Some(vector.iter().map(|part| part * part).sum::<f64>().sqrt()),
        });
        Ok(())
    }
}

/// Which columns of a table make a particle: its position, then any radius, then any attribute.
struct Columns {
    indices: Vec<usize>,
    has_radius: bool,
}

impl Columns {
    /// `header` is in lower case.
    fn find(header: &[String], attribute: Option<&str>) -> Result<Self> {
        let find = |name: &str| header.iter().position(|known| known == name);
        let any_of = |names: Names| names.iter().find_map(|name| find(name));
        let missing = |name| Problem::new(format!("the particles have no `{name}`. Save them with x, y and z"));
        let mut indices =
            POSITION.iter().map(|it| any_of(it).ok_or_else(|| missing(it[0]))).collect::<Result<Vec<_>>>()?;
        // Beside a `g`, an `r` is red.
        let radius = any_of(if find("g").is_some() { &RADIUS[..2] } else { RADIUS });
        indices.extend(radius);

        if let Some(name) = attribute.map(str::to_lowercase) {
            let stem = if name == "velocity" && find("vx").is_some() { "v" } else { &name };
            let spellings: [Names; 5] =
                [&[""], &[":0", ":1", ":2"], &["_0", "_1", "_2"], &["_x", "_y", "_z"], &["x", "y", "z"]];
            let parts =
                |endings: Names| endings.iter().map(|end| find(&format!("{stem}{end}"))).collect::<Option<Vec<_>>>();
            let found = spellings.into_iter().find_map(parts);
            indices.extend(found.ok_or_else(|| no_attribute(&name, header.iter().map(String::as_str)))?);
        }
        Ok(Self { indices, has_radius: radius.is_some() })
    }

    /// `numbers` are a row's values in the order of `indices`.
    fn push(&self, particles: &mut Particles, numbers: &[f64]) -> Result<()> {
        let (radius, attribute) = numbers[3..].split_at(usize::from(self.has_radius));
        particles.push(DVec3::from_slice(numbers), radius.first().copied(), attribute)
    }
}

fn no_attribute<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Problem {
    Problem::new(format!("the particles have no attribute `{name}`. {}", suggestion(name, known)))
}
