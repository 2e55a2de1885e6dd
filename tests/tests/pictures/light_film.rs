//! Samples: of a saved picture, of a window's frames, and of the layers for compositing.

use glam::{UVec2, Vec3, Vec4};
use meniscus_player::{Scene, Sequence, Shot};
use meniscus_tests::Studio;

/// A white wall from x = 0 rightwards, 4 m from the camera, in darkness.
const EDGE: &str = "render.quality = 'traced'\nsky.color = [0, 0, 0]\ncamera = { position = [0, 0, 4], target = [0, 0, 0], fov = 28.0725 }
    [[mesh]]\nname = 'wall'\nposition = [5, 0, -0.005]\nsize = [10, 10, 0.01]\nunlit = true\ncolor = [1, 1, 1]\n";
const SIZE: [u32; 2] = [64, 64];
/// At the wall.
const PIXELS_PER_METRE: f32 = 32.0;

/// The width in pixels of the linear ramp that has as much grey in it as a row has.
fn blur_of(light: &[Vec3]) -> f32 {
    let column = |x: usize| light.iter().skip(x).step_by(64).sum::<Vec3>().x / 64.0;
    6.0 * (0..64).map(|x| column(x) * (1.0 - column(x))).sum::<f32>()
}

fn window_frame(studio: &mut Studio, scene: &mut Scene, time: f64) -> Vec<Vec3> {
    let mut shot = Shot::new(SIZE.into(), time);
    shot.live = true;
    let (mut graph, picture) = scene.declare(&mut studio.executor, &shot).unwrap();
    let ticket = graph.download(picture.radiance);
    studio.executor.run(graph).unwrap().take(ticket).texels().into_iter().map(Vec4::truncate).collect()
}

fn mean_gap(a: &[Vec3], b: &[Vec3]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a.distance(*b)).sum::<f32>() / a.len() as f32
}

#[test]
fn samples_cover_a_pixel_the_lens_and_the_shutter_evenly() {
    let mut studio = Studio::default();
    let shifted = studio.photo(EDGE, &["render.samples=64", "mesh.0.position=[5.01, 0, -0.005]"], SIZE);
    assert!((shifted.light[32].x - (1.0 - 0.01 * PIXELS_PER_METRE)).abs() < 0.03, "{}", shifted.light[32]);

    let lens = ["render.samples=64", "camera.aperture=0.4"];
    assert!(blur_of(&studio.photo(EDGE, &lens, SIZE).light) < 0.1);
    // Focused halfway, its circle of confusion is as wide as the lens. A disc's edge has 0.86 of a ramp's grey.
    let blur = blur_of(&studio.photo(EDGE, &[&lens[..], &["camera.target=[0,0,2]"]].concat(), SIZE).light);
    assert!((blur / (0.865 * 0.4 * PIXELS_PER_METRE) - 1.0).abs() < 0.04, "{blur}");
    // On a dark wall, 16 samples of a thin bright line leave no gaps between their copies.
    let wall =
        format!("{EDGE}[[mesh]]\nposition = [0, 0, -0.02]\nsize = [10, 10, 0.01]\nunlit = true\ncolor = [0, 0, 0]");
    let line = ["mesh.0.position=[0.004, 0, 0]", "mesh.0.size=[0.03125, 10, 0.001]", "camera.target=[0,0,2]"];
    let light = studio.photo(&wall, &[&line[..], &["render.samples=16", "camera.aperture=0.8"]].concat(), SIZE).light;
    let row = Vec::from_iter(light[32 * 64..][..64].iter().map(|it| it.x));
    // Sharp copies would give each pixel 0, or at least 1.25 times the most that the disc's chord does.
    let radius = 0.4 * PIXELS_PER_METRE;
    let chord = |x: usize| 2.0 * (1.0 - ((x as f32 - 31.6) / radius).powi(2)).sqrt() / (std::f32::consts::PI * radius);
    assert!((row.iter().sum::<f32>() - 1.0).abs() < 0.03, "{row:?}");
    assert!((23..41).all(|x| (row[x] / chord(x) - 1.0).abs() < 0.4), "{row:?}");

    let keys = "camera.keys=[{ time = 0, position = [-1, 0, 4], target = [-1, 0, 0] }, { time = 2, position = [1, 0, 4], target = [1, 0, 0] }]";
    let mut scene = studio.load(EDGE, &["render.samples=64", "camera.shutter=0.2", keys]);
    let travel = (scene.camera(SIZE.into(), 1.1).position - scene.camera(SIZE.into(), 0.9).position).x as f32;
    let blur = blur_of(&studio.shoot(&mut scene, SIZE, 0.9).light);
    assert!(travel > 0.15 && (blur / (travel * PIXELS_PER_METRE) - 1.0).abs() < 0.04, "{blur}");
}

#[test]
fn one_sample_takes_more_rays_on_the_outline_of_a_lens_or_glass() {
    let mut studio = Studio::default();
    let room = "render = { quality = 'traced', samples = 1 }\nsky.color = [1, 1, 1]\nsun.strength = 0
        camera = { position = [0, 0, 4], target = [0, 0, 0], fov = 28.0725 }\n";
    let ink = "color = [0, 0, 0]\ntint_depth = 0.001\nior = 1.001";
    // The cone that touches a ball of radius 0.8, at the camera's target.
    let radius = PIXELS_PER_METRE * 4.0 * 0.2_f32.asin().tan();
    let open_share = |pixel: u32| {
        let place = |step: u32| UVec2::new(16 * (pixel % 64) + step % 16, 16 * (pixel / 64) + step / 16).as_vec2();
        (0..256).filter(|step| ((place(*step) + 0.5) / 16.0 - 32.0).length() > radius).count() as f32 / 256.0
    };
    let exact = Vec::from_iter((0..64 * 64).map(|pixel| Vec3::splat(open_share(pixel))));
    for ball in
        ["[[orbs]]\nspheres = [[0, 0, 0, 0.8]]", "[[mesh]]\nshape = 'sphere'\nsize = [1.6, 1.6, 1.6]\ntransmission = 1"]
    {
        let [smooth, again, stepped] = ["render.msaa=true", "render.msaa=true", "render.msaa=false"]
            .map(|change| studio.photo(&format!("{room}{ball}\n{ink}"), &[change], SIZE).light);
        let [smooth_gap, stepped_gap] = [&smooth, &stepped].map(|light| mean_gap(light, &exact));
        assert!(smooth == again && smooth_gap < 0.5 * stepped_gap, "{smooth_gap} and {stepped_gap} for {ball}");
    }
}

#[test]
fn a_saved_picture_is_the_same_whatever_came_before_and_however_it_is_submitted() {
    let mut studio = Studio::default();
    let changes =
        ["render={ quality = 'traced', samples = 2 }", "orbs=[{ spheres = [[0, 1, 0, 0.7]], shadow = false }]"];
    let mut fresh = studio.load("buoyancy_demo", &changes);
    let expected = studio.shoot(&mut fresh, SIZE, 0.5);
    let mut used = studio.load("buoyancy_demo", &changes);
    window_frame(&mut studio, &mut used, 1.5);
    studio.shoot(&mut used, SIZE, 0.2);
    studio.executor.longest_submission = Some(std::time::Duration::from_millis(1));
    assert!(expected.coverage() > 0.5 && studio.shoot(&mut used, SIZE, 0.5).light == expected.light);
}

#[test]
fn a_window_starts_with_one_sample_converges_at_rest_and_leaves_no_ghost_on_moving_water() {
    let mut studio = Studio::default();
    let mut pictures = |quality: &str, times: &[f64]| {
        let mut scene = studio.load("swimming_pool", &[quality, "render.samples=1"]);
        let frames = Vec::from_iter(times.iter().map(|time| window_frame(&mut studio, &mut scene, *time)));
        let saved = [1, 16].map(|samples| {
            let mut shot = Shot::new(SIZE.into(), times[times.len() - 1]);
            shot.samples = Some(samples);
            studio.take(&mut scene, shot).light
        });
        (frames, saved)
    };
    let (frames, [single, converged]) = pictures("render.quality=reference", &[1.0; 16]);
    assert!(frames[0] == single && mean_gap(&frames[15], &converged) < 0.35 * mean_gap(&single, &converged));

    let (frames, [single, converged]) =
        pictures("render.quality=traced", &Vec::from_iter((0..16).map(|frame| f64::from(frame) / 60.0)));
    let [now, aliased, stale] = [&frames[15], &single, &frames[5]].map(|frame| mean_gap(frame, &converged));
    assert!(now < aliased && now < 0.8 * stale, "{now}, {aliased} and {stale}");
}

#[test]
fn layers_give_coverage_the_liquid_the_normal_and_the_motion_of_the_camera_and_of_a_body() {
    let mut studio = Studio::default();
    let falling =
        "[[mesh]]\nname = 'crate'\nposition = [-0.5, 0.6, -0.1]\nsize = [0.4, 0.4, 0.2]\n[[body]]\nmesh = 'crate'\n";
    let keys = "camera.keys=[{ time = 0, position = [0, 0, 4], target = [0, 0, 0] }, { time = 1, position = [0.5, 0, 4], target = [0.5, 0, 0] }]";
    let mut scene = studio.load(
        &format!("{EDGE}{falling}[[orbs]]\nspheres = [[0.6, 0, 1, 0.2]]"),
        &[keys, "mesh.0.position=[5.3, 0, 0]"],
    );
    let mut places = |scene: &mut Scene, time| {
        (studio.shoot(scene, SIZE, time), scene.draws_named("crate")[0].transform.translation)
    };
    let ((before, was), (now, is)) = (places(&mut scene, 0.3 - 1.0 / 60.0), places(&mut scene, 0.3));

    let mut shot = Shot::new(SIZE.into(), 0.3);
    shot.layers = true;
    let frame = scene.render(&mut studio.executor, &shot).unwrap();
    let (matte, normal) = (frame.matte.unwrap().texels(), frame.normal.unwrap().texels());
    let at = |point: [f64; 3]| matte[now.index_of(point)];
    assert_eq!(
        [at([-0.5, -0.8, 0.0]), at([0.8, 0.7, 0.0]), at([0.6, 0.0, 1.0])].map(|it| [it.x, it.y]),
        [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0]]
    );
    assert!(normal[now.index_of([0.8, 0.7, 0.0])].truncate().abs_diff_eq(Vec3::Z, 1e-3));
    let pan = (before.camera.position.x - now.camera.position.x) as f32 * PIXELS_PER_METRE;
    let fall = (was.y - is.y) as f32 * PIXELS_PER_METRE;
    assert!(pan < -0.1 && fall > 1.0);
    for (point, down) in [([0.8, 0.7, 0.0], 0.0), (is.to_array(), fall)] {
        assert!(
            (at(point).z - pan).abs() < 0.02 && (at(point).w - down).abs() < 0.02,
            "{} for {pan} and {down}",
            at(point)
        );
    }
}

#[test]
fn a_transparent_picture_has_straight_alpha_as_png_and_its_layers_as_exr() {
    let mut studio = Studio::default();
    let changes =
        ["render.transparent=true", "render.samples=32", "sky.color=[0,0,1]", "mesh.0.position=[5.015, 0, -0.005]"];
    let mut scene = studio.load(EDGE, &changes);
    let [png, exr] = ["cutout.png", "cutout.exr"].map(|name| {
        let mut sequence = Sequence::new(Shot::new(UVec2::from(SIZE), 0.0), studio.folder().join(name));
        sequence.shot.layers = name.ends_with("exr");
        sequence.render(&mut scene, &mut studio.executor).unwrap();
        sequence.picture
    });
    let [sky, edge, wall] = [10, 32, 50].map(|x| image::open(&png).unwrap().into_rgba8()[(x, 9)].0);
    assert!(
        sky == [0; 4] && wall == [255; 4] && edge[..3].iter().all(|it| *it >= 253) && edge[3].abs_diff(133) < 12,
        "{edge:?}"
    );
    let layers = exr::prelude::read_all_flat_layers_from_file(exr).unwrap().layer_data;
    let names = Vec::from_iter(layers[0].channel_data.list.iter().map(|channel| channel.name.to_string()));
    assert_eq!(names, ["A", "B", "G", "R", "liquid.Y", "motion.X", "motion.Y", "normal.X", "normal.Y", "normal.Z"]);
}
