//! Particles from the vertices of a PLY file.

use std::fs::File;
use std::io::BufReader;

use meniscus_pack::{Problem, Result};
use ply_rs_bw::parser::{Parser, Reader};
use ply_rs_bw::ply::{ElementDef, Property, PropertyAccess, PropertyAccessResult};

use super::{Columns, MAX_ORBS, Particles};

/// Rows are read this many at a time, so that a header cannot claim more memory than its file fills.
const BATCH: usize = 4096;

/// One element's properties in the file's order.
struct Row(Vec<f64>);

impl PropertyAccess for Row {
    fn new() -> Self {
        Self(Vec::with_capacity(4))
    }

    fn set_property(&mut self, _name: &str, property: Property) -> PropertyAccessResult {
        self.0.push(match property {
            Property::Double(number) => number,
            other => other.to_f32_lossy().map_or(f64::NAN, f64::from),
        });
        PropertyAccessResult::Set
    }
}

pub fn read(file: File, attribute: Option<&str>) -> Result<Particles> {
    let (parser, mut reader) = (Parser::<Row>::new(), Reader::new(BufReader::new(file)));
    let header = parser.read_header(&mut reader);
    let header = header.map_err(|error| damaged("the PLY header cannot be read", &error))?;

    let mut for_each_row = |element: &ElementDef, take: &mut dyn FnMut(Row) -> Result<()>| {
        for first in (0..element.count).step_by(BATCH) {
            let batch = ElementDef { count: BATCH.min(element.count - first), ..element.clone() };
            let rows = parser.read_payload_for_element(&mut reader, &batch, &header).map_err(|error| {
                damaged(
                    &format!("it is cut short or damaged within its {} `{}` rows", element.count, element.name),
                    &error,
                )
            })?;
            rows.into_iter().try_for_each(&mut *take)?;
        }
        Ok(())
    };
    for element in header.elements.values() {
        if element.count > MAX_ORBS {
            return Err(Problem::new(format!("{} rows are past the limit of {MAX_ORBS}. Split them", element.count)));
        }
        if !element.name.eq_ignore_ascii_case("vertex") {
            for_each_row(element, &mut |_| Ok(()))?;
            continue;
        }
        let names: Vec<_> = element.properties.keys().map(|name| name.to_lowercase()).collect();
        let columns = Columns::find(&names, attribute)?;
        let (mut particles, mut numbers) = (Particles::default(), Vec::new());
        for_each_row(element, &mut |row| {
            numbers.clear();
            numbers.extend(columns.indices.iter().map(|&column| row.0.get(column).copied().unwrap_or(f64::NAN)));
            columns.push(&mut particles, &numbers)
        })?;
        return Ok(particles);
    }
    Err(Problem::new("it has no `vertex` element. Save the particles as vertices"))
}

fn damaged(what: &str, error: &dyn std::fmt::Display) -> Problem {
    let cause = error.to_string();
    Problem::new(format!("{what} ({:.120}). Save it again", cause.lines().next().unwrap_or_default().trim()))
}
