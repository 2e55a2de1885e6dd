//! A measured spectrum, from a CSV file.

use std::f64::consts::TAU;
use std::path::Path;

use glam::DVec2;
use meniscus_pack::table::{Names, Table};
use meniscus_pack::{Problem, Result};

use crate::settings::heading_of;
use meniscus_numbers::water::sea::spectrum::{Row, System};

const MEASURED: [Names; 2] = [&["frequency", "freq", "f"], &["density", "energy", "s"]];
const AIMED: [Names; 2] = [&["direction", "dir"], &["spread"]];
const MAX_ROWS: usize = 10_000;
/// In hertz.
const FREQUENCIES: [f64; 2] = [0.02, 10.0];
/// In metres.
const MAX_HEIGHT: f64 = 30.0;
/// What buoys write for a direction or a spread that they lack.
const MISSING: f64 = 999.0;

/// A row with no direction or spread has these.
pub fn read(path: &Path, heading: DVec2, spread: f64) -> Result<System> {
    let table = Table::open(path, &MEASURED)?;
    let (measured, aimed) = (MEASURED.map(|names| table.column(names)), AIMED.map(|names| table.column(names)));
    let mut rows = Vec::new();
    table.for_each_row_with_gaps(&Vec::from_iter(measured.into_iter().flatten()), &aimed, |numbers, aim| {
        let (frequency, density) = (numbers[0], numbers[1]);
        let [direction, own_spread] = [0, 1].map(|column| aim[column].filter(|&it| it != MISSING));
        check(frequency, density, own_spread, rows.len())?;
        rows.push(Row {
            frequency: TAU * frequency,
            density: density / TAU,
            heading: direction.map_or(heading, |from| -heading_of(from)),
            spread: own_spread.map_or(spread, f64::to_radians),
        });
        Ok(())
    })?;

    rows.retain(|row| row.frequency >= TAU * FREQUENCIES[0] && row.frequency <= TAU * FREQUENCIES[1]);
    rows.sort_by(|a, b| a.frequency.total_cmp(&b.frequency));
    let refuse = |message: String| Err(Problem::in_file(path, message));
    if let Some(pair) = rows.windows(2).find(|pair| pair[0].frequency == pair[1].frequency) {
        return refuse(format!("two rows are for {:.4} Hz. Keep one spectrum in the file", pair[0].frequency / TAU));
    }
    let system = System(rows);
    match 4.0 * system.variance().sqrt() {
        0.0 => refuse("it has no waves. Give two rows or more, and a `density` over 0 in one".into()),
        height if height > MAX_HEIGHT => refuse(format!(
            "its waves are {height:.3e} m high, and the limit is {MAX_HEIGHT} m. Give `density` in m²/Hz"
        )),
        _ => Ok(system),
    }
}

fn check(frequency: f64, density: f64, spread: Option<f64>, earlier_rows: usize) -> Result<()> {
    let [least, most] = FREQUENCIES;
    Err(Problem::new(if earlier_rows == MAX_ROWS {
        format!("a spectrum can have {MAX_ROWS} rows. Average them into wider bands")
    } else if density < 0.0 {
        format!("`density` is {density}. Give m²/Hz, which is never under 0")
    } else if density > 0.0 && !(least..=most).contains(&frequency) {
        format!("`frequency` is {frequency}. Give hertz, from {least} to {most}, or remove the row")
    } else if let Some(spread) = spread.filter(|spread| !(0.0..=180.0).contains(spread)) {
        format!("`spread` is {spread}. Give degrees, from 0 to 180")
    } else {
        return Ok(());
    }))
}
