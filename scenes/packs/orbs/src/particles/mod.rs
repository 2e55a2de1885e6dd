//! Particle files.

mod bgeo;
mod columns;
mod csv;
mod held;
mod npy;
mod piles;
mod ply;
mod rows;
mod selection;
mod splash;
#[cfg(test)]
mod tests;
mod vtk;
mod workload;
mod written;

use std::fmt::Display;
use std::path::Path;

use glam::DVec3;
use meniscus_pack::{Problem, Result, files, guarded};

pub use self::held::Listed;
use self::selection::Wanted;
use meniscus_numbers::orbs::settings::{MAX_ORBS, Orbs};

/// Squares of coordinates must stay finite in f32.
const MAX_COORDINATE: f64 = 1e12;
/// The most bytes that compressed data may unpack to.
const MAX_UNPACKED: usize = 2 << 30;

/// Particles as a file gives them. `radii` and `attribute` are empty or as long as `positions`.
#[derive(Debug, Default, PartialEq)]
pub struct Particles {
    pub positions: Vec<DVec3>,
    pub radii: Vec<f64>,
    /// The value of the attribute that was asked for, or its length if it is a vector.
    pub attribute: Vec<f64>,
    /// Only [`Particles::read_carrying`] fills this.
    pub carried: Vec<Attribute>,
    /// Between them at rest, if the file says.
    pub spacing: Option<f64>,
}

/// A quantity to carry from particles to a mesh's vertices.
#[derive(Clone, Debug, PartialEq)]
pub struct Attribute {
    pub name: String,
    /// From 1 to 4.
    pub width: usize,
    /// `width` finite values for each particle.
    pub values: Vec<f32>,
}

enum Format {
    Bgeo,
    Csv,
    LegacyVtk,
    Npy,
    Ply,
    XmlVtk,
}

impl Format {
    fn of(path: &Path) -> Option<Self> {
        match files::extension(path).as_str() {
            "bgeo" => Some(Self::Bgeo),
            "gz" | "sc" if files::extension(&path.with_extension("")) == "bgeo" => Some(Self::Bgeo),
            "csv" => Some(Self::Csv),
            "vtk" => Some(Self::LegacyVtk),
            "npy" => Some(Self::Npy),
            "ply" => Some(Self::Ply),
            "vtu" | "vtp" => Some(Self::XmlVtk),
            _ => None,
        }
    }
}

pub fn is_particle_file(path: &Path) -> bool {
    Format::of(path).is_some()
}

/// What is read into [`Particles::carried`].
#[derive(Clone, Debug, PartialEq)]
pub enum Carrying {
    Nothing,
    /// `velocity`, if the file has one of three components. A picture can do without it, so a fault there only leaves it out.
    ForFoam,
    /// Any such `velocity`, and then these.
    Named(Vec<String>),
}

impl Carrying {
    /// What a group's files must be read with: the velocities, if foam may be born of them.
    pub fn of(orbs: &Orbs) -> Self {
        let bears_foam = orbs.wants_skin(false) && orbs.foam.file.is_none() && orbs.foam.births > 0.0;
        if bears_foam { Self::ForFoam } else { Self::Nothing }
    }
}

impl Particles {
    pub fn read(path: &Path, attribute: Option<&str>) -> Result<Self> {
        Self::read_carrying(path, attribute, &Carrying::Nothing)
    }

    pub fn read_carrying(path: &Path, attribute: Option<&str>, carrying: &Carrying) -> Result<Self> {
        let read =
            |carried| guarded(path, || Self::decode(path, Wanted { attribute, carried })).map(Self::without_piles);
        match carrying {
            Carrying::Nothing => read(None),
            Carrying::Named(names) => read(Some(names)),
            Carrying::ForFoam => read(Some(&[]))
                .or_else(|problem| read(None).inspect(|_| tracing::warn!("{problem}. So this file gives no foam"))),
        }
    }

    fn decode(path: &Path, wanted: Wanted) -> Result<Self> {
        let read = match Format::of(path) {
            Some(Format::Csv) => return csv::read(path, wanted),
            Some(Format::Bgeo) => bgeo::read,
            Some(Format::LegacyVtk) => vtk::read_legacy,
            Some(Format::Npy) => npy::read,
            Some(Format::Ply) => ply::read,
            Some(Format::XmlVtk) => vtk::read_xml,
            None => {
                let remedy = "Save it as PLY, VTK, VTU, VTP, bgeo, NPY or CSV";
                return Err(Problem::in_file(path, format!("this is not a kind of particle file. {remedy}")));
            }
        };
        read(files::open(path)?, wanted).map_err(|problem| Problem::in_file(path, problem))
    }

    #[inline]
    pub fn push(&mut self, position: DVec3, radius: Option<f64>, attribute: &[f64]) -> Result<()> {
        let is_sound = |number: &f64| number.abs() <= MAX_COORDINATE;
        let lengths = [position.x, position.y, position.z, radius.unwrap_or(0.0)];
        if self.positions.len() == MAX_ORBS {
            return Err(self.fault(format_args!("is past the limit of {MAX_ORBS} in a group. Split them")));
        }
        if let Some(number) = lengths.into_iter().find(|it| !is_sound(it)) {
            let remedy = "Remove it, or mend what wrote it";
            return Err(self.fault(format_args!("has the coordinate or radius {number:e}. {remedy}")));
        }
        if let Some(radius) = radius.filter(|radius| *radius < 0.0) {
            return Err(self.fault(format_args!("has the negative radius {radius}. Make it 0 or more")));
        }
        self.positions.push(position);
        if let Some(radius) = radius {
            self.radii.push(radius);
        }
        match attribute {
            [] => {}
            [scalar] => self.attribute.push(*scalar),
            vector => self.attribute.push(vector.iter().map(|part| part * part).sum::<f64>().sqrt()),
        }
        Ok(())
    }

    /// A problem with the particle that comes next.
    #[cold]
    fn fault(&self, what: impl Display) -> Problem {
        Problem::new(format!("particle {} {what}", self.positions.len() + 1))
    }
}

/// Refuses a header's count before any work is done on its word.
fn within_limit(count: u64) -> Result<usize> {
    let excess = || Problem::new(format!("{count} particles are past the limit of {MAX_ORBS} in a group. Split them"));
    usize::try_from(count).ok().filter(|count| *count <= MAX_ORBS).ok_or_else(excess)
}

fn within_unpacked_limit(count: usize, size_of_each: usize) -> Result<()> {
    if count.saturating_mul(size_of_each) <= MAX_UNPACKED {
        return Ok(());
    }
    let limit = MAX_UNPACKED >> 30;
    Err(Problem::new(format!(
        "it unpacks past the limit of {limit} GiB. Save it uncompressed, or with fewer attributes"
    )))
}

/// Libraries' messages can quote a whole damaged line, so only the start of `cause` is shown.
fn damaged(place: impl Display, cause: impl Display) -> Problem {
    let cause = cause.to_string();
    Problem::new(format!("{place} ({:.120}). Save it again", cause.lines().next().unwrap_or_default().trim()))
}
