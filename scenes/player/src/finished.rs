//! Whether a file that an earlier run left is whole, so that `--resume` may keep it.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use glam::UVec2;
use meniscus_pack::surface::Format;
use meniscus_pack::{contain, files};

const PNG_END: &[u8] = b"IEND\xae\x42\x60\x82";
const JPEG_END: &[u8] = b"\xff\xd9";
/// More than an OBJ's last line, and than a PLY's header.
const GLANCE: u64 = 1 << 16;

/// The size of a picture that is whole.
pub fn picture(path: &Path) -> Option<UVec2> {
    let end = match files::extension(path).as_str() {
        "exr" => return contain(|| exr_size(path))?,
        "png" => PNG_END,
        _ => JPEG_END,
    };
    tail(path)?.ends_with(end).then(|| image::image_dimensions(path).ok())?.map(UVec2::from)
}

pub fn is_mesh(path: &Path, format: Format) -> bool {
    let is_whole = || {
        let (length, mut head) = (path.metadata().ok()?.len(), Vec::new());
        File::open(path).ok()?.take(GLANCE).read_to_end(&mut head).ok()?;
        Some(match format {
            Format::Glb => u64::from(u32::from_le_bytes(*head.strip_prefix(b"glTF")?.as_chunks().0.get(1)?)) == length,
            Format::Ply => ply_length(&head)? == length,
            // Faces come last.
            _ => tail(path)?.strip_suffix(b"\n")?.rsplit(|byte| *byte == b'\n').next()?.starts_with(b"f "),
        })
    };
    is_whole() == Some(true)
}

fn tail(path: &Path) -> Option<Vec<u8>> {
    let (mut file, mut bytes) = (File::open(path).ok()?, Vec::new());
    file.seek(SeekFrom::Start(file.metadata().ok()?.len().saturating_sub(GLANCE))).ok()?;
    file.read_to_end(&mut bytes).ok().map(|_| bytes)
}

fn exr_size(path: &Path) -> Option<UVec2> {
    let reader = exr::block::read(BufReader::new(File::open(path).ok()?), true).ok()?;
    let size = reader.headers().first()?.layer_size;
    reader.all_chunks(true).ok()?.all(|chunk| chunk.is_ok()).then(|| UVec2::new(size.x() as u32, size.y() as u32))
}

/// The length that the header of a PLY file of ours promises.
fn ply_length(head: &[u8]) -> Option<u64> {
    let (mut length, mut count) = (0_u64, 0_u64);
    for line in head.lines().map_while(Result::ok) {
        length = length.saturating_add(line.len() as u64 + 1);
        let each = match Vec::from_iter(line.split(' '))[..] {
            ["end_header"] => return Some(length),
            ["element", _, number] => {
                count = number.parse().ok()?;
                0
            }
            ["property", "uchar", _] => 1,
            ["property", "float", _] => 4,
            ["property", "list", ..] => 1 + 3 * 4,
            _ => 0,
        };
        length = length.saturating_add(count.saturating_mul(each));
    }
    None
}
