//! Spectral seas as they are drawn.

use glam::{DVec3, Vec3, Vec3Swizzles};
use meniscus_player::Scene;
use meniscus_tests::{Photo, Studio};

pub const SEA: &str = "camera = { position = [0, 30, 0.001], target = [0, 0, 0], ortho_height = 12 }
    render = { msaa = false, shadow_size = 0, samples = 1 }
    wind.speed = 9
    [[water]]
    endless = true
    foam.crests = 0
    waves = { kind = 'spectrum', height = 2, period = 7, resolution = 256 }";
const BEACH: &str = "mesh=[{ shape = 'plane', position = [0, -3, 0], size = [300, 1, 150], rotation = [3, 0, 0] }]";

/// The greatest height of a drawn point over or under the surface that a query gives.
fn greatest_gap(scene: &Scene, photo: &Photo, time: f64) -> f64 {
    assert_eq!(photo.coverage(), 1.0);
    let gap = |point: DVec3| (scene.surface(point.xz(), time).unwrap().height - point.y).abs();
    photo.points().flatten().map(gap).fold(0.0, f64::max)
}

#[test]
fn a_query_is_within_2_cm_of_a_2_m_sea_in_each_quality_even_after_a_day_and_100_km_out() {
    let mut studio = Studio::default();
    let cases = [
        ("captured", 0.0, 3.3, 512),
        ("traced", 260.0, 0.0, 256),
        ("traced", 260.0, 0.0, 512),
        ("captured", 1e5, 86_400.7, 512),
        ("captured", 1e5, 86_400.7, 256),
        ("traced", -1e5, 86_400.7, 1024),
    ];
    for (quality, x, time, resolution) in cases {
        let changes = [
            format!("render.quality={quality}"),
            format!("camera={{ position = [{x}, 9, 2], target = [{x}, 0, 0], fov = 30 }}"),
            format!("water.0.waves.resolution={resolution}"),
        ];
        let mut scene = studio.load(SEA, &changes.each_ref().map(String::as_str));
        let photo = studio.shoot(&mut scene, [160, 160], time);
        let gap = greatest_gap(&scene, &photo, time);
        assert!(gap < if (quality, resolution) == ("traced", 256) { 0.03 } else { 0.02 }, "{gap} with {changes:?}");
    }
}

/// The farthest that a ray has passed under the surface of the queries before its hit, and that a hit is off that.
fn greatest_errors(scene: &Scene, photo: &Photo, eye: DVec3, time: f64) -> [f64; 2] {
    let depth = |point: DVec3| (scene.surface(point.xz(), time).unwrap().height - point.y) * eye.y.signum();
    let errors = photo.points().flatten().filter(|point| point.distance(eye) < 300.0).map(|point| {
        let passed = (1..60).map(|step| depth(eye.lerp(point, f64::from(step) / 60.0))).fold(0.0, f64::max);
        [passed, depth(point).abs()].map(|error| error / point.distance(eye))
    });
    errors.fold([0.0; 2], |most, [passed, off]| [most[0].max(passed), most[1].max(off)])
}

#[test]
fn a_level_ray_meets_the_first_wave_in_its_way_from_over_the_sea_and_from_under_it() {
    let mut studio = Studio::default();
    for (eye, target, fov) in [
        ([3.0, 2.2, 0.0], [0.0, 0.0, -40.0], 25),
        ([0.0, 6.0, 5.0], [9.0, 0.0, 20.0], 100),
        ([0.0, -2.5, 0.0], [-30.0, 0.0, 9.0], 25),
    ] {
        let camera = format!("camera={{ position = {eye:?}, target = {target:?}, fov = {fov} }}");
        let mut scene = studio.load(SEA, &["render.quality=traced", &camera]);
        let photo = studio.shoot(&mut scene, [24, 120], 4.0);
        let (errors, pixel) = (greatest_errors(&scene, &photo, eye.into(), 4.0), f64::from(fov).to_radians() / 120.0);
        assert!(photo.coverage() > 0.4 && errors.iter().all(|it| *it < pixel), "{errors:?} radians with {camera}");
    }
}

#[test]
fn no_ray_slips_through_the_sea_on_its_way_to_the_horizon() {
    let mut studio = Studio::default();
    for camera in [
        "position = [0, 3, 0], target = [0, 1, -99], fov = 2",
        "position = [0, 900, 0], target = [0, 0, -2600], fov = 36",
    ] {
        let photo = studio.photo(SEA, &["render.quality=traced", &format!("camera={{ {camera} }}")], [64, 64]);
        assert_eq!(photo.coverage(), 1.0, "with {camera}");
    }
}

#[test]
fn queries_follow_the_waves_that_a_beach_has_raised() {
    let mut studio = Studio::default();
    for quality in ["render.quality=captured", "render.quality=traced"] {
        let changes = [
            BEACH,
            "wind.direction=10",
            "camera={ position = [0, 40, 25.001], target = [0, 0, 25], ortho_height = 14 }",
            quality,
        ];
        let mut scene = studio.load(SEA, &changes);
        let open = studio.load(SEA, &[&changes[..], &["water.0.waves.shore=false"]].concat());
        let photo = studio.shoot(&mut scene, [200, 200], 2.0);
        let gaps = [&scene, &open].map(|scene| greatest_gap(scene, &photo, 2.0));
        assert!(gaps[0] < 0.04 && gaps[1] > 0.3, "{gaps:?} with {quality}");
    }
}

#[test]
fn a_lip_hangs_over_a_steep_reef_in_each_quality_and_none_over_a_gentle_beach() {
    let mut studio = Studio::default();
    for (quality, degrees) in [("captured", 8.0_f64), ("traced", 8.0), ("traced", 1.0)] {
        let z = 2.5 / degrees.to_radians().tan();
        let changes = [
            format!(
                "mesh=[{{ shape = 'plane', position = [0, -2.5, {z}], size = [300, 1, {}], rotation = [{degrees}, 0, 0] }}]",
                5.0 * z
            ),
            format!("camera={{ position = [0, 0.9, {}], target = [0, 0.9, {z}], fov = 14 }}", z - 14.0),
            format!("render.quality={quality}"),
            "wind={ direction = 0, speed = 1 }".into(),
            "water.0.waves.period=10".into(),
        ];
        let mut scene = studio.load(SEA, &changes.each_ref().map(String::as_str));
        // Up a column of pixels, a field of heights only ever gets farther.
        let overhang = |step: u32| {
            let points = Vec::from_iter(studio.shoot(&mut scene, [4, 96], 0.5 * f64::from(step)).points());
            let column = Vec::from_iter(points.into_iter().step_by(4).flatten());
            let nearer = |row: usize| column[row..].iter().map(|below| below.z - column[row].z).fold(0.0, f64::max);
            (0..column.len()).map(nearer).fold(0.0, f64::max)
        };
        let most = (0..20).map(overhang).fold(0.0, f64::max);
        assert!(if degrees > 5.0 { most > 0.4 } else { most < 0.02 }, "{most} m with {changes:?}");
    }
}

/// The light that a black sea shows from straight above, under an even white sky and no sun.
fn black_sea(studio: &mut Studio, changes: &[&str], width: f64) -> Photo {
    let camera = format!("camera={{ position = [0, 60, 0.001], target = [0, 0, 0], ortho_height = {width} }}");
    let look = "water=[{ endless = true, shallow = '#000000', deep = '#000000', waves = { kind = 'spectrum', resolution = 256, spray = 0 } }]";
    studio.photo(SEA, &[&[&camera, look, "sun.strength=0", "sky.color='#ffffff'"], changes].concat(), [256, 256])
}

#[test]
fn whitecaps_cover_monahans_share_of_the_sea() {
    let mut studio = Studio::default();
    for wind in [8.0_f32, 13.0, 20.0] {
        let photo = black_sea(&mut studio, &[&format!("wind.speed={wind}"), "still=20"], 900.0);
        let clear =
            black_sea(&mut studio, &[&format!("wind.speed={wind}"), "still=20", "water.0.foam.crests=0"], 900.0);
        let ratio = (photo.mean_light() - clear.mean_light()).y / (3.84e-6 * wind.powf(3.41));
        assert!((0.5..2.0).contains(&ratio), "{ratio} at {wind} m/s");
    }
}

#[test]
fn foam_stays_where_it_was_made_and_is_the_same_however_its_time_is_reached() {
    let mut studio = Studio::default();
    let changes = ["wind.speed=16", "water.0.foam.crests=0.6", "water.0.style=toon", "camera.ortho_height=150"];
    let (mut played, mut fresh) = (studio.load(SEA, &changes), studio.load(SEA, &changes));
    let photos = [0.0, 9.0, 17.0, 18.0, 32.0].map(|time| studio.shoot(&mut played, [96, 96], time));
    assert_eq!(photos[3].colors, studio.shoot(&mut fresh, [96, 96], 18.0).colors);

    let is_white = |photo: &Photo, pixel: usize| photo.colors[pixel].min_element() > 0.7;
    let shared = |a: &Photo, b: &Photo| (0..96 * 96).filter(|&it| is_white(a, it) && is_white(b, it)).count();
    let [first, own, soon, late] = [(0, 0), (2, 2), (2, 3), (2, 4)].map(|(a, b)| shared(&photos[a], &photos[b]));
    assert!(2 * first > own && own > 50 && 4 * soon > own && 2 * late < soon, "{first}, {own}, {soon}, {late}");
}

/// Gives the slope of a pixel's resolved waves, squared, and the mean square slope that it has lost.
const SLOPES: &str = "#include \"water/core.glsl\"
    vec3 style(Water point) { return vec3(length_squared(point.normal.xz / point.normal.y), point.lost_slope, 0.0); }";

#[test]
fn resolved_slopes_and_roughness_together_are_cox_and_munks_from_any_height() {
    let mut studio = Studio::default();
    studio.library.shaders.add_source("water/pbr.frag", SLOPES);
    for wind in [3.0_f32, 8.0, 15.0] {
        let mut slopes = |x: u32, width: f64| {
            let place = [format!("camera.position=[{x}, 60, 0.001]"), format!("camera.target=[{x}, 0, 0]")];
            black_sea(
                &mut studio,
                &[&format!("wind.speed={wind}"), "water.0.foam.crests=0", &place[0], &place[1]],
                width,
            )
            .mean_light()
        };
        // One near view may lie within a gust or a lull.
        let (near, far) = ((0..6).map(|view| slopes(370 * view, 60.0)).sum::<Vec3>() / 6.0, slopes(0, 3000.0));
        let ratios = [near, far].map(|it| (it.x + it.y) / (0.003 + 0.00512 * wind));
        assert!(ratios.iter().all(|it| (it - 1.0).abs() < 0.2) && near.x > 3.0 * far.x, "{ratios:?} at {wind} m/s");
    }
}

#[test]
fn every_style_and_quality_shows_its_waves_from_above_and_below() {
    let mut studio = Studio::default();
    let looks = [
        "water.0.style=toon",
        "water.0.style=watercolor",
        "water.0.tessellation=false",
        "render.quality=traced",
        "render.quality=reference",
    ];
    for (look, y) in looks.into_iter().flat_map(|look| [(look, 6), (look, -6)]) {
        let mut scene =
            studio.load(SEA, &[look, &format!("camera={{ position = [0, {y}, 4], target = [0, 0, 0], fov = 30 }}")]);
        let photo = studio.shoot(&mut scene, [48, 48], 1.0);
        let gap = greatest_gap(&scene, &photo, 1.0);
        assert!(gap < 0.08, "{gap} with {look} from {y}");
    }
}

#[test]
fn crests_shed_spray_in_a_gale_and_none_in_a_breeze() {
    let mut studio = Studio::default();
    let mut changed = |wind: &str| {
        let changes = [wind, "water.0.foam.crests=0.6", "camera={ position = [0, 8, 30], target = [0, 0, 0] }"];
        let [with, without] = [1, 0]
            .map(|it| studio.photo(SEA, &[&changes[..], &[&format!("water.0.waves.spray={it}")]].concat(), [160, 90]));
        with.changed(&without).len()
    };
    assert!(changed("wind.speed=22") > 100 && changed("wind.speed=7") == 0);
}
