//! Values that are legal but extreme. `Studio` fails on any NaN or validation message.

use meniscus_frame::noise::hash;
use meniscus_pack::schema::Kind;
use meniscus_tests::Studio;

const EVERYTHING: &str = "render.shadow_size = 64
    camera = { position = [0, 2, 6], target = [0, 0, 0] }
    mesh = [{ name = 'it', position = [1, 0, 1] }]
    water = [{ size = [6, 6] }]
    river = [{ points = [[-6, 0.2, 0], [-2, 0, 0]], banks.enabled = false }]
    body = [{ mesh = 'it' }]
    floating.wake_cells = 64
    orbs = [{ spheres = [[0, 1, 0, 0.5], [0.6, 1, 0, 0.3]], motion.cohesion = 1 }]";

#[test]
fn odd_pictures_cameras_and_groups_are_sound() {
    let mut studio = Studio::default();
    let plain = studio.photo(EVERYTHING, &[], [9, 9]);
    for size in [[1, 1], [1, 300], [300, 1]] {
        assert_eq!(studio.photo(EVERYTHING, &[], size).colors.len() as u32, size[0] * size[1]);
    }
    for change in [
        "camera.position=[0, 5, 0]",
        "camera.position=[0, -5, 0]",
        "camera.position=[0, 0, 2]",
        "camera.position=[0, 1, 0]",
        "orbs.0.spheres=[]",
        "orbs.0={ spheres = [[0, 1, 0, 0], [0, 1, 0, 0]], blend = 0 }",
        "orbs.0={ scatter = { count = 100, extent = [0, 0, 0] }, radius = 0.3, blend = 0 }",
        "sun.elevation=90",
        "mesh=[{ name = 'it' }, { size = [0, 0, 0] }]",
    ] {
        assert_ne!(studio.photo(EVERYTHING, &[change], [9, 9]).colors, plain.colors, "{change}");
    }
}

#[test]
fn rays_are_sound_in_odd_pictures_from_odd_places_and_among_odd_things() {
    let mut studio = Studio::default();
    let mut photo = |change: &str, size| {
        let photo = studio.photo(EVERYTHING, &["render.quality=traced", "render.samples=2", change], size);
        // A NaN would come out black.
        assert!(photo.light.iter().all(|light| light.max_element() > 0.0), "{change}");
        photo.colors
    };
    let plain = photo("still=0", [9, 9]);
    for size in [[1, 1], [1, 300], [300, 1]] {
        assert_eq!(photo("still=0", size).len() as u32, size[0] * size[1]);
    }
    for change in [
        "camera.position=[0, 5, 0]",
        "camera.position=[0, -5, 0]",
        "camera.position=[0, 0, 2]",
        "camera.position=[0, 1, 0]",
        "camera.ortho_height=5",
        "camera.aperture=100",
        "orbs.0.spheres=[[0, 1, 0, 0], [0, 1, 0, 0]]",
        "sun.elevation=90",
        "sun.elevation=0",
        "mesh=[{ name = 'it' }, { size = [0, 0, 0] }, { size = [1e6, 0, 0] }]",
    ] {
        assert_ne!(photo(change, [9, 9]), plain, "{change}");
    }
}

/// An override for each end of each number's range.
fn ends(kind: &Kind, key: &str) -> Vec<String> {
    match kind {
        Kind::Number(range) | Kind::Whole(range) => {
            [range.start(), range.end()].map(|end| format!("{key}={end:?}")).into()
        }
        Kind::List(item) if matches!(**item, Kind::Table(_)) => ends(item, &format!("{key}.0")),
        Kind::Table(fields) => {
            let inner = |name| format!("{key}.{name}").trim_start_matches('.').to_owned();
            fields.iter().flat_map(|field| ends(&field.kind, &inner(field.name))).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn a_number_at_the_end_of_its_range_gives_a_sound_picture_or_a_message() {
    let mut studio = Studio::default();
    let is_costly = |change: &String| {
        ["count=", "cells=", "shadow_size=", "pool=", "samples="].iter().any(|key| change.contains(key))
    };
    let changes: Vec<_> = ends(&studio.library.schema(), "").into_iter().filter(|it| !is_costly(it)).collect();
    let mut rendered = 0;
    // Most draws name a table that the scene lacks, and are refused.
    for seed in 0..200 {
        if rendered == 14 {
            return;
        }
        let chosen = [0, 1, 2, 3].map(|index| changes[hash(4 * seed + index) as usize % changes.len()].as_str());
        println!("{chosen:?}");
        let shot = meniscus_player::Shot::new([4, 3].into(), 0.05);
        let loaded = studio.try_load(EVERYTHING, &chosen);
        match loaded.and_then(|mut scene| scene.render(&mut studio.executor, &shot).map(|_| scene)) {
            Ok(mut scene) => rendered += studio.shoot(&mut scene, [4, 3], 0.05).colors.len().min(1),
            Err(error) => assert_eq!(error.exit_code(), 2),
        }
    }
    panic!("only {rendered} gave a picture");
}
