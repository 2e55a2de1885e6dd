//! What the markup of a `.vtu` or `.vtp` file says about its points. Raw appended data is not XML, so parsing stops
//! there.

use std::borrow::Cow;
use std::fmt::Display;
use std::str::FromStr;

use meniscus_pack::{Problem, Result};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::encoding::{Compressor, Packing, Stream};
use super::not_points;
use crate::particles::columns::{ByteOrder, Scalar};
use crate::particles::damaged;

pub struct Document<'a> {
    pub packing: Packing,
    pub pieces: Vec<Piece<'a>>,
    pub appended: Option<Stream<'a>>,
}

/// A piece that has points.
pub struct Piece<'a> {
    pub count: u64,
    /// The points, without a name, and then the point data.
    pub arrays: Vec<DataArray<'a>>,
}

pub struct DataArray<'a> {
    pub name: String,
    pub width: usize,
    pub scalar: Scalar,
    pub storage: Storage,
    /// What is between its tags.
    pub text: Cow<'a, [u8]>,
}

pub enum Storage {
    Ascii,
    Base64,
    Appended { offset: usize },
}

impl<'a> Document<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let mut parser = Parser { reader: Reader::from_reader(bytes), bytes };
        parser.reader.config_mut().expand_empty_elements = true;
        parser.document()
    }
}

struct Parser<'a> {
    reader: Reader<&'a [u8]>,
    bytes: &'a [u8],
}

impl<'a> Parser<'a> {
    fn document(&mut self) -> Result<Document<'a>> {
        let root = self.child()?.filter(|tag| tag.name().0 == b"VTKFile");
        let root = root.ok_or_else(|| self.damaged("it does not start with `VTKFile`"))?;
        let mut document = Document { packing: self.packing(&root)?, pieces: Vec::new(), appended: None };
        let mut has_points = false;
        while let Some(tag) = self.child()? {
            match tag.name().0 {
                b"UnstructuredGrid" | b"PolyData" => {
                    has_points = true;
                    document.pieces.extend(self.children(b"Piece", Self::piece)?);
                }
                b"AppendedData" => {
                    document.appended = Some(self.appended(&tag)?);
                    break;
                }
                _ => self.skip(&tag)?,
            }
        }
        if has_points { Ok(document) } else { Err(not_points()) }
    }

    fn packing(&self, root: &BytesStart) -> Result<Packing> {
        let order = match self.text(root, "byte_order")?.as_str() {
            "" | "LittleEndian" => ByteOrder::Little,
            "BigEndian" => ByteOrder::Big,
            other => return Err(self.damaged(format!("`{other}` is not a byte order"))),
        };
        let word_size = if self.text(root, "header_type")? == "UInt64" { 8 } else { 4 };
        let compressor = match self.text(root, "compressor")?.as_str() {
            "" | "None" => None,
            "vtkZLibDataCompressor" => Some(Compressor::Zlib),
            "vtkLZ4DataCompressor" => Some(Compressor::Lz4),
            "vtkLZMADataCompressor" => Some(Compressor::Lzma),
            _ => Some(Compressor::Unknown),
        };
        Ok(Packing { order, word_size, compressor })
    }

    fn piece(&mut self, tag: &BytesStart) -> Result<Option<Piece<'a>>> {
        let count = self.number(tag, "NumberOfPoints", 0)?;
        let (mut points, mut data) = (None, Vec::new());
        while let Some(tag) = self.child()? {
            match tag.name().0 {
                b"Points" => points = self.children(b"DataArray", Self::array)?.into_iter().next(),
                b"PointData" => data.extend(self.children(b"DataArray", Self::array)?),
                _ => self.skip(&tag)?,
            }
        }
        if count == 0 {
            return Ok(None);
        }
        let points = points.filter(|points| points.width == 3);
        let points = points.ok_or_else(|| self.damaged("a piece has no `Points` of three components"))?;
        data.insert(0, DataArray { name: String::new(), ..points });
        Ok(Some(Piece { count, arrays: data }))
    }

    /// `None` if it does not hold numbers.
    fn array(&mut self, tag: &BytesStart) -> Result<Option<DataArray<'a>>> {
        let (name, width) = (self.text(tag, "Name")?, self.number(tag, "NumberOfComponents", 1)?);
        let storage = match self.text(tag, "format")?.to_lowercase().as_str() {
            "ascii" => Storage::Ascii,
            "binary" => Storage::Base64,
            "appended" => Storage::Appended { offset: self.number(tag, "offset", 0)? },
            other => return Err(self.damaged(format!("`{other}` is not an array's format"))),
        };
        let (scalar, text) = (scalar(&self.text(tag, "type")?), self.content()?);
        Ok(scalar.map(|scalar| DataArray { name, width, scalar, storage, text }))
    }

    fn appended(&self, tag: &BytesStart) -> Result<Stream<'a>> {
        let data = self.reader.get_ref().trim_ascii_start().strip_prefix(b"_");
        let data = data.ok_or_else(|| self.damaged("its appended data does not start with `_`"))?;
        Ok(if self.text(tag, "encoding")? == "raw" { Stream::raw(data) } else { Stream::base64(data) })
    }

    /// The next child of the open element, or `None` once that is closed.
    fn child(&mut self) -> Result<Option<BytesStart<'a>>> {
        loop {
            match self.event()? {
                Event::Start(tag) => return Ok(Some(tag)),
                Event::End(_) => return Ok(None),
                _ => {}
            }
        }
    }

    /// Reads the open element's children that are called `name`, and closes it.
    fn children<T>(&mut self, name: &[u8], read: fn(&mut Self, &BytesStart) -> Result<Option<T>>) -> Result<Vec<T>> {
        let mut children = Vec::new();
        while let Some(tag) = self.child()? {
            if tag.name().0 == name { children.extend(read(self, &tag)?) } else { self.skip(&tag)? }
        }
        Ok(children)
    }

    /// The open element's first text, which ParaView may put before or after its children. It closes the element.
    fn content(&mut self) -> Result<Cow<'a, [u8]>> {
        let mut content = Cow::Borrowed(&b""[..]);
        loop {
            match self.event()? {
                Event::Text(text) if content.trim_ascii().is_empty() => content = text.into_inner(),
                Event::CData(text) if content.trim_ascii().is_empty() => content = text.into_inner(),
                Event::Start(tag) => self.skip(&tag)?,
                Event::End(_) => return Ok(content),
                _ => {}
            }
        }
    }

    fn skip(&mut self, tag: &BytesStart) -> Result<()> {
        self.reader.read_to_end(tag.name()).map(drop).map_err(|error| self.damaged(error))
    }

    fn event(&mut self) -> Result<Event<'a>> {
        match self.reader.read_event().map_err(|error| self.damaged(error))? {
            Event::Eof => Err(self.damaged("it ends too soon")),
            event => Ok(event),
        }
    }

    /// The value of an attribute, which is empty if it is not there.
    fn text(&self, tag: &BytesStart, key: &str) -> Result<String> {
        let attribute = tag.try_get_attribute(key).map_err(|error| self.damaged(error))?;
        let value = attribute.map(|it| it.value).unwrap_or_default();
        let value = String::from_utf8_lossy(&value);
        Ok(quick_xml::escape::unescape(&value).map_err(|error| self.damaged(error))?.into_owned())
    }

    fn number<T: FromStr>(&self, tag: &BytesStart, key: &str, default: T) -> Result<T> {
        match self.text(tag, key)?.trim() {
            "" => Ok(default),
            text => text.parse().map_err(|_| self.damaged(format!("`{key}` is `{text}`"))),
        }
    }

    fn damaged(&self, cause: impl Display) -> Problem {
        let read = &self.bytes[..self.bytes.len() - self.reader.get_ref().len()];
        let line = 1 + read.iter().filter(|byte| **byte == b'\n').count();
        damaged(format!("line {line}: it is cut short, damaged or not VTK"), cause)
    }
}

fn scalar(name: &str) -> Option<Scalar> {
    Some(match name {
        "String" | "Bit" => return None,
        "Int8" => Scalar::I8,
        "UInt8" => Scalar::U8,
        "Int16" => Scalar::I16,
        "UInt16" => Scalar::U16,
        "Int32" => Scalar::I32,
        "UInt32" => Scalar::U32,
        "Int64" => Scalar::I64,
        "UInt64" => Scalar::U64,
        "Float32" => Scalar::F32,
        _ => Scalar::F64,
    })
}
