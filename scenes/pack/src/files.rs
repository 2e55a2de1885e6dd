//! Reading and writing whole files, with messages that name them.

use std::fs::{File, Metadata};
use std::io::{self, Read, Write};
use std::path::Path;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::problem::{Problem, Result};

/// A file's extension in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The metadata of an ordinary file.
pub fn metadata(path: &Path) -> Result<Metadata> {
    match path.metadata() {
        Ok(metadata) if metadata.is_dir() => Err(Problem::in_file(path, "this is a folder. Name a file in it")),
        Ok(metadata) => Ok(metadata),
        Err(error) => Err(unreadable(path, &error)),
    }
}

/// Opens a file.
pub fn open(path: &Path) -> Result<File> {
    metadata(path)?;
    File::open(path).map_err(|error| unreadable(path, &error))
}

/// Opens a text file, which may have a byte-order mark and may then be UTF-16, as UTF-8.
pub fn open_text(path: &Path) -> Result<DecodeReaderBytes<File, Vec<u8>>> {
    Ok(DecodeReaderBytesBuilder::new().strip_bom(true).build(open(path)?))
}

/// Reads a text file of at most `limit` mebibytes.
pub fn read_text(path: &Path, limit: u64) -> Result<String> {
    let mut text = String::new();
    open_text(path)?.take((limit << 20) + 1).read_to_string(&mut text).map_err(|error| match error.kind() {
        io::ErrorKind::InvalidData => Problem::in_file(path, "this is not UTF-8 text. Save it as UTF-8"),
        _ => unreadable(path, &error),
    })?;
    if text.len() as u64 > limit << 20 {
        return Err(Problem::in_file(path, format!("this is over the limit of {limit} MiB for such a file")));
    }
    Ok(text)
}

/// Writes a file so that it is never seen half-written, and an earlier one survives a failure. It makes the folder.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut io::BufWriter<&File>) -> io::Result<()>,
) -> io::Result<()> {
    // Renaming onto a link would replace the link and leave its file behind.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    std::fs::create_dir_all(folder)?;
    let draft = tempfile::Builder::new().prefix(".meniscus-").make_in(folder, |name| File::create_new(name))?;
    let mut writer = io::BufWriter::new(draft.as_file());
    write(&mut writer)?;
    writer.flush()?;
    drop(writer);
    if let Ok(earlier) = path.metadata() {
        draft.as_file().set_permissions(earlier.permissions())?;
    }
    draft.persist(&path).map(drop).map_err(|failure| failure.error)
}

fn unreadable(path: &Path, error: &io::Error) -> Problem {
    match error.kind() {
        io::ErrorKind::NotFound => Problem::in_file(path, "there is no such file. Check its name and folder"),
        _ => Problem::in_file(path, format!("cannot be read: {error}")),
    }
}
