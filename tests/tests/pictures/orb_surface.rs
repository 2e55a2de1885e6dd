//! The orb surface, against a dense search in f64 that shares no stepping rule with the kernels.

use glam::{DVec3, DVec4, Vec3};
use meniscus_frame::color::to_linear;
use meniscus_frame::noise::random;
use meniscus_tests::{Photo, Studio};

const SIZE: [u32; 2] = [64, 36];
const CAMERA: &str = "camera.position = [0, 0, 3.6]\n";

fn cloud(count: u32, radius: f64, seed: u32) -> Vec<DVec4> {
    let orb = |index| DVec4::from([0, 1, 2, 3].map(|part| 2.0 * f64::from(random(seed, 4 * index + part)) - 1.0));
    (0..count)
        .map(orb)
        .map(|it| (it.truncate() * DVec3::new(1.6, 0.9, 0.9)).extend(radius * (1.0 + 0.3 * it.w)))
        .collect()
}

fn photograph(studio: &mut Studio, orbs: &[DVec4], blend: f64, overrides: &[&str]) -> Photo {
    let rows: String = orbs.iter().map(|orb| format!("{},{},{},{}\n", orb.x, orb.y, orb.z, orb.w)).collect();
    let name = format!("{}.csv", studio.folder().read_dir().unwrap().count());
    studio.write(&name, format!("x,y,z,radius\n{rows}"));
    studio.photo(&format!("{CAMERA}[[orbs]]\nfile = '{name}'\nblend = {blend}"), overrides, SIZE)
}

/// The distance at which a unit ray first changes sides, sampled `step` apart wherever an orb acts.
fn search(orbs: &[DVec4], blend: f64, origin: DVec3, direction: DVec3, step: f64) -> Option<f64> {
    let chord = |orb: &DVec4| {
        let along = (orb.truncate() - origin).dot(direction);
        let half = ((orb.w + blend).powi(2) - (origin + along * direction).distance_squared(orb.truncate())).sqrt();
        (along + half > 0.0).then_some((along - half, along + half, *orb))
    };
    let mut near: Vec<_> = orbs.iter().filter_map(chord).collect();
    near.sort_by(|a, b| a.0.total_cmp(&b.0));
    let is_inside = |t: f64| {
        let gaps = near
            .iter()
            .filter(|it| it.0 < t && t < it.1)
            .map(|it| (origin + t * direction).distance(it.2.truncate()) - it.2.w);
        gaps.map(|gap| gap / blend.max(1e-12)).map(|x| 1.0 - 3.0 * x + 2.0 * x.max(0.0).powf(1.5)).sum::<f64>() >= 1.0
    };
    let (began_inside, mut t) = (is_inside(0.0), 0.0_f64);
    for &(entry, exit, _) in &near {
        t = t.max(entry);
        while t <= exit + step {
            if is_inside(t) != began_inside {
                return Some(t);
            }
            t += step;
        }
    }
    None
}

/// The share of pixels within `tolerance` of the search. Some must hit.
fn agreement(photo: &Photo, orbs: &[DVec4], blend: f64, tolerance: f64) -> f64 {
    assert!(photo.points().flatten().count() > 20);
    let agrees = |((origin, direction), found): &((DVec3, DVec3), Option<DVec3>)| {
        let (start, direction) = (origin + photo.camera.near * direction, direction.normalize());
        match (search(orbs, blend, start, direction, tolerance / 3.0), found) {
            (Some(t), Some(found)) => found.distance(start + t * direction) < tolerance,
            (expected, found) => expected.is_none() && found.is_none(),
        }
    };
    photo.rays().zip(photo.points()).filter(agrees).count() as f64 / photo.colors.len() as f64
}

#[test]
fn hybrid_finds_the_sum_in_plain_and_awkward_groups() {
    let mut studio = Studio::default();
    let with = |mut orbs: Vec<DVec4>, more: Vec<DVec4>| {
        orbs.extend(more);
        orbs
    };
    let cases = [
        ("a few", cloud(12, 0.25, 1), 0.25),
        ("a mist", cloud(2000, 0.04, 2), 0.04),
        ("a foam", cloud(1500, 0.1, 3), 0.1),
        (
            "a stray",
            with(cloud(500, 0.06, 4), vec![DVec4::new(30.0, 0.0, -1000.0, 40.0), DVec4::new(1e3, 0.0, 0.0, 0.06)]),
            0.06,
        ),
        ("a hundredfold spread", with(cloud(3000, 0.005, 5), with(cloud(60, 0.05, 6), cloud(3, 0.5, 7))), 0.02),
        ("a pile", vec![DVec4::new(0.1, 0.2, 0.3, 0.4); 1000], 0.4),
        ("the camera inside", with(cloud(300, 0.08, 8), vec![DVec4::new(0.0, 0.0, 3.0, 2.0)]), 0.1),
    ];
    for (name, orbs, blend) in cases {
        let photo = photograph(&mut studio, &orbs, blend, &["orbs.0.style=stylized"]);
        let share = agreement(&photo, &orbs, blend, 0.02 * blend);
        assert!(share > 0.997, "{name}: {share}");
    }
}

#[test]
fn the_lists_of_tiles_hold_the_surface_from_any_view() {
    // Orbs are some pixels wide here, so that lists neither overflow nor end early everywhere.
    let mut studio = Studio::default();
    let giant = DVec4::new(0.0, -30.5, 0.0, 30.0);
    let views: [&[&str]; 4] = [
        &[],
        &["camera.ortho_height=2"],
        &["camera.fov=120", "camera.position=[0.3, 0.2, 1.3]"],
        &["camera.fov=0.5", "camera.position=[100, 90, 180]"],
    ];
    for (seed, view) in (20..).zip(views) {
        let (mist, foam) = (cloud(150, 0.09, seed), cloud(900, 0.1, seed));
        for orbs in [[&mist[..], &[giant]].concat(), mist, foam] {
            let photo = photograph(&mut studio, &orbs, 0.09, &[view, &["orbs.0.style=stylized"]].concat());
            let share = agreement(&photo, &orbs, 0.09, 0.02 * 0.09);
            assert!(share > 0.997, "{} orbs with {view:?}: {share}", orbs.len());
        }
    }
}

#[test]
fn the_sampled_way_out_of_small_orbs_is_near_the_true_one() {
    // With no bending, the light that is left tells how far the ray went in the liquid.
    let clear = ["ior=1", "bounces=0", "color=[0.5, 0.5, 0.5]", "tint_depth=1"].map(|it| format!("orbs.0.{it}"));
    let plain = ["sky.color=[1, 1, 1]", "sun.strength=0", "render.msaa=false"];
    let overrides: Vec<_> = clear.iter().map(String::as_str).chain(plain).collect();
    let mut studio = Studio::default();
    for (orbs, blend) in [(cloud(2000, 0.04, 2), 0.04), (cloud(1500, 0.07, 3), 0.07), (cloud(1500, 0.1, 3), 0.1)] {
        let photo = photograph(&mut studio, &orbs, blend, &overrides);
        let error = |(((_, direction), entry), light): (((_, DVec3), Option<DVec3>), &Vec3)| {
            let (direction, step) = (direction.normalize(), 0.005 * blend);
            let start = entry? + 8.0 * step * direction;
            let way = 8.0 * step + search(&orbs, blend, start, direction, step)?;
            Some((f64::from(light.x.ln() / to_linear(Vec3::splat(0.5)).x.ln()) - way).abs() / blend)
        };
        let mut errors: Vec<_> = photo.rays().zip(photo.points()).zip(&photo.light).filter_map(error).collect();
        errors.sort_by(f64::total_cmp);
        let [half, most] = [0.5, 0.9].map(|share| errors[(share * errors.len() as f64) as usize]);
        let far_off = errors.iter().filter(|error| **error > 1.0).count() as f64 / errors.len() as f64;
        assert!(
            errors.len() > 1000 && half < 0.06 && most < 0.55 && far_off < 0.09,
            "{half}, {most} and {far_off} radii"
        );
    }
}

#[test]
fn trace_and_a_blend_of_zero_give_the_hard_union() {
    let (mut studio, orbs) = (Studio::default(), cloud(200, 0.15, 9));
    for (blend, kernel) in [(0.0, "orbs.0.kernel=hybrid"), (0.2, "orbs.0.kernel=trace")] {
        assert!(agreement(&photograph(&mut studio, &orbs, blend, &[kernel]), &orbs, 0.0, 1e-3) > 0.997, "{kernel}");
    }
}

#[test]
fn march_gives_the_same_surface_for_two_orbs() {
    let orbs = [DVec4::new(-0.55, 0.0, 0.0, 0.5), DVec4::new(0.5, 0.1, 0.0, 0.4)];
    let photo = photograph(&mut Studio::default(), &orbs, 0.4, &["orbs.0.kernel=march"]);
    assert!(agreement(&photo, &orbs, 0.4, 0.015) > 0.99);
}

#[test]
fn shuffling_the_orbs_changes_no_pixel() {
    let mut studio = Studio::default();
    for (count, radius) in [(20, 0.1), (900, 0.1), (40_000, 0.02)] {
        let mut orbs = cloud(count, radius, 10);
        let before = photograph(&mut studio, &orbs, radius, &[]);
        orbs.sort_by_key(|orb| meniscus_frame::noise::hash(orb.x.to_bits() as u32 ^ (orb.y.to_bits() >> 32) as u32));
        let after = photograph(&mut studio, &orbs, radius, &[]);
        assert!(before.coverage() > 0.0 && before.depths == after.depths && before.colors == after.colors);
    }
}

#[test]
fn a_group_large_enough_to_be_sorted_keeps_its_orbs_and_their_colours() {
    let mut studio = Studio::default();
    let orbs = cloud(300, 0.1, 12);
    let hidden = cloud(530_000, 0.02, 13).into_iter().map(|orb| orb * DVec4::new(9.0, 9.0, 9.0, 1.0) + 20.0 * DVec4::Z);
    let look = ["orbs.0.colors=['#ff0000', '#00ff00', '#0000ff']", "orbs.0.style=stylized", "render.msaa=false"];
    let [alone, among] =
        [orbs.clone(), orbs.into_iter().chain(hidden).collect()].map(|it| photograph(&mut studio, &it, 0.05, &look));
    assert!(alone.changed(&among).len() < 5 && alone.points().flatten().count() > 200);
}

#[test]
fn a_mesh_hides_an_orb_and_cuts_through_it() {
    let scene = "camera = { position = [0, 0, 5], ortho_height = 3 }\nsky.color = [1, 1, 1]
        mesh = [{ position = [0, 0, 0.5], size = [9, 9, 0.2], color = [1, 0, 0], unlit = true }]
        orbs = [{ spheres = [[0, 0, 0, 1]], style = 'stylized', color = [0, 1, 0] }]";
    let photo = Studio::default().photo(scene, &[], [60, 60]);
    assert_eq!(photo.coverage(), 1.0);
    for (point, color) in photo.points().flatten().zip(&photo.colors) {
        let on_orb = (1.0 - point.truncate().length_squared()).sqrt();
        assert!((point.z - on_orb.max(0.6)).abs() < 1e-3);
        assert!(point.truncate().length() < 0.86 || *color == Vec3::X);
        assert!(point.z < 0.7 || color.y > 0.1);
    }
}

#[test]
fn a_kernel_that_would_hang_the_device_is_refused_with_the_remedy() {
    let mut studio = Studio::default();
    let spheres: Vec<_> = cloud(30_000, 0.01, 11).iter().map(|orb| orb.as_vec4().to_array()).collect();
    let mut scene = studio.load(&format!("[[orbs]]\nkernel = 'march'\nspheres = {spheres:?}"), &[]);
    let refusal =
        scene.render(&mut studio.executor, &meniscus_player::Shot::new([1920, 1080].into(), 0.0)).unwrap_err();
    assert!(refusal.exit_code() == 2 && refusal.to_string().contains("Use the `hybrid` kernel"), "{refusal}");
}
