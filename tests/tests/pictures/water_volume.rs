//! Water takes light by the length of a ray that is really in it.

use glam::{DVec2, Vec3};
use meniscus_tests::Studio;

/// In the dark, a white card loses `FOG * absorption` a metre to water that is seen from within or from the side.
const FOG: f32 = 0.6;
const ABSORPTION: f32 = 0.4;
const DARK: &str = "sky.color = [0, 0, 0]\nsun.strength = 0\nrender.shadow_size = 0";
const CLEAR: &str = "waves.amplitude = 0\nripples.strength = 0\nfoam.distance = 0\nturbidity = 0
    absorption = [0.4, 0, 0]\nunderwater = { wobble = 0, vignette = 0 }";

/// The metres of water between a camera and a card, from how much red is left of it.
fn metres_to_card(studio: &mut Studio, [camera, card]: [[f64; 3]; 2], tables: &str, per_metre: f32) -> f32 {
    let scene = format!(
        "{DARK}\ncamera = {{ position = {camera:?}, target = {card:?}, fov = 10 }}
        [[mesh]]\nposition = {card:?}\nsize = [0.1, 0.1, 0.1]\ncolor = '#ffffff'\nunlit = true\n{tables}"
    );
    let photo = studio.photo(&scene, &[], [33, 33]);
    let Vec3 { x: red, z: blue, .. } = photo.light[photo.index_of(card)];
    assert!(blue > 0.9, "the card is hidden");
    (blue / red).ln() / per_metre
}

#[test]
fn fog_follows_the_wet_length_through_tanks_masks_and_outlines() {
    let mut studio = Studio::default();
    studio.write("wedge.obj", "v -2 0 -2\nv -2 0 2\nv 2 0 -2\nf 1 2 3\n");
    let tank = |z: f64| format!("[[water]]\nposition = [0, 0, {z}]\nsize = [3, 2]\ndepth = 2\n{CLEAR}\n");
    let mask = "[[mesh]]\nname = 'air'\nposition = [0, -1, 0.5]\nsize = [1, 1, 0.5]\n[[mask]]\nmesh = 'air'\n";
    let wedge = format!("[[mesh]]\nname = 'w'\nfile = 'wedge.obj'\n[[water]]\nnode = 'w'\ndepth = 2\n{CLEAR}");
    let on_floor = format!(
        "[[mesh]]\nshape = 'plane'\nposition = [0, -2, 0]\nsize = [9, 1, 9]\n[[water]]\nsize = [3, 2]\n{CLEAR}"
    );
    for (name, from, tables, expected) in [
        ("from the side", 5.0, tank(0.0), 2.0),
        ("from within", 0.5, tank(0.0), 1.5),
        ("on a floor", 5.0, on_floor, 2.0),
        ("two tanks", 5.0, tank(0.0) + &tank(3.0), 4.0),
        ("from one tank through another", 3.0, tank(0.0) + &tank(3.0), 3.0),
        ("past a mask", 5.0, tank(0.0) + mask, 1.5),
        ("from a mask", 0.5, tank(0.0) + mask, 1.25),
        ("an outline", 5.0, wedge, 2.0),
    ] {
        let found = metres_to_card(&mut studio, [[0.0, -1.0, from], [0.0, -1.0, -3.0]], &tables, FOG * ABSORPTION);
        assert!((found - expected).abs() < 0.08, "{name}: {found} m for {expected}");
    }
    let found = metres_to_card(&mut studio, [[0.0, -3.0, 5.0], [0.0, -3.0, -3.0]], &tank(0.0), FOG * ABSORPTION);
    assert!(found.abs() < 0.01, "under the tank: {found} m");
}

#[test]
fn a_surface_absorbs_only_down_to_the_bottom_of_its_water() {
    let mut studio = Studio::default();
    let river = format!("[[river]]\npoints = [[-9, 0, 0], [9, 0, 0]]\ntrails = 0\nthickness = 0.5\n{CLEAR}");
    for (tables, expected) in [(format!("[[water]]\nsize = [3, 3]\ndepth = 1\n{CLEAR}"), 1.0), (river, 0.5)] {
        let found = metres_to_card(&mut studio, [[0.0, 3.0, 0.01], [0.0, -4.0, 0.0]], &tables, ABSORPTION);
        assert!((found - expected).abs() < 0.05, "{found} m for {expected}");
    }
}

#[test]
fn a_camera_in_a_river_has_its_fog_and_sees_its_surface_from_below() {
    let mut studio = Studio::default();
    let river = format!("[[river]]\npoints = [[-9, 0, 0], [9, 0, 0]]\nwidth = 3\ntrails = 0\n{CLEAR}");
    for (card, expected) in [([4.0, -0.3, 0.0], 3.95), ([0.0, -0.3, 4.0], 1.5)] {
        let found = metres_to_card(&mut studio, [[0.0, -0.3, 0.0], card], &river, FOG * ABSORPTION);
        // A card in the water has also lost some of the light on its way down.
        let sunk = if card[2] == 0.0 { 0.7 * 0.3 / FOG } else { 0.0 };
        assert!((found - sunk - expected).abs() < 0.2, "{found} m for {expected}");
    }
    let looking_up = "camera = { position = [0, -0.5, 0], target = [0.01, 1, 0], fov = 130 }\nsky.color = [1, 1, 1]";
    let photo = studio.photo(&format!("{looking_up}\n{river}"), &["sun.strength=0"], [48, 48]);
    let [window, mirror] = [0.0, 0.9].map(|x| photo.light[photo.index_of([x, 0.0, 0.0])].z);
    assert!(window > 2.0 * mirror, "Snell's window is {window}, and beyond it {mirror}");
}

#[test]
fn a_crate_at_sea_stays_there_under_a_river_and_one_in_that_river_floats() {
    let mut studio = Studio::default();
    for level in [0.0, 3.0] {
        let scene = format!(
            "camera = {{ position = [0, 1.5, 10], target = [0, 1.5, 0], ortho_height = 6 }}
            body = [{{ mesh = 'crate' }}]\nwater = [{{ endless = true, waves.amplitude = 0 }}]
            river = [{{ points = [[-8, 3, 0], [8, 3, 0]], speed = 0.01, banks.enabled = false }}]
            mesh = [{{ name = 'crate', position = [0, {level}, 0], size = [1, 0.5, 1], color = '#ff0000', unlit = true }}]"
        );
        let mut scene = studio.load(&scene, &[]);
        let photo = studio.shoot(&mut scene, [32, 96], 4.0);
        assert!(meniscus_tests::is_red(photo.color_at([0.0, level + 0.12, 0.5])), "it left the level {level}");
        assert!((scene.surface(DVec2::ZERO, 0.0).unwrap().height - 3.0).abs() < 0.05);
    }
}

#[test]
fn a_sun_that_has_set_lights_nothing() {
    let mut studio = Studio::default();
    let scene = "sky.color = [0.1, 0.1, 0.1]\nsun.elevation = -20\nwater = [{}]\nmesh = [{ position = [0, -1, 0] }]";
    for camera in ["camera.position=[0, 2, 5]", "camera.position=[0, -1, 5]"] {
        let [set, none] = ["sun.strength=5", "sun.strength=0"].map(|sun| studio.photo(scene, &[camera, sun], [32, 32]));
        assert!(set.coverage() > 0.2 && set.light == none.light);
    }
}
