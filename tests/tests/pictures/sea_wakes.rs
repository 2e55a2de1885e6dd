//! Dispersive wakes against Kelvin's.

use std::f64::consts::TAU;

use glam::{DVec3, Vec3Swizzles};
use meniscus_tests::Studio;

use crate::floating::placement;

const SPEED: f64 = 2.5;
const BOAT: &str = "camera = { position = [28, 30, 0.001], target = [28, 0, 0], ortho_height = 48 }
    render = { quality = 'traced', samples = 1 }
    floating = { dispersive = true, wake_width = 72, wake_cells = 192 }
    water = [{ endless = true, waves.amplitude = 0, ripples.strength = 0 }]
    mesh = [{ name = 'boat', shape = 'sphere', size = [2.4, 0.6, 1.6] }]
    body = [{ mesh = 'boat', velocity = [2.5, 0, 0], cruises = true }]";

#[test]
fn a_wake_lies_within_kelvins_angle_and_its_waves_keep_up_with_the_boat() {
    let mut studio = Studio::default();
    for quality in ["render.quality=traced", "render.quality=captured"] {
        let mut scene = studio
            .load(BOAT, &[quality, "camera={ position = [42, 30, 0.001], target = [42, 0, 0], ortho_height = 48 }"]);
        let boat = placement(&mut studio, &mut scene, "boat", 26.0).translation;
        let photo = studio.shoot(&mut scene, [240, 240], 26.0);
        let astern =
            Vec::from_iter(photo.points().flatten().map(|it| DVec3::new(boat.x - it.x, it.y, (it.z - boat.z).abs())));

        // Kelvin's angle is a caustic's, where the waves have fallen to 0.66 of their highest: Airy's function at zero.
        let energy = |degrees: f64| {
            let is_on_ray =
                |it: &&DVec3| (20.0..36.0).contains(&it.x) && (it.xz().to_angle().to_degrees() - degrees).abs() < 0.5;
            let heights = Vec::from_iter(astern.iter().filter(is_on_ray).map(|it| it.y * it.y));
            heights.iter().sum::<f64>() / heights.len() as f64
        };
        let rays = Vec::from_iter((0..130).map(|step| 0.25 * f64::from(step)).map(|it| (it, energy(it))));
        let highest = rays.iter().filter(|it| it.0 > 10.0).map(|it| it.1).fold(0.0, f64::max);
        let edge = rays.iter().rfind(|it| it.1 > 0.44 * highest).unwrap().0;
        assert!((edge - 19.47).abs() < 2.0 && energy(30.0) < 0.03 * highest, "{edge} with {quality}");

        let track = Vec::from_iter(astern.iter().filter(|it| it.z < 0.15 && (6.0..34.0).contains(&it.x)));
        let strength = |length: f64| {
            track.iter().map(|it| it.y * glam::DVec2::from_angle(TAU * it.x / length)).sum::<glam::DVec2>().length()
        };
        let length =
            (200..800).map(|it| 0.01 * f64::from(it)).max_by(|a, b| strength(*a).total_cmp(&strength(*b))).unwrap();
        assert!((length / (TAU * SPEED * SPEED / 9.81) - 1.0).abs() < 0.08, "{length}");
    }
}

#[test]
fn a_buoy_bobs_once_a_wake_has_reached_it() {
    let mut studio = Studio::default();
    let buoy = [
        "mesh.1={ name = 'buoy', position = [14, 0, 4], size = [0.6, 0.3, 0.6] }",
        "body.1={ mesh = 'buoy', moored = true }",
    ];
    let mut scene = studio.load(BOAT, &buoy);
    let mut swing = |from: f64| {
        let heights =
            (0..20).map(|step| placement(&mut studio, &mut scene, "buoy", from + 0.15 * f64::from(step)).translation.y);
        heights.fold(0.0, |most: f64, it| most.max(it.abs()))
    };
    let [before, after] = [1.0, 9.0].map(&mut swing);
    assert!(after > 0.015 && before < 0.2 * after, "{before}, then {after}");
}
