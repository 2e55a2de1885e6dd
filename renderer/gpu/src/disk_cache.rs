//! Files that only save time. A missing, damaged or read-only cache is a miss, never an error.

use std::io::Write;
use std::path::PathBuf;

/// One folder of such files, each found by a key.
pub struct DiskCache {
    folder: Option<PathBuf>,
}

impl DiskCache {
    /// A folder under `MENISCUS_CACHE_DIR`, or else under the user's cache folder.
    pub fn open(name: &str) -> Self {
        let root = std::env::var_os("MENISCUS_CACHE_DIR").map(PathBuf::from);
        Self { folder: root.or_else(|| Some(dirs::cache_dir()?.join("meniscus"))).map(|root| root.join(name)) }
    }

    /// Drivers trust what they are given, so each file starts with a checksum of the rest.
    pub fn load(&self, key: &[u8]) -> Option<Vec<u8>> {
        let file = std::fs::read(self.path(key)?).ok()?;
        let (checksum, data) = file.split_at_checked(blake3::OUT_LEN)?;
        (blake3::hash(data) == *checksum).then(|| data.to_vec())
    }

    /// Writes by rename, so that processes that share the cache see whole files only.
    pub fn store(&self, key: &[u8], data: &[u8]) {
        let (Some(folder), Some(path)) = (&self.folder, self.path(key)) else { return };
        let write = || -> std::io::Result<()> {
            std::fs::create_dir_all(folder)?;
            let mut file = tempfile::NamedTempFile::new_in(folder)?;
            file.write_all(blake3::hash(data).as_bytes())?;
            file.write_all(data)?;
            file.persist(&path)?;
            Ok(())
        };
        if let Err(error) = write() {
            tracing::debug!("{} was not cached: {error}", path.display());
        }
    }

    /// Deletes all but the `count` entries that were stored last.
    pub fn keep_latest(&self, count: usize) {
        let entries = self.folder.iter().flat_map(std::fs::read_dir).flatten().flatten();
        let mut dated: Vec<_> =
            entries.filter_map(|it| Some((it.metadata().ok()?.modified().ok()?, it.path()))).collect();
        dated.sort();
        dated.iter().rev().skip(count).for_each(|(_, path)| drop(std::fs::remove_file(path)));
    }

    fn path(&self, key: &[u8]) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(&blake3::hash(key).to_hex()[..32]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_entry_is_a_miss() {
        let folder = tempfile::tempdir().unwrap();
        let cache = DiskCache { folder: Some(folder.path().into()) };
        cache.store(b"key", b"payload");
        assert_eq!(cache.load(b"key").unwrap(), b"payload");

        let path = cache.path(b"key").unwrap();
        let whole = std::fs::read(&path).unwrap();
        for length in [0, 5, whole.len() - 1] {
            std::fs::write(&path, &whole[..length]).unwrap();
            assert_eq!(cache.load(b"key"), None);
        }
    }
}
