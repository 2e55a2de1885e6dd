//! The faults that users of other water systems report.

use glam::{Vec3, Vec3Swizzles};
use meniscus_tests::{Photo, Studio, is_red};

const STEEP: &str = "waves = { amplitude = 0.6, wavelength = 6, steepness = 1 }";

#[test]
fn a_pole_in_front_is_not_refracted_outside_its_outline() {
    let scene = "camera.position = [0, 3, 6]\nrender.shadow_size = 0\nwater = [{ reflection = false, refraction = 4, ripples.strength = 0.3 }]
        mesh = [{ shape = 'plane', position = [0, -1.5, 0], size = [90, 1, 90], color = [0.6, 0.8, 0.8] },
                { position = [0, 2, 2], size = [0.3, 3, 0.3], color = [1, 0, 0], unlit = true }]";
    let mut studio = Studio::default();
    for msaa in ["render.msaa=true", "render.msaa=false"] {
        let (red, black) =
            (studio.photo(scene, &[msaa], [128, 96]), studio.photo(scene, &[msaa, "mesh.1.color=[0,0,0]"], [128, 96]));
        let outline = studio.photo(scene, &[msaa, "water=[]"], [128, 96]);
        let dark_outline = studio.photo(scene, &[msaa, "water=[]", "mesh.1.color=[0,0,0]"], [128, 96]);
        assert!(!red.changed(&black).is_empty());
        assert!(red.changed(&black).iter().all(|&index| outline.light[index] != dark_outline.light[index]), "{msaa}");
    }
}

#[test]
fn a_hovering_cube_gets_no_foam_halo() {
    let scene = "camera.position = [2, 4, 6]\nsky.color = [0, 0, 0]\nwater = [{ style = 'toon' }]
        mesh = [{ position = [0, 0.75, 0], rotation = [0, 20, 10], color = [0, 0, 0], unlit = true }]";
    let mut studio = Studio::default();
    for msaa in ["render.msaa=true", "render.msaa=false"] {
        let photo = studio.photo(scene, &[msaa], [96, 96]);
        assert!(photo.color_at([1.5, 0.0, 0.0]).z > 0.3, "there is water");
        assert!(
            photo.colors.iter().all(|color| color.x < 0.03) && photo.color_at([0.0, 0.75, 0.0]) == Vec3::ZERO,
            "{msaa}"
        );
    }
}

#[test]
fn shore_foam_is_equally_wide_from_every_side() {
    let mut studio = Studio::default();
    // Even noise of 0.5 ends the foam at a depth of 0.4 * 0.5 / 0.777, on a beach that falls 1 in 5 towards +z.
    image::RgbImage::from_pixel(1, 1, image::Rgb([128; 3])).save(studio.folder().join("even.png")).unwrap();
    let scene = "water = [{ style = 'toon', foam.texture = 'even.png' }]
        mesh = [{ shape = 'plane', size = [40, 1, 40], rotation = [11.31, 0, 0], color = [0, 0, 0], unlit = true }]";
    let cameras = [[0.0, 2.07, 7.73], [0.0, 5.66, 5.66], [0.0, 8.0, 0.0], [0.0, 5.66, -5.66], [7.73, 2.07, 0.0]];
    for (position, lens) in
        cameras.map(|it| (it, "camera.fov=40")).into_iter().chain([(cameras[1], "camera.ortho_height=6")])
    {
        let photo = studio.photo(scene, &[&format!("camera.position={position:?}"), lens], [200, 400]);
        let foam = photo
            .points()
            .zip(&photo.colors)
            .filter_map(|(point, color)| point.filter(|it| color.x > 0.75 && it.x.abs() < 1.0));
        let width = foam.map(|point| point.z).fold(0.0, f64::max);
        assert!((width / (5.0 * 0.4 * 0.502 / 0.777) - 1.0).abs() < 0.08, "{width} m from {position:?}, {lens}");
    }
}

#[test]
fn the_reflection_has_nothing_from_below_and_stays_attached_in_a_swell() {
    let mut studio = Studio::default();
    let text = "camera.position = [0, 1.8, 9]\nsky.color = [0, 0, 0]\nsun.strength = 0
        water = [{ turbidity = 100, foam.distance = 0, ripples.strength = 0, waves = { amplitude = 0.3, wavelength = 12, count = 1 } }]
        mesh = [{ size = [1.5, 8, 0.5], color = [1, 0, 0], unlit = true }, { position = [2.5, -1.2, 0], color = [0, 1, 0], unlit = true }]";
    let mut scene = studio.load(text, &[]);
    for time in [0.0, 0.5, 1.0, 1.5, 2.0, 2.5] {
        let photo = studio.shoot(&mut scene, [128, 128], time);
        assert!(photo.light.iter().all(|light| light.y < 0.002));
        let foot = photo.index_of([0.0, scene.surface([0.0, 0.25].into(), time).unwrap().height, 0.25]);
        assert!((0..12).all(|row| photo.light[foot + 128 * row].x > 0.03), "a gap at {time} s");
    }
}

#[test]
fn a_pool_at_the_edge_of_the_screen_has_no_dark_fringe() {
    let scene = "camera.position = [0, 3, 2]\nsky.color = [0.7, 0.7, 0.7]\nsun.strength = 0
        water = [{ refraction = 5, ripples.strength = 0.3, waves.amplitude = 0 }]
        mesh = [{ shape = 'plane', position = [0, -1.5, 0], size = [90, 1, 90], color = [0.7, 0.7, 0.7], unlit = true }]";
    let photo = Studio::default().photo(scene, &[], [64, 64]);
    let middle = photo.color_at([0.0; 3]).z;
    assert!(photo.coverage() == 1.0 && photo.colors.iter().all(|color| color.z > 0.93 * middle));
}

#[test]
fn no_background_leaks_between_patches_or_bodies_as_the_camera_moves() {
    let mut studio = Studio::default();
    let stage = "sky = { color = [1, 0, 0], visibility = 1e9 }\nrender.msaa = false
        camera.keys = [{ time = 0, position = [-3, 4, 3], target = [-2, 0, 0] }, { time = 5, position = [4, 2, -1], target = [3, 0, -3] }]\n";
    let body = |keys: &str| format!("[[water]]\nstyle = 'toon'\n{STEEP}\n{keys}\n");
    let halves = body("position = [-15, 0, 0]") + &body("position = [15, 0, 0]");
    for water in [body("endless = true"), body("endless = true\ntessellation = false"), halves] {
        let mut scene = studio.load(&format!("{stage}{water}"), &[]);
        for step in 0..6 {
            assert!(
                !studio.shoot(&mut scene, [200, 150], f64::from(step)).colors.into_iter().any(is_red),
                "{water} at {step} s"
            );
        }
    }
}

#[test]
fn probed_height_matches_drawn_height_within_a_centimetre() {
    let mut studio = Studio::default();
    let text = format!("camera.position = [0, 12, 0]\n[[water]]\nstyle = 'toon'\n{STEEP}");
    let cases: [&[&str]; 5] = [
        &["camera.ortho_height=12"],
        &["camera.position=[0,5,6]", "water.0.endless=true"],
        &["water.0.tessellation=false", "water.0.size=[16,16]"],
        &["water.0.waves.count=16"],
        &["water.0.waves.kind=sine"],
    ];
    for overrides in cases {
        let mut scene = studio.load(&text, overrides);
        let photo = studio.shoot(&mut scene, [256, 256], 3.7);
        let errors =
            photo.points().flatten().map(|point| (point.y - scene.surface(point.xz(), 3.7).unwrap().height).abs());
        let worst = errors.reduce(f64::max).unwrap();
        assert!(worst < 0.01, "{worst} m with {overrides:?}");
    }
}

#[test]
fn waves_move_as_smoothly_a_week_in_and_100_km_out() {
    let mut studio = Studio::default();
    // The second difference over time is tiny for smooth motion, and as large as the first for motion in steps.
    let mut roughness = |x: f64, start: f64| {
        let text = format!(
            "camera = {{ position = [{x}, 3, 4], target = [{x}, 0, 0] }}\nrender.bloom = 0\n[[water]]\nendless = true\nglint = 0"
        );
        let mut scene = studio.load(&text, &[]);
        let [a, b, c]: [Photo; 3] = [0.0, 0.002, 0.004].map(|delay| studio.shoot(&mut scene, [64, 48], start + delay));
        let ratio = |value: &dyn Fn(&Photo, usize) -> f32| {
            let sum = |term: &dyn Fn(usize) -> f32| (0..a.depths.len()).map(|index| term(index).abs()).sum::<f32>();
            sum(&|at| value(&a, at) - 2.0 * value(&b, at) + value(&c, at)) / sum(&|at| value(&a, at) - value(&c, at))
        };
        [ratio(&|photo, at| photo.depths[at]), ratio(&|photo, at| photo.light[at].z)]
    };
    let (fresh, worn) = (roughness(0.0, 0.0), roughness(1e5, 7.0 * 86_400.0 - 0.001));
    assert!(fresh[0] < 0.1 && worn[0] < 0.1 && worn[1] < 1.5 * fresh[1] + 0.05, "{fresh:?} became {worn:?}");
}
