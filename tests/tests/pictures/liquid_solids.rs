//! Simulated liquid among meshes and bodies.

use glam::{DVec3, Vec3, Vec3Swizzles};
use meniscus_frame::noise::random;
use meniscus_tests::Studio;

#[test]
fn no_particle_leaves_a_vessel_one_triangle_thick_however_it_is_shaken() {
    let mut studio = Studio::default();
    for seed in 0..3 {
        let key = |beat: u32| {
            let part =
                |first: u32, most: f32| [0, 1, 2].map(|axis| most * (random(seed, 6 * beat + first + axis) - 0.5));
            format!(
                "{{ time = {}, position = {:?}, rotation = {:?} }}",
                0.07 * f64::from(beat),
                part(0, 0.3),
                part(3, 160.0)
            )
        };
        let keys = Vec::from_iter((1..10).map(key)).join(", ");
        // It has a lid, a sharp rim and a point, and runs into several cells in a substep.
        let scene = format!(
            "[[mesh]]\nname = 'cup'\nshape = 'lathe'\nprofile = [[0, -0.06], [0.08, 0.06], [0, 0.06]]\nkeys = [{{ time = 0 }}, {keys}]
            [[liquid]]\nspacing = 0.007\nsubsteps = {}\nfill = [{{ shape = 'lathe', profile = [[0, -0.057], [0.062, 0.036], [0, 0.036]] }}]",
            1 + seed
        );
        let mut scene = studio.load(&scene, &[]);
        let count = studio.cloud(&mut scene, 0).0.len();
        for frame in (5..=45).step_by(5) {
            let (cloud, to_cup) = (studio.cloud(&mut scene, frame), scene.draws_named("cup")[0].transform.inverse());
            let is_inside = |place: DVec3| place.y < 0.06 && place.xz().length() < (place.y + 0.06) * 0.08 / 0.12;
            let inside = cloud.within(|place| is_inside(to_cup.transform_point3(place.as_dvec3())));
            assert!(count > 1000 && inside.0.len() == count, "{} of {count} in frame {frame}", inside.0.len());
            assert!(frame > 35 || cloud.speed() > 0.3, "it is shaken");
        }
    }
}

#[test]
fn a_thin_slanted_wall_keeps_two_levels_apart_and_both_lie_still() {
    let scene = "mesh = [{ shape = 'plane', size = [2, 1, 2], rotation = [90, 102, 0] }]
        [[liquid]]\nspacing = 0.02\ntank = { position = [0, 0.25, 0], size = [0.6, 0.5, 0.12] }
        fill = [{ position = [-0.489, 0.15, 0.104], size = [1, 0.3, 1], rotation = [0, 12, 0] }, { position = [0, 0.06, 0], size = [1, 0.12, 1] }]";
    let [first, last] = &Studio::default().clouds(scene, [0, 90])[..] else { unreachable!() };
    let across = |place: Vec3| place.dot(Vec3::new(12_f32.to_radians().cos(), 0.0, -12_f32.to_radians().sin()));
    for (side, level) in [(-1.0, 0.3), (1.0, 0.12)] {
        let [before, after] = [first, last].map(|cloud| cloud.within(|place| side * across(place) > 0.0));
        assert_eq!(before.0.len(), after.0.len());
        assert!(
            (after.level() / level - 1.0).abs() < 0.03 && after.speed() < 0.02,
            "{} at {}",
            after.level(),
            after.speed()
        );
    }
}

#[test]
fn water_slides_down_a_slope_and_does_not_trip_on_the_grid() {
    let scene = "mesh = [{ shape = 'plane', size = [6, 1, 2], rotation = [0, 0, -20] }]
        [[liquid]]\nspacing = 0.015\nfriction = 0\ncalming = 0\ntank = { size = [8, 4, 0.06] }
        fill = [{ position = [0.0342, 0.094, 0], size = [0.6, 0.2, 0.06], rotation = [0, 0, -20] }]";
    let (sin, cos) = 20_f32.to_radians().sin_cos();
    let speed = Studio::default().clouds(scene, [20])[0].mean(|_, velocity| velocity.dot(Vec3::new(cos, -sin, 0.0)));
    assert!((0.9..1.02).contains(&(speed / (9.81 * f64::from(sin) / 3.0))), "{speed}");
}

/// A box of 0.3 by 0.2 by 0.3 m, in 0.28 m of liquid.
fn basin(height: f64, density: f64, liquid: &str) -> String {
    format!(
        "body = [{{ mesh = 'box', density = {density} }}]
        mesh = [{{ name = 'box', position = [0.013, {height}, 0.007], size = [0.3, 0.2, 0.3], rotation = [0, 20, 0] }}]
        [[liquid]]\nspacing = 0.025\n{liquid}\ntank = {{ position = [0, 0.4, 0], size = [0.6, 0.8, 0.6] }}
        fill = [{{ position = [0, 0.14, 0], size = [0.6, 0.28, 0.6] }}]"
    )
}

#[test]
fn a_box_floats_at_archimedes_depth_whether_it_is_dropped_or_starts_on_the_floor() {
    let mut studio = Studio::default();
    for (height, density, liquid, draught) in [(0.4, 500.0, "", 0.1), (0.1, 4500.0, "density = 13_500", 0.2 / 3.0)] {
        let mut scene = studio.load(&basin(height, density, liquid), &[]);
        let level = (studio.cloud(&mut scene, 0).volume(0.025) + 0.09 * draught) / 0.36;
        let mut sunk = |frame| {
            studio.cloud(&mut scene, frame);
            level + 0.1 - scene.draws_named("box")[0].bounds().center().y
        };
        let found = (150..210).step_by(3).map(&mut sunk).sum::<f64>() / 20.0;
        assert!((found / draught - 1.0).abs() < 0.1, "{found} for {draught}");
    }
}

#[test]
fn a_heavy_box_sinks_to_the_tanks_floor_and_raises_the_level() {
    let mut studio = Studio::default();
    let mut scene = studio.load(&basin(0.4, 3000.0, ""), &[]);
    let cloud = studio.cloud(&mut scene, 100);
    let bounds = scene.draws_named("box")[0].bounds();
    assert!(bounds.min.y.abs() < 0.01, "{bounds:?}");
    let level = cloud.within(|place| place.xz().abs().max_element() > 0.24).level();
    assert!((level / ((cloud.volume(0.025) + 0.018) / 0.36) - 1.0).abs() < 0.05, "{level}");
}

#[test]
fn a_current_carries_a_body_at_its_own_speed() {
    let scene = "body = [{ mesh = 'box' }]\nmesh = [{ name = 'box', position = [0, 0.2, 0], size = [0.2, 0.12, 0.15] }]
        [[liquid]]\nspacing = 0.03\ncalming = 0\ntank = { position = [0, 0.5, 0], size = [20, 1, 0.3] }
        fill = [{ position = [0, 0.1, 0], size = [3.6, 0.2, 0.3], velocity = [0.8, 0, 0] }]";
    let mut studio = Studio::default();
    let mut scene = studio.load(scene, &[]);
    let [early, late] = [42, 54].map(|frame| {
        studio.cloud(&mut scene, frame);
        scene.draws_named("box")[0].bounds().center().x
    });
    assert!((0.65..0.9).contains(&((late - early) / 0.2)), "{early} then {late}");
}

#[test]
fn a_mesh_passes_through_its_keys_and_stays_at_the_last() {
    let mut studio = Studio::default();
    let scene = "[[mesh]]\nname = 'arm'\nposition = [1, 0, 0]\nsize = [2, 0.2, 0.2]\nrotation = [0, 0, 90]
        keys = [{ time = 0.5 }, { time = 1, position = [3, 1, 0] }, { time = 2, rotation = [0, 90, 0] }]";
    let mut scene = studio.load(scene, &["render.shadow_size=0"]);
    for (time, middle, size) in [
        (9.0, [3.0, 1.0, 0.0], [0.2, 0.2, 2.0]),
        (0.0, [1.0, 0.0, 0.0], [0.2, 2.0, 0.2]),
        (0.75, [2.0, 0.5, 0.0], [0.2, 2.0, 0.2]),
    ] {
        studio.shoot(&mut scene, [4, 4], time);
        let bounds = scene.draws_named("arm")[0].bounds();
        assert!(
            bounds.center().abs_diff_eq(middle.into(), 1e-6) && bounds.size().abs_diff_eq(size.into(), 1e-6),
            "{bounds:?}"
        );
    }
}
