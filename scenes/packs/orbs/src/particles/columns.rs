//! Binary numbers, decoded a column at a time.

use meniscus_pack::Result;

use super::Particles;
use super::selection::Selection;

/// Rows are decoded this many at a time, which keeps them in the cache.
const BATCH: usize = 512;

#[derive(Clone, Copy, PartialEq)]
pub enum Scalar {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F32,
    F64,
}

impl Scalar {
    pub fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::I32 | Self::U32 | Self::F32 => 4,
            Self::I64 | Self::U64 | Self::F64 => 8,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum ByteOrder {
    Little,
    Big,
}

/// Numbers of one type, the first at the start of `bytes` and the others `stride` bytes apart.
pub struct Column<'a> {
    pub bytes: &'a [u8],
    pub stride: usize,
    pub scalar: Scalar,
    pub order: ByteOrder,
}

impl Column<'_> {
    /// The type is matched outside the loop, so that each loop is a plain load and conversion.
    fn decode<'a>(&self, first: usize, out: impl Iterator<Item = &'a mut f64>) {
        match self.scalar {
            Scalar::I8 => self.convert(first, out, |it| i8::from_le_bytes(it).into()),
            Scalar::U8 => self.convert(first, out, |it| u8::from_le_bytes(it).into()),
            Scalar::I16 => self.convert(first, out, |it| i16::from_le_bytes(it).into()),
            Scalar::U16 => self.convert(first, out, |it| u16::from_le_bytes(it).into()),
            Scalar::I32 => self.convert(first, out, |it| i32::from_le_bytes(it).into()),
            Scalar::U32 => self.convert(first, out, |it| u32::from_le_bytes(it).into()),
            Scalar::I64 => self.convert(first, out, |it| i64::from_le_bytes(it) as f64),
            Scalar::U64 => self.convert(first, out, |it| u64::from_le_bytes(it) as f64),
            Scalar::F32 => self.convert(first, out, |it| f32::from_le_bytes(it).into()),
            Scalar::F64 => self.convert(first, out, f64::from_le_bytes),
        }
    }

    fn convert<'a, const SIZE: usize>(
        &self,
        first: usize,
        out: impl Iterator<Item = &'a mut f64>,
        from_little_endian: impl Fn([u8; SIZE]) -> f64,
    ) {
        for (row, number) in (first..).zip(out) {
            let mut word = [0; SIZE];
            word.copy_from_slice(&self.bytes[row * self.stride..][..SIZE]);
            if self.order == ByteOrder::Big {
                word.reverse();
            }
            *number = from_little_endian(word);
        }
    }
}

/// Adds `count` particles. There is a column for each of the selection's slots, and each holds `count` numbers.
pub fn push_columns(particles: &mut Particles, selection: &Selection, columns: &[Column], count: usize) -> Result<()> {
    let mut numbers = Vec::new();
    for first in (0..count).step_by(BATCH) {
        numbers.resize(BATCH.min(count - first) * columns.len(), 0.0);
        for (index, column) in columns.iter().enumerate() {
            column.decode(first, numbers[index..].iter_mut().step_by(columns.len()));
        }
        selection.push(particles, &numbers)?;
    }
    Ok(())
}
