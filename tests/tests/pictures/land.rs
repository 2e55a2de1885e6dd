//! Lands: their sources, their meshes, their colours, and what stands on them.

use std::collections::HashMap;

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use meniscus_frame::noise::random;
use meniscus_player::Scene;
use meniscus_tests::Studio;

const FROM_ABOVE: &str = "camera = { position = [0, 90, 0], ortho_height = 64 }
    sky.color = [1, 1, 1]\nsun.strength = 0\nrender = { msaa = false, shadow_size = 0, bloom = 0, samples = 1, occlusion = 0 }";

/// Over 80 by 60 m, from 0 to 10 m high.
pub fn waves(at: DVec2) -> f64 {
    5.0 + 3.0 * (0.13 * at.x).sin() * (0.09 * at.y + 0.5).cos() + 0.02 * at.y
}

fn grid(size: [u32; 2], extent: [f64; 2]) -> impl Iterator<Item = DVec2> {
    let last = DVec2::from(size.map(f64::from)) - 1.0;
    meniscus_frame::texture::positions(size.into())
        .map(move |point| (point.as_dvec2() / last - 0.5) * DVec2::from(extent))
}

/// White is 10 m.
pub fn write_map(studio: &Studio, size: [u32; 2], extent: [f64; 2], height: impl Fn(DVec2) -> f64) {
    let levels = Vec::from_iter(grid(size, extent).map(|at| (6553.5 * height(at)).round() as u16));
    let map = image::ImageBuffer::<image::Luma<u16>, _>::from_raw(size[0], size[1], levels).unwrap();
    map.save(studio.folder().join("map.png")).unwrap();
}

fn strewn(seed: u32, extent: [f64; 2]) -> impl Iterator<Item = DVec2> {
    (0..300).map(move |index| {
        (DVec2::from([0, 1].map(|axis| random(seed, 2 * index + axis).into())) - 0.5) * DVec2::from(extent)
    })
}

fn ground(scene: &Scene, at: DVec2) -> f64 {
    scene.ground(at, 0.0).unwrap_or_else(|| panic!("no ground at {at}"))
}

#[test]
fn a_png_an_exr_and_a_model_of_one_surface_give_that_surface_wherever_it_is_placed() {
    let (mut studio, size, extent) = (Studio::default(), [161, 121], [80.0, 60.0]);
    write_map(&studio, size, extent, waves);
    let heights = Vec::from_iter(grid(size, extent).map(|at| waves(at) as f32));
    let channel = exr::prelude::SpecificChannels::build().with_channel("elevation");
    let channel = channel.with_pixel_fn(|at: exr::math::Vec2<usize>| (heights[at.y() * 161 + at.x()],));
    exr::prelude::WritableImage::write(&exr::prelude::Image::from_channels((161, 121), channel))
        .to_file(studio.folder().join("map.exr"))
        .unwrap();
    let vertices = grid(size, extent).map(|at| format!("v {} {} {}\n", at.x, waves(at), at.y));
    let faces =
        (0..160 * 120).map(|it| 1 + it + it / 160).map(|it| format!("f {it} {} {} {}\n", it + 161, it + 162, it + 1));
    studio.write("map.obj", String::from_iter(vertices.chain(faces)));

    for source in ["'map.png'\nsize = [80, 60]\nheight = 10", "'map.exr'\nsize = [80, 60]", "'map.obj'"] {
        let scene = studio.load(
            &format!("[[land]]\nposition = [500, -2, 30]\nrotation = 90\ntriangles = 40000\nfile = {source}"),
            &[],
        );
        for own in strewn(1, extent) {
            let found = ground(&scene, DVec2::new(500.0 + own.y, 30.0 - own.x)) + 2.0;
            assert!((found - waves(own)).abs() < 0.015, "{source}: {found} at {own} is not {}", waves(own));
        }
        assert_eq!(scene.ground(DVec2::new(531.0, 30.0), 0.0), None);
    }
}

#[test]
fn a_bad_map_is_refused_by_name_and_a_coarse_one_is_warned_of() {
    let mut studio = Studio::default();
    let folder = studio.folder().to_owned();
    image::GrayImage::new(9, 1).save(folder.join("thin.png")).unwrap();
    image::GrayImage::new(8194, 2).save(folder.join("wide.png")).unwrap();
    image::GrayImage::new(2, 2).save(folder.join("bytes.png")).unwrap();
    let gap = |x, y| image::Rgb([if (x, y) == (2, 1) { f32::NAN } else { 0.0 }; 3]);
    image::Rgb32FImage::from_fn(4, 4, gap).save(folder.join("gap.exr")).unwrap();
    ["junk.png", "junk.exr"].iter().for_each(|name| studio.write(name, "no picture"));
    for (file, cause) in
        [("thin.png", "9x1"), ("wide.png", "8193"), ("gap.exr", "2, 1"), ("junk.png", "Save"), ("junk.exr", "Save")]
    {
        let error = studio.try_load(&format!("[[land]]\nfile = '{file}'"), &[]).err().unwrap().to_string();
        assert!([file, cause, "line 2"].iter().all(|part| error.contains(part)), "{error}");
    }
    assert!(studio.load("[[land]]\nfile = 'bytes.png'", &[]).warnings()[0].contains("256 levels"));
}

#[test]
fn every_edge_within_a_land_has_a_triangle_on_each_side_and_they_cover_it_once() {
    let mut studio = Studio::default();
    for (seed, size) in (0..).zip([[513, 513], [700, 333], [40, 1030]]) {
        let rough = |at: DVec2| {
            waves(at) + f64::from(meniscus_frame::noise::fbm((at / 80.0).as_vec2(), 6, 5, seed)).powi(3) * 8.0
        };
        write_map(&studio, size, [80.0, 60.0], rough);
        let land = "[[land]]\nname = 'land'\nfile = 'map.png'\nsize = [80, 60]\nheight = 10\ntriangles = 20000";
        let rivers = "[[river]]\nplan = [[-45, 0], [-10, 12], [20, -5], [36, 29]]\n[[river]]\nplan = [[0, -25], [20, -5]]\nwidth = 1";
        let mut loaded = studio.load(&format!("{land}\n{rivers}"), &[]);
        // Tiles that are kept from the last load must fit those that are not.
        loaded =
            if seed == 0 { loaded } else { studio.load(&format!("{land}\n{rivers}"), &["river.0.plan.1=[-12, 17]"]) };

        let (mut edges, mut area) = (HashMap::new(), 0.0);
        for [a, b, c] in loaded.triangles_named("land") {
            let twice = (b - a).cross(c - a).y;
            assert!(twice > 0.0);
            area += twice / 2.0;
            for ends in [[a, b], [b, c], [c, a]] {
                assert!(edges.insert(ends.map(|end| end.to_array().map(f64::to_bits)), ends).is_none());
            }
        }
        for ([from, to], ends) in &edges {
            let is_on_rim = |axis: usize, half: f64| ends.iter().all(|end| (end[axis].abs() - half).abs() < 1e-4);
            assert!(
                edges.contains_key(&[*to, *from]) || is_on_rim(0, 40.0) || is_on_rim(2, 30.0),
                "a crack at {ends:?}"
            );
        }
        assert!((area - 4800.0).abs() < 0.01, "{area}");
    }
}

#[test]
fn it_is_drawn_and_traced_where_it_is_probed_and_coloured_by_height_slope_and_wetness() {
    let mut studio = Studio::default();
    // From -x: under the shore, a beach, a meadow, a cliff, and a plateau.
    let steps = |at: DVec2| ((at.x + 32.0) / 8.0).min(4.0) + 2.5 * (at.x - 12.0).clamp(0.0, 2.0);
    write_map(&studio, [257, 257], [64.0, 64.0], steps);
    image::RgbImage::from_pixel(2, 2, [0, 255, 0].into()).save(studio.folder().join("green.png")).unwrap();
    let land = "[[land]]\nfile = 'map.png'\nsize = [64, 64]\nheight = 10\ntriangles = 9000\nshore = 1\nbeach = 1.5\nsnow_line = 6.5
        sand.color = '#ff0000'\ngrass.texture = 'green.png'\nrock.color = '#0000ff'\nsnow.color = '#ffffff'";
    let [drawn, _] = ["captured", "traced"].map(|quality| {
        let mut scene = studio.load(&format!("{FROM_ABOVE}\n{land}"), &[&format!("render.quality={quality}")]);
        let photo = studio.shoot(&mut scene, [64, 64], 0.0);
        assert!(photo.points().all(|point| point.is_some_and(|it| (it.y - ground(&scene, it.xz())).abs() < 0.02)));
        let strip = |x: f64| (-30..30).map(|z| photo.light_at([x, 0.0, z.into()])).sum::<Vec3>() / 60.0;
        let [wet, dry, meadow, cliff, top] = [-24.5, -18.5, 5.5, 12.5, 24.5].map(strip);
        for (color, channel) in [(dry, 0), (meadow, 1), (cliff, 2)] {
            assert!(color[channel] > 0.75 * color.element_sum(), "{quality}: {color}");
        }
        assert!(wet.x < 0.75 * dry.x && top.min_element() > 0.6, "{quality}: {wet} {dry} {top}");
        photo
    });
    assert_eq!(drawn.coverage(), 1.0);
}

#[test]
fn things_stand_on_the_ground_within_their_limits_and_out_of_the_river() {
    let mut studio = Studio::default();
    write_map(&studio, [161, 121], [80.0, 60.0], waves);
    let text = "land = [{ file = 'map.png', size = [80, 60], height = 10, triangles = 20000 }]
        river = [{ plan = [[0, -30], [0, 30]], width = 3 }]
        [[mesh]]\nname = 'post'\nsize = [0.2, 2, 0.2]\non_ground = true\nposition = [0, -0.25, 0]
        scatter = { count = 400, extent = [90, 0, 90], smallest = 1, heights = [4, 7], slopes = [5, 15] }
        [[mesh]]\nname = 'hut'\nposition = [-20, 0, 9]\non_ground = true\nlean = 1";
    let scene = studio.load(text, &[]);
    let posts = scene.draws_named("post");
    assert!(posts.len() == 400 && scene.warnings().is_empty(), "{} {:?}", posts.len(), scene.warnings());
    let gradient = |at: DVec2| DVec2::from(DVec2::AXES.map(|axis| waves(at + 0.5 * axis) - waves(at - 0.5 * axis)));
    for post in posts.iter().map(|draw| draw.bounds()) {
        let (at, height) = (post.center().xz(), post.min.y + 0.25);
        assert!((height - ground(&scene, at)).abs() < 1e-9 && (4.0..=7.0).contains(&height) && at.x.abs() > 1.5);
        assert!(
            (height - waves(at)).abs() > 0.02
                || at.x.abs() < 12.0
                || (3.0..17.0).contains(&gradient(at).length().atan().to_degrees())
        );
    }
    let (up, fall) = (scene.draws_named("hut")[0].transform.matrix3.y_axis, -gradient(DVec2::new(-20.0, 9.0)));
    assert!(up.angle_between(DVec3::new(fall.x, 1.0, fall.y)) < 0.03);
    assert!(studio.load(text, &["mesh.0.scatter.heights=[20, 30]"]).warnings()[0].contains("only 0 of 400"));

    let on_mesh = studio.load("mesh = [{ size = [9, 3, 9] }, { name = 'top', position = [2, 0, 0], on_ground = true }]\nwater = [{ position = [0, 4, 0], waves.amplitude = 0 }]", &[]);
    assert!((on_mesh.draws_named("top")[0].bounds().min.y - 1.5).abs() < 1e-9);
    assert!((on_mesh.depth(DVec2::new(-3.0, 1.0), 0.0).unwrap() - 2.5).abs() < 1e-6);
}

#[test]
fn groups_and_arrays_move_and_repeat_their_members_and_refuse_loops() {
    let mut studio = Studio::default();
    let text = "group = [{ name = 'ring', group = 'pair', array = { count = 4, turn = [0, 90, 0] } },
        { name = 'pair', position = [0, 5, 0], scale = 2, array = { count = 2, step = [10, 0, 0] } }]
        mesh = [{ name = 'post', group = 'ring', position = [1, 0, 0], array = { count = 3, step = [0, 1, 0] } }]";
    let found = Vec::from_iter(studio.load(text, &[]).draws_named("post").iter().map(|it| it.transform.translation));
    let ring = [DVec3::X, DVec3::NEG_Z, DVec3::NEG_X, DVec3::Z];
    let expected = [0.0, 20.0]
        .into_iter()
        .flat_map(|x| ring.into_iter().flat_map(move |way| [5.0, 7.0, 9.0].map(|y| 2.0 * way + DVec3::new(x, y, 0.0))));
    assert!(
        found.len() == 24 && expected.zip(&found).all(|(expected, found)| expected.abs_diff_eq(*found, 1e-9)),
        "{found:?}"
    );

    let mut keyed = studio.load(
        text,
        &[
            "mesh.0.keys=[{ time = 0 }, { time = 0.1, position = [3, 0, 0] }]",
            FROM_ABOVE.lines().last().unwrap().trim(),
        ],
    );
    studio.shoot(&mut keyed, [4, 4], 0.2);
    assert!(keyed.draws_named("post")[3].transform.translation.abs_diff_eq(DVec3::new(0.0, 5.0, -6.0), 1e-6));
    for (change, cause) in [
        ("group.1.group=ring", "in itself"),
        ("mesh.0.group=rin", "`ring`"),
        ("group.1.array.count=50000", "50000"),
        ("group.1.name=ring", "pair"),
    ] {
        let error = studio.try_load(text, &[change]).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn what_is_wholly_buried_is_warned_of_with_what_hides_it() {
    let mut studio = Studio::default();
    write_map(&studio, [161, 121], [80.0, 60.0], waves);
    let land = "land = [{ name = 'downs', file = 'map.png', size = [80, 60], height = 10, triangles = 2000 }]";
    let island = "mesh = [{ shape = 'island', size = [80, 20, 80] }]";
    for (text, warning) in [
        (
            format!("{island}\n[[river]]\npoints = [[-5, 0, 0], [5, -1, 0]]"),
            Some("line 2: river.0 is hidden entirely by mesh.0 (`island`)"),
        ),
        (format!("{island}\n[[river]]\npoints = [[-5, 0, 0], [50, -1, 0]]"), None),
        (format!("{land}\n[[mesh]]\nname = 'chest'"), Some("mesh.0 (`chest`) is hidden entirely by land.0 (`downs`)")),
        (format!("{land}\nwater = [{{}}]"), Some("water.0 is hidden entirely by land.0")),
        (format!("{land}\nwater = [{{ position = [0, 3, 0] }}]"), None),
        (format!("{land}\norbs = [{{ spheres = [[0, 0, 0, 1]] }}]"), Some("orbs.0 is hidden")),
        (format!("{land}\nriver = [{{}}]"), None),
        (format!("{land}\nliquid = [{{ spacing = 0.2, fill = [{{}}] }}]"), Some("liquid.0.fill.0 is hidden")),
        (format!("{land}\nliquid = [{{ spacing = 0.05, emitter = [{{}}] }}]"), Some("liquid.0.emitter.0 is hidden")),
        (format!("{land}\nliquid = [{{ spacing = 0.05, emitter = [{{ position = [0, 9, 0] }}] }}]"), None),
        ("mesh = [{ size = [4, 4, 4] }, {}]".into(), Some("mesh.1 is hidden entirely by mesh.0")),
        ("mesh = [{ size = [4, 4, 4], transmission = 1 }, {}]".into(), None),
        ("mesh = [{ size = [9, 9, 9] }, {}]\ncamera.position = [0, 1, 3]".into(), None),
        ("mesh = [{ size = [4, 0.4, 4], position = [0, 1, 0] }, { size = [1, 2, 1] }]".into(), None),
        ("mesh = [{ size = [4, 0.1, 4], position = [0, 1, 0] }, {}]".into(), None),
    ] {
        let scene = studio.load(&text, &[]);
        let is_right = warning
            .map_or(scene.warnings().is_empty(), |it| scene.warnings().len() == 1 && scene.warnings()[0].contains(it));
        assert!(is_right, "{text}: {:?}", scene.warnings());
    }
}

#[test]
fn a_simulated_liquid_and_a_body_come_to_rest_on_it() {
    let mut studio = Studio::default();
    let bowl = |at: DVec2| 1.0 + 0.6 * at.length_squared();
    write_map(&studio, [65, 65], [2.0, 2.0], bowl);
    let text = "land = [{ file = 'map.png', size = [2, 2], height = 10, triangles = 3000 }]
        liquid = [{ spacing = 0.05, ignore = ['ball'], whitewater.amount = 0, fill = [{ position = [0, 1.3, 0], size = [0.4, 0.3, 0.4] }] }]
        mesh = [{ name = 'ball', position = [0.5, 1.4, 0], size = [0.1, 0.1, 0.1] }]\nbody = [{ mesh = 'ball' }]";
    let mut scene = studio.load(text, &[]);
    let particles = scene.particles(&mut studio.executor, 30).unwrap();
    let rises = Vec::from_iter(particles.iter().map(|[place, _]| f64::from(place.y) - bowl(place.xz().as_dvec2())));
    assert!(rises.len() > 300 && rises.iter().all(|rise| (-0.03..0.25).contains(rise)), "{rises:?}");
    let ball = scene.draws_named("ball")[0].transform.translation;
    assert!((0.03..0.12).contains(&(ball.y - bowl(ball.xz()))), "{ball}");
}
