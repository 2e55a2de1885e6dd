//! How a legacy VTK file stores a section: a line of words, and then values as text or in big-endian binary.

use std::fmt::Display;

use meniscus_pack::{Problem, Result};

use super::Array;
use crate::particles::columns::{ByteOrder, Scalar};
use crate::particles::damaged;

/// More than any section's line has.
const MOST_WORDS: usize = 8;

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub is_binary: bool,
    whole: &'a [u8],
    rest: &'a [u8],
}

/// Numbers that are all there, and have yet to be decoded.
pub struct Values<'a> {
    pub tuples: usize,
    pub width: usize,
    stored: &'a [u8],
    scalar: Scalar,
    is_binary: bool,
}

impl<'a> Values<'a> {
    pub fn load(&self) -> Result<Array<'a>> {
        let Self { tuples, width, stored, scalar, is_binary } = *self;
        if is_binary {
            Ok(Array { bytes: stored.into(), width, scalar, order: ByteOrder::Big })
        } else {
            Array::of_text(stored, tuples, width, scalar)
        }
    }
}

impl<'a> Cursor<'a> {
    pub fn after_header(bytes: &'a [u8]) -> Result<Self> {
        let mut cursor = Self { is_binary: false, whole: bytes, rest: bytes };
        let is_vtk = String::from_utf8_lossy(cursor.line()).to_lowercase().contains("vtk datafile");
        let _title = cursor.line();
        cursor.is_binary = cursor.take("BINARY").is_some();
        if is_vtk && (cursor.is_binary || cursor.take("ASCII").is_some()) {
            Ok(cursor)
        } else {
            Err(cursor.damaged("it has no header"))
        }
    }

    /// Those of the next line that has any.
    pub fn words(&mut self) -> Option<Vec<String>> {
        self.rest = self.rest.trim_ascii_start();
        let words = self.line().split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).take(MOST_WORDS);
        Some(Vec::from_iter(words.map(|word| String::from_utf8_lossy(word).into()))).filter(|words| !words.is_empty())
    }

    /// Passes the next line if it starts with `keyword`, and gives the rest of it.
    pub fn take(&mut self, keyword: &str) -> Option<String> {
        let ahead = self.rest.trim_ascii_start();
        ahead.get(..keyword.len()).filter(|start| start.eq_ignore_ascii_case(keyword.as_bytes()))?;
        self.rest = &ahead[keyword.len()..];
        Some(String::from_utf8_lossy(self.line().trim_ascii()).into())
    }

    pub fn count(&self, word: &str) -> Result<usize> {
        word.parse().map_err(|_| self.damaged(format!("`{word:.40}` is not a count")))
    }

    /// Passes an array and its metadata. `None` if it does not hold numbers.
    pub fn values(&mut self, tuples: usize, width: usize, kind: &str) -> Result<Option<Values<'a>>> {
        let (count, start, kind) = (tuples.saturating_mul(width), self.rest, kind.to_lowercase());
        let passed = match (kind.as_str(), scalar(&kind), self.is_binary) {
            ("string" | "utf8_string", _, true) => (0..count).try_for_each(|_| self.binary_string()),
            ("string" | "utf8_string" | "variant", ..) => {
                (0..count).try_for_each(|_| self.rest.first().map(|_| self.pass_line()))
            }
            ("bit", _, true) => self.pass(count.div_ceil(8)),
            (_, Some(scalar), true) => self.pass(count.saturating_mul(scalar.size())),
            ("bit", ..) | (_, Some(_), _) => (0..count).try_for_each(|_| self.word()),
            _ => return Err(self.damaged(format!("`{kind:.40}` is not a type"))),
        };
        passed.ok_or_else(|| self.damaged(format!("an array lacks some of its {count} values")))?;
        let (stored, is_binary) = (&start[..start.len() - self.rest.len()], self.is_binary);
        self.metadata(width);
        Ok(scalar(&kind).map(|scalar| Values { tuples, width, stored, scalar, is_binary }))
    }

    pub fn damaged(&self, cause: impl Display) -> Problem {
        let read = self.whole[..self.whole.len() - self.rest.len()].trim_ascii_end();
        let line = || format!("line {}", 1 + read.iter().filter(|byte| **byte == b'\n').count());
        let place = if self.is_binary { format!("byte {}", read.len()) } else { line() };
        damaged(format!("{place}: it is cut short, damaged or not VTK"), cause)
    }

    /// It ends with an empty line, but a component without a name is one too.
    fn metadata(&mut self, width: usize) {
        if self.take("METADATA").is_none() {
            return;
        }
        if self.take("COMPONENT_NAMES").is_some() {
            (0..width.min(self.rest.len())).for_each(|_| self.pass_line());
        }
        while !self.line().trim_ascii().is_empty() {}
    }

    fn line(&mut self) -> &'a [u8] {
        let length = self.rest.iter().position(|byte| *byte == b'\n').map_or(self.rest.len(), |end| end + 1);
        self.rest.split_off(..length).unwrap_or_default()
    }

    fn pass_line(&mut self) {
        self.line();
    }

    fn word(&mut self) -> Option<()> {
        self.rest = Some(self.rest.trim_ascii_start()).filter(|rest| !rest.is_empty())?;
        self.pass(self.rest.iter().position(u8::is_ascii_whitespace).unwrap_or(self.rest.len()))
    }

    fn pass(&mut self, bytes: usize) -> Option<()> {
        self.rest.split_off(..bytes).map(drop)
    }

    /// The top two bits of its length say how many bytes that takes: 8, 4, 2 or 1.
    fn binary_string(&mut self) -> Option<()> {
        let (first, others) = self.rest.split_off(..8 >> (self.rest.first()? >> 6))?.split_first()?;
        self.pass(
            others
                .iter()
                .fold(usize::from(first & 0x3f), |length, byte| length.saturating_mul(256) | usize::from(*byte)),
        )
    }
}

fn scalar(name: &str) -> Option<Scalar> {
    Some(match name {
        "char" | "signed_char" | "vtktypeint8" => Scalar::I8,
        "unsigned_char" | "vtktypeuint8" => Scalar::U8,
        "short" | "vtktypeint16" => Scalar::I16,
        "unsigned_short" | "vtktypeuint16" => Scalar::U16,
        // VTK narrows its ids as it writes them.
        "int" | "vtkidtype" | "vtktypeint32" => Scalar::I32,
        "unsigned_int" | "vtktypeuint32" => Scalar::U32,
        "long" | "vtktypeint64" => Scalar::I64,
        "unsigned_long" | "vtktypeuint64" => Scalar::U64,
        "float" => Scalar::F32,
        "double" => Scalar::F64,
        _ => return None,
    })
}
