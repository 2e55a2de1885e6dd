//! Particles from the points of a legacy or XML VTK file.

use std::fs::File;
use std::io::Read;
use std::panic::UnwindSafe;

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::DVec3;
use meniscus_pack::{Problem, Result, contain};
use vtkio::model::{Attribute, Attributes, DataSet, IOBuffer, Piece, Vtk};

use super::{Particles, RADIUS, no_attribute};

/// zlib shrinks data by no more than about this.
const MAX_PACKING: f64 = 1100.0;

pub fn read_legacy(file: File, attribute: Option<&str>) -> Result<Particles> {
    particles(parsed(|| Vtk::parse_legacy_be(file))?, attribute)
}

pub fn read_xml(mut file: File, attribute: Option<&str>) -> Result<Particles> {
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).map_err(Problem::new)?;
    let text = String::from_utf8_lossy(&bytes);
    if text.contains("encoding=\"raw\"") {
        return Err(Problem::new(
            "its data is appended raw, which cannot be read. Save it again from ParaView with \
             \"Encode Appended Data\" on, or with the data mode Binary",
        ));
    }
    if text.contains("compressor=") && unpacked_sizes(&text).any(|size| size > MAX_PACKING * text.len() as f64) {
        return Err(damaged("an array claims more than the file can hold"));
    }
    particles(parsed(|| Vtk::parse_xml(bytes.as_slice()))?, attribute)
}

/// What each compressed array says that it unpacks to. vtkio allocates that unchecked, and a failure would abort.
fn unpacked_sizes(text: &str) -> impl Iterator<Item = f64> {
    let width = if text.contains("header_type=\"UInt64\"") { 8 } else { 4 };
    let is_big_endian = text.contains("BigEndian");
    let appended = text.split_once("<AppendedData").and_then(|(_, rest)| Some(rest.split_once('_')?.1));
    text.split("<DataArray").filter_map(move |array| {
        let (tag, body) = array.split_once('>')?;
        let encoded = match tag.split_once("offset=\"") {
            Some((_, rest)) => appended?.get(rest.split_once('"')?.0.trim().parse().ok()?..)?,
            None if tag.contains("\"binary\"") => body.split('>').map(str::trim).find(|it| !it.starts_with('<'))?,
            None => return None,
        };
        let header = BASE64_STANDARD.decode(encoded.get(..4 * width)?).ok()?;
        let append = |number: f64, byte: &u8| 256.0 * number + f64::from(*byte);
        let number =
            |word: &[u8]| if is_big_endian { word.iter().fold(0.0, append) } else { word.iter().rfold(0.0, append) };
        let [blocks, size, last_size] = header.chunks(width).map(number).collect::<Vec<_>>().try_into().ok()?;
        Some(if blocks == 0.0 { 0.0 } else { (blocks - 1.0) * size + last_size })
    })
}

/// vtkio panics where counts and offsets reach past the data.
fn parsed(parse: impl FnOnce() -> std::result::Result<Vtk, vtkio::Error> + UnwindSafe) -> Result<Vtk> {
    contain(parse).ok_or_else(|| damaged("its counts do not match its data"))?.map_err(|error| {
        if error.to_string().contains("DecompressError") {
            Problem::new("its data cannot be unpacked. Save it again with zlib or no compression")
        } else {
            damaged(error)
        }
    })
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
