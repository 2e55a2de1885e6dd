//! `meniscus._native`, which the package's Python wraps. `meniscus/_native.pyi` has its types.

mod pictures;
mod points;
mod scene;
mod studio;
mod surface;

use std::ffi::OsString;
use std::process::ExitCode;

use pyo3::prelude::*;

/// It keeps freed memory for a while. With the system's, page faults took most of the time to take in particles.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Runs the `meniscus` command, and returns its exit code.
#[pyfunction]
fn command(py: Python, arguments: Vec<OsString>) -> u8 {
    let code = py.detach(|| meniscus::run(arguments));
    (0..=u8::MAX).find(|number| code == ExitCode::from(*number)).unwrap_or(1)
}

#[pyfunction]
fn scenes() -> Vec<&'static str> {
    meniscus_player::builtin::all().map(|scene| scene.name).collect()
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(command, module)?)?;
    module.add_function(wrap_pyfunction!(scenes, module)?)?;
    module.add_function(wrap_pyfunction!(studio::open_device, module)?)?;
    module.add_function(wrap_pyfunction!(pictures::png, module)?)?;
    module.add_function(wrap_pyfunction!(pictures::save_picture, module)?)?;
    module.add_class::<points::Particles>()?;
    module.add_class::<scene::Scene>()?;
    module.add_class::<surface::Surface>()
}
