//! Particles from CSV.

use std::path::Path;

use meniscus_pack::table::Table;
use meniscus_pack::{Problem, Result};

use super::{Columns, POSITION, Particles};

pub fn read(path: &Path, attribute: Option<&str>) -> Result<Particles> {
    let table = Table::open(path, &POSITION)?;
    let columns = Columns::find(table.header(), attribute).map_err(|problem| Problem::in_file(path, problem))?;
    let mut particles = Particles::default();
    table.for_each_row(&columns.indices, |numbers| columns.push(&mut particles, numbers))?;
    Ok(particles)
}
