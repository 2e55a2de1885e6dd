//! Reading and writing whole files, with messages that name them.

use std::fs::{File, Metadata};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::drafts::{self, Listed};
use crate::{Problem, Result};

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
    let bytes = read_at_most(open_text(path)?, path, limit)?;
    String::from_utf8(bytes).map_err(|_| Problem::in_file(path, "this is not UTF-8 text. Save it as UTF-8"))
}

/// Reads a file of at most `limit` mebibytes.
pub(crate) fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    read_at_most(open(path)?, path, limit)
}

/// Reads a text file of at most `limit` mebibytes, in a format that names no encoding.
pub(crate) fn read_legible(path: &Path, limit: u64) -> Result<String> {
    let bytes = read_at_most(open_text(path)?, path, limit)?;
    Ok(String::from_utf8(bytes).unwrap_or_else(|mixed| legible(mixed.as_bytes())))
}

fn read_at_most(file: impl Read, path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take((limit << 20) + 1).read_to_end(&mut bytes).map_err(|error| unreadable(path, &error))?;
    if bytes.len() as u64 > limit << 20 {
        return Err(Problem::in_file(path, format!("this is over the limit of {limit} MiB for such a file")));
    }
    Ok(bytes)
}

/// Text from a format that names no encoding: UTF-8 where it is valid, and otherwise Latin-1.
pub(crate) fn legible(bytes: &[u8]) -> String {
    let chunk = |chunk: std::str::Utf8Chunk| {
        chunk.valid().to_owned() + &String::from_iter(chunk.invalid().iter().copied().map(char::from))
    };
    bytes.utf8_chunks().map(chunk).collect()
}

/// The same path for every spelling of one file, whether or not that exists yet.
pub fn identity(path: &Path) -> PathBuf {
    let follow = |mut so_far: PathBuf, step: Component| {
        match step {
            Component::ParentDir => drop(so_far.pop()),
            step => so_far.push(step),
        }
        so_far.canonicalize().unwrap_or(so_far)
    };
    let by_steps = |_| std::path::absolute(path).unwrap_or_default().components().fold(PathBuf::new(), follow);
    let path = path.canonicalize().unwrap_or_else(by_steps);
    if cfg!(any(windows, target_os = "macos")) { path.to_string_lossy().to_lowercase().into() } else { path }
}

/// Writes a file so that it is never seen half-written, and an earlier one survives a failure. It makes the folder.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut io::BufWriter<&File>) -> io::Result<()>,
) -> io::Result<()> {
    let (path, folder) = destination(path)?;
    let make = || tempfile::Builder::new().prefix(drafts::PREFIX).make_in(folder, |name| File::create_new(name));
    let (_listed, draft) = Listed::make(make)?;
    let mut writer = io::BufWriter::new(draft.as_file());
    write(&mut writer)?;
    writer.flush()?;
    drop(writer);
    if let Ok(earlier) = path.metadata() {
        draft.as_file().set_permissions(earlier.permissions())?;
    }
    drafts::undisturbed(|| draft.persist(&path)).map(drop).map_err(|failure| failure.error)
}

/// The same for a file that another program makes, at the path that `write` is given. That lies in a folder of its own, so
/// the program cannot make it again once it has been abandoned.
pub fn replace_from_folder(path: &Path, write: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
    let (path, folder) = destination(path)?;
    let (_listed, own) = Listed::make(|| tempfile::Builder::new().prefix(drafts::PREFIX).tempdir_in(folder))?;
    let draft = own.path().join("draft");
    write(&draft)?;
    if let Ok(earlier) = path.metadata() {
        std::fs::set_permissions(&draft, earlier.permissions())?;
    }
    drafts::undisturbed(|| std::fs::rename(&draft, &path))
}

/// The file to replace, and its folder, which this makes.
fn destination(path: &Path) -> io::Result<(PathBuf, PathBuf)> {
    // Renaming onto a link would replace the link and leave its file behind.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path).to_owned();
    std::fs::create_dir_all(&folder)?;
    Ok((path, folder))
}

fn unreadable(path: &Path, error: &io::Error) -> Problem {
    match error.kind() {
        io::ErrorKind::NotFound => Problem::in_file(path, "there is no such file. Check its name and folder"),
        _ => Problem::in_file(path, format!("cannot be read: {error}")),
    }
}
