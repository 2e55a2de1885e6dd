//! Tests of the readers, through the files that they open.

mod damage;
mod values;
mod writers;

use meniscus_pack::Result;

use super::Particles;

/// Reads `bytes` as a file called `name`. Without `carried` names it is a plain read.
fn read(name: &str, bytes: impl AsRef<[u8]>, attribute: Option<&str>, carried: Option<&[&str]>) -> Result<Particles> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    match carried {
        Some(names) => Particles::read_carrying(
            &path,
            attribute,
            &super::Carrying::Named(Vec::from_iter(names.iter().map(|it| it.to_string()))),
        ),
        None => Particles::read(&path, attribute),
    }
}

#[track_caller]
fn assert_refused(outcome: Result<Particles>, words: &[&str]) {
    let message = outcome.err().unwrap_or_else(|| panic!("accepted, without {words:?}")).message;
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
}
