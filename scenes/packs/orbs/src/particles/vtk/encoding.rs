//! How XML VTK stores a binary array: raw or in base64, behind a header of sizes, whole or in compressed blocks.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Read};

use base64::engine::general_purpose::{GeneralPurpose, PAD};
use base64::{Engine, alphabet};
use flate2::bufread::ZlibDecoder;
use meniscus_pack::{Problem, Result};
use xz2::bufread::XzDecoder;

use crate::particles::columns::ByteOrder;
use crate::particles::{damaged, within_unpacked_limit};

const BASE64: GeneralPurpose = GeneralPurpose::new(&alphabet::STANDARD, PAD.with_decode_allow_trailing_bits(true));
/// LZ4 shrinks data by no more than this.
const MAX_LZ4_RATIO: usize = 255;
/// Twice what the strongest LZMA preset needs.
const MAX_LZMA_MEMORY: u64 = 130 << 20;

/// Stored bytes, read from the front.
pub struct Stream<'a> {
    rest: &'a [u8],
    is_base64: bool,
    /// Decoded but not yet taken. Some writers encode a header on its own, and others together with its data.
    spare: Vec<u8>,
}

impl<'a> Stream<'a> {
    pub fn raw(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, is_base64: false, spare: Vec::new() }
    }

    pub fn base64(text: &'a [u8]) -> Self {
        Self { is_base64: true, ..Self::raw(text) }
    }

    pub fn at(&self, offset: usize) -> Self {
        Self { is_base64: self.is_base64, ..Self::raw(self.rest.get(offset..).unwrap_or_default()) }
    }

    /// How many stored bytes are left.
    pub fn remaining(&self) -> usize {
        self.rest.len()
    }

    fn take(&mut self, size: usize) -> Result<Cow<'a, [u8]>> {
        let cut_short = || mismatch("it is cut short");
        if !self.is_base64 {
            return self.rest.split_off(..size).map(Cow::Borrowed).ok_or_else(cut_short);
        }
        let mut bytes = std::mem::take(&mut self.spare);
        let letters = size.saturating_sub(bytes.len()).div_ceil(3).saturating_mul(4);
        let text = self.rest.split_off(..letters).ok_or_else(cut_short)?;
        BASE64.decode_vec(text, &mut bytes).map_err(|error| damaged("its base64 is damaged", error))?;
        if bytes.len() < size {
            return Err(cut_short());
        }
        self.spare = bytes.split_off(size);
        Ok(bytes.into())
    }
}

/// What all the arrays of a file have in common.
#[derive(Clone, Copy)]
pub struct Packing {
    pub order: ByteOrder,
    /// The size of each number in an array's header.
    pub word_size: usize,
    pub compressor: Option<Compressor>,
}

impl Packing {
    /// The bytes of an array of `count` points, which are all there if this succeeds.
    pub fn unpack<'a>(self, stream: &mut Stream<'a>, count: usize, point_size: usize) -> Result<Cow<'a, [u8]>> {
        let size = count.saturating_mul(point_size);
        if let Some(compressor) = self.compressor {
            within_unpacked_limit(count, point_size)?;
            return self.unpack_blocks(stream, compressor, size).map(Cow::Owned);
        }
        let claimed = self.word(stream)?;
        // Some writers give the length of the base64 text instead.
        if claimed < size || (claimed > size && !stream.is_base64) {
            return Err(wrong_size(claimed, size));
        }
        stream.take(size)
    }

    fn unpack_blocks(self, stream: &mut Stream, compressor: Compressor, size: usize) -> Result<Vec<u8>> {
        let (blocks, block_size, last_size) = (self.word(stream)?, self.word(stream)?, self.word(stream)?);
        // A last block that is full has its size given as 0.
        let last_size = if last_size == 0 { block_size } else { last_size };
        let claimed = blocks.checked_sub(1).map_or(0, |full| full.saturating_mul(block_size).saturating_add(last_size));
        if claimed != size {
            return Err(wrong_size(claimed, size));
        }
        let stored_sizes = (0..blocks).map(|_| self.word(stream)).collect::<Result<Vec<_>>>()?;
        let mut bytes = Vec::new();
        for (number, stored_size) in (1..).zip(stored_sizes) {
            let block = stream.take(stored_size)?;
            compressor
                .append(&block, if number == blocks { last_size } else { block_size }, &mut bytes)
                .map_err(|error| damaged(format!("block {number} of {blocks} cannot be unpacked"), error))?;
        }
        Ok(bytes)
    }

    fn word(self, stream: &mut Stream) -> Result<usize> {
        let bytes = stream.take(self.word_size)?;
        let append = |word: usize, byte: &u8| word.saturating_mul(256).saturating_add(usize::from(*byte));
        Ok(if self.order == ByteOrder::Big { bytes.iter().fold(0, append) } else { bytes.iter().rfold(0, append) })
    }
}

#[derive(Clone, Copy)]
pub enum Compressor {
    Zlib,
    Lz4,
    Lzma,
    /// It does no harm to a file whose arrays are all text.
    Unknown,
}

impl Compressor {
    /// Adds the `size` bytes that `block` should hold. Memory grows only as far as the block can fill it.
    fn append(self, block: &[u8], size: usize, bytes: &mut Vec<u8>) -> io::Result<()> {
        // One byte more shows a block that is too long, and takes a sound one on to its checksum.
        let limit = size as u64 + 1;
        let unpacked = match self {
            Self::Zlib => ZlibDecoder::new(block).take(limit).read_to_end(bytes)?,
            Self::Lzma => {
                let decoder = xz2::stream::Stream::new_stream_decoder(MAX_LZMA_MEMORY, 0)?;
                XzDecoder::new_stream(block, decoder).take(limit).read_to_end(bytes)?
            }
            Self::Lz4 => {
                let start = bytes.len();
                bytes.resize(start + size.min(block.len().saturating_mul(MAX_LZ4_RATIO)), 0);
                lz4_flex::block::decompress_into(block, &mut bytes[start..])
                    .map_err(|error| io::Error::other(error.to_string()))?
            }
            Self::Unknown => return Err(io::Error::other("the compressor is not zlib, LZ4 or LZMA")),
        };
        if unpacked == size { Ok(()) } else { Err(io::Error::other(format!("it does not hold {size} bytes"))) }
    }
}

fn wrong_size(claimed: usize, size: usize) -> Problem {
    let comparison = if claimed > size { "more" } else { "less" };
    mismatch(format!("it claims {comparison} than its points take: {claimed} bytes, not {size}"))
}

pub fn mismatch(cause: impl Display) -> Problem {
    damaged("its counts do not match its data", cause)
}
