//! Particles from the points of a legacy or XML VTK file.

mod encoding;
mod legacy;
mod markup;
mod sections;
mod xml;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use meniscus_pack::{Problem, Result};

pub use self::legacy::read as read_legacy;
pub use self::xml::read as read_xml;
use super::columns::{ByteOrder, Column, Scalar, push_columns};
use super::selection::{Field, Selection, Slot, Wanted};
use super::{Particles, damaged};

/// The components of each of a piece's points, one point after another.
struct Array<'a> {
    bytes: Cow<'a, [u8]>,
    width: usize,
    scalar: Scalar,
    order: ByteOrder,
}

impl Array<'_> {
    /// From exactly `count` points' numbers, with white space between.
    fn of_text(text: &[u8], count: usize, width: usize, scalar: Scalar) -> Result<Self> {
        let parse = |(index, word): (usize, &str)| {
            let number = if scalar == Scalar::F32 { word.parse::<f32>().map(f64::from) } else { word.parse() };
            let place = || format!("it is damaged at particle {}", index / width + 1);
            number.map(f64::to_le_bytes).map_err(|_| damaged(place(), format!("`{word:.40}` is not a number")))
        };
        let numbers = String::from_utf8_lossy(text)
            .split_ascii_whitespace()
            .enumerate()
            .map(parse)
            .collect::<Result<Vec<_>>>()?;
        if numbers.len() != count * width {
            return Err(encoding::mismatch(format!(
                "{} numbers, where its points take {}",
                numbers.len(),
                count * width
            )));
        }
        Ok(Self { bytes: numbers.into_flattened().into(), width, scalar: Scalar::F64, order: ByteOrder::Little })
    }

    fn column(&self, component: usize) -> Column<'_> {
        let size = self.scalar.size();
        Column {
            bytes: &self.bytes[component * size..],
            stride: self.width * size,
            scalar: self.scalar,
            order: self.order,
        }
    }
}

/// Adds a piece of `count` points, at least one. `load` is called only for the `fields` that are needed, of which the
/// first is the points themselves.
fn add_piece<'a>(
    particles: &mut Particles,
    count: usize,
    fields: &[Field],
    wanted: Wanted,
    mut load: impl FnMut(usize) -> Result<Array<'a>>,
) -> Result<()> {
    let selection = Selection::with_positions_first(fields, wanted)?;
    let needed: BTreeSet<_> = selection.slots.iter().map(|slot| slot.field).collect();
    let arrays = needed.into_iter().map(|field| Ok((field, load(field)?))).collect::<Result<BTreeMap<_, _>>>()?;
    if particles.positions.is_empty() {
        *particles = selection.start(count);
    } else if !selection.continues(particles) {
        return Err(Problem::new("only some of its pieces have radii or attributes. Save the same arrays in each"));
    }
    let column = |slot: &Slot| arrays[&slot.field].column(slot.component);
    push_columns(particles, &selection, &Vec::from_iter(selection.slots.iter().map(column)), count)
}

fn not_points() -> Problem {
    Problem::new("it holds a grid, not points. Save it as poly data or an unstructured grid")
}
