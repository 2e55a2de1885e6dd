//! Damaged and lying files are refused, with their name.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::writers::{Vtu, ascii_vtp, bgeo, every_format, gzip, npy, rows};
use super::{assert_refused, read};
use crate::particles::columns::ByteOrder::Little;

const CASES_FOR_EACH_FILE: u32 = 100;

fn runner() -> TestRunner {
    let config = Config::with_cases(CASES_FOR_EACH_FILE);
    TestRunner::new(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..config })
}

fn files() -> Vec<(String, Vec<u8>)> {
    let matrix = |is_fortran| (format!("{is_fortran}.npy"), npy("'<f4'", is_fortran, "(6, 4)", &[0; 96]));
    [every_format(&rows(6)), vec![matrix(false), matrix(true)]].concat()
}

fn with(mut bytes: Vec<u8>, place: usize, patch: &[u8]) -> Vec<u8> {
    bytes[place..][..patch.len()].copy_from_slice(patch);
    bytes
}

fn find(bytes: &[u8], text: &str) -> usize {
    bytes.windows(text.len()).position(|window| window == text.as_bytes()).unwrap()
}

fn replaced(bytes: &[u8], text: &str, by: &str) -> Vec<u8> {
    let place = find(bytes, text);
    [&bytes[..place], by.as_bytes(), &bytes[place + text.len()..]].concat()
}

#[test]
fn a_changed_file_is_refused_by_name_or_gives_whole_particles() {
    let patch = prop_oneof![
        prop::collection::vec(any::<u8>(), 1..3),
        prop::collection::vec(b'0'..=b'9', 1..12),
        prop::collection::vec(prop::sample::select(&[0_u8, 0x7f, 0xff][..]), 1..9),
    ];
    let changes = prop::collection::vec((any::<Index>(), patch, any::<bool>()), 1..3);
    for (name, sound) in files() {
        let outcome = runner().run(&changes, |changes| {
            let mut bytes = sound.clone();
            for (place, patch, is_inserted) in changes {
                let start = place.index(bytes.len());
                let end = if is_inserted { start } else { bytes.len().min(start + patch.len()) };
                bytes.splice(start..end, patch);
            }
            match read(&name, bytes, None, Some(&[])) {
                Err(problem) => prop_assert!(problem.message.contains(&name)),
                Ok(particles) => {
                    let count = particles.positions.len();
                    prop_assert!(particles.positions.iter().all(|position| position.is_finite()));
                    prop_assert!([0, count].contains(&particles.radii.len()));
                    prop_assert!(particles.carried.iter().all(|it| it.values.len() == count * it.width));
                }
            }
            Ok(())
        });
        outcome.unwrap_or_else(|failure| panic!("{name}: {failure}"));
    }
}

#[test]
fn a_file_that_is_cut_short_is_refused_unless_nothing_was_lost() {
    // Plain text and legacy VTK have no mark at their end, so a cut can leave a sound file.
    let is_plain_text = |name: &str| ["text.csv", "text.ply"].contains(&name) || name.ends_with(".vtk");
    for (name, sound) in files() {
        let whole = read(&name, &sound, None, Some(&[])).unwrap();
        let outcome = runner().run(&(0..sound.len()), |size| {
            match read(&name, &sound[..size], None, Some(&[])) {
                Err(problem) => prop_assert!(problem.message.contains(&name)),
                Ok(particles) => prop_assert!(particles == whole || is_plain_text(&name)),
            }
            Ok(())
        });
        outcome.unwrap_or_else(|failure| panic!("{name}: {failure}"));
    }
}

#[test]
fn a_ply_header_is_not_believed() {
    let header = "ply\nformat binary_big_endian 1.0\nelement vertex 19000000\n\
                  property float x\nproperty float y\nproperty float z\nend_header\n";
    let bytes = [header.as_bytes(), &[0; 30]].concat();
    assert_refused(read("a.ply", bytes, None, None), &["a.ply", "cut short", "particle 3 of 19000000"]);
}

#[test]
fn a_legacy_vtk_header_is_not_believed() {
    for encoding in ["ASCII", "BINARY"] {
        let text =
            format!("# vtk DataFile Version 3.0\nt\n{encoding}\nDATASET POLYDATA\nPOINTS 900000000 double\n0 0 0");
        assert_refused(read("a.vtk", text, None, None), &["a.vtk", "cut short"]);
    }
}

#[test]
fn each_fault_of_a_bgeo_is_named() {
    const VERSION: usize = 5;
    const POINTS: usize = 9;
    const ATTRIBUTES: usize = 25;
    let sound = bgeo(&rows(2));
    let changed = |place, number: u32| with(sound.clone(), place, &number.to_be_bytes());
    let phase = find(&sound, "phase") + "phase".len();
    let checksum = gzip(&sound).len() - 8;
    let cases: [(Vec<u8>, &[&str]); 11] = [
        (b"\x7fNSJb[".into(), &["Houdini 12", ".bhclassic"]),
        (gzip(b"\x7fNSJb["), &["Houdini 12", ".bhclassic"]),
        (b"PGEOMETRY V5".into(), &["does not start as a classic bgeo"]),
        (changed(VERSION, 4), &["version 4"]),
        (changed(POINTS, u32::MAX), &["past the limit of 20000000"]),
        (changed(POINTS, 19_000_000), &["particle 3 of 19000000"]),
        (changed(ATTRIBUTES, u32::MAX), &["attributes, past the limit"]),
        (changed(phase + 2, 9), &["`phase` has the unknown type 9"]),
        (changed(phase + 6, u32::MAX), &["header is cut short"]),
        (gzip(&with(changed(POINTS, 19_000_000), phase, &[1, 0])), &["unpacks past the limit"]),
        (with(gzip(&sound), checksum, &[0; 4]), &["gzip data", "checksum"]),
    ];
    for (bytes, words) in cases {
        assert_refused(read("a.bgeo", bytes, None, None), words);
    }
    assert_refused(read("a.bgeo.sc", b"scf1\0\0\0\0", None, None), &["a.bgeo.sc", "Houdini 12", ".bhclassic"]);
}

#[test]
fn each_fault_of_a_numpy_file_is_named() {
    let array = |description, shape| npy(description, false, shape, &[0; 64]);
    let nested = format!("{}1,{}", "(".repeat(60), ")".repeat(60));
    let cases: [(Vec<u8>, &[&str]); 12] = [
        (b"PK\x03\x04 an archive".into(), &["numpy.save"]),
        (b"\x93NUMPY\x02\x00\xff\xff\xff\xff".into(), &["claims 4294967295 bytes"]),
        (array("'<f4'", "(3, 5)"), &["[3, 5]", "N x 3"]),
        (array("'<f4'", "(2, 2, 3)"), &["[2, 2, 3]", "N x 3"]),
        (array("'<i4'", "(2, 3)"), &["`<i4`", "float32"]),
        (array("'|O'", "(2, 3)"), &["pickled"]),
        (array("'<f4'", "(4000000000, 3)"), &["past the limit"]),
        (array("'<f4'", "(18446744073709551615, 3)"), &["a.npy"]),
        (array("'<f4'", &nested), &["nested too deeply"]),
        (array("[('x', '<f4'), ('y', '<f4')]", "(2,)"), &["no `z`"]),
        (array("[('pos', '<f4', (3,)), ('pad', '|V4000000000')]", "(2,)"), &["over 1 MiB"]),
        (npy("'<f8'", true, "(19000000, 6)", &[0; 64]), &["cut short"]),
    ];
    for (bytes, words) in cases {
        assert_refused(read("a.npy", bytes, None, None), words);
    }
}

#[test]
fn each_fault_of_an_xml_vtk_file_is_named() {
    let vtu = |compressor, encoding| Vtu { order: Little, size: 8, compressor, encoding }.write(&rows(2));
    let counted = |bytes: &[u8], count: u64| replaced(bytes, "Points='2'", &format!("Points='{count}'"));
    let with_words = |bytes: Vec<u8>, words: &[u64]| {
        let start = find(&bytes, " _") + 2;
        with(bytes, start, &Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes())))
    };
    let text = ascii_vtp(&[&rows(2)]).into_bytes();
    let cases: [(Vec<u8>, &[&str]); 14] = [
        (counted(&vtu("", "raw"), 4_000_000_000), &["past the limit"]),
        (counted(&vtu("", "raw"), 1), &["`Points`", "claims more"]),
        (counted(&vtu("", "base64"), 3), &["`Points`", "claims less"]),
        (counted(&vtu("", "inline"), 1), &["`Points`", "more than 1 points"]),
        (counted(&text, 3), &["`Points`", "6 numbers"]),
        (replaced(&text, "2.25", "two"), &["`Points`", "particle 2", "`two`"]),
        (replaced(&text, "Components='1'", "Components='-1'"), &["line 2", "`NumberOfComponents` is `-1`"]),
        (with_words(vtu("ZLib", "raw"), &[1 << 40]), &["claims more"]),
        (with_words(counted(&vtu("ZLib", "raw"), 1), &[1, 24, 0]), &["block 1 of 1", "does not hold 24 bytes"]),
        (with_words(counted(&vtu("LZ4", "raw"), 10_000_000), &[1, 240_000_000, 0]), &["does not hold 240000000"]),
        (with_words(counted(&vtu("LZMA", "raw"), 10_000_000), &[240_000_000, 1, 0]), &["cut short"]),
        (vtu("Zstd", "raw"), &["not zlib, LZ4 or LZMA"]),
        (b"<VTKFile><ImageData/></VTKFile>".into(), &["a grid, not points"]),
        (format!("<VTKFile>{}", "<a>".repeat(100_000)).into(), &["line 1", "cut short"]),
    ];
    for (bytes, words) in cases {
        assert_refused(read("a.vtu", bytes, None, None), words);
    }
}

#[test]
fn pieces_cannot_multiply_a_file_by_sharing_their_data() {
    let sound = Vtu { order: Little, size: 4, compressor: "", encoding: "raw" }.write(&rows(500));
    let piece = str::from_utf8(&sound[find(&sound, "<Piece")..find(&sound, "</Unstructured")]).unwrap();
    assert_refused(read("a.vtu", replaced(&sound, piece, &piece.repeat(9)), None, None), &["overlaps"]);
}
