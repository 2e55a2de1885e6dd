//! The light that solids hide from each other and send to each other in `traced`.

use glam::Vec3;
use meniscus_tests::Studio;

/// A white floor from above, beside a long wall 1 m high whose face is at x = 0.
fn floor_by_wall(sky: f32, wall: &str) -> String {
    format!(
        "render = {{ quality = 'traced', samples = 4, occlusion = 10 }}\nsun.strength = 0
        camera = {{ position = [1, 5, 0.0001], target = [1, 0, 0], ortho_height = 2 }}
        sky = {{ color = [{sky}, {sky}, {sky}], visibility = 1e9 }}
        [[mesh]]\nshape = 'plane'\nsize = [40, 1, 40]\ncolor = [1, 1, 1]\nroughness = 1
        [[mesh]]\nposition = [-0.5, 0.5, 0]\nsize = [1, 1, 40]\n{wall}"
    )
}

/// The share of the floor's light that comes from that wall, at a distance from it.
fn view_factor(distance: f64) -> f32 {
    (0.5 - 0.5 * distance / distance.hypot(1.0)) as f32
}

#[test]
fn a_wall_hides_the_sky_and_sends_its_own_light_by_its_view_factor() {
    let mut studio = Studio::default();
    let shaded = studio.photo(&floor_by_wall(1.0, "unlit = true\ncolor = [0, 0, 0]"), &[], [64, 64]);
    let lit = studio.photo(&floor_by_wall(0.0, "unlit = true\ncolor = [1, 0, 0]"), &[], [64, 64]);
    for distance in [0.2, 0.5, 1.0, 1.7] {
        let (point, share) = ([distance, 0.0, 0.0], view_factor(distance));
        let (kept, sent) = (shaded.light_at(point), lit.light_at(point));
        assert!(kept.abs_diff_eq(Vec3::splat(1.0 - share), 0.025), "{kept} at {distance}");
        assert!(sent.abs_diff_eq(share * Vec3::X, 0.025), "{sent} at {distance}");
    }
}

#[test]
fn one_sample_of_a_large_picture_finds_the_same_shade_with_fewer_rays_at_every_pixel() {
    let scene = floor_by_wall(1.0, "unlit = true\ncolor = [0, 0, 0]");
    let photo = Studio::default().photo(&scene, &["render.samples=1"], [731, 727]);
    let on_floor = photo.points().zip(&photo.light).filter_map(|(point, light)| Some((point?.x, light)));
    let misses = Vec::from_iter(on_floor.filter(|(x, _)| *x > 0.1).map(|(x, it)| (it.x - 1.0 + view_factor(x)).abs()));
    let worst = misses.iter().copied().fold(0.0, f32::max);
    // Each of the 64 directions either meets the wall or does not.
    assert!(misses.len() > 400_000 && worst < 4.0 / 64.0, "{worst}");
}

#[test]
fn a_short_reach_darkens_a_crease_and_leaves_open_ground() {
    let scene = floor_by_wall(1.0, "unlit = true\ncolor = [0, 0, 0]");
    let mut studio = Studio::default();
    let [plain, occluded] =
        [0.0, 0.8].map(|reach| studio.photo(&scene, &[&format!("render.occlusion={reach}")], [64, 64]));
    let [crease, open] = [0.05, 1.5].map(|x| occluded.light_at([x, 0.0, 0.0]).z / plain.light_at([x, 0.0, 0.0]).z);
    assert!((0.5..0.75).contains(&crease) && open == 1.0, "{crease} and {open}");
}

#[test]
fn white_solids_under_a_white_sky_hide_nothing_from_each_other() {
    let photo = Studio::default().photo(&floor_by_wall(1.0, "color = [1, 1, 1]\nroughness = 1"), &[], [64, 64]);
    for distance in [0.05, 0.5, 1.5] {
        let light = photo.light_at([distance, 0.0, 0.0]);
        assert!(light.abs_diff_eq(Vec3::ONE, 0.025), "{light} at {distance}");
    }
}

#[test]
fn a_solid_that_is_cut_off_from_the_sky_goes_dark_in_every_channel() {
    let scene = "render = { quality = 'traced', samples = 1, occlusion = 10 }\nsun.strength = 0\nsky.color = [1, 1, 1]
        camera = { position = [0, 0.1, 1], target = [0, 0, 0], fov = 5 }
        [[mesh]]\nshape = 'plane'\nsize = [9, 1, 9]\ncolor = [1, 0.9, 0]\nroughness = 0.4
        [[mesh]]\nposition = [0, 0.3, 0]\nsize = [9, 0.1, 9]\nunlit = true\ncolor = [0, 0, 0]";
    let mut studio = Studio::default();
    let [open, covered] = [0, 10]
        .map(|reach| studio.photo(scene, &[&format!("render.occlusion={reach}")], [32, 32]).light_at([0.0, 0.0, 0.0]));
    assert!(open.z > 0.1 && (covered / open).max_element() < 0.05, "{covered} of {open}");
}
