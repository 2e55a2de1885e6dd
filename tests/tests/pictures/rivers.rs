//! Rivers as they are drawn, queried and edited.

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use meniscus_pack::{Color, Grip, Interface};
use meniscus_player::{Override, Scene};
use meniscus_tests::{Photo, Studio};

const FROM_ABOVE: &str = "camera = { position = [0, 20, 0.001], target = [0, 0, 0], ortho_height = 10 }
    sky.color = '#ff0000'
    render.bloom = 0";
/// Flat colours, with no foam.
const PLAIN: &str = "style = 'toon'\n foam.distance = 0";

fn scene(river: &str) -> String {
    format!("{FROM_ABOVE}\n[[river]]\n{PLAIN}\nbanks.enabled = false\ntrails = 0\n{river}")
}

fn whiteness(photo: &Photo, points: impl Iterator<Item = [f64; 3]>) -> usize {
    points.filter(|point| photo.color_at(*point).min_element() > 0.8).count()
}

#[test]
fn the_probed_height_is_the_drawn_height_with_and_without_tessellation() {
    let river = "points = [[-7, 1, -2], [-2, 0.8, 2], [2, 0.1, -2], [7, 0, 2]]
        widths = [2, 3, 1.5, 2.5]
        waves = { amplitude = 0.2, wavelength = 2.5 }";
    let mut studio = Studio::default();
    for change in ["river.0.tessellation=true", "river.0.tessellation=false", "river.0.flow=wind"] {
        let mut scene = studio.load(&scene(river), &[change]);
        let photo = studio.shoot(&mut scene, [160, 100], 1234.5);
        let probed = |point: DVec3| Some((scene.surface(point.xz(), 1234.5)?.height - point.y).abs());
        let errors: Vec<_> = photo.points().flatten().filter_map(probed).collect();
        assert!(errors.len() > 3000 && errors.iter().all(|error| *error < 0.01), "{change}");
    }
}

#[test]
fn the_normal_is_that_of_the_queried_heights_and_the_flow_turns_with_the_bend() {
    let scene = Studio::default().load(&scene("width = 3\n waves.amplitude = 0.1"), &[]);
    let surface = |at: DVec2| scene.surface(at, 3.0).unwrap();
    for at in [DVec2::new(-4.0, 2.0), DVec2::new(0.0, 3.1), DVec2::new(4.0, 2.0)] {
        let slope = |step: DVec2| (surface(at + 1e-4 * step).height - surface(at - 1e-4 * step).height) / 2e-4;
        assert!(surface(at).normal.abs_diff_eq(DVec3::new(-slope(DVec2::X), 1.0, -slope(DVec2::Y)).normalize(), 0.02));
        assert!(surface(at).flow.x > 0.7 && (surface(at).flow.z + 0.13 * at.x).abs() < 0.15, "{}", surface(at).flow);
    }
}

#[test]
fn a_hairpin_and_a_waterfall_show_one_even_sheet() {
    let mut studio = Studio::default();
    for points in [
        "[[-7, 0, -0.3], [2, 0, -0.3], [2.3, 0, 0], [2, 0, 0.3], [-7, 0, 0.3]]",
        "[[-7, 2, 0], [0, 2, 0], [0, 2, 0], [0, 0, 0], [7, 0, 0]]",
    ] {
        let photo = studio.photo(
            &scene(&format!("width = 3\n foam.color = [0.02, 0.26, 0.6]\n points = {points}")),
            &[],
            [160, 100],
        );
        let inside = (0..80 * 20).map(|it| [f64::from(it % 80) / 10.0 - 5.5, 0.0, f64::from(it / 80) / 10.0 - 1.0]);
        assert!(
            inside.into_iter().all(|point| photo.color_at(point).abs_diff_eq(Vec3::new(0.02, 0.26, 0.6), 0.02)),
            "{points}"
        );
    }
}

#[test]
fn thickness_gives_it_sides_and_tints_change_along_it() {
    let river = "points = [[-7, 0, 0], [7, 0, 0]]\n thicknesses = [0.5, 3]\n tints = ['#ffffff', '#ff00ff']";
    let photo = Studio::default().photo(&scene(river), &["camera.position=[0, 0, 20]"], [160, 100]);
    let is_water = |point| photo.depths[photo.index_of(point)] < 19.01;
    assert!(is_water([-6.5, -0.3, 1.0]) && !is_water([-6.5, -0.8, 1.0]) && is_water([6.5, -2.7, 1.0]));
    assert!(photo.color_at([-6.5, -0.3, 1.0]).y > 0.7 && photo.color_at([6.8, -0.3, 1.0]).y < 0.1);
}

#[test]
fn foam_trails_behind_a_rock_and_not_before_it() {
    let river =
        "points = [[-8, 0, 0], [8, 0, 0]]\n width = 4\n speed = 1.5\n foam.scale = 1\n [[mesh]]\n shape = 'sphere'";
    let photo = Studio::default().photo(&scene(river), &["river.0.trails=1"], [160, 100]);
    let patch = |x: f64| (0..150).map(move |it| [x + f64::from(it % 15) / 10.0, 0.0, f64::from(it / 15) / 10.0 - 0.45]);
    assert!(whiteness(&photo, patch(0.6)) > 40 && whiteness(&photo, patch(-2.4)) == 0);
}

#[test]
fn it_joins_a_lake_and_another_river_with_no_step_and_no_line() {
    let lake = format!("[[water]]\n{PLAIN}\n position = [5, 0, 0]\n size = [10, 10]\n waves.amplitude = 0.15");
    let trunk = format!(
        "[[river]]\n{PLAIN}\n trails = 0\n banks.enabled = false\n points = [[1.5, 0, -6], [1.5, 0, 6]]\n width = 3"
    );
    let mut studio = Studio::default();
    for receiver in [lake, trunk] {
        let source = scene(&format!("points = [[-8, 0.1, 0], [0, 0.1, 0]]\n{receiver}"));
        let mut scene = studio.load(&source, &["river.0.foam.distance=0.4"]);
        let photo = studio.shoot(&mut scene, [160, 100], 1.0);
        let line: Vec<_> = (-30..28).map(|step| photo.index_of([f64::from(step) / 10.0 + 0.05, 0.0, 0.05])).collect();
        assert!(line.iter().all(|&index| photo.depths[index] < meniscus_frame::Picture::NOTHING), "it is all water");
        for pair in line.windows(2) {
            assert!((photo.depths[pair[0]] - photo.depths[pair[1]]).abs() < 0.02);
            assert!(photo.colors[pair[0]].abs_diff_eq(photo.colors[pair[1]], 0.02));
        }
    }
}

#[test]
fn generated_banks_hold_the_water_unless_the_scene_has_its_own_ground() {
    let mut studio = Studio::default();
    let source = format!("{FROM_ABOVE}\n[[river]]\n points = [[-9, 0, 0], [9, 0, 0]]");
    let photo = studio.photo(&source, &[], [80, 50]);
    let height = |z| 20.0 - photo.depths[photo.index_of([0.0, 0.0, z])];
    assert!(height(0.0).abs() < 0.05 && height(1.3) > 0.05 && height(-1.3) > 0.05);
    assert!(studio.load(&format!("{source}\n[[mesh]]"), &[]).draws_named("banks").is_empty());
}

/// A user who does one thing to one handle.
struct Gesture {
    handle: &'static str,
    grip: Grip,
    edits: Vec<Override>,
}

impl Interface for Gesture {
    fn button(&mut self, _: &str, _: &str) -> meniscus_pack::Press {
        meniscus_pack::Press::Idle
    }

    fn time(&self) -> f64 {
        0.0
    }
    fn is_held(&self, _: &str) -> bool {
        false
    }
    fn pointer_ray(&self) -> Option<(DVec3, DVec3)> {
        None
    }
    fn shows_gizmos(&self) -> bool {
        true
    }
    fn line(&mut self, _: DVec3, _: DVec3, _: Color) {}
    fn point(&mut self, _: DVec3, _: Color) {}
    fn hint(&mut self, _: &str) {}
    fn handle(&mut self, name: &str, _: DVec3, _: Color) -> Grip {
        if name == self.handle { self.grip } else { Grip::Idle }
    }
    fn edit(&mut self, key: &str, value: serde_json::Value) {
        self.edits.push(Override::new(&Vec::from_iter(key.split('.').map(String::from)), &value));
    }
}

#[test]
fn gestures_edit_points_handles_and_widths_and_keep_the_lists_in_step() {
    let mut studio = Studio::default();
    let mut scene = studio.load(&scene("points = [[0, 0, 0], [6, 0, 0]] # kept"), &[]);
    let mut act = |scene: &mut Scene, handle, grip| {
        let (mut gesture, mut source) = (Gesture { handle, grip, edits: Vec::new() }, scene.source().clone());
        scene.interact(&mut gesture);
        gesture.edits.into_iter().for_each(|edit| source.set(edit));
        *scene = studio.library.load(source).unwrap();
        scene.value()["river"][0].clone()
    };
    assert_eq!(act(&mut scene, "river.0.width.1", Grip::Dragged(DVec3::new(6.0, 0.0, 2.0)))["widths"][1], 4.0);
    let river = act(&mut scene, "river.0.new.0", Grip::Clicked);
    assert!(river["points"][1][0] == 3.0 && river["widths"][1] == 3.0);
    assert_eq!(act(&mut scene, "river.0.point.1", Grip::Dragged(DVec3::new(3.0, 0.0, 5.0)))["points"][1][2], 5.0);
    assert!(scene.surface(DVec2::new(3.0, 5.0), 0.0).is_some());
    assert_eq!(act(&mut scene, "river.0.before.1", Grip::Dragged(DVec3::new(1.0, 0.0, 5.0)))["handles"][1][0], 2.0);
    let river = act(&mut scene, "river.0.point.0", Grip::RightClicked);
    assert!(["points", "widths", "handles"].iter().all(|key| river[key].as_array().unwrap().len() == 2));
    assert!(scene.source().edited_text().unwrap().contains("# kept"));
}

#[test]
fn its_banks_leave_a_sheer_fall_in_view() {
    let scene = "camera = { position = [12, 1.5, 0], target = [0, 1.5, 0], fov = 25 }
        [[river]]\npoints = [[-6, 3, 0], [0, 3, 0], [0, 0, 0], [6, 0, 0]]\nstyle = 'toon'";
    let mut studio = Studio::default();
    let [banked, bare] =
        ["true", "false"].map(|it| studio.photo(scene, &[&format!("river.0.banks.enabled={it}")], [64, 64]));
    for (y, z) in [0.5, 1.5, 2.6].into_iter().flat_map(|y| [-0.6, 0.0, 0.6].map(|z| (y, z))) {
        let pixel = banked.index_of([0.0, y, z]);
        assert!(bare.depths[pixel] < 13.0 && banked.depths[pixel] == bare.depths[pixel], "it is buried at {y}, {z}");
    }
}

#[test]
fn no_foam_from_the_banks_crosses_a_junction() {
    let river = |points, width, depth| {
        format!(
            "[[river]]\npoints = {points}\nwidth = {width}\nbanks.depth = {depth}\nstyle = 'toon'\nfoam.distance = 0\nwaves.amplitude = 0\n"
        )
    };
    let rivers = river("[[-9, 0, 0], [9, 0, 0]]", 3.0, 0.8) + &river("[[0, 0, -9], [0, 0, -0.5]]", 2.0, 0.4);
    let scene = format!("camera = {{ position = [0, 20, -1], target = [0, 0, -1], ortho_height = 4 }}\n{rivers}");
    let mut studio = Studio::default();
    let [foamy, calm] = [1, 0].map(|it| {
        studio.photo(&scene, &[&format!("river.0.trails={it}"), &format!("river.1.trails={it}")], [128, 128])
    });
    let foam = Vec::from_iter(foamy.changed(&calm).into_iter().filter_map(|pixel| foamy.points().nth(pixel)?));
    assert!(foam.len() > 20 && foam.iter().all(|at| at.x.abs() > 0.9 || at.z < -1.5), "{} pixels of foam", foam.len());
}

#[test]
fn a_fall_sheds_spray_that_gathers_at_its_foot_and_none_over_the_calm_above() {
    const FALL: &str = "camera = { position = [0, 4, 60], target = [0, 4, 0], ortho_height = 32 }
        sky.color = [0, 0, 0]\nwind.speed = 0\nrender = { msaa = false, shadow_size = 0, bloom = 0, samples = 1 }
        [[river]]\npoints = [[-15, 8, 0], [0, 8, 0], [0.01, 0, 0], [15, 0, 0]]\nwidth = 3\nbanks.enabled = false";
    let mut studio = Studio::default();
    for quality in ["render.quality=captured", "render.quality=traced"] {
        let [dry, sprayed] =
            ["river.0.spray=0", "river.0.spray=1"].map(|it| studio.photo(FALL, &[quality, it], [64; 2]));
        let gain = |x, y| (sprayed.light_at([x, y, 0.0]) - dry.light_at([x, y, 0.0])).element_sum();
        let [foot, away, above] = [gain(1.6, 0.8), gain(12.0, 0.8), gain(-8.0, 8.8)];
        assert!(foot > 0.1 && away < 0.1 * foot && above.abs() < 1e-3, "{quality}: {foot} {away} {above}");
    }
}
