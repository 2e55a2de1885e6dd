//! What needs no picture: scene files, errors and heights.

use bevy::prelude::*;
use bevy_meniscus::{Orbs, Particles, SceneFile, Water};

use crate::reference::Reference;
use crate::{BATHS, SEA};

#[test]
fn heights_are_those_that_meniscus_probes() {
    for (name, text) in [("probed_waves", BATHS), ("probed_sea", SEA)] {
        let (reference, (water, placed)) =
            (Reference::new(name, text), SceneFile::parse(text).unwrap().water.remove(0));
        for (x, z, time) in [(3.0, 4.0, 0.5), (-41.5, 17.25, 12.0)] {
            std::fs::write(reference.folder.join("points.csv"), format!("x,z\n{x},{z}")).unwrap();
            let table = reference.meniscus(&format!("probe scene.toml --points points.csv --time {time}"));
            let probed: f32 = table.lines().last().unwrap().split(',').nth(2).unwrap().parse().unwrap();
            let height = water.surface_at(&placed.into(), Vec2::new(x, z), time).unwrap().height;
            assert!((height - probed).abs() < 1e-4, "{height} {probed}");
        }
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let settings = |text: &str| SceneFile::parse(text).unwrap().water[0].0.settings().clone();
    let saved = format!("\u{feff}{}", BATHS.replace('\n', "\r\n").replace("max_distance", "Max_Distance"));
    assert_eq!(settings(&saved), settings(BATHS));
}

#[test]
fn keys_that_only_meniscus_has_are_named() {
    let file = SceneFile::parse("[[water]]\nunderwater = { shafts = 0.5 }\n[[river]]").unwrap();
    assert_eq!(file.left_out, ["river", "water.0.underwater"]);
}

#[test]
fn a_wrong_key_is_named_and_changes_nothing() {
    let error = |text| SceneFile::parse(text).err().unwrap().to_string();
    assert!(error("[[water]]\nturbidty = 1").contains("turbidity"));
    assert!(error("version = 2").contains("Update"));

    let mut water = Water::default();
    assert!(water.edit(|settings, _| settings.size[0] = f64::NAN).is_err());
    assert!(water.edit(|_, wind| wind.speed = -1.0).unwrap_err().to_string().starts_with("wind.speed"));
    assert_eq!((water.settings(), water.wind()), (&default(), &default()));
    let lost = Orbs::new(default()).unwrap().set_particles(Particles::new(vec![Vec3::ZERO, Vec3::NAN]));
    assert!(lost.unwrap_err().to_string().contains("particle 1"));
}
