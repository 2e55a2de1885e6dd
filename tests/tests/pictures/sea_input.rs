//! Measured spectra, and the keys of a sea that cannot stand together.

use glam::{DVec2, Vec3Swizzles};
use meniscus_frame::noise::random;
use meniscus_tests::Studio;

const BUOY: &str = "wind = { direction = 180, speed = 1 }
    water = [{ endless = true, waves = { kind = 'spectrum', file = 'buoy.csv', resolution = 256 } }]";

/// A swell from the east under a wind sea with no directions, with gaps as a buoy leaves them. Returns the variance of each
/// row too, by its frequency.
fn spectrum() -> (String, Vec<(f64, f64)>) {
    let density =
        |hertz: f64| 9.0 * (-((hertz - 0.09) / 0.012).powi(2)).exp() + 0.4 * (-((hertz - 0.22) / 0.05).powi(2)).exp();
    let row = |hertz: f64| format!("{hertz:.3},{:.4},{}\n", density(hertz), if hertz < 0.15 { "90,20" } else { "," });
    let rows = || (6..90).map(|row| 0.005 * f64::from(row));
    (
        format!("frequency,density,direction,spread\n{}", String::from_iter(rows().map(row))),
        rows().map(|it| (it, 0.005 * density(it))).collect(),
    )
}

#[test]
fn a_buoys_sea_has_its_measured_height_and_comes_from_its_bearing() {
    let (mut studio, (text, bands)) = (Studio::default(), spectrum());
    studio.write("buoy.csv", &text);
    let scene = studio.load(BUOY, &[]);
    let variance: f64 = bands.iter().map(|it| it.1).sum();
    // Waves that spread by s radians keep 1 - s²/2 of their flux along their mean way.
    let way = |hertz: f64| if hertz < 0.15 { 0.94 * DVec2::NEG_X } else { 0.69 * DVec2::Y };
    let expected: DVec2 = bands.iter().map(|&(hertz, variance)| hertz * variance * way(hertz)).sum();
    let places = (0..20_000).map(|index| 2e4 * DVec2::from([1, 2].map(|seed| f64::from(random(seed, index)))));
    let points = Vec::from_iter(places.map(|at| scene.surface(at, 1.0).unwrap()));
    let found = points.iter().map(|it| it.height * it.height).sum::<f64>() / 20_000.0;
    let flux: DVec2 = points.iter().map(|it| it.height * it.flow.xz()).sum();
    assert!(
        ((found / variance).sqrt() - 1.0).abs() < 0.05 && flux.angle_to(expected).abs() < 0.1,
        "{found} m², {flux}"
    );

    let (header, rows) = text.split_once('\n').unwrap();
    let reversed = String::from_iter(rows.lines().rev().map(|row| format!("{row}\r\n")));
    studio.write(
        "buoy.csv",
        format!("\u{feff}{}\r\n{reversed}", header.to_uppercase())
            .replace(',', ";")
            .replace('.', ",")
            .replace(";;", ";999;999"),
    );
    assert_eq!(studio.load(BUOY, &[]).surface(DVec2::ONE, 1.0), scene.surface(DVec2::ONE, 1.0));
}

#[test]
fn a_bad_spectrum_is_refused_with_its_line_and_a_remedy() {
    let mut studio = Studio::default();
    for (text, words) in [
        ("hertz,power\n0.1,1\n", "Start the file with `frequency,density`"),
        ("frequency,density\n0.1,1\n0.2,-1\n", "line 3: `density` is -1"),
        ("frequency,density\n100,1\n200,1\n", "line 2: `frequency` is 100. Give hertz"),
        ("frequency,density\n0.1,1\n0.2,1\n0.1,2\n", "Keep one spectrum"),
        ("frequency,density\n0.1,1\n", "Give two rows or more"),
        ("frequency,density\n0.1,1e9\n0.2,1e9\n", "the limit is 30 m"),
        ("frequency,density,direction\n0.1,1,north\n", "line 2: `direction` is `north`"),
        ("frequency,density,spread\n0.1,1,-5\n", "line 2: `spread` is -5"),
    ] {
        studio.write("buoy.csv", text);
        let refusal = studio.try_load(BUOY, &[]).err().unwrap().to_string();
        assert!(refusal.contains("buoy.csv") && refusal.contains(words), "{refusal}");
    }
}

#[test]
fn keys_that_contradict_each_other_are_refused() {
    let mut studio = Studio::default();
    for (change, words) in [
        ("water.0.waves.kind=gerstner", "Add `kind = \"spectrum\"`"),
        ("water.0.waves.fetch=1000", "`fetch` already gives the waves their size"),
        ("water.0.waves.resolution=300", "Choose 256, 512 or 1024"),
        ("wind.keys=[[4, 3], [2, 9]]", "in order of time"),
        ("wind.keys=[[0, 90]]", "a speed of up to 50"),
    ] {
        let refusal = studio.try_load(crate::sea::SEA, &[change]).err().unwrap().to_string();
        assert!(refusal.contains(words), "{refusal}");
    }
}

#[test]
fn the_ends_of_a_seas_ranges_give_finite_pictures_and_queries() {
    let mut studio = Studio::default();
    for changes in [
        &["water.0.waves.height=0", "wind.speed=0"][..],
        &["water.0.waves={ kind = 'spectrum', fetch = 10, resolution = 256 }", "wind.speed=0"],
        &["water.0.waves.height=30", "water.0.waves.period=0.5", "water.0.waves.steepness=1", "wind.speed=50"],
        &["water.0.waves.period=25", "water.0.depth=0.001", "water.0.waves.spread=0"],
        &["water.0.waves.speed=0", "water.0.waves.spread=180", "water.0.waves.steepness=0"],
    ] {
        let mut scene =
            studio.load(crate::sea::SEA, &[changes, &["mesh=[{ shape = 'island', size = [9, 3, 9] }]"]].concat());
        studio.shoot(&mut scene, [32, 32], 1.0);
        let point = scene.surface(DVec2::splat(3.0), 1.0).unwrap();
        assert!(point.height.is_finite() && point.normal.is_finite() && point.flow.is_finite(), "{changes:?}");
    }
}
