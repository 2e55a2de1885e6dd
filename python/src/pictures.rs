//! Arrays of pixels as picture files.

use std::path::PathBuf;

use glam::UVec2;
use meniscus_pack::files::extension;
use meniscus_player::{Error, output};
use numpy::{PyArrayMethods, PyReadonlyArray3, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::studio::exception;

fn size_of(pixels: &PyReadonlyArray3<u8>) -> UVec2 {
    UVec2::from([1, 0].map(|axis| pixels.shape()[axis] as u32))
}

#[pyfunction]
pub fn png(pixels: PyReadonlyArray3<u8>) -> PyResult<Vec<u8>> {
    let (bytes, size, mut file) = (pixels.to_vec()?, size_of(&pixels), Vec::new());
    pixels.py().detach(|| output::encode_png(&mut file, size, &bytes))?;
    Ok(file)
}

#[pyfunction]
pub fn save_picture(pixels: PyReadonlyArray3<u8>, path: PathBuf) -> PyResult<()> {
    let (bytes, size, is_opaque) = (pixels.to_vec()?, size_of(&pixels), pixels.shape()[2] == 3);
    let saved = pixels.py().detach(|| match extension(&path).as_str() {
        "png" => output::write(&path, |file| output::encode_png(file, size, &bytes)),
        "jpg" | "jpeg" if is_opaque => output::write(&path, |file| output::encode_jpeg(file, size, &bytes)),
        _ => {
            let remedy = "end the name in .png, or in .jpg if it is opaque. `Scene.save` also writes .exr";
            Err(Error::Input(format!("{}: {remedy}", path.display())))
        }
    });
    saved.map_err(exception)
}
