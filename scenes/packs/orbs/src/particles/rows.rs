//! Particles from binary rows of one size, as PLY, bgeo and NumPy store them.

use std::fs::File;
use std::io::Read;

use meniscus_pack::{Problem, Result};

use super::columns::{ByteOrder, Column, Scalar, push_columns};
use super::selection::{Field, Selection, Slot};
use super::{Particles, damaged};

/// Rows are read about this many bytes at a time, so that a header cannot claim more memory than its file fills.
const CHUNK_SIZE: usize = 1 << 17;
const MAX_ROW_SIZE: usize = 1 << 20;

/// Where a field's first component lies in a row, and how it is stored.
struct Cell {
    offset: usize,
    scalar: Scalar,
    order: ByteOrder,
}

/// The fields of a row.
#[derive(Default)]
pub struct Layout {
    pub fields: Vec<Field>,
    cells: Vec<Cell>,
    row_size: usize,
}

impl Layout {
    pub fn add(&mut self, name: &str, width: usize, scalar: Scalar, order: ByteOrder) -> Result<()> {
        self.fields.push(Field::new(name, width));
        self.cells.push(Cell { offset: self.row_size, scalar, order });
        self.skip(width.saturating_mul(scalar.size()))
    }

    pub fn skip(&mut self, size: usize) -> Result<()> {
        self.row_size = self.row_size.saturating_add(size);
        if self.row_size > MAX_ROW_SIZE {
            let limit = MAX_ROW_SIZE >> 20;
            return Err(Problem::new(format!(
                "its header gives each particle over {limit} MiB. Save fewer attributes"
            )));
        }
        Ok(())
    }

    pub fn row_size(&self) -> usize {
        self.row_size
    }

    /// Reads `count` rows that follow each other. `stored_size` bounds the memory that is set aside beforehand.
    pub fn read_rows(
        &self,
        mut reader: impl Read,
        stored_size: usize,
        selection: &Selection,
        count: usize,
    ) -> Result<Particles> {
        let mut particles = selection.start(count.min(stored_size / self.row_size));
        let (rows_in_chunk, mut bytes) = (CHUNK_SIZE.div_ceil(self.row_size), Vec::with_capacity(CHUNK_SIZE));
        for first in (0..count).step_by(rows_in_chunk) {
            let rows = rows_in_chunk.min(count - first);
            fill(&mut bytes, &mut reader, rows * self.row_size).map_err(|cause| {
                let particle = (first + bytes.len() / self.row_size + 1).min(count);
                damaged(format!("it is cut short or damaged at particle {particle} of {count}"), cause)
            })?;
            let column = |slot: &Slot| {
                let (offset, cell) = self.locate(slot);
                Column { bytes: &bytes[offset..], stride: self.row_size, scalar: cell.scalar, order: cell.order }
            };
            push_columns(&mut particles, selection, &Vec::from_iter(selection.slots.iter().map(column)), rows)?;
        }
        Ok(particles)
    }

    /// Reads `count` rows that are stored a whole column after another.
    pub fn read_transposed(&self, reader: impl Read, selection: &Selection, count: usize) -> Result<Particles> {
        let mut bytes = Vec::new();
        fill(&mut bytes, reader, count.saturating_mul(self.row_size))
            .map_err(|cause| damaged(format!("it is cut short within its {count} particles"), cause))?;
        let column = |slot: &Slot| {
            let (offset, cell) = self.locate(slot);
            Column {
                bytes: &bytes[offset * count..],
                stride: cell.scalar.size(),
                scalar: cell.scalar,
                order: cell.order,
            }
        };
        let mut particles = selection.start(count);
        push_columns(&mut particles, selection, &Vec::from_iter(selection.slots.iter().map(column)), count)?;
        Ok(particles)
    }

    fn locate(&self, slot: &Slot) -> (usize, &Cell) {
        let cell = &self.cells[slot.field];
        (cell.offset + slot.component * cell.scalar.size(), cell)
    }
}

/// The size of a file, or 0 if it is not known.
pub fn stored_size(file: &File) -> usize {
    file.metadata().map_or(0, |metadata| metadata.len() as usize)
}

/// Replaces `bytes` with the next `size`. They grow only as data arrives, and keep what came before a failure.
pub fn fill(bytes: &mut Vec<u8>, reader: impl Read, size: usize) -> std::io::Result<()> {
    bytes.clear();
    reader.take(size as u64).read_to_end(bytes)?;
    if bytes.len() < size { Err(std::io::ErrorKind::UnexpectedEof.into()) } else { Ok(()) }
}
