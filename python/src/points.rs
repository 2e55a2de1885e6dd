//! Particles, copied out of NumPy arrays so that Python may change those at once.

use std::sync::Arc;

use glam::DVec3;
use meniscus_pack::Points;
use numpy::{PyArrayMethods, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::studio::post;

/// The fewest rows that are worth a thread.
const BATCH: usize = 1 << 15;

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
        // This refuses a forked process, which lacks the threads that share the work.
        post(|_| ())?;
        let positions = match positions {
            Positions::Single(array) => rows(array.as_slice()?),
            Positions::Double(array) => rows(array.as_slice()?),
        };
        if let Some(row) = positions.par_iter().with_min_len(BATCH).position_first(|position| !position.is_finite()) {
            let axis = (!positions[row].is_finite_mask()).bitmask().trailing_zeros() as usize;
            let number = positions[row][axis].to_string().to_lowercase();
            return Err(PyValueError::new_err(format!(
                "positions[{row}, {axis}] is {number}. Leave it out, or mend what made it"
            )));
        }
        let mut points = Points::new(positions);
        (points.radii, points.values) = (radii.to_vec()?, values.to_vec()?);
        Ok(Self(Arc::new(points)))
    }
}

fn rows<T: Copy + Into<f64> + Sync>(numbers: &[T]) -> Vec<DVec3> {
    numbers.as_chunks().0.par_iter().with_min_len(BATCH).map(|row: &[T; 3]| row.map(Into::into).into()).collect()
}
