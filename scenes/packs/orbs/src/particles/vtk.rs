//! Particles from the points of a legacy or XML VTK file.

use std::fs::File;
use std::io::Read;

use glam::DVec3;
use meniscus_pack::{Problem, Result};
use vtkio::model::{Attribute, Attributes, DataSet, IOBuffer, Piece, Vtk};

use super::{Particles, RADIUS, no_attribute};

pub fn read_legacy(file: File, attribute: Option<&str>) -> Result<Particles> {
    particles(Vtk::parse_legacy_be(file).map_err(damaged)?, attribute)
}

pub fn read_xml(mut file: File, attribute: Option<&str>) -> Result<Particles> {
    const RAW: &[u8] = b"encoding=\"raw\"";
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).map_err(Problem::new)?;
    if bytes.windows(RAW.len()).any(|window| window == RAW) {
        return Err(Problem::new(
            "its data is appended raw, which cannot be read. Save it again from ParaView with \
             \"Encode Appended Data\" on, or with the data mode Binary",
        ));
    }
    particles(Vtk::parse_xml(bytes.as_slice()).map_err(damaged)?, attribute)
}

fn damaged(error: impl std::fmt::Display) -> Problem {
    Problem::new(format!("it is cut short, damaged or not VTK ({:.120}). Save it again", error.to_string()))
}

fn particles(vtk: Vtk, attribute: Option<&str>) -> Result<Particles> {
    fn inline<P>(pieces: Vec<Piece<P>>) -> impl Iterator<Item = P> {
        pieces.into_iter().filter_map(|piece| if let Piece::Inline(piece) = piece { Some(*piece) } else { None })
    }
    let pieces: Vec<_> = match vtk.data {
        DataSet::UnstructuredGrid { pieces, .. } => inline(pieces).map(|piece| (piece.points, piece.data)).collect(),
        DataSet::PolyData { pieces, .. } => inline(pieces).map(|piece| (piece.points, piece.data)).collect(),
        _ => return Err(Problem::new("it holds a grid, not points. Save it as poly data or an unstructured grid")),
    };
    let mut particles = Particles::default();
    for (points, data) in pieces {
        add_piece(&mut particles, &numbers(points), &arrays(data), attribute)?;
    }
    let is_whole = [0, particles.positions.len()].contains(&particles.radii.len());
    if is_whole { Ok(particles) } else { Err(damaged("only some pieces have radii")) }
}

fn numbers(buffer: IOBuffer) -> Vec<f64> {
    buffer.cast_into().unwrap_or_default()
}

/// Each array of point data, with its name in lower case.
fn arrays(data: Attributes) -> Vec<(String, Vec<f64>)> {
    let named = data.point.into_iter().flat_map(|attribute| match attribute {
        Attribute::DataArray(array) => vec![(array.name, array.data)],
        Attribute::Field { data_array, .. } => data_array.into_iter().map(|array| (array.name, array.data)).collect(),
    });
    named.map(|(name, data)| (name.to_lowercase(), numbers(data))).collect()
}

fn add_piece(
    particles: &mut Particles,
    points: &[f64],
    arrays: &[(String, Vec<f64>)],
    attribute: Option<&str>,
) -> Result<()> {
    let points = points.as_chunks::<3>().0;
    if points.is_empty() {
        return Ok(());
    }
    let find = |name: &str| arrays.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, data)| data);
    let radii = RADIUS.iter().find_map(|name| find(name)).filter(|radii| radii.len() == points.len());
    let values = match attribute {
        Some(name) => &find(name).ok_or_else(|| no_attribute(name, arrays.iter().map(|(name, _)| name.as_str())))?[..],
        None => &[],
    };
    let width = values.len() / points.len();
    points.iter().enumerate().try_for_each(|(index, point)| {
        particles.push(DVec3::from(*point), radii.map(|radii| radii[index]), &values[index * width..][..width])
    })
}
