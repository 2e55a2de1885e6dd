//! The same particles, written in each format.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};

use crate::particles::columns::ByteOrder::{self, Big, Little};

pub const COLUMNS: [&str; 8] = ["x", "y", "z", "radius", "vx", "vy", "vz", "density"];
/// The same columns as vectors: each name, its first column and its width.
const VECTORS: [(&str, usize, usize); 4] = [("Points", 0, 3), ("pscale", 3, 1), ("Vel", 4, 3), ("Density", 7, 1)];
/// It divides some arrays evenly and not others, and splits points.
const BLOCK_SIZE: usize = 64;

pub type Row = [f32; 8];

/// Every number is different, and exact in binary and in text.
pub fn rows(count: usize) -> Vec<Row> {
    (0..count).map(|row| std::array::from_fn(|column| (8 * row + column) as f32 / 4.0)).collect()
}

/// Files that hold every column of `rows`, under names that say how.
pub fn every_format(rows: &[Row]) -> Vec<(String, Vec<u8>)> {
    let mut files = vec![
        ("text.csv".into(), format!("{}\n{}", COLUMNS.join(","), text(rows, 0, 8).replace(' ', ",")).into()),
        (
            "text.ply".into(),
            [ply_header("ascii", rows, "float"), "3 0 1 2\n7\n".into(), text(rows, 0, 8)].concat().into(),
        ),
        ("text.vtk".into(), legacy_vtk(rows, false, true)),
        ("text_4.vtk".into(), legacy_vtk(rows, false, false)),
        ("binary.vtk".into(), legacy_vtk(rows, true, true)),
        ("binary_4.vtk".into(), legacy_vtk(rows, true, false)),
        ("text.vtp".into(), ascii_vtp(&[rows]).into()),
        ("plain.bgeo".into(), bgeo(rows)),
        ("packed.bgeo".into(), gzip(&bgeo(rows))),
        ("packed.BGEO.gz".into(), gzip(&bgeo(rows))),
    ];
    for (order, size) in [(Little, 4), (Big, 8), (Big, 4), (Little, 8)] {
        let style = format!("{}{size}", if order == Big { "big" } else { "little" });
        files.push((format!("{style}.ply"), binary_ply(rows, order, size)));
        files.push((format!("{style}.npy"), npy_records(rows, order, size)));
        for compressor in ["", "ZLib", "LZ4", "LZMA"] {
            for encoding in ["raw", "base64", "inline"] {
                let vtu = Vtu { order, size, compressor, encoding };
                files.push((format!("{style}_{compressor}_{encoding}.vtu"), vtu.write(rows)));
            }
        }
    }
    files
}

fn ordered(little_endian: &[u8], order: ByteOrder) -> Vec<u8> {
    if order == Big { little_endian.iter().rev().copied().collect() } else { little_endian.into() }
}

pub fn floats<'a>(numbers: impl IntoIterator<Item = &'a f32>, order: ByteOrder, size: usize) -> Vec<u8> {
    let bytes = |it: &f32| if size == 4 { it.to_le_bytes().to_vec() } else { f64::from(*it).to_le_bytes().to_vec() };
    numbers.into_iter().flat_map(|number| ordered(&bytes(number), order)).collect()
}

fn text(rows: &[Row], first: usize, width: usize) -> String {
    rows.iter().map(|row| row.map(|number| number.to_string())[first..][..width].join(" ") + "\n").collect()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// An element with a list and one without come before the vertices.
fn ply_header(format: &str, rows: &[Row], scalar: &str) -> String {
    let others = "element face 1\nproperty list uchar uchar corners\nelement mark 1\nproperty uchar kind\n";
    let properties = COLUMNS.map(|name| format!("property {scalar} {name}\n")).concat();
    format!("ply\nformat {format} 1.0\n{others}element vertex {}\n{properties}end_header\n", rows.len())
}

fn binary_ply(rows: &[Row], order: ByteOrder, size: usize) -> Vec<u8> {
    let format = if order == Big { "binary_big_endian" } else { "binary_little_endian" };
    let header = ply_header(format, rows, if size == 4 { "float" } else { "double" });
    [header.into(), vec![3, 0, 1, 2, 7], floats(rows.as_flattened(), order, size)].concat()
}

pub fn bgeo(rows: &[Row]) -> Vec<u8> {
    let string = |text: &str| [&(text.len() as u16).to_be_bytes(), text.as_bytes()].concat();
    let attribute =
        |name, width: usize, kind: u32| [string(name), vec![0, width as u8], kind.to_be_bytes().into()].concat();
    let mut bytes = b"BgeoV".to_vec();
    bytes.extend([5, rows.len() as u32, 0, 0, 0, 4, 0, 0, 0].map(u32::to_be_bytes).concat());
    bytes.extend([attribute("phase", 1, 4), vec![0, 0, 0, 2], string("water"), string("foam")].concat());
    for (name, _, width) in &VECTORS[1..] {
        bytes.extend([attribute(name, *width, if *width == 3 { 5 } else { 0 }), vec![0; 4 * width]].concat());
    }
    for row in rows {
        bytes.extend(
            [floats(row[..3].iter().chain(&[1.0]), Big, 4), vec![0, 0, 0, 1], floats(&row[3..], Big, 4)].concat(),
        );
    }
    [bytes, vec![0, 0xff]].concat()
}

pub fn npy(description: &str, is_fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if is_fortran { "True" } else { "False" };
    let header = format!("{{'descr': {description}, 'fortran_order': {order}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data].concat()
}

pub fn npy_float(order: ByteOrder, size: usize) -> String {
    format!("'{}f{size}'", if order == Big { '>' } else { '<' })
}

fn npy_records(rows: &[Row], order: ByteOrder, size: usize) -> Vec<u8> {
    let fields = "[('tag', '|S3'), ('pos', F, (3,)), ('radius', F), ('vx', F), ('vy', F), ('vz', F), ('density', F)]";
    let data: Vec<_> = rows.iter().flat_map(|row| [b"tag".to_vec(), floats(row, order, size)].concat()).collect();
    npy(&fields.replace('F', &npy_float(order, size)), false, &format!("({},)", rows.len()), &data)
}

/// With every kind of section that VTK writes, and the cells of version 5 or of those before.
fn legacy_vtk(rows: &[Row], is_binary: bool, has_offsets: bool) -> Vec<u8> {
    let count = rows.len();
    let [points, radii, velocities, densities] = VECTORS.map(|(_, first, width)| match is_binary {
        true => floats(rows.iter().flat_map(|row| &row[first..][..width]), Big, 4),
        false => text(rows, first, width).into(),
    });
    // In binary they are all line feeds, which a reader must not take for white space.
    let filler = |count: usize, size: usize| if is_binary { vec![b'\n'; count * size] } else { b"7 ".repeat(count) };
    let strings = if is_binary { [&b"\xc2ab\x80\x40"[..], &[b'c'; 64]].concat() } else { b"a%20b\n".into() };
    let cells = match has_offsets {
        true => vec![
            ("VERTICES 2 1\nOFFSETS vtktypeint64".into(), filler(2, 8)),
            ("CONNECTIVITY vtktypeint64".into(), filler(1, 8)),
        ],
        false => vec![("CELLS 1 2".into(), filler(2, 4)), ("CELL_TYPES 1".into(), filler(1, 4))],
    };
    let before = vec![
        ("FIELD FieldData 2\nTimeValue 1 1 double".into(), filler(1, 8)),
        ("notes 1 2 string".into(), strings),
        (format!("POINTS {count} float"), points),
        (
            "METADATA\nCOMPONENT_NAMES\n\ny\n\nINFORMATION 1\nNAME L2_NORM_RANGE LOCATION vtkDataArray\nDATA 2 0 9"
                .into(),
            Vec::new(),
        ),
    ];
    let after = vec![
        ("CELL_DATA 1\nSCALARS radius float\nLOOKUP_TABLE own".into(), filler(1, 4)),
        ("LOOKUP_TABLE own 2".into(), filler(8, 1)),
        (format!("POINT_DATA {count}\nGLOBAL_IDS id vtkIdType"), filler(count, 4)),
        ("COLOR_SCALARS paint 3".into(), filler(3 * count, 1)),
        ("TENSORS6 stress double".into(), filler(6 * count, 8)),
        ("SCALARS radius float 1\nLOOKUP_TABLE default".into(), radii),
        ("VECTORS v float".into(), velocities),
        (
            format!("FIELD FieldData 2\nis%20wet 1 {count} bit"),
            filler(if is_binary { count.div_ceil(8) } else { count }, 1),
        ),
        (format!("density 1 {count} float"), densities),
    ];
    let (encoding, dataset) =
        (if is_binary { "BINARY" } else { "ASCII" }, if has_offsets { "POLYDATA" } else { "UNSTRUCTURED_GRID" });
    let sections = [before, cells, after].concat().into_iter();
    let sections =
        sections.flat_map(|(line, values): (String, _)| [line.into(), b"\n".into(), values, b"\n".into()].concat());
    format!("# vtk DataFile Version 5.1\n\n{encoding}\nDATASET {dataset}\n").bytes().chain(sections).collect()
}

/// `rest` gives what follows each array's name and width, from its first column and its width.
fn piece(count: usize, mut rest: impl FnMut(usize, usize) -> String) -> String {
    let [points, data @ ..] = VECTORS.map(|(name, first, width)| {
        format!("<DataArray Name='{name}' NumberOfComponents='{width}' {}</DataArray>\n", rest(first, width))
    });
    format!(
        "<Piece NumberOfPoints='{count}'><PointData>\n{}</PointData><Points>{points}</Points></Piece>",
        data.concat()
    )
}

pub fn ascii_vtp(pieces: &[&[Row]]) -> String {
    let piece = |rows: &&[Row]| {
        let key = "<InformationKey name='RANGE'><Value index='0'>9</Value></InformationKey>";
        piece(rows.len(), |first, width| format!("type='Float32' format='ascii'>\n{key}{}", text(rows, first, width)))
    };
    format!("<VTKFile type='PolyData'><PolyData>{}</PolyData></VTKFile>", String::from_iter(pieces.iter().map(piece)))
}

pub struct Vtu {
    pub order: ByteOrder,
    /// Of floats and of header words.
    pub size: usize,
    pub compressor: &'static str,
    pub encoding: &'static str,
}

impl Vtu {
    pub fn write(&self, rows: &[Row]) -> Vec<u8> {
        let (bits, mut appended) = (8 * self.size, Vec::new());
        let piece = piece(rows.len(), |first, width| {
            let stored = self.store(&floats(rows.iter().flat_map(|row| &row[first..][..width]), self.order, self.size));
            if self.encoding == "inline" {
                return format!("type='Float{bits}' format='binary'>\n{}\n", String::from_utf8(stored).unwrap());
            }
            let offset = appended.len();
            appended.extend(stored);
            format!("type='Float{bits}' format='appended' offset='{offset}'>")
        });
        let order = if self.order == Big { "Big" } else { "Little" };
        let compressor = match self.compressor {
            "" => String::new(),
            name => format!("compressor='vtk{name}DataCompressor'"),
        };
        let mut bytes = Vec::from(format!(
            "<?xml version='1.0'?>\n<VTKFile byte_order='{order}Endian' header_type='UInt{bits}' {compressor}>\n\
             <UnstructuredGrid>{piece}</UnstructuredGrid>\n"
        ));
        if self.encoding != "inline" {
            let tag = format!("<AppendedData encoding='{}'>\n _", self.encoding);
            bytes.extend([tag.into(), appended, "\n</AppendedData>".into()].concat());
        }
        [bytes, "</VTKFile>".into()].concat()
    }

    fn store(&self, data: &[u8]) -> Vec<u8> {
        let word = |number: usize| ordered(&(number as u64).to_le_bytes()[..self.size], self.order);
        let encode = |bytes: Vec<u8>| if self.encoding == "raw" { bytes } else { BASE64_STANDARD.encode(bytes).into() };
        if self.compressor.is_empty() {
            return encode([&word(data.len()), data].concat());
        }
        let block_size = BLOCK_SIZE.max(data.len() / 8);
        let blocks: Vec<_> = data.chunks(block_size).map(|block| self.compress(block)).collect();
        let header = [blocks.len(), block_size, data.len() % block_size].into_iter().chain(blocks.iter().map(Vec::len));
        [encode(header.flat_map(word).collect()), encode(blocks.concat())].concat()
    }

    fn compress(&self, block: &[u8]) -> Vec<u8> {
        match self.compressor {
            "LZ4" => lz4_flex::compress(block),
            "LZMA" => {
                let mut encoder = xz2::write::XzEncoder::new(Vec::new(), 0);
                encoder.write_all(block).unwrap();
                encoder.finish().unwrap()
            }
            _ => {
                let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
                encoder.write_all(block).unwrap();
                encoder.finish().unwrap()
            }
        }
    }
}
