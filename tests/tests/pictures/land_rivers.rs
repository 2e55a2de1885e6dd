//! Rivers that are drawn in plan on a land.

use glam::{DVec2, Vec3Swizzles};
use meniscus_frame::noise::{fbm, random};
use meniscus_player::Scene;
use meniscus_tests::Studio;

use crate::land::write_map;

const CALM_SEA: &str = "[[water]]\nendless = true\nwaves.amplitude = 0";

/// A winding line from near the middle of a land 200 m wide, out to sea. Its points are close, so the river keeps to it.
fn plan(seed: u32) -> Vec<DVec2> {
    let lot = |index| f64::from(random(seed, index));
    let (way, start) = (DVec2::from_angle(6.3 * lot(0)), 16.0 * DVec2::new(lot(1) - 0.5, lot(2) - 0.5));
    let point = |step: u32| {
        f64::from(step) * 2.0 * way + 8.0 * lot(3) * (f64::from(step) * (0.1 + 0.2 * lot(4))).sin() * way.perp()
    };
    (0..45).map(|step| start + point(step)).collect()
}

fn river(plan: &[DVec2], width: f64) -> String {
    format!("[[river]]\nplan = {}\nwidth = {width}\nwaves.amplitude = 0", serde_json::json!(plan))
}

/// Every 10 cm, from `skipped` metres on.
fn along(plan: &[DVec2], skipped: usize) -> impl Iterator<Item = DVec2> {
    plan.windows(2)
        .flat_map(|pair| (0..20).map(|step| pair[0].lerp(pair[1], f64::from(step) / 20.0)))
        .skip(10 * skipped)
}

fn levels(scene: &Scene, places: impl Iterator<Item = DVec2>) -> Vec<f64> {
    let level = |at| {
        assert!(scene.depth(at, 0.0).is_some_and(|depth| depth > 0.05), "it is buried at {at}");
        scene.surface(at, 0.0).unwrap().height
    };
    places.map(level).collect()
}

/// The land of a seed: generated, or bare noise with pits and ridges across the way.
fn land(studio: &Studio, seed: u32) -> String {
    if seed.is_multiple_of(6) {
        return format!("[[land]]\nseed = {seed}\nsize = [200, 200]\ntriangles = 30000");
    }
    let height = |at: DVec2| {
        (7.0 - at.length() / 12.0
            + 5.0 * f64::from(fbm((at / 200.0).as_vec2(), 6, 4, seed)) * (1.0 - at.length() / 100.0))
            .clamp(0.0, 10.0)
    };
    write_map(studio, [129 + seed, 129], [200.0, 200.0], height);
    let relief = 10 + 10 * (seed % 5);
    format!(
        "[[land]]\nfile = 'map.png'\nsize = [200, 200]\nheight = {relief}\nposition = [0, -{}, 0]\ntriangles = 30000",
        relief / 5
    )
}

#[test]
fn on_random_lands_it_shows_all_along_never_climbs_keeps_in_its_banks_and_meets_the_sea_without_a_step() {
    let (mut studio, mut falls) = (Studio::default(), 0);
    for seed in 0..24 {
        let (plan, width) = (plan(seed), 1.5 + f64::from(seed % 4));
        let scene = studio.load(&format!("{}\n{CALM_SEA}\n{}", land(&studio, seed), river(&plan, width)), &[]);
        let levels = levels(&scene, along(&plan, width.ceil() as usize));
        assert!(scene.warnings().is_empty() && levels[0] > 1.0 && levels[levels.len() - 1] == 0.0, "{seed}");
        assert!(levels.windows(2).all(|pair| pair[1] <= pair[0] + 0.003), "{seed} climbs");
        let last = levels.iter().rposition(|level| *level > 0.0).unwrap();
        assert!(levels[last] < 0.005, "{seed} steps down {}", levels[last]);
        falls += levels.windows(2).filter(|pair| pair[0] - pair[1] > 0.15).count();

        // Across it, water must end against the ground and not in the air. A fall's own edges may.
        for pair in plan.windows(2).skip(3) {
            let (ahead, level_at) = ((pair[1] - pair[0]).normalize(), |at| scene.surface(at, 0.0).map(|it| it.height));
            let level = level_at(pair[0]).unwrap();
            let is_pool = [-0.4, 0.4]
                .iter()
                .all(|way| level_at(pair[0] + way * width * ahead).is_some_and(|it| (it - level).abs() < 0.1));
            for hand in [-1.0, 1.0].into_iter().filter(|_| is_pool && level > 0.01) {
                let mut across = (0..200).map(|step| pair[0] + hand * 0.01 * width * f64::from(step) * ahead.perp());
                let edge = across.find(|at| level_at(*at).is_none_or(|it| it < level - 0.2)).unwrap();
                assert!(scene.ground(edge, 0.0).unwrap() > level - 0.1, "{seed} spills at {edge}");
            }
        }
    }
    assert!(falls > 50, "{falls}");
}

#[test]
fn in_the_picture_it_is_water_from_its_source_to_the_sea_with_no_line_between() {
    let mut studio = Studio::default();
    let (plan, look) = (plan(7), "ripples.strength = 0\ncaustics.strength = 0\nfoam.distance = 0\nturbidity = 30");
    let text = format!(
        "sun.strength = 0\nsky.color = [1, 1, 1]\nrender = {{ msaa = false, shadow_size = 0, samples = 1, occlusion = 0 }}\n{}",
        land(&studio, 7)
    );
    let text = format!("{text}\n{CALM_SEA}\n{look}\n{}\ntrails = 0\nchannel.falls = 0\n{look}", river(&plan, 4.0));
    let scene = studio.load(&text, &[]);
    let mouth = along(&plan, 4).filter(|at| scene.surface(*at, 0.0).unwrap().height > 0.0).last().unwrap();
    for (quality, middle, height) in [("captured", plan[22], 110.0), ("captured", mouth, 12.0), ("traced", mouth, 12.0)]
    {
        let camera = format!(
            "camera={{ position = [{0}, 99, {1}], target = [{0}, 0, {1}], ortho_height = {height} }}",
            middle.x, middle.y
        );
        let photo = studio.photo(&text, &[&camera, &format!("render.quality={quality}")], [128, 128]);
        let points = Vec::from_iter(photo.points());
        let seen = along(&plan, 4).filter(|at| (at - middle).abs().max_element() < 0.49 * height);
        let pixels = Vec::from_iter(seen.map(|at| photo.index_of([at.x, 0.0, at.y])));
        for point in pixels.iter().map(|pixel| points[*pixel].unwrap()) {
            assert!(
                scene.surface(point.xz(), 0.0).is_some_and(|it| (it.height - point.y).abs() < 0.03),
                "{quality}: {point}"
            );
        }
        // The last stretch, as higher up it may be white.
        let is_low = |pixel: &&usize| height < 20.0 && points[**pixel].unwrap().y < 0.003;
        let colors = Vec::from_iter(pixels.iter().filter(is_low).map(|pixel| photo.colors[*pixel]));
        let jump = colors.windows(2).map(|pair| (pair[0] - pair[1]).abs().max_element()).fold(0.0, f32::max);
        assert!(jump < 0.04 && (height > 20.0 || colors.len() > 50), "{quality}: {jump}");
    }
}

#[test]
fn a_tributary_comes_to_its_trunks_level_whichever_is_listed_first_and_a_river_leaves_a_lake_at_its_own() {
    let mut studio = Studio::default();
    write_map(&studio, [129, 129], [200.0, 200.0], |at| {
        5.0 - at.x / 25.0 + at.y.abs() / 100.0 - (2.0 - at.distance(-60.0 * DVec2::X) / 6.0).max(0.0)
    });
    let land = "[[land]]\nfile = 'map.png'\nsize = [200, 200]\nheight = 10\ntriangles = 9000\n[[water]]\nposition = [-60, 6.8, 0]\nsize = [24, 24]\nwaves.amplitude = 0";
    let trunk = Vec::from_iter((0..60).map(|step| DVec2::new(2.0 * f64::from(step) - 60.0, 0.0)));
    let branch = Vec::from_iter((0..21).map(|step| DVec2::new(0.8, -1.8) * f64::from(step) + DVec2::new(0.0, 36.0)));
    let rivers = [river(&trunk, 4.0), river(&branch, 2.0)];
    for order in [[0, 1], [1, 0]] {
        let scene = studio.load(&format!("{land}\n{}\n{}", rivers[order[0]], rivers[order[1]]), &[]);
        for plan in [&trunk[..57], &branch] {
            let levels = levels(&scene, along(plan, 2));
            // The trunk itself falls by 10 cm across the mouth of the branch.
            assert!(levels.windows(2).all(|pair| (-0.03..0.1).contains(&(pair[0] - pair[1]))), "{order:?}");
        }
        assert!((scene.surface(DVec2::new(-48.1, 0.0), 0.0).unwrap().height - 6.8).abs() < 0.005);
    }
}

#[test]
fn a_plan_with_no_land_or_with_points_or_too_long_is_refused() {
    let mut studio = Studio::default();
    write_map(&studio, [2, 2], [1.0, 1.0], |_| 1.0);
    let land = "land = [{ file = 'map.png', size = [500, 500] }]";
    for (text, cause) in [
        ("river = [{ plan = [[0, 0], [9, 0]] }]".into(), "[[land]]"),
        (format!("{land}\nriver = [{{ plan = [[900, 0], [909, 0]] }}]"), "no land"),
        (format!("{land}\nriver = [{{ plan = [[0, 0]] }}]"), "two or more"),
        (format!("{land}\nriver = [{{ plan = [[0, 0], [9, 0]], points = [[0, 0, 0], [9, 0, 0]] }}]"), "Remove one"),
        (format!("{land}\nriver = [{{ plan = [[0, 0], [200, 0]], width = 0.01 }}]"), "Widen"),
    ] {
        let error = studio.try_load(&text, &[]).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
    for plan in ["[[0, 0], [0.001, 0]]", "[[0, 0], [9, 0], [0, 0]]", "[[-300, 0], [300, 0], [0, 90], [0, -90]]"] {
        assert!(
            studio
                .load(&format!("{land}\nriver = [{{ plan = {plan} }}]"), &[])
                .ground(DVec2::ZERO, 0.0)
                .is_some_and(f64::is_finite)
        );
    }
}
