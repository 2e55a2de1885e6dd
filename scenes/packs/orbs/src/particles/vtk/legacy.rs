//! Legacy `.vtk` files: the sections that hold points and their arrays, and the lengths of all the others.

use std::fs::File;
use std::io::Read;

use meniscus_pack::{Problem, Result};
use percent_encoding::percent_decode_str;

use super::sections::{Cursor, Values};
use super::{add_piece, not_points};
use crate::particles::selection::{Field, Wanted};
use crate::particles::{Particles, within_limit};

pub fn read(mut file: File, wanted: Wanted) -> Result<Particles> {
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).map_err(|error| Problem::new(format!("cannot be read: {error}")))?;
    let mut parser = Parser {
        cursor: Cursor::after_header(&bytes)?,
        points: None,
        arrays: Vec::new(),
        tuples: 0,
        is_on_points: false,
    };
    while let Some(words) = parser.cursor.words() {
        parser.section(&words)?;
    }
    let points = parser.points.ok_or_else(|| parser.cursor.damaged("it has no POINTS"))?;
    let (count, mut particles) = (within_limit(points.tuples as u64)?, Particles::default());
    if count > 0 {
        let own = parser.arrays.into_iter().filter(|(_, values)| values.tuples == count);
        let arrays = Vec::from_iter([(String::new(), points)].into_iter().chain(own));
        let fields = Vec::from_iter(arrays.iter().map(|(name, values)| Field::new(name, values.width)));
        add_piece(&mut particles, count, &fields, wanted, |index| {
            let (name, values) = &arrays[index];
            let name = if index == 0 { "POINTS" } else { name };
            values.load().map_err(|problem| Problem::new(format!("the array `{name}`: {problem}")))
        })?;
    }
    Ok(particles)
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    points: Option<Values<'a>>,
    /// Those of the point data that hold numbers.
    arrays: Vec<(String, Values<'a>)>,
    /// How many points or cells the attributes that follow belong to.
    tuples: usize,
    is_on_points: bool,
}

impl Parser<'_> {
    fn section(&mut self, words: &[String]) -> Result<()> {
        let rest = Vec::from_iter(words[1..].iter().map(String::as_str));
        let (cursor, tuples) = (&mut self.cursor, self.tuples);
        let byte_or_float = if cursor.is_binary { "unsigned_char" } else { "float" };
        match (words[0].to_uppercase().as_str(), &rest[..]) {
            ("DATASET", [kind]) if ["POLYDATA", "UNSTRUCTURED_GRID"].contains(&kind.to_uppercase().as_str()) => {}
            ("DATASET", _) => return Err(not_points()),
            ("POINTS", [count, kind]) => self.points = cursor.values(cursor.count(count)?, 3, kind)?,
            ("VERTICES" | "LINES" | "POLYGONS" | "TRIANGLE_STRIPS" | "CELLS", [first, second]) => {
                self.cells(first, second)?;
            }
            ("CELL_TYPES", [count]) => _ = cursor.values(cursor.count(count)?, 1, "int")?,
            (keyword @ ("POINT_DATA" | "CELL_DATA"), [count]) => {
                (self.tuples, self.is_on_points) = (cursor.count(count)?, keyword == "POINT_DATA");
                if self.is_on_points && self.points.as_ref().is_none_or(|points| points.tuples != self.tuples) {
                    return Err(cursor.damaged("POINT_DATA and POINTS have different counts"));
                }
            }
            ("SCALARS", [name, kind, width @ ..]) => {
                let width = width.first().map_or(Ok(1), |width| cursor.count(width))?;
                cursor.take("LOOKUP_TABLE");
                self.array(name, tuples, width, kind)?;
            }
            ("COLOR_SCALARS", [name, width]) => self.array(name, tuples, self.cursor.count(width)?, byte_or_float)?,
            ("LOOKUP_TABLE", [_, size]) => _ = cursor.values(cursor.count(size)?, 4, byte_or_float)?,
            ("TEXTURE_COORDINATES", [name, width, kind]) => {
                self.array(name, tuples, self.cursor.count(width)?, kind)?
            }
            ("GLOBAL_IDS" | "PEDIGREE_IDS" | "EDGE_FLAGS", [name, kind]) => self.array(name, tuples, 1, kind)?,
            ("VECTORS" | "NORMALS", [name, kind]) => self.array(name, tuples, 3, kind)?,
            ("TENSORS6", [name, kind]) => self.array(name, tuples, 6, kind)?,
            ("TENSORS", [name, kind]) => self.array(name, tuples, 9, kind)?,
            ("FIELD", [_, count]) => (0..cursor.count(count)?).try_for_each(|_| self.field_array())?,
            _ => return Err(cursor.damaged(format!("`{:.40}` is not a section", words.join(" ")))),
        }
        Ok(())
    }

    /// From version 5 on, the two numbers are the lengths of two arrays. Before that, the second is that of one.
    fn cells(&mut self, first: &str, second: &str) -> Result<()> {
        let cursor = &mut self.cursor;
        let mut kind = "int".to_owned();
        if let Some(offsets) = cursor.take("OFFSETS") {
            cursor.values(cursor.count(first)?, 1, &offsets)?;
            kind = cursor.take("CONNECTIVITY").ok_or_else(|| cursor.damaged("its cells have no CONNECTIVITY"))?;
        }
        cursor.values(cursor.count(second)?, 1, &kind).map(drop)
    }

    fn field_array(&mut self) -> Result<()> {
        match &self.cursor.words().unwrap_or_default()[..] {
            [null] if null == "NULL_ARRAY" => Ok(()),
            [name, width, tuples, kind] => {
                self.array(name, self.cursor.count(tuples)?, self.cursor.count(width)?, kind)
            }
            _ => Err(self.cursor.damaged("a FIELD lacks one of its arrays")),
        }
    }

    fn array(&mut self, name: &str, tuples: usize, width: usize, kind: &str) -> Result<()> {
        let values = self.cursor.values(tuples, width, kind)?.filter(|_| self.is_on_points);
        self.arrays.extend(values.map(|values| (percent_decode_str(name).decode_utf8_lossy().into(), values)));
        Ok(())
    }
}
