//! What rays find of a scene, against what is drawn of it and against geometry.

use glam::Vec3;
use meniscus_frame::noise::random;
use meniscus_player::Shot;
use meniscus_tests::{Photo, Studio, is_red, particles};

const TRACED: &str = "render = { quality = 'traced', samples = 1, occlusion = 0, msaa = false }\n";
const CAPTURED: &str = "render.quality=captured";

/// The share of the pixels whose depths differ by more than a share.
fn depth_misses(a: &Photo, b: &Photo, tolerance: f32) -> f64 {
    a.depths.iter().zip(&b.depths).filter(|(a, b)| (*a - *b).abs() > tolerance * a.min(**b)).count() as f64
        / a.depths.len() as f64
}

#[test]
fn rays_meet_random_meshes_where_they_are_drawn_however_far_from_the_origin() {
    let mut studio = Studio::default();
    for seed in 0..6 {
        let far = [0.0, 37.0, 3e6][seed as usize % 3];
        let mut scene = format!("{TRACED}camera = {{ position = [{far}, 3, 7], target = [{far}, 0, 0] }}\n");
        for index in 0..12 {
            let lots = |part: u32, scale: f64| {
                [0, 1, 2].map(|axis| scale * f64::from(random(seed, 9 * index + 3 * part + axis)))
            };
            let (shape, [x, y, z]) =
                (["box", "sphere", "cone", "plane", "ice", "boat"][index as usize % 6], lots(0, 4.0));
            let (size, count) = (if index == 0 { [2.0, 0.0, 2.0] } else { lots(1, 2.0) }, [1, 9][index as usize / 10]);
            scene += &format!(
                "[[mesh]]\nshape = '{shape}'\nposition = {:?}\nsize = {size:?}\nrotation = {:?}\nscatter.count = {count}\n",
                [far + x - 2.0, y - 2.0, z - 2.0],
                lots(2, 360.0)
            );
        }
        let (traced, drawn) = (studio.photo(&scene, &[], [96, 64]), studio.photo(&scene, &[CAPTURED], [96, 64]));
        assert!(traced.coverage() > 0.08 && depth_misses(&traced, &drawn, 2e-3) < 0.004, "seed {seed}");
    }
}

#[test]
fn rays_meet_waves_rivers_orbs_and_moving_bodies_where_they_are_drawn() {
    let mut studio = Studio::default();
    let cases: [(_, &[_], _); 4] = [
        (
            "open_sea",
            &["water.0.waves={ count = 16, amplitude = 2.3, wavelength = 24, steepness = 1, spread = 55 }"],
            0.03,
        ),
        ("buoyancy_demo", &[], 0.03),
        ("river_demo", &["river.0.style=pbr", "water.0.style=pbr"], 0.02),
        ("orb_pool", &[], 0.01),
    ];
    for (name, changes, tolerance) in cases {
        let [traced, drawn] = ["render.quality=traced", CAPTURED].map(|quality| {
            let mut scene =
                studio.load(name, &[changes, &[quality, "render.samples=1", "render.shadow_size=0"]].concat());
            studio.shoot(&mut scene, [16, 9], 0.0);
            studio.shoot(&mut scene, [96, 54], 0.3)
        });
        let misses = depth_misses(&traced, &drawn, tolerance);
        assert!(traced.coverage() > 0.4 && misses < 0.03, "{name}: {misses}");
    }
}

#[test]
fn a_ray_finds_the_texture_finish_and_light_that_are_drawn() {
    let mut studio = Studio::default();
    let texel = |x: u32, y: u32| image::Rgba([(4 * x) as u8, (4 * y) as u8, 90, 255]);
    image::RgbaImage::from_fn(64, 64, texel).save(studio.folder().join("map.png")).unwrap();
    let view =
        "camera = { position = [0.3, 2, 1], target = [0, 0, 0] }\nlight = [{ position = [1, 1, 0], strength = 0.3 }]";
    let mut scene = format!(
        "{TRACED}{view}\n[[mesh]]\nshape = 'plane'\nsize = [3, 1, 3]\ntexture = 'map.png'\nrotation = [0, 30, 0]\n"
    );
    for (index, finish) in
        ["rock", "sand", "wood", "tiles", "checker", "stripes", "paper", "oak", "stone", "spiral", "mist", "steel"]
            .iter()
            .enumerate()
    {
        let place = [0.4 * (index % 4) as f64 - 0.6, 0.01, 0.4 * (index / 4) as f64 - 0.4];
        scene += &format!(
            "[[mesh]]\nshape = 'plane'\nposition = {place:?}\nsize = [0.3, 1, 0.3]\nfinish = '{finish}'\nshadow = false\n"
        );
    }
    let (traced, drawn) = (studio.photo(&scene, &[], [96, 96]), studio.photo(&scene, &[CAPTURED], [96, 96]));
    assert!(traced.difference(&drawn) < 0.012, "{}", traced.difference(&drawn));
}

#[test]
fn every_liquid_and_glass_shows_what_is_off_screen_and_what_lies_beyond_another() {
    let mut studio = Studio::default();
    let drops = Vec::from_iter(particles::ball(6.0, 1).iter().map(|point| 0.2 * *point));
    let clear = "absorption = [0, 0, 0]\nturbidity = 0\nripples.strength = 0\nfoam.distance = 0\nwaves.amplitude = 0";
    let kinds = |studio: &Studio, y: f64| {
        [
            format!("[[water]]\nposition = [0, {y}, 0]\nsize = [4, 4]\ndepth = 1\n{clear}"),
            format!(
                "[[river]]\npoints = [[-4, {}, 0], [4, {}, 0]]\nwidth = 4\nbanks.enabled = false\n{clear}",
                y + 0.3,
                y - 0.3
            ),
            format!("[[orbs]]\nspheres = [[0, {y}, 0, 1.2]]\ncolor = [1, 1, 1]"),
            studio.skin(&particles::moved(&drops, [0.0, y, 0.0])) + "\ncolor = [1, 1, 1]",
            format!("[[mesh]]\nposition = [0, {y}, 0]\nsize = [4, 0.3, 4]\ntransmission = 1"),
        ]
    };
    let view = "camera = { position = [0, 6, 0.0001], target = [0, 0, 0], fov = 6 }\nsky.color = [0, 0, 0]\nsun.strength = 0\n";
    let red = |y| format!("[[mesh]]\nposition = [0, {y}, 0]\nsize = [40, 0.1, 40]\nunlit = true\ncolor = [1, 0, 0]\n");
    for (number, upper) in kinds(&studio, 0.0).iter().enumerate() {
        let mirrored = studio.photo(&format!("{TRACED}{view}{}{upper}", red(8)), &[], [8, 8]).mean_light();
        assert!((0.015..0.09).contains(&mirrored.x) && mirrored.y == 0.0, "{upper} mirrors {mirrored}");

        let lower = "[[orbs]]\nspheres = [[0, -4, 0, 1.5]]\ncolor = [0.7354, 1, 1]\ntint_depth = 3\n";
        let [alone, both] =
            ["", lower].map(|lower| studio.photo(&format!("{TRACED}{view}{}{upper}\n{lower}", red(-8)), &[], [8, 8]));
        let kept = both.mean_light().x / alone.mean_light().x;
        assert!(
            alone.mean_light().x > 0.5 && (0.45..0.53).contains(&kept),
            "kind {number} lets {kept} of an orb through"
        );
    }
}

#[test]
fn shadows_are_as_sharp_a_kilometre_away_as_at_the_cameras_feet_and_holes_let_light_through() {
    let post = |z: f64, look| {
        format!("[[mesh]]\nposition = [0, {}, {z}]\nsize = [{1}, {1}, {1}]\n{look}\n", -0.2 * z, -0.05 * z)
    };
    let ground = "[[mesh]]\nshape = 'plane'\nsize = [9000, 1, 9000]\ncolor = [1, 1, 1]\nroughness = 1\n";
    let mut studio = Studio::default();
    for z in [-1.0, -1000.0] {
        let view = format!("camera = {{ position = [0, {}, 0], target = [0, 0, {z}], fov = 6 }}", -0.5 * z);
        for (look, passed) in [("", 0.0), ("opacity = 0.5", 0.25), ("shadow = false", 1.0)] {
            let scene = format!(
                "{TRACED}{view}\nsky = {{ color = [0, 0, 0], visibility = 1e9 }}\nsun.elevation = 90\n{ground}{}",
                post(z, look)
            );
            let photo = studio.photo(&scene, &[], [96, 24]);
            let [within, beside] = [0.02, 0.03].map(|share| photo.light_at([share * z, 0.0, z]).x);
            assert!((within / beside - passed).abs() < 0.01, "{z} {look}: {within} and {beside}");
        }
    }
}

#[test]
fn a_users_material_is_drawn_over_the_rays_picture_and_is_grey_to_other_rays() {
    let mut studio = Studio::default();
    studio.write(
        "red.glsl",
        "#include \"frame/material.glsl\"\nvec4 shade(Surface surface) { return vec4(1.0, 0.0, 0.0, 1.0); }",
    );
    let scene = format!(
        "{TRACED}camera = {{ position = [0, 0, 6], target = [0, 0, 0] }}\nsky.color = [0, 0, 1]\nsun = {{ azimuth = 180, elevation = 20 }}
        [[mesh]]\nsize = [3, 3, 0.1]\nmaterial.shader = 'red.glsl'
        [[mesh]]\nposition = [0.8, 0, 1]\nsize = [0.5, 0.5, 0.1]\ntransmission = 1\nshadow = false"
    );
    let photo = studio.photo(&scene, &[], [48, 48]);
    assert!(is_red(photo.color_at([-0.8, 0.0, 0.0])) && photo.colors[0] == Vec3::Z);
    let through_glass = photo.light_at([0.8, 0.0, 1.05]);
    assert!(through_glass.y > 0.8 * through_glass.x && through_glass.y > 0.2, "{through_glass}");
    assert!((photo.depths[photo.index_of([-0.8, 0.0, 0.0])] - 5.95).abs() < 1e-3);
    assert!((photo.depths[photo.index_of([0.8, 0.0, 1.05])] - 4.95).abs() < 1e-3);
}

#[test]
fn a_picture_in_several_bands_is_whole_and_an_empty_scene_is_the_sky() {
    let mut studio = Studio::default();
    let scene = format!(
        "{TRACED}sky.color = [0, 0, 1]\nsun.strength = 0\ncamera = {{ position = [0, 0, 3], target = [0, 0, 0] }}\n"
    );
    assert!(studio.photo(&scene, &[], [3, 5]).colors.iter().all(|color| *color == Vec3::Z));
    let ball = scene + "[[mesh]]\nshape = 'sphere'\nunlit = true\ncolor = [1, 0, 0]\nsize = [2, 2, 2]";
    let photo = studio.photo(&ball, &[], [701, 803]);
    for ((origin, direction), color) in photo.rays().zip(&photo.colors) {
        let miss = origin.cross(direction.normalize()).length();
        assert!(
            (miss - 1.0).abs() < 0.003 || *color == if miss < 1.0 { Vec3::X } else { Vec3::Z },
            "{color} at {miss}"
        );
    }
}

#[test]
fn late_legs_that_go_in_one_pass_find_the_same_light() {
    let mut studio = Studio::default();
    let set = "floor = true\ncamera = { position = [1, 2, 5], target = [0, 1, 0], fov = 35 }\n";
    let pane = "\n[[mesh]]\nposition = [0, 1, 1.6]\nsize = [2, 2, 0.2]\nrotation = [0, 30, 0]\ntransmission = 1\n";
    let drop = Vec::from_iter(particles::ball(6.0, 1).iter().map(|point| 0.15 * *point));
    let skin = studio.skin(&particles::moved(&drop, [0.0, 1.0, 0.0]));
    let ice = "[[mesh]]\nshape = 'ice'\nposition = [0, 1, 0]\nsize = [1.5, 1.5, 1.5]\ntransmission = 1";
    for (quality, body, passes) in [("traced", ice, 1), ("reference", &skin[..], 2)] {
        let scene = format!("render = {{ quality = '{quality}', samples = 1 }}\n{set}{body}{pane}");
        let [apart, fused] = [false, true].map(|fuses| {
            let (change, shot) = (format!("render.fuse_legs={fuses}"), Shot::new([40, 40].into(), 0.0));
            let plan = studio.load(&scene, &[&change]).plan(studio.executor.capabilities(), &shot).unwrap();
            let fused = plan.passes.iter().filter(|pass| pass.name.starts_with("rays.fused"));
            assert_eq!(fused.count(), if fuses { passes } else { 0 });
            assert_eq!(plan.passes.iter().any(|pass| &*pass.name == "rays.search"), fuses && body == skin);
            studio.photo(&scene, &[&change], [40, 40]).light
        });
        let misses = apart.iter().zip(&fused).filter(|(a, b)| !a.abs_diff_eq(**b, 0.01 * a.max_element())).count();
        assert!(misses < 8, "{misses} pixels differ in {quality}");
    }
}

#[test]
fn rays_that_stop_searching_under_an_endless_sea_miss_nothing_that_a_lake_shows() {
    let scene = format!(
        "{TRACED}camera = {{ position = [0, 2, 5], target = [0, 0, 0], fov = 30 }}
        [[mesh]]\nposition = [0, -0.8, 0]\nsize = [8, 0.2, 6]\nrotation = [0, 0, 25]\ncolor = [1, 0, 0]
        [[mesh]]\nshape = 'sphere'\nposition = [-0.8, 0.2, 0]
        [[water]]\nsize = [400, 400]\ndepth = 50\nwaves.amplitude = 0.2\nfoam.distance = 0.2"
    );
    let mut studio = Studio::default();
    let [lake, sea] = [false, true].map(|it| studio.photo(&scene, &[&format!("water.0.endless={it}")], [96, 64]));
    assert!(
        lake.colors.iter().any(|color| is_red(*color)) && sea.difference(&lake) < 1e-3,
        "{}",
        sea.difference(&lake)
    );
}
