//! XML `.vtu` and `.vtp` files.

use std::fs::File;
use std::io::Read;

use meniscus_pack::{Problem, Result};

use super::encoding::{Stream, mismatch};
use super::markup::{DataArray, Document, Storage};
use super::{Array, add_piece};
use crate::particles::selection::{Field, Wanted};
use crate::particles::{Particles, within_limit};

pub fn read(mut file: File, wanted: Wanted) -> Result<Particles> {
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).map_err(|error| Problem::new(format!("cannot be read: {error}")))?;
    let document = Document::parse(&bytes)?;
    within_limit(document.pieces.iter().fold(0, |total, piece| piece.count.saturating_add(total)))?;

    let mut loader = Loader { document: &document, unread: bytes.len() };
    let mut particles = Particles::default();
    for piece in &document.pieces {
        let count = piece.count as usize;
        let fields: Vec<_> = piece.arrays.iter().map(|array| Field::new(&array.name, array.width)).collect();
        add_piece(&mut particles, count, &fields, wanted, |index| {
            let array = &piece.arrays[index];
            let name = if index == 0 { "Points" } else { &array.name };
            loader.load(array, count).map_err(|problem| Problem::new(format!("the array `{name}`: {problem}")))
        })?;
    }
    Ok(particles)
}

struct Loader<'a> {
    document: &'a Document<'a>,
    /// Arrays that share their bytes could make a small file take any time, so no more is read than the file holds.
    unread: usize,
}

impl<'a> Loader<'a> {
    fn load(&mut self, array: &'a DataArray, count: usize) -> Result<Array<'a>> {
        let mut stream = match array.storage {
            Storage::Ascii => return Array::of_text(&array.text, count, array.width, array.scalar),
            Storage::Base64 => Stream::base64(array.text.trim_ascii()),
            Storage::Appended { offset } => {
                let appended = self.document.appended.as_ref();
                appended.ok_or_else(|| mismatch("there is no appended data"))?.at(offset)
            }
        };
        let (packing, available) = (self.document.packing, stream.remaining());
        let bytes = packing.unpack(&mut stream, count, array.width * array.scalar.size())?;
        if matches!(array.storage, Storage::Base64) && packing.compressor.is_none() && stream.remaining() > 0 {
            return Err(mismatch(format!("it has more than {count} points")));
        }
        let unread = self.unread.checked_sub(available - stream.remaining());
        self.unread = unread.ok_or_else(|| mismatch("it overlaps other arrays"))?;
        Ok(Array { bytes, width: array.width, scalar: array.scalar, order: packing.order })
    }
}
