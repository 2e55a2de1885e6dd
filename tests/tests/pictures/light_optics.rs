//! Rays against the laws of optics.

use std::f64::consts::PI;

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use meniscus_tests::{Photo, Studio, particles};

const WATER: f64 = 1.333;
const DARK: &str = "sky = { color = [0, 0, 0], visibility = 1e9 }\nrender = { quality = 'traced', samples = 1 }\n";
const CLEAR_WATER: &str = "[[water]]\nendless = true\nwaves.amplitude = 0\nripples.strength = 0\nabsorption = [0, 0, 0]
    turbidity = 0\nfoam = { distance = 0, crests = 0 }\nglow = 0\nunderwater = { wobble = 0, vignette = 0 }\n";
const FROM_ABOVE: &str = "camera = { position = [0, 9, 0.0001], target = [0, 0, 0], ortho_height = 4 }\n";

/// Unlit ground at a height: red where z is negative, and green where it is not.
fn two_fields(height: f64) -> String {
    let field = |z, color| {
        format!(
            "[[mesh]]\nshape = 'plane'\nposition = [0, {height}, {z}]\nsize = [18, 1, 18]\nunlit = true\ncolor = {color}\n"
        )
    };
    field(-9, "[1, 0, 0]") + &field(9, "[0, 1, 0]")
}

/// How far a ray goes sideways in each metre that it goes down through a medium, by Snell's law.
fn slant(direction: DVec3, index: f64) -> DVec2 {
    let sine = direction.normalize().xz() / index;
    sine / (1.0 - sine.length_squared()).sqrt()
}

fn reflectance(index: f64, cosine: f64) -> f64 {
    let (incident, refracted) = (cosine.acos(), ((1.0 - cosine * cosine).sqrt() / index).asin());
    let (less, more) = (incident - refracted, incident + refracted);
    ((less.sin() / more.sin()).powi(2) + (less.tan() / more.tan()).powi(2)) / 2.0
}

/// Checks each pixel whose ray lands `doubt` clear of the line between the fields, and that some were bent over it.
fn check_fields(photo: &Photo, doubt: f64, landing: impl Fn(DVec3, DVec3, f64) -> f64, index: f64) {
    let mut bent_over = 0;
    for ((origin, direction), light) in photo.rays().zip(&photo.light) {
        let (z, straight) = (landing(origin, direction, index), landing(origin, direction, 1.0));
        assert!(z.abs() < doubt || (light.y > light.x) == (z > 0.0), "a ray that lands at {z} has {light}");
        bent_over += usize::from(z.abs() >= doubt && z * straight < 0.0);
    }
    assert!(bent_over > 100, "{bent_over}");
}

#[test]
fn flat_water_displaces_its_bed_by_snells_law_in_every_quality() {
    let mut studio = Studio::default();
    let scene = format!(
        "{DARK}sun.strength = 0\ncamera = {{ position = [0, 3, 4], target = [0, -1, 0.2], fov = 50 }}\n{CLEAR_WATER}{}",
        two_fields(-1.0)
    );
    let landing = |origin: DVec3, direction: DVec3, index| {
        origin.z - origin.y * direction.z / direction.y + slant(direction, index).y
    };
    for (quality, doubt) in [("captured", 0.06), ("traced", 1e-3), ("reference", 1e-3)] {
        let photo = studio.photo(&scene, &[&format!("render.quality={quality}")], [48, 128]);
        check_fields(&photo, doubt, landing, WATER);
        if quality != "captured" {
            for ((_, direction), light) in photo.rays().zip(&photo.light) {
                let expected = (1.0 - reflectance(WATER, -direction.normalize().y)) / (WATER * WATER);
                assert!((f64::from(light.x + light.y) / expected - 1.0).abs() < 0.004, "{light} for {expected}");
            }
        }
    }
}

#[test]
fn in_captured_a_level_bed_that_something_hides_is_taken_from_straight_behind_and_not_smeared() {
    let mut studio = Studio::default();
    studio.write(
        "bed.glsl",
        "#include \"frame/material.glsl\"\nvec4 shade(Surface s) { return vec4(0.5 + 0.1 * s.offset.z, 0, 1, 1); }",
    );
    let scene = format!(
        "{DARK}sun.strength = 0\ncamera = {{ position = [0, 3, 4], target = [0, -1, 0.2], fov = 50 }}\n{CLEAR_WATER}
        [[mesh]]\nshape = 'plane'\nposition = [0, -1, 0]\nsize = [18, 1, 18]\nmaterial.shader = 'bed.glsl'
        [[mesh]]\nposition = [0, 0.3, 1.2]\nsize = [9, 0.1, 1]\nunlit = true\ncolor = [0, 0, 0]"
    );
    let photo = studio.photo(&scene, &["render.quality=captured"], [16, 256]);
    let mut hidden = 0;
    for ((origin, direction), light) in photo.rays().zip(&photo.light) {
        let entry = origin.z - origin.y * direction.z / direction.y;
        if light.z > 0.5 && entry < 1.0 {
            let shown = 10.0 * f64::from(light.x / light.z - 0.5);
            let [bent, straight] = [WATER, 1.0].map(|index| (entry + slant(direction, index).y - shown).abs());
            assert!(bent < 0.08 || straight < 0.03, "{bent} and {straight} off at {entry}");
            hidden += usize::from(straight < 0.03);
        }
    }
    assert!((50..400).contains(&hidden), "{hidden}");
}

#[test]
fn from_below_the_sky_fills_snells_window_and_is_brighter_by_the_index_squared() {
    let scene = format!(
        "{DARK}sun.strength = 0\ncamera = {{ position = [0, -1, 0], target = [0, 0, 0], fov = 120 }}\n{CLEAR_WATER}"
    );
    let photo = Studio::default().photo(&scene, &["sky.color=[1,1,1]"], [48, 48]);
    for ((_, direction), light) in photo.rays().zip(&photo.light) {
        let sine = WATER * direction.normalize().xz().length();
        let expected =
            if sine < 1.0 { WATER * WATER * (1.0 - reflectance(WATER, (1.0 - sine * sine).sqrt())) } else { 0.0 };
        assert!((sine - 1.0).abs() < 0.01 || (f64::from(light.x) - expected).abs() < 0.02, "{light} for {expected}");
    }
}

#[test]
fn a_pane_shifts_what_lies_behind_it_by_snells_law_and_absorbs_by_its_thickness() {
    let mut studio = Studio::default();
    let pane = "[[mesh]]\nposition = [0, 1, 0]\nsize = [30, 0.8, 30]\ntransmission = 1\nior = 1.6\n";
    let scene = format!(
        "{DARK}sun.strength = 0\ncamera = {{ position = [0, 4, 4], target = [0, 0, 0], fov = 20 }}\n{pane}{}",
        two_fields(0.0)
    );
    let landing = |origin: DVec3, direction, index| {
        origin.z + (origin.y - 0.8) * slant(direction, 1.0).y + 0.8 * slant(direction, index).y
    };
    let clear = studio.photo(&scene, &[], [32, 64]);
    check_fields(&clear, 2e-3, landing, 1.6);

    let tinted = studio.photo(&scene, &["mesh.0.color=[0.7354, 0.7354, 1]", "mesh.0.tint_depth=0.4"], [32, 64]);
    for (((_, direction), clear), tinted) in clear.rays().zip(&clear.light).zip(&tinted.light) {
        let way = 0.8 * slant(direction, 1.6).extend(1.0).length();
        let kept = f64::from(tinted.element_sum() / clear.element_sum());
        assert!((kept / 0.5_f64.powf(way / 0.4) - 1.0).abs() < 0.02, "{kept} after {way} m");
    }
    let thin = studio.photo(&scene, &["mesh.0.thin=true"], [32, 64]);
    assert!(
        thin.rays()
            .zip(&thin.light)
            .all(|((origin, direction), light)| (light.y > light.x) == (landing(origin, direction, 1.0) > 0.0))
    );
}

#[test]
fn a_skin_that_crosses_a_glass_wall_at_a_slight_angle_leaves_no_line_there() {
    let mut studio = Studio::default();
    let skin = studio.skin(&particles::moved(&particles::lattice([40, 8, 16]), [0.0, 4.0, 0.0]));
    let scene = format!(
        "{DARK}sun.strength = 0\ncamera = {{ position = [0, -9, 0.01], target = [0, 0, 0], ortho_height = 0.1 }}
        mesh = [{{ position = [0, -2, 0], size = [60, 4, 60], rotation = [0, 0, 2], transmission = 1 }}]
        {skin}\ncolor = [1, 0.5, 0.5]\ntint_depth = 8"
    );
    let photo = studio.photo(&scene, &["sky.color=[1, 1, 1]", "render.msaa=false"], [400, 2]);
    let kept = Vec::from_iter(photo.light.iter().map(|light| light.y / light.x));
    assert!(kept.iter().all(|share| (share / kept[0] - 1.0).abs() < 0.15) && kept[0] < 0.6, "{kept:?}");
}

#[test]
fn a_liquid_that_touches_or_overlaps_glass_meets_it_with_no_air_between() {
    // From within the liquid this view is past the critical angle for air, so a gap would hide the ground.
    let slab = |height: f64, thickness, index| {
        format!(
            "[[mesh]]\nposition = [0, {height}, 0]\nsize = [40, {thickness}, 40]\ntransmission = 1\nior = {index}\n"
        )
    };
    let mut studio = Studio::default();
    for (bottom, is_joined) in [(1.0, true), (0.98, true), (1.02, false)] {
        let (liquid, glass) = (slab(bottom + 2.0, 4.0, WATER), slab(0.4, 1.2, 1.5));
        let view = "camera = { position = [0, 3, 4], target = [0, 1, 0], fov = 4 }";
        let scene = format!("{DARK}sun.strength = 0\n{view}\n{liquid}{glass}{}", two_fields(0.0));
        let seen = f64::from(studio.photo(&scene, &[], [8, 8]).mean_light().x);
        // The little that is mirrored may come down again from the top of the liquid.
        let expected = (1.0 - reflectance(1.5 / WATER, 0.2_f64.sqrt())) * (WATER / 1.5).powi(2);
        assert!((seen - if is_joined { expected } else { 0.0 }).abs() < 0.025, "{bottom}: {seen} for {expected}");
    }
}

/// The share of the light on a unit ball that lands within `reach` of the axis on a wall, `distance` behind its centre.
fn share_landing(index: f64, distance: f64, reach: f64) -> f64 {
    let ring = |area: f64| {
        let (incident, mirrored) = (area.sqrt().asin(), reflectance(index, (1.0 - area).sqrt()));
        // Each chord turns a ray, and the place where it leaves, by the same angle.
        let turn = PI - 2.0 * (area.sqrt() / index).asin();
        let leaving = |chords: i32| {
            let bearing = PI - incident - f64::from(chords) * turn;
            let (place, direction) = (DVec2::from_angle(bearing), DVec2::from_angle(bearing - incident));
            let lands = direction.x > 0.0 && (place.y + (distance - place.x) * direction.y / direction.x).abs() < reach;
            let share = if chords == 0 { mirrored } else { (1.0 - mirrored).powi(2) * mirrored.powi(chords - 1) };
            f64::from(lands) * share
        };
        (0..6).map(leaving).sum::<f64>()
    };
    (0..4000).map(|number| ring((f64::from(number) + 0.5) / 4000.0)).sum::<f64>() / 4000.0
}

#[test]
fn a_balls_caustic_is_tightest_near_its_focus_and_has_the_light_that_gets_through() {
    const RADIUS: f64 = 0.3;
    let mut studio = Studio::default();
    for (index, kind) in [(WATER, "orbs"), (1.5, "mesh")] {
        let focus = index * RADIUS / (2.0 * (index - 1.0));
        // The sun shines along -x, and the camera looks at the wall from beside the ball.
        let mut peaks = Vec::new();
        for distance in [0.72 * focus, 0.9 * focus, 1.6 * focus] {
            let ball = match kind {
                "orbs" => format!("[[orbs]]\nspheres = [[{distance}, 0, 0, {RADIUS}]]\nblend = 0\ncolor = [1, 1, 1]"),
                _ => format!(
                    "[[mesh]]\nshape = 'sphere'\nposition = [{distance}, 0, 0]\nsize = [0.6, 0.6, 0.6]\ntransmission = 1"
                ),
            };
            let scene = format!(
                "{DARK}sun = {{ elevation = 0, azimuth = 90, color = [1, 1, 1], strength = 1 }}
                camera = {{ position = [0.01, 0, 0], target = [0, 0, 0], ortho_height = 1.6, near = 0.001 }}
                [[mesh]]\nposition = [-0.5, 0, 0]\nsize = [1, 9, 9]\ncolor = [1, 1, 1]\nroughness = 1\n{ball}"
            );
            let photo = studio.photo(&scene, &["render.samples=16"], [96, 96]);
            let (open, (brightest, peak)) =
                (photo.light[0].x, photo.light.iter().enumerate().max_by(|a, b| a.1.x.total_cmp(&b.1.x)).unwrap());
            peaks.push(peak.x / open);
            if distance == 0.9 * focus {
                assert!(photo.points().nth(brightest).flatten().unwrap().length() < 0.02);
                let taken = f64::from(1.0 - photo.mean_light().x / open) * 1.6 * 1.6 / (PI * RADIUS * RADIUS);
                let expected = 1.0 - share_landing(index, distance / RADIUS, 1.6 / PI.sqrt() / RADIUS);
                assert!((taken - expected).abs() < 0.015, "{kind} takes {taken} of its light, not {expected}");
            }
        }
        assert!(peaks[1] > 60.0 && peaks[1] > 1.5 * peaks[0] && peaks[1] > 10.0 * peaks[2], "{kind}: {peaks:?}");
    }
}

#[test]
fn a_wave_gathers_sunlight_under_its_crests_as_its_curvature_says_and_loses_none() {
    let bed =
        "[[mesh]]\nshape = 'plane'\nposition = [0, -2, 0]\nsize = [18, 1, 18]\ncolor = [0.5, 0.5, 0.5]\nroughness = 1";
    let view = "camera = { position = [0, -1, 0.0001], target = [0, -2, 0], ortho_height = 2 }\nsun.elevation = 90";
    let (mut studio, scene) = (Studio::default(), format!("{DARK}wind.direction = 90\n{view}\n{CLEAR_WATER}{bed}"));
    let calm = studio.photo(&scene, &[], [256, 128]).mean_light().x;
    let wave = "water.0.waves={ kind = 'sine', noise = 0, amplitude = 0.02, wavelength = 1 }";
    let photo = studio.photo(&scene, &[wave], [256, 128]);
    let row = || photo.light[64 * 256..][64..192].iter().map(|light| light.x / calm);
    let gathering = 2.0 * (1.0 - 1.0 / WATER as f32) * 0.02 * std::f32::consts::TAU.powi(2);
    let (darkest, brightest, mean) = (row().fold(9.0, f32::min), row().fold(0.0, f32::max), row().sum::<f32>() / 128.0);
    assert!((mean - 1.0).abs() < 0.01, "{mean}");
    assert!(
        (brightest * (1.0 - gathering) - 1.0).abs() < 0.06 && (darkest * (1.0 + gathering) - 1.0).abs() < 0.06,
        "{darkest} to {brightest}"
    );
}

#[test]
fn white_things_vanish_in_a_white_furnace() {
    let white =
        |shape, place, look| format!("[[mesh]]\nshape = '{shape}'\nposition = {place}\ncolor = [1, 1, 1]\n{look}\n");
    let things = [
        white("box", "[0, -0.6, 0]", "size = [3, 0.2, 3]") + &white("sphere", "[0, 0, 0]", "roughness = 0.3"),
        white("sphere", "[0, 0, 0]", "metallic = 1\nroughness = 0.5") + &white("box", "[1, 0, 0]", "opacity = 0.5"),
        white("ice", "[0, 0, 0]", "transmission = 1\nroughness = 0.3")
            + &white("sphere", "[1.1, 0, 0]", "transmission = 0.6"),
        white("box", "[0, -0.3, 0]", "size = [0.4, 0.4, 0.4]")
            + "[[orbs]]\nspheres = [[0, 0, 0, 0.8], [1, 0, 0, 0.5]]\ncolor = [1, 1, 1]",
        white("plane", "[0, -1, 0]", "size = [900, 1, 900]") + CLEAR_WATER,
    ];
    let mut studio = Studio::default();
    for thing in things {
        let changes = ["sky.color=[1,1,1]", "render={ quality = 'reference', samples = 64 }"];
        let photo = studio.photo(&format!("{DARK}sun.strength = 0\n{FROM_ABOVE}{thing}"), &changes, [24, 24]);
        let covered =
            Vec::from_iter(photo.points().zip(&photo.light).filter_map(|(point, light)| point.and(Some(*light))));
        let mean = covered.iter().sum::<Vec3>() / covered.len() as f32;
        assert!(covered.len() > 40 && mean.abs_diff_eq(Vec3::ONE, 0.01), "{mean} for {thing}");
    }
}

#[test]
fn a_floor_beside_a_glowing_wall_gets_the_light_of_its_view_factor() {
    let floor = "[[mesh]]\nshape = 'plane'\nsize = [18, 1, 18]\ncolor = [1, 1, 1]\nroughness = 1\n";
    let wall = "[[mesh]]\nposition = [-2.5, 0.5, 0]\nsize = [1, 1, 400]\nunlit = true\ncolor = [1, 1, 1]";
    let changes = ["render={ quality = 'reference', samples = 128 }"];
    let photo =
        Studio::default().photo(&format!("{DARK}sun.strength = 0\n{FROM_ABOVE}{floor}{wall}"), &changes, [16, 16]);
    for column in 0..16 {
        let (gap, seen) =
            ((column as f32 + 0.5) / 4.0, photo.light.iter().skip(column).step_by(16).sum::<Vec3>().x / 16.0);
        let expected = (1.0 - gap / gap.hypot(1.0)) / 2.0;
        assert!((seen - expected).abs() < 0.012, "{seen} for {expected}, {gap} m from it");
    }
}

#[test]
fn a_veil_that_reference_lights_only_by_lot_is_as_bright_as_its_share_of_a_solid() {
    let scene = "render = { quality = 'reference', samples = 32 }\nsky.color = [0, 0, 0]\nsun.elevation = 60
        camera = { position = [0, 5, 0.0001], target = [0, 0, 0], ortho_height = 1 }
        [[mesh]]\nshape = 'plane'\nsize = [4, 1, 4]\nroughness = 1";
    let mut studio = Studio::default();
    let solid = studio.photo(scene, &[], [24, 24]).mean_light().x;
    for opacity in [0.01, 0.1, 0.5] {
        let share = studio.photo(scene, &[&format!("mesh.0.opacity={opacity}")], [24, 24]).mean_light().x / solid;
        assert!((share / opacity - 1.0).abs() < 0.03, "{share} at an opacity of {opacity}");
    }
}
