//! Arrays of pixels as picture files.

use std::io::{self, Cursor, Write};
use std::path::PathBuf;

use image::{ExtendedColorType, ImageFormat};
use meniscus_player::{Error, output};
use numpy::{PyArrayMethods, PyReadonlyArray3, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::studio::exception;

fn encode(pixels: &PyReadonlyArray3<u8>, format: ImageFormat) -> PyResult<Vec<u8>> {
    let (bytes, [height, width, channels]) = (pixels.to_vec()?, [0, 1, 2].map(|axis| pixels.shape()[axis] as u32));
    let color = if channels == 4 { ExtendedColorType::Rgba8 } else { ExtendedColorType::Rgb8 };
    let mut file = Cursor::new(Vec::new());
    let written =
        pixels.py().detach(|| image::write_buffer_with_format(&mut file, &bytes, width, height, color, format));
    written.map_err(io::Error::other)?;
    Ok(file.into_inner())
}

#[pyfunction]
pub fn png(pixels: PyReadonlyArray3<u8>) -> PyResult<Vec<u8>> {
    encode(&pixels, ImageFormat::Png)
}

#[pyfunction]
pub fn save_picture(pixels: PyReadonlyArray3<u8>, path: PathBuf) -> PyResult<()> {
    let bytes = match ImageFormat::from_path(&path) {
        Ok(ImageFormat::Png) => png(pixels)?,
        Ok(ImageFormat::Jpeg) if pixels.shape()[2] == 3 => encode(&pixels, ImageFormat::Jpeg)?,
        _ => {
            let remedy = "end the name in .png, or in .jpg if it is opaque. `Scene.save` also writes .exr";
            return Err(exception(Error::Input(format!("{}: {remedy}", path.display()))));
        }
    };
    output::write(&path, |file| file.write_all(&bytes)).map_err(exception)
}
