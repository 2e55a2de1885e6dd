//! A liquid's surface as triangles, for other programs.

mod glb;
mod obj;
mod ply;

use std::io::{self, Write};
use std::path::Path;

use glam::{DVec3, Vec3};
use meniscus_compute::orbs::mesh;

use crate::Problem;
use crate::files;

/// A closed mesh in the world's axes and metres.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// A position and a normal each.
    pub vertices: Vec<[Vec3; 2]>,
    /// Anticlockwise from outside.
    pub triangles: Vec<[u32; 3]>,
    /// What else the vertices have.
    pub attributes: Vec<Attribute>,
}

/// A quantity at each vertex.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Attribute {
    /// [`Self::VELOCITY`], [`Self::COLOR`], or what the user called it.
    pub name: String,
    /// From 1 to 4.
    pub width: usize,
    /// `width` for each vertex.
    pub values: Vec<f32>,
}

/// What [`Content::surface`](crate::Content::surface) is asked for.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Request {
    /// Seconds from the scene's start.
    pub time: f64,
    /// The width of the cells that the mesh is cut with, in metres. Without this it suits the liquid.
    pub cell: Option<f32>,
    /// The particles' attributes to carry to the vertices, beside their velocity and colour.
    pub attributes: Vec<String>,
}

/// Why there is no surface.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The scene, a file or the request is at fault.
    #[error(transparent)]
    Input(#[from] Problem),
    /// A graph failed.
    #[error(transparent)]
    Graph(#[from] meniscus_graph::Error),
}

impl From<mesh::Error> for Error {
    fn from(error: mesh::Error) -> Self {
        match error {
            mesh::Error::Graph(error) => Self::Graph(error),
            other => Problem::new(format!("{other}. Give a larger `--cell`")).into(),
        }
    }
}

/// A kind of mesh file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Binary PLY.
    Ply,
    /// Wavefront OBJ, which has no place for attributes but colour.
    Obj,
    /// Binary glTF.
    Glb,
}

impl Format {
    /// The kind that a file's name asks for.
    pub fn of(path: &Path) -> Option<Self> {
        match files::extension(path).as_str() {
            "ply" => Some(Self::Ply),
            "obj" => Some(Self::Obj),
            "glb" => Some(Self::Glb),
            _ => None,
        }
    }
}

impl Attribute {
    /// With a width of 3, in the world's axes and metres a second.
    pub const VELOCITY: &str = "velocity";
    /// With a width of 3, a linear colour.
    pub const COLOR: &str = "color";

    /// An attribute with `width` values for each vertex.
    pub fn new(name: impl Into<String>, width: usize, values: Vec<f32>) -> Self {
        Self { name: name.into(), width, values }
    }

    fn is(&self, name: &str) -> bool {
        self.name == name && self.width == 3
    }

    fn at(&self, vertex: usize) -> &[f32] {
        &self.values[self.width * vertex..][..self.width]
    }

    /// Its name in letters, digits and underscores, which every format can hold.
    fn plain_name(&self) -> String {
        self.name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_")
    }

    /// Gives it values up to a number of vertices: white for a colour, and else zeros.
    fn pad(&mut self, vertices: usize) {
        let blank = if self.is(Self::COLOR) { 1.0 } else { 0.0 };
        self.values.resize(self.width * vertices, blank);
    }
}

impl Surface {
    /// A surface whose attributes each have values for every vertex.
    pub fn new(vertices: Vec<[Vec3; 2]>, triangles: Vec<[u32; 3]>, attributes: Vec<Attribute>) -> Self {
        Self { vertices, triangles, attributes }
    }

    /// The triangles that were cut from a group about `origin`, with the name and the width of each quantity.
    #[doc(hidden)]
    pub fn cut<Name: Into<String>>(
        mut cut: mesh::Triangles,
        origin: DVec3,
        names: impl IntoIterator<Item = (Name, usize)>,
    ) -> Self {
        cut.vertices.iter_mut().for_each(|[position, _]| *position = (origin + position.as_dvec3()).as_vec3());
        let attributes = names.into_iter().zip(cut.carried).map(|((name, width), it)| Attribute::new(name, width, it));
        Self::new(cut.vertices, cut.indices, attributes.collect())
    }

    /// Both as one mesh. Vertices that lack an attribute of the others get zeros, or white.
    pub fn join(mut self, other: Self) -> Self {
        let first = self.vertices.len();
        self.vertices.extend(other.vertices);
        self.triangles.extend(other.triangles.iter().map(|triangle| triangle.map(|index| index + first as u32)));
        for Attribute { name, width, values } in other.attributes {
            let known = self.attributes.iter().position(|it| it.name == name && it.width == width);
            let place = known.unwrap_or(self.attributes.len());
            self.attributes.extend(known.is_none().then(|| Attribute::new(name, width, Vec::new())));
            self.attributes[place].pad(first);
            self.attributes[place].values.extend(values);
        }
        self.attributes.iter_mut().for_each(|attribute| attribute.pad(self.vertices.len()));
        self
    }

    /// Writes it as a file of that kind.
    pub fn write(&self, format: Format, file: &mut impl Write) -> io::Result<()> {
        match format {
            Format::Ply => ply::write(self, file),
            Format::Obj => obj::write(self, file),
            Format::Glb => glb::write(self, file),
        }
    }
}
