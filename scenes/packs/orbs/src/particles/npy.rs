//! Particles from a NumPy array.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufReader, Read};

use meniscus_pack::{Problem, Result, contain};
use npyz::{DType, Endianness, NpyHeader, Order, TypeChar, TypeStr};

use super::columns::{ByteOrder, Scalar};
use super::rows::{Layout, fill, stored_size};
use super::selection::{Selection, Wanted};
use super::{Particles, damaged, within_limit};

const MAGIC: &[u8] = b"\x93NUMPY";
/// NumPy itself refuses longer headers.
const MAX_HEADER_SIZE: usize = 10_000;
/// The header's parser takes twice as long for each level of brackets.
const MAX_NESTING: usize = 6;
const REMEDY: &str = "Save float32 or float64 as N x 3 (positions), N x 4 (with radii) or N x 6 (with velocities), \
                      or N records with named fields";

pub fn read(file: File, wanted: Wanted) -> Result<Particles> {
    let file_size = stored_size(&file);
    let mut reader = BufReader::new(file);
    let header = read_header(&mut reader)?;
    if header.uses_pickled_array() {
        return Err(Problem::new(format!("it holds pickled Python objects. {REMEDY}")));
    }
    let (count, layout, order) = match (header.dtype(), header.shape()) {
        (DType::Plain(number), &[count, width @ (3 | 4 | 6)]) => (count, matrix(&number, width)?, header.order()),
        (DType::Record(fields), &[count]) => (count, record(&fields)?, Order::C),
        (_, shape) => return Err(Problem::new(format!("its array has the shape {shape:?}. {REMEDY}"))),
    };
    let (count, selection) = (within_limit(count)?, Selection::by_name(&layout.fields, wanted)?);
    match order {
        Order::C => layout.read_rows(reader, file_size, &selection, count),
        Order::Fortran => layout.read_transposed(reader, &selection, count),
    }
}

/// npyz trusts the header's length, and its products of dimensions can overflow.
fn read_header(mut reader: impl Read) -> Result<NpyHeader> {
    let mut next = |size| {
        let mut bytes = Vec::new();
        fill(&mut bytes, &mut reader, size).map(|()| bytes).map_err(in_header)
    };
    let start = next(MAGIC.len() + 2)?;
    let Some([major_version, _]) = start.strip_prefix(MAGIC) else {
        return Err(Problem::new("it does not start as a NumPy array does. Save it with `numpy.save`"));
    };
    let size_bytes = next(if *major_version == 1 { 2 } else { 4 })?;
    let size = size_bytes.iter().rfold(0, |size, byte| size << 8 | usize::from(*byte));
    if size > MAX_HEADER_SIZE {
        return Err(in_header(format!("it claims {size} bytes, past the limit of {MAX_HEADER_SIZE}")));
    }
    let text = next(size)?;
    if nesting(&text) > MAX_NESTING {
        return Err(Problem::new(format!("its fields are nested too deeply. {REMEDY}")));
    }
    let bytes = [start, size_bytes, text].concat();
    contain(|| NpyHeader::from_reader(bytes.as_slice()))
        .ok_or_else(|| in_header("its sizes overflow"))?
        .map_err(in_header)
}

/// How deep the brackets of a Python literal go.
fn nesting(text: &[u8]) -> usize {
    let (mut depth, mut deepest, mut quote, mut bytes) = (0_usize, 0, None, text.iter());
    while let Some(&byte) = bytes.next() {
        match (quote, byte) {
            (Some(_), b'\\') => _ = bytes.next(),
            (Some(open), _) if open == byte => quote = None,
            (None, b'\'' | b'"') => quote = Some(byte),
            (None, b'(' | b'[' | b'{') => depth += 1,
            (None, b')' | b']' | b'}') => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}

fn matrix(number: &TypeStr, width: u64) -> Result<Layout> {
    let Some((scalar @ (Scalar::F32 | Scalar::F64), order)) = storage(number) else {
        return Err(Problem::new(format!("its numbers are of the type `{number}`. {REMEDY}")));
    };
    let mut layout = Layout::default();
    layout.add("position", 3, scalar, order)?;
    match width {
        4 => layout.add("radius", 1, scalar, order)?,
        6 => layout.add("velocity", 3, scalar, order)?,
        _ => {}
    }
    Ok(layout)
}

/// Fields that are not numbers or vectors, such as text and padding, are passed over.
fn record(fields: &[npyz::Field]) -> Result<Layout> {
    let mut layout = Layout::default();
    for field in fields {
        let (width, element) = match &field.dtype {
            DType::Array(width, element) => (*width as usize, &**element),
            other => (1, other),
        };
        match if let DType::Plain(number) = element { storage(number) } else { None } {
            Some((scalar, order)) => layout.add(&field.name, width, scalar, order)?,
            None => layout.skip(field.dtype.num_bytes().unwrap_or(usize::MAX))?,
        }
    }
    Ok(layout)
}

fn storage(number: &TypeStr) -> Option<(Scalar, ByteOrder)> {
    let scalar = match (number.type_char(), number.size_field()) {
        (TypeChar::Int, 1) => Scalar::I8,
        (TypeChar::Int, 2) => Scalar::I16,
        (TypeChar::Int, 4) => Scalar::I32,
        (TypeChar::Int, 8) => Scalar::I64,
        (TypeChar::Uint | TypeChar::Bool, 1) => Scalar::U8,
        (TypeChar::Uint, 2) => Scalar::U16,
        (TypeChar::Uint, 4) => Scalar::U32,
        (TypeChar::Uint, 8) => Scalar::U64,
        (TypeChar::Float, 4) => Scalar::F32,
        (TypeChar::Float, 8) => Scalar::F64,
        _ => return None,
    };
    Some((scalar, if number.endianness() == Endianness::Big { ByteOrder::Big } else { ByteOrder::Little }))
}

fn in_header(cause: impl Display) -> Problem {
    damaged("its header is cut short or damaged", cause)
}
