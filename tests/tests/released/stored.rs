//! A scene, a cup, benchmark results and a kit of format 1. Of the kit, only the files that programs read are kept.

use std::path::{Path, PathBuf};

use glam::{DVec3, Vec3Swizzles};
use meniscus_bench::{Comparison, Results};
use meniscus_kit::Comparer;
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
    let mut lenient = Comparer::default();
    lenient.threshold = 0.025;
    let report = lenient.compare(&stored("scene.png"), &picture).unwrap();
    assert!(report.matches, "{report}");

    // That release did not displace what lies under water, and gave orbs a false second glint. All else must agree more
    // closely.
    let [then, mut now] = [&stored("scene.png"), &picture].map(|file| image::open(file).unwrap().into_rgb8());
    let time = scene.still();
    let photo = studio.shoot(&mut scene, [160, 90], time);
    let is_water = |point: DVec3| scene.surface(point.xz(), time).is_some_and(|it| (it.height - point.y).abs() < 0.01);
    let is_orb = |point: DVec3| point.distance(DVec3::new(1.0, 0.6, 0.4)) < 0.55;
    let pixels = now.pixels_mut().zip(then.pixels()).zip(photo.points());
    pixels
        .filter(|(_, point)| point.is_some_and(|it| is_water(it) || is_orb(it)))
        .for_each(|((now, then), _)| *now = *then);
    now.save(&picture).unwrap();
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
