//! A mesh, as arrays and as a file.

use std::path::PathBuf;

use meniscus_pack::surface::{self, Format};
use meniscus_player::{Error, output};
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::studio::exception;

/// Its arrays are flat copies.
#[pyclass(frozen)]
pub struct Surface(pub surface::Surface);

#[pymethods]
impl Surface {
    /// A position and a normal each.
    fn vertices<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f32>> {
        PyArray1::from_slice(py, bytemuck::cast_slice(&self.0.vertices))
    }

    fn triangles<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<u32>> {
        PyArray1::from_slice(py, self.0.triangles.as_flattened())
    }

    /// The name, the width and the values of each.
    fn attributes<'py>(&self, py: Python<'py>) -> Vec<(String, usize, Bound<'py, PyArray1<f32>>)> {
        self.0.attributes.iter().map(|it| (it.name.clone(), it.width, PyArray1::from_slice(py, &it.values))).collect()
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        let unknown = || Error::Input(format!("{}: end the name in .ply, .obj or .glb", path.display()));
        let format = Format::of(&path).ok_or_else(unknown).map_err(exception)?;
        py.detach(|| output::write(&path, |file| self.0.write(format, file)).map_err(exception))
    }
}
