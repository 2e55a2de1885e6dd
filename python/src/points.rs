//! Particles, copied out of NumPy arrays so that Python may change those at once.

use std::sync::Arc;

use glam::DVec3;
use meniscus_pack::Points;
use numpy::{PyArrayMethods, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;

/// Rows of three. Python has turned every other type into one of these.
#[derive(FromPyObject)]
enum Positions<'py> {
    Single(PyReadonlyArray2<'py, f32>),
    Double(PyReadonlyArray2<'py, f64>),
}

#[pyclass(frozen)]
pub struct Particles(pub Arc<Points>);

#[pymethods]
impl Particles {
    #[new]
    fn new(positions: Positions, radii: PyReadonlyArray1<f64>, values: PyReadonlyArray1<f64>) -> PyResult<Self> {
        let mut points = Points::new(match positions {
            Positions::Single(array) => rows(array.as_slice()?),
            Positions::Double(array) => rows(array.as_slice()?),
        });
        (points.radii, points.values) = (radii.to_vec()?, values.to_vec()?);
        Ok(Self(Arc::new(points)))
    }
}

fn rows<T: Copy + Into<f64>>(numbers: &[T]) -> Vec<DVec3> {
    numbers.as_chunks().0.iter().map(|row: &[T; 3]| row.map(Into::into).into()).collect()
}
