//! Particles from the points of a classic Houdini bgeo file, plain or gzipped. Its numbers are big-endian.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;
use meniscus_pack::{Problem, Result};

use super::columns::{ByteOrder, Scalar};
use super::rows::{Layout, fill, stored_size};
use super::selection::{Selection, Wanted};
use super::{MAX_UNPACKED, Particles, damaged, within_limit, within_unpacked_limit};

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
const VERSION: u32 = 5;
/// String tables are the only large part of a header.
const MAX_HEADER_SIZE: u64 = 64 << 20;
const MAX_ATTRIBUTES: u32 = 4096;
const CLASSIC_REMEDY: &str = "Save it from Houdini as .ply, or as .bhclassic and rename that to .bgeo";

const FLOAT: u32 = 0;
const INTEGER: u32 = 1;
/// An integer that picks from a table of strings.
const INDEX: u32 = 4;
const VECTOR: u32 = 5;

pub fn read(file: File, wanted: Wanted) -> Result<Particles> {
    let file_size = stored_size(&file);
    let mut reader = BufReader::new(file);
    if !reader.fill_buf().map_err(in_header)?.starts_with(&GZIP_MAGIC) {
        let (count, layout) = read_header(&mut reader)?;
        return layout.read_rows(reader, file_size, &Selection::with_positions_first(&layout.fields, wanted)?, count);
    }
    let mut reader = BufReader::new(GzDecoder::new(reader));
    let (count, layout) = read_header(&mut reader)?;
    within_unpacked_limit(count, layout.row_size())?;
    let particles =
        layout.read_rows(&mut reader, file_size, &Selection::with_positions_first(&layout.fields, wanted)?, count)?;

    // The checksum is tested only at the end of the stream.
    let rest = io::copy(&mut reader.take(MAX_UNPACKED as u64), &mut io::sink());
    let rest = rest.map_err(|error| damaged("its gzip data is cut short or damaged", error))?;
    within_unpacked_limit(1, count * layout.row_size() + rest as usize)?;
    Ok(particles)
}

/// The number of points, and the row of each.
fn read_header(reader: impl Read) -> Result<(usize, Layout)> {
    let mut header = Header(reader.take(MAX_HEADER_SIZE));
    match &header.bytes()? {
        b"BgeoV" => {}
        [0x7f, ..] | [b'[', ..] | [b's', b'c', b'f', ..] => {
            return Err(Problem::new(format!(
                "this is the bgeo of Houdini 12 and later, not classic. {CLASSIC_REMEDY}"
            )));
        }
        _ => return Err(Problem::new(format!("it does not start as a classic bgeo file does. {CLASSIC_REMEDY}"))),
    }
    let version = header.u32()?;
    if version != VERSION {
        return Err(Problem::new(format!("this is bgeo version {version}, not {VERSION}. {CLASSIC_REMEDY}")));
    }
    let count = within_limit(header.u32()?.into())?;
    let _primitive_and_group_counts: [u8; 12] = header.bytes()?;
    let attributes = header.u32()?;
    let _other_attribute_counts: [u8; 12] = header.bytes()?;
    if attributes > MAX_ATTRIBUTES {
        let excess = format!("its header claims {attributes} attributes, past the limit of {MAX_ATTRIBUTES}");
        return Err(Problem::new(format!("{excess}. Save it again with fewer")));
    }

    let mut layout = Layout::default();
    layout.add("", 3, Scalar::F32, ByteOrder::Big)?;
    // Each position has a weight, which only splines use.
    layout.skip(Scalar::F32.size())?;
    for _ in 0..attributes {
        header.attribute(&mut layout)?;
    }
    Ok((count, layout))
}

struct Header<R>(R);

impl<R: Read> Header<R> {
    fn attribute(&mut self, layout: &mut Layout) -> Result<()> {
        let (name, width, kind) = (self.string()?, self.u16()?, self.u32()?);
        let scalar = match kind {
            FLOAT | VECTOR => Scalar::F32,
            INTEGER | INDEX => Scalar::I32,
            _ => {
                let remedy = "Save it again without that attribute";
                return Err(Problem::new(format!("the attribute `{name:.40}` has the unknown type {kind}. {remedy}")));
            }
        };
        if kind == INDEX {
            (0..self.u32()?).try_for_each(|_| self.string().map(drop))?;
        } else {
            let _defaults = self.run(width * scalar.size())?;
        }
        layout.add(&name, width, scalar, ByteOrder::Big)
    }

    fn string(&mut self) -> Result<String> {
        let size = self.u16()?;
        Ok(String::from_utf8_lossy(&self.run(size)?).into_owned())
    }

    fn u16(&mut self) -> Result<usize> {
        Ok(u16::from_be_bytes(self.bytes()?).into())
    }

    fn u32(&mut self) -> Result<u32> {
        self.bytes().map(u32::from_be_bytes)
    }

    fn bytes<const SIZE: usize>(&mut self) -> Result<[u8; SIZE]> {
        let mut bytes = [0; SIZE];
        self.0.read_exact(&mut bytes).map_err(in_header)?;
        Ok(bytes)
    }

    fn run(&mut self, size: usize) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        fill(&mut bytes, &mut self.0, size).map_err(in_header)?;
        Ok(bytes)
    }
}

fn in_header(error: io::Error) -> Problem {
    damaged("its header is cut short, damaged or too long", error)
}
