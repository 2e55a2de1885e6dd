//! Light through orbs, and orbs among other things.

use glam::{DVec3, Vec3};
use meniscus_frame::color::to_linear;
use meniscus_tests::{Studio, is_red};

pub fn fresnel(from: f64, to: f64, incidence: f64) -> f64 {
    let refraction = (from / to * incidence.sin()).asin();
    let across = (incidence - refraction).sin() / (incidence + refraction).sin();
    let along = (incidence - refraction).tan() / (incidence + refraction).tan();
    (across * across + along * along) / 2.0
}

#[test]
fn a_lone_orb_obeys_snell_fresnel_and_beer_lambert() {
    let mut studio = Studio::default();
    // The wall's light says where it was hit: red is x, green is y, and blue is 1.
    studio.write(
        "wall.glsl",
        "#include \"frame/material.glsl\"\nvec4 shade(Surface s) { return vec4(0.5 + 0.2 * s.offset.xy, 1, 1); }",
    );
    let scene = "camera = { position = [0, 0, 8], ortho_height = 4 }\nsky.color = [0, 0, 0]\nsun.strength = 0
        mesh = [{ shape = 'plane', position = [0, 0, -3], size = [3.6, 1, 3.6], rotation = [90, 0, 0], material.shader = 'wall.glsl' }]
        orbs = [{ spheres = [[0, 0, 0, 1]], color = [0.9, 0.8, 0.7], tint_depth = 1.5 }]";
    let tint = to_linear(Vec3::new(0.9, 0.8, 0.7)).as_dvec3();

    for (kernel, index) in [("hybrid", 1.333), ("hybrid", 1.5), ("trace", 1.333), ("march", 1.333)] {
        let photo =
            studio.photo(scene, &[&format!("orbs.0.kernel={kernel}"), &format!("orbs.0.ior={index}")], [96, 96]);
        let pixels = photo.rays().zip(&photo.light).filter(|((origin, _), _)| origin.truncate().length() < 0.7);
        for ((origin, _), light) in pixels {
            let incidence = origin.truncate().length().asin();
            let refraction = (incidence.sin() / index).asin();
            let (exit, turn) = (2.0 * refraction - incidence, 2.0 * (incidence - refraction));
            let landing = origin.truncate().normalize() * (exit.sin() - turn.tan() * (3.0 - exit.cos()));
            let through = (1.0 - fresnel(1.0, index, incidence)).powi(2) * tint.powf(2.0 * refraction.cos() / 1.5);
            let expected = through * (0.5 + 0.2 * landing).extend(1.0);
            assert!(light.as_dvec3().abs_diff_eq(expected, 0.004), "{kernel}: {light} for {expected} at {origin}");
        }
    }
}

#[test]
fn the_stylised_look_follows_its_formula() {
    let scene = "camera = { position = [0, 0, 8], ortho_height = 2 }\nsky.color = [1, 1, 1]\nsun.strength = 0
        orbs = [{ spheres = [[0, 0, 0, 1]], style = 'stylized', color = [0, 0, 0], rim = { bias = 0.1, scale = 1.5, power = 2 } }]";
    let photo = Studio::default().photo(scene, &[], [48, 48]);
    for ((origin, _), light) in photo.rays().zip(&photo.light) {
        let facing = (1.0 - origin.truncate().length_squared()).max(0.0).sqrt();
        assert!(facing < 0.5 || (f64::from(light.x) - (0.1 + 1.5 * (1.0 - facing).powi(2))).abs() < 0.01);
    }
}

#[test]
fn own_colours_mix_in_a_blend() {
    let scene = "camera = { position = [0, 0, 8], ortho_height = 4 }\nsky = { color = [1, 1, 1], visibility = 1e9 }\nsun.strength = 0
        [[orbs]]\nspheres = [[-1, 0, 0, 0.95], [1, 0, 0, 0.95]]\ncolors = [[1, 0, 0], [0, 0, 1]]
        style = 'stylized'\nrim = { bias = 0, scale = 0 }";
    let photo = Studio::default().photo(scene, &[], [41, 41]);
    let light = |x| photo.light[photo.index_of([x, 0.0, 0.0])];
    assert!(light(-1.7).abs_diff_eq(Vec3::X, 1e-6) && light(1.7).abs_diff_eq(Vec3::Z, 1e-6));
    assert!(light(0.0).abs_diff_eq(Vec3::new(0.5, 0.0, 0.5), 0.01));
}

#[test]
fn an_orb_is_seen_through_another_of_its_group_only_with_bounces_and_through_other_groups_always() {
    let mut studio = Studio::default();
    let stage = "camera = { position = [0, 0, 8], ortho_height = 4 }\nsky.color = [0.7, 0.7, 0.7]\nsun.strength = 0\n";
    let mut is_red_in_middle =
        |orbs: &str, change| is_red(studio.photo(&format!("{stage}{orbs}"), &[change], [21, 21]).color_at([0.0; 3]));
    let one_group =
        "[[orbs]]\nspheres = [[0, 0, 2, 1], [0, 0, -2, 1]]\nblend = 0.1\ncolors = [[1, 1, 1], [1, 0.1, 0.1]]";
    assert!(is_red_in_middle(one_group, "orbs.0.bounces=1") && !is_red_in_middle(one_group, "orbs.0.bounces=0"));

    let (near, far) = (
        "[[orbs]]\nspheres = [[0, 0, 2, 1]]\ncolor = [1, 1, 1]\n",
        "[[orbs]]\nspheres = [[0, 0, -2, 1]]\ncolor = [1, 0.1, 0.1]\n",
    );
    assert!(
        is_red_in_middle(&format!("{near}{far}"), "orbs.0.bounces=0")
            && is_red_in_middle(&format!("{far}{near}"), "orbs.0.bounces=0")
    );
}

/// A row of lone orbs along the view for each of 36 places, and any others.
fn rows_of_orbs(others: &[[f64; 4]]) -> String {
    let orb =
        |it: i32| [f64::from(it % 6) * 3.0 - 7.5, f64::from(it / 6 % 6) * 3.0 - 7.5, f64::from(it / 36) * -3.0, 1.0];
    let spheres = Vec::from_iter((0..4 * 36).map(orb).chain(others.iter().copied()));
    format!(
        "camera = {{ position = [0, 0, 20], ortho_height = 18 }}\nsky = {{ color = [1, 1, 1], visibility = 1e9 }}\nsun.strength = 0
        [[orbs]]\nspheres = {spheres:?}\nblend = 0.9\ncolor = [0.9, 0.9, 0.9]\ntint_depth = 2"
    )
}

#[test]
fn by_default_a_ray_crosses_three_of_many_orbs_by_each_way_of_finding_them() {
    let mut studio = Studio::default();
    let per_diameter = f64::from(to_linear(Vec3::splat(0.9)).x.ln());
    // Orbs far apart make a box too large for a volume.
    let far_apart = Vec::from_iter((1..9).map(|it| [900.0 * f64::from(it), 900.0, -900.0, 1.0]));
    for (others, size, tolerance) in [(&[][..], 96, 0.2), (&far_apart[..], 96, 0.02), (&far_apart[..], 300, 0.02)] {
        let photo = studio.photo(&rows_of_orbs(others), &["orbs.0.ior=1", "render.msaa=false"], [size; 2]);
        let errors = photo.rays().zip(&photo.light).filter_map(|((origin, _), light)| {
            let offset = (origin.truncate().rem_euclid(glam::DVec2::splat(3.0)) - 1.5).length();
            let diameters = 3.0 * (1.0 - offset * offset).sqrt();
            (offset < 0.7).then(|| (f64::from(light.x.ln()) / per_diameter - diameters).abs())
        });
        let worst = errors.fold(0.0, f64::max);
        assert!(worst > 0.0 && worst < tolerance, "{worst} diameters at {size} with {} others", others.len());
    }
}

#[test]
fn clear_orbs_of_any_size_vanish_under_an_even_sky() {
    let mut studio = Studio::default();
    let stage = ["sky.color=[1, 1, 1]", "sky.visibility=1e9", "sun.strength=0", "orbs.0.color=[1, 1, 1]"];
    for (scene, count) in [("cloud", 60), ("cloud", 20_000), ("stream", 100), ("stream", 20_000)] {
        let count = format!("orbs.0.workload.count={count}");
        let photo = studio.photo(scene, &[&stage[..], &[&count]].concat(), [96, 54]);
        let worst = photo.light.iter().map(|light| (*light - 1.0).abs().max_element()).fold(0.0, f32::max);
        assert!(photo.points().flatten().count() > 1000 && worst < 0.01, "{worst} in {scene} with {count}");
    }
}

#[test]
fn reference_loses_no_light_in_a_deep_mist() {
    let stage =
        ["sky.color=[1, 1, 1]", "sky.visibility=1e9", "sun.strength=0", "orbs.0.color=[1, 1, 1]", "camera.fov=3"];
    let more = ["orbs.0.workload.count=400000", "render.quality=reference", "render.samples=1"];
    let photo = Studio::default().photo("cloud", &[&stage[..], &more].concat(), [24, 24]);
    let mean = photo.light.iter().map(|light| light.y).sum::<f32>() / photo.light.len() as f32;
    assert!((mean - 1.0).abs() < 0.03, "{mean}");
}

#[test]
fn a_fine_mist_is_nearer_the_truth_with_bounces_and_their_blur() {
    let mut studio = Studio::default();
    let mist = ["orbs.0.workload.count=10000", "camera.fov=3", "render.bloom=0"];
    let mut shoot = |more: &[&str]| studio.photo("cloud", &[&mist[..], more].concat(), [48, 27]);
    let truth = shoot(&["render.quality=reference", "render.samples=24"]);
    // Bounces alone would trade the plain picture's error for as much grain.
    let [plain, bounced] = [shoot(&["orbs.0.bounces=0"]), shoot(&[])]
        .map(|photo| std::iter::zip(&photo.colors, &truth.colors).map(|(a, b)| a.distance_squared(*b)).sum::<f32>());
    assert!(bounced < 0.85 * plain, "{bounced} against {plain}");
}

#[test]
fn a_smooth_block_of_tiny_orbs_is_clear_and_not_milky() {
    let orb = |it: i32| [f64::from(it % 16) - 7.5, f64::from(it / 16 % 16) - 7.5, f64::from(it / 256), 1.0];
    let scene = format!(
        "camera = {{ position = [0, 0, 40], ortho_height = 32 }}\nsky = {{ color = [0, 0, 1], visibility = 1e9 }}\nsun.strength = 0
        mesh = [{{ position = [0, 0, -5], size = [40, 40, 1], color = [1, 0, 0], unlit = true }}]
        [[orbs]]\nspheres = {:?}\nblend = 1.5\ncolor = [1, 1, 1]",
        Vec::from_iter((0..256 * 14).map(orb))
    );
    let photo = Studio::default().photo(&scene, &[], [24, 24]);
    for ((origin, _), light) in
        photo.rays().zip(&photo.light).filter(|((origin, _), _)| origin.truncate().length() < 4.0)
    {
        assert!(light.x > 0.9 && light.z < 0.06, "{light} at {origin}");
    }
}

#[test]
fn a_large_orb_among_tiny_ones_shows_another_behind_it() {
    let mut studio = Studio::default();
    let mut through = |drops: i32| {
        let drop = |it: i32| [f64::from(it % 10) - 4.5, 3.0 + f64::from(it / 10), 0.0, 0.02];
        let scene = format!(
            "camera = {{ position = [0, 0, 9], ortho_height = 1 }}\nsky = {{ color = [1, 1, 1], visibility = 1e9 }}\nsun.strength = 0
            [[orbs]]\nspheres = {:?}\nblend = 0.01\ncolor = [0.5, 0.7, 0.9]\ntint_depth = 2",
            Vec::from_iter([[0.0, 0.0, 0.0, 1.0], [0.0, 0.0, -3.0, 1.0]].into_iter().chain((0..drops).map(drop)))
        );
        studio.photo(&scene, &[], [15, 15]).light[15 * 7 + 7]
    };
    // The linear colour squared, by Beer and Lambert's law, and a little that the surfaces mirror.
    for light in [through(0), through(100)] {
        assert!(light.abs_diff_eq([0.046, 0.2, 0.62].into(), 0.04), "{light}");
    }
}

#[test]
fn a_mist_dims_what_an_orb_shows_of_it_by_the_orbs_in_the_way() {
    let mut studio = Studio::default();
    // They are spread evenly through a box 40 m square, and their outlines add up to an eighth of that.
    let orb = |it: i32| {
        let [x, y, z] = [0.819_172_5, 0.671_043_6, 0.549_700_5].map(|step| (step * f64::from(it)).fract());
        [40.0 * x - 20.0, 40.0 * y - 20.0, -5.0 - 20.0 * z, 0.1]
    };
    let mut through = |bounces: u32| {
        let scene = format!(
            "camera = {{ position = [0, 0, 9], ortho_height = 0.06 }}\nsky = {{ color = [1, 1, 1], visibility = 1e9 }}\nsun.strength = 0
            [[orbs]]\nspheres = {:?}\nblend = 0.01\ncolor = [0.5, 0.5, 0.5]\ntint_depth = 0.2\nbounces = {bounces}",
            Vec::from_iter([[0.0, 0.0, 0.0, 0.1]].into_iter().chain((0..6400).map(orb)))
        );
        studio.photo(&scene, &[], [3, 3]).light[4].x
    };
    // An orb lets about three tenths through.
    let share = through(2) / through(0);
    assert!((share - (1.0 - 0.7 / 8.0)).abs() < 0.04, "{share}");
}

#[test]
fn orbs_show_in_the_water_and_through_it_and_refract_it() {
    let mut studio = Studio::default();
    let scene = "camera.position = [0, 1.6, 9]\nsky.color = [0.5, 0.5, 0.5]
        water = [{ waves.amplitude = 0, ripples.strength = 0, absorption = [0, 0, 0], turbidity = 0.05, deep = [0, 0, 0], foam.distance = 0 }]
        orbs = [{ spheres = [[-2, 0.7, -6, 0.6], [2, -0.8, 4, 0.5]], style = 'stylized', color = [1, 0, 0], rim.scale = 0 }]";
    let photo = studio.photo(scene, &["camera.fov=60"], [128, 96]);
    assert!(is_red(photo.color_at([-2.0, -0.7, -6.0])), "the reflection");
    assert!(is_red(photo.color_through_water([2.0, -0.8, 4.0])), "the sunken orb");

    let over_red_water = "camera.position = [0, 6, 1]\nsky.color = [0.5, 0.5, 0.5]
        water = [{ style = 'toon', deep = [1, 0, 0] }]\norbs = [{ spheres = [[0, 2, 0, 0.6]], color = [1, 1, 1] }]";
    let photo = studio.photo(over_red_water, &[], [48, 48]);
    let index = photo.index_of([0.0, 2.0, 0.0]);
    assert!(
        is_red(photo.colors[index]) && photo.points().nth(index).flatten().unwrap().distance(2.0 * DVec3::Y) < 0.61
    );
}

#[test]
fn no_step_of_a_merge_changes_the_picture_much_more_than_its_neighbours() {
    let mut studio = Studio::default();
    let text = "camera.position = [0, 0.5, 3.4]\nrender = { bloom = 0, shadow_size = 0 }\nsky.clouds = 0
        [[orbs]]\nspheres = [[-0.45, 0, 0, 0.5], [0.85, 0, 0, 0.3]]\nblend = 0.2\nmotion = { cohesion = 0.7, reach = 1, merging = 3 }";
    let mut scene = studio.load(text, &[]);
    let photos: Vec<_> = (0..330).map(|frame| studio.shoot(&mut scene, [64, 40], f64::from(frame) / 60.0)).collect();
    let changes: Vec<_> = photos.windows(2).map(|pair| pair[0].difference(&pair[1])).collect();
    for (frame, run) in changes.windows(5).enumerate() {
        assert!(run[2] < 2.0 * (run[0] + run[1] + run[3] + run[4]) / 4.0 + 1e-4, "{run:?} at frame {frame}");
    }

    let radius = (0.5_f64.powi(3) + 0.3_f64.powi(3)).cbrt();
    let nearest = photos[329].points().flatten().max_by(|a, b| a.z.total_cmp(&b.z)).unwrap();
    let center = DVec3::X * nearest.x;
    assert!(photos[329].points().flatten().all(|it| (it.distance(center) - radius).abs() < 0.03), "one orb is left");
    assert_eq!(studio.shoot(&mut scene, [64, 40], 2.0).colors, photos[120].colors, "going back in one leap");
}

#[test]
fn an_attractor_pulls_a_rope_along_its_path() {
    let text = "camera = { position = [0, 0, 9], ortho_height = 8 }\n[[orbs]]\nscatter = { count = 60, extent = [1, 1, 1] }\nradius = 0.1
        style = 'stylized'\n[orbs.motion]\nmerging = 0\n[[orbs.motion.attractor]]\nlength = 2
        path = [{ position = [0, 0, 0] }, { time = 1, position = [-3, 2, 0] }, { time = 3, position = [3, 2, 0] }]";
    let photo = Studio::default().photo(text, &["still=3"], [64, 64]);
    let columns: std::collections::HashSet<_> =
        photo.points().flatten().map(|point| (2.0 * point.x).floor() as i32).collect();
    assert!(
        photo.points().flatten().all(|point| (point.y - 2.0).abs() < 0.6)
            && (-5..5).all(|column| columns.contains(&column))
    );
}

#[test]
fn a_sequence_keeps_its_framing_and_thickness_and_its_memory_flat() {
    let mut studio = Studio::default();
    // The first file is empty. Later ones have a row that stays, and a changing crowd whose spacing varies.
    for file in 0..500 {
        let row = (0..8).map(|x| format!("{x},0,0\n"));
        let crowd = (0..file % 60)
            .map(|n| format!("{},{},0\n", f64::from(n % 8) * (0.7 + f64::from(file) / 1000.0), 5 + n / 8));
        studio.write(
            &format!("f_{file}.csv"),
            format!("x,y,z\n{}", row.chain(crowd).filter(|_| file > 0).collect::<String>()),
        );
    }
    let mut scene = studio.load("[[orbs]]\nfile = 'f_*.csv'\nstyle = 'stylized'", &[]);
    let empty = studio.shoot(&mut scene, [24, 24], 0.0);
    assert_eq!(empty.points().flatten().count(), 0);

    let (mut row, mut memory) = (None, Vec::new());
    for frame in 1..500 {
        let photo = studio.shoot(&mut scene, [24, 24], f64::from(frame) / 60.0);
        let thickness = photo.points().flatten().filter(|point| point.y < 2.0).count();
        assert!(photo.camera == empty.camera && thickness > 10 && *row.get_or_insert(thickness) == thickness);
        memory.push(studio.executor.device().memory_use().bytes);
    }
    assert!(memory[400..].iter().max() <= memory[..120].iter().max());
}

#[test]
fn orbs_that_hardly_blend_look_as_plain_spheres_do_with_no_speckle() {
    let scene =
        "floor = true\nrender.msaa = false\n[[orbs]]\nspheres = [[0, 1, 0, 1], [2.4, 0.6, 0, 0.6], [-1.2, 1, -2, 0.8]]";
    let mut studio = Studio::default();
    let plain = studio.photo(scene, &["orbs.0.kernel=trace", "orbs.0.blend=0"], [128, 96]);
    for blend in ["orbs.0.blend=0", "orbs.0.blend=1e-5", "orbs.0.blend=1e-3"] {
        let photo = studio.photo(scene, &[blend], [128, 96]);
        let specks = std::iter::zip(&photo.colors, &plain.colors).filter(|(a, b)| !a.abs_diff_eq(**b, 0.02)).count();
        assert!(photo.coverage() > 0.3 && specks < 20, "{blend}: {specks} specks");
    }
}
