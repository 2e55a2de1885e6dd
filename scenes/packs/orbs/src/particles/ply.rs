//! Particles from the vertices of a PLY file.

use std::fmt::Display;
use std::fs::File;
use std::io::BufReader;

use meniscus_pack::{Problem, Result};
use ply_rs_bw::parser::{Parser, Reader};
use ply_rs_bw::ply::{
    ElementDef, Encoding, Header, Property, PropertyAccess, PropertyAccessResult, PropertyType, ScalarType,
};

use super::columns::{ByteOrder, Scalar};
use super::rows::{Layout, stored_size};
use super::selection::{Field, Selection, Wanted};
use super::{MAX_ORBS, Particles, damaged};

/// Rows are parsed this many at a time, so that a header cannot claim more memory than its file fills.
const BATCH: usize = 4096;

type Source = Reader<BufReader<File>>;

/// One element's properties in the file's order.
struct Row(Vec<f64>);

impl PropertyAccess for Row {
    fn new() -> Self {
        Self(Vec::with_capacity(4))
    }

    fn set_property(&mut self, _name: &str, property: Property) -> PropertyAccessResult {
        self.0.push(match property {
            Property::Double(number) => number,
            Property::Int(number) => number.into(),
            Property::UInt(number) => number.into(),
            other => other.to_f32_lossy().map_or(f64::NAN, f64::from),
        });
        PropertyAccessResult::Set
    }
}

pub fn read(file: File, wanted: Wanted) -> Result<Particles> {
    let file_size = stored_size(&file);
    let mut source = Reader::new(BufReader::new(file));
    let header = Parser::<Row>::new().read_header(&mut source);
    let header = header.map_err(|error| damaged("the PLY header cannot be read", error))?;
    let stated = |comment: &String| comment.strip_prefix("spacing ")?.trim().parse().ok();
    let spacing = header.comments.iter().find_map(stated).filter(|spacing| (1e-9..=1e6).contains(spacing));
    Ok(Particles { spacing, ..read_vertices(source, &header, file_size, wanted)? })
}

fn read_vertices(mut source: Source, header: &Header, file_size: usize, wanted: Wanted) -> Result<Particles> {
    for element in header.elements.values() {
        if element.count > MAX_ORBS {
            return Err(Problem::new(format!("{} rows are past the limit of {MAX_ORBS}. Split them", element.count)));
        }
        match (element.name.eq_ignore_ascii_case("vertex"), fixed_layout(element, header.encoding)) {
            (true, Some(layout)) => {
                let selection = Selection::by_name(&layout.fields, wanted)?;
                return layout.read_rows(source.into_inner(), file_size, &selection, element.count);
            }
            (true, None) => return parse_vertices(&mut source, header, element, wanted),
            (false, Some(layout)) => {
                let size = element.count as i64 * layout.row_size() as i64;
                source.get_mut().seek_relative(size).map_err(|error| damaged_within(element, error))?;
            }
            (false, None) => for_each_row(&mut source, header, element, |_| Ok(()))?,
        }
    }
    Err(Problem::new("it has no `vertex` element. Save the particles as vertices"))
}

/// Binary rows without lists all have one size, and can be decoded in bulk.
fn fixed_layout(element: &ElementDef, encoding: Encoding) -> Option<Layout> {
    let order = match encoding {
        Encoding::Ascii => return None,
        Encoding::BinaryBigEndian => ByteOrder::Big,
        Encoding::BinaryLittleEndian => ByteOrder::Little,
    };
    let mut layout = Layout::default();
    for (name, property) in &element.properties {
        let PropertyType::Scalar(scalar) = &property.data_type else { return None };
        let scalar = match scalar {
            ScalarType::Char => Scalar::I8,
            ScalarType::UChar => Scalar::U8,
            ScalarType::Short => Scalar::I16,
            ScalarType::UShort => Scalar::U16,
            ScalarType::Int => Scalar::I32,
            ScalarType::UInt => Scalar::U32,
            ScalarType::Float => Scalar::F32,
            ScalarType::Double => Scalar::F64,
        };
        layout.add(name, 1, scalar, order).ok()?;
    }
    Some(layout)
}

fn parse_vertices(source: &mut Source, header: &Header, element: &ElementDef, wanted: Wanted) -> Result<Particles> {
    let fields: Vec<_> = element.properties.keys().map(|name| Field::new(name, 1)).collect();
    let selection = Selection::by_name(&fields, wanted)?;
    let (mut particles, mut numbers) = (selection.start(0), Vec::new());
    for_each_row(source, header, element, |row| {
        numbers.clear();
        numbers.extend(selection.slots.iter().map(|slot| row.0.get(slot.field).copied().unwrap_or(f64::NAN)));
        selection.push(&mut particles, &numbers)
    })?;
    Ok(particles)
}

fn for_each_row(
    source: &mut Source,
    header: &Header,
    element: &ElementDef,
    mut take: impl FnMut(Row) -> Result<()>,
) -> Result<()> {
    for first in (0..element.count).step_by(BATCH) {
        let batch = ElementDef { count: BATCH.min(element.count - first), ..element.clone() };
        let rows = Parser::<Row>::new().read_payload_for_element(source, &batch, header);
        rows.map_err(|error| damaged_within(element, error))?.into_iter().try_for_each(&mut take)?;
    }
    Ok(())
}

fn damaged_within(element: &ElementDef, cause: impl Display) -> Problem {
    damaged(format!("it is cut short or damaged within its {} `{}` rows", element.count, element.name), cause)
}
