//! Legacy `.vtk` files.

use std::fmt::Display;
use std::fs::File;

use meniscus_pack::{Problem, Result, contain};
use vtkio::model::{Attribute, Attributes, DataSet, IOBuffer, Piece, Vtk};

use super::{Array, add_piece, not_points};
use crate::particles::selection::{Field, Wanted};
use crate::particles::{Particles, damaged, within_limit};

pub fn read(file: File, wanted: Wanted) -> Result<Particles> {
    // vtkio panics where counts reach past the data.
    let parsed = contain(|| Vtk::parse_legacy_be(file)).ok_or_else(|| not_vtk("its counts do not match its data"))?;
    let pieces: Vec<_> = match parsed.map_err(not_vtk)?.data {
        DataSet::UnstructuredGrid { pieces, .. } => inline(pieces).map(|piece| (piece.points, piece.data)).collect(),
        DataSet::PolyData { pieces, .. } => inline(pieces).map(|piece| (piece.points, piece.data)).collect(),
        _ => return Err(not_points()),
    };
    let mut particles = Particles::default();
    for (points, data) in pieces {
        let count = within_limit(points.len() as u64 / 3)?;
        if count == 0 {
            continue;
        }
        let mut arrays = vec![(String::new(), points)];
        arrays.extend(point_arrays(data).filter(|(_, buffer)| buffer.len().is_multiple_of(count)));
        let fields: Vec<_> = arrays.iter().map(|(name, buffer)| Field::new(name, buffer.len() / count)).collect();
        add_piece(&mut particles, count, &fields, wanted, |index| {
            let numbers = arrays[index].1.cast_into();
            let numbers = numbers.ok_or_else(|| Problem::new("it stores a wanted array as bits. Save it as floats"))?;
            Ok(Array::of_numbers(&numbers, numbers.len() / count))
        })?;
    }
    Ok(particles)
}

fn inline<P>(pieces: Vec<Piece<P>>) -> impl Iterator<Item = P> {
    pieces.into_iter().filter_map(|piece| if let Piece::Inline(piece) = piece { Some(*piece) } else { None })
}

fn point_arrays(data: Attributes) -> impl Iterator<Item = (String, IOBuffer)> {
    data.point.into_iter().flat_map(|attribute| match attribute {
        Attribute::DataArray(array) => vec![(array.name, array.data)],
        Attribute::Field { data_array, .. } => data_array.into_iter().map(|array| (array.name, array.data)).collect(),
    })
}

fn not_vtk(cause: impl Display) -> Problem {
    damaged("it is cut short, damaged or not VTK", cause)
}
