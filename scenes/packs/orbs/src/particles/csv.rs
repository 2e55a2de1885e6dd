//! Particles from CSV.

use std::path::Path;

use meniscus_pack::table::Table;
use meniscus_pack::{Problem, Result};

use super::Particles;
use super::selection::{Field, POSITION, Selection, Wanted};

pub fn read(path: &Path, wanted: Wanted) -> Result<Particles> {
    let table = Table::open(path, &POSITION)?;
    let fields: Vec<_> = table.header().iter().map(|name| Field::new(name, 1)).collect();
    let selection = Selection::by_name(&fields, wanted).map_err(|problem| Problem::in_file(path, problem))?;
    let columns: Vec<_> = selection.slots.iter().map(|slot| slot.field).collect();
    let mut particles = selection.start(0);
    table.for_each_row(&columns, |numbers| selection.push(&mut particles, numbers))?;
    Ok(particles)
}
