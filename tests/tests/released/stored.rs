//! A scene, a cup, benchmark results and a kit of format 1. Of the kit, only the files that programs read are kept.

use std::path::{Path, PathBuf};

use meniscus_bench::{Comparison, Results};
use meniscus_player::{Sequence, Shot, Source};
use meniscus_tests::{Studio, strict_comparer};

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/format_1").join(name)
}

#[test]
fn a_scene_with_a_cup_of_its_own_gives_the_picture_that_it_did() {
    let mut studio = Studio::default();
    let mut scene = studio.library.load(Source::find(&stored("scene.toml"), &studio.library).unwrap()).unwrap();
    let picture = studio.folder().join("now.png");
    Sequence::new(Shot::new([160, 90].into(), scene.still()), picture.clone())
        .render(&mut scene, &mut studio.executor)
        .unwrap();
    let report = strict_comparer().compare(&stored("scene.png"), &picture).unwrap();
    assert!(report.matches, "{report}");
}

#[test]
fn results_open_whole() {
    let results = Results::read(&stored("results.json")).unwrap();
    let written: serde_json::Value = serde_json::from_slice(&std::fs::read(stored("results.json")).unwrap()).unwrap();
    assert_eq!(serde_json::to_value(&results).unwrap()["cases"], written["cases"]);
    assert_eq!(Comparison::new(&results, &results, 0.0).unwrap().shared, 2);
}

#[test]
fn a_kit_replays_and_matches_its_references() {
    let port = tempfile::tempdir().unwrap();
    meniscus_replay::replay(&stored("kit"), port.path()).unwrap();
    let report = strict_comparer().compare(&stored("kit"), port.path()).unwrap();
    assert!(report.matches && report.missing.is_empty() && report.images.len() == 4, "{report}");
}
