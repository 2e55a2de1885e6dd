//! The phases of the frame, and users' own shaders.

use glam::{DVec3, Vec3};
use meniscus_frame::color::{to_linear, to_srgb};
use meniscus_tests::{Studio, is_red};

const STAGE: &str = "camera.position = [0, 0, 5]\nsky.color = [0, 0, 1]\n";

#[test]
fn depth_is_the_distance_along_the_forward_axis_for_both_lenses() {
    let mut studio = Studio::default();
    let scene = "camera.position = [1, 3, 6]\n[[mesh]]\nshape = 'plane'\nposition = [0, -1, 0]\nsize = [6, 1, 6]";
    for lens in ["camera.fov=50", "camera.ortho_height=8"] {
        let photo = studio.photo(scene, &[lens], [64, 48]);
        for ((origin, direction), point) in photo.rays().zip(photo.points()) {
            let on_plane = origin + direction * (-1.0 - origin.y) / direction.y;
            let margin = 3.0 - on_plane.x.abs().max(on_plane.z.abs());
            assert!(margin.abs() < 0.02 || (margin > 0.0) == point.is_some());
            assert!(point.is_none_or(|point| point.distance(on_plane) < 5e-3));
        }
    }
}

#[test]
fn unlit_colours_reach_the_screen_as_written_with_smooth_edges() {
    let mut studio = Studio::default();
    let scene = format!("{STAGE}[[mesh]]\ncolor = '#f08020'\nunlit = true\nrotation = [0, 0, 20]");
    let shades = |photo: &meniscus_tests::Photo| {
        photo.colors.iter().map(|it| it.x.to_bits()).collect::<std::collections::HashSet<_>>().len()
    };
    let photo = studio.photo(&scene, &[], [48, 48]);
    assert_eq!((photo.color_at([0.0; 3]) * 255.0).round(), Vec3::new(240.0, 128.0, 32.0));
    assert!(shades(&photo) > 3 && shades(&studio.photo(&scene, &["render.msaa=false"], [48, 48])) == 2);
}

#[test]
fn transparent_meshes_blend_back_to_front_in_any_order() {
    let pane = |z, color| format!("[[mesh]]\nposition = [0, 0, {z}]\ncolor = {color}\nopacity = 0.5\nunlit = true\n");
    let (near, far, mut studio) = (pane(1, "[1, 0, 0]"), pane(-1, "[0, 1, 0]"), Studio::default());
    for scene in [format!("{STAGE}{near}{far}"), format!("{STAGE}{far}{near}")] {
        let color = studio.photo(&scene, &[], [16, 16]).color_at([0.0; 3]);
        assert!(color.abs_diff_eq(to_srgb(Vec3::new(0.5, 0.25, 0.25)), 0.01), "{color}");
    }
}

#[test]
fn a_shadow_falls_along_the_sun() {
    let mut studio = Studio::default();
    let floor = "camera.position = [0, 12, 0.1]\nsun = { elevation = 45, azimuth = 90 }\n[[mesh]]\nshape = 'plane'\nsize = [9, 1, 9]\n";
    for caster in ["[[mesh]]\nposition = [2, 2, 1]", "[[orbs]]\nstyle = 'stylized'\nspheres = [[2, 2, 1, 0.6]]"] {
        let photo = studio.photo(&format!("{floor}{caster}"), &[], [64, 64]);
        let open = photo.color_at([0.0, 0.0, -1.0]).x;
        assert!(
            photo.color_at([0.0, 0.0, 1.35]).x < 0.8 * open && (photo.color_at([-1.6, 0.0, 1.0]).x - open).abs() < 0.02
        );
    }
}

#[test]
fn the_mirror_shows_the_near_faces_of_what_is_above_it_and_nothing_below() {
    let mut studio = Studio::default();
    studio.write(
        "mirror.glsl",
        "#include \"frame/material.glsl\"\nvec4 shade(Surface s) { return captured_reflection(s.screen_uv); }",
    );
    // The small box is inside the large one, so it would show if the mirror culled the wrong faces.
    let scene = "camera.position = [0, 3, 8]\nsky.color = [0, 0, 1]
        mesh = [
            { shape = 'plane', size = [20, 1, 20], unlit = true, phase = 'refractive', material.shader = 'mirror.glsl' },
            { position = [-1, 1.2, 0], color = [0, 1, 0], unlit = true },
            { position = [-1, 1.2, 0], size = [0.8, 0.8, 0.8], color = [1, 0, 0], unlit = true },
            { position = [1.5, -1, 0], color = [1, 0, 0], unlit = true },
        ]";
    let photo = studio.photo(scene, &[], [96, 96]);
    assert_eq!(photo.color_at([-1.0, -1.2, 0.0]), Vec3::Y);
    assert!(!photo.colors.iter().any(|color| is_red(*color)));
    assert_eq!(studio.photo(scene, &["render.reflections=false"], [96, 96]).color_at([-1.0, -1.2, 0.0]), Vec3::ZERO);
}

#[test]
fn a_scenes_own_material_and_effect_take_parameters_and_textures_by_name() {
    let mut studio = Studio::default();
    image::RgbImage::from_pixel(2, 2, image::Rgb([255, 128, 0])).save(studio.folder().join("paint.png")).unwrap();
    studio.write(
        "paint.frag",
        "#include \"frame/material.glsl\"
        layout(set = 1, binding = 3) uniform Own { int unused; vec3 gain; };
        layout(set = 1, binding = 0) uniform texture2D paint;
        vec4 shade(Surface s) { return vec4(gain, 1.0) * texture(sampler2D(paint, linear_clamp), s.uv); }",
    );
    studio.write(
        "swap.frag",
        "#include \"frame/effect.glsl\"
        layout(set = 1, binding = 0) uniform Own { float nearer_than; };
        vec4 effect(vec2 uv) { return captured_depth(uv) < nearer_than ? captured_color(uv).gbra : captured_color(uv); }",
    );
    let scene = format!(
        "{STAGE}[[mesh]]\nunlit = true
        material = {{ shader = 'paint.frag', params = {{ unused = 1, gain = [0.5, 1, 1] }}, textures.paint = 'paint.png' }}
        [[effect]]\nshader = 'swap.frag'\nparams.nearer_than = 10"
    );
    let photo = studio.photo(&scene, &[], [16, 16]);
    let green = to_linear(Vec3::splat(128.0 / 255.0)).x;
    assert!(photo.color_at([0.0; 3]).abs_diff_eq(to_srgb(Vec3::new(green, 0.0, 0.5)), 0.005));
    assert_eq!(photo.colors[0], Vec3::Z);

    let message = |studio: &mut Studio, change| studio.try_load(&scene, &[change]).err().unwrap().to_string();
    assert!(message(&mut studio, "mesh.0.material.params.gian=1").contains("Did you mean `gain`?"));
    assert!(message(&mut studio, "mesh.0.material.params.gain=1").contains("takes 3 numbers"));
}

#[test]
fn a_window_gets_the_same_bytes_in_every_format() {
    use meniscus_gpu::{Format, ImageDesc};
    let mut studio = Studio::default();
    let (mut scene, shot) =
        (studio.load("camera.position = [0, 0, 5]", &[]), meniscus_player::Shot::new([32, 32].into(), 0.0));
    for format in [Format::Bgra8, Format::Rgba8, Format::Bgra8Srgb, Format::Rgba8Srgb] {
        let (mut graph, picture) = scene.declare(&mut studio.executor, &shot).unwrap();
        let mut window = graph.image("window", ImageDesc::new(shot.size, format));
        meniscus_frame::present(&mut graph, Some(picture.display), &mut window);
        let tickets = [picture.display, window].map(|image| graph.download(image));
        let mut outcome = studio.executor.run(graph).unwrap();
        let [finished, shown] = tickets.map(|ticket| outcome.take(ticket).texels());
        assert!(finished.iter().zip(shown).all(|(a, b)| a.abs_diff_eq(b, 1.1 / 255.0)), "{format:?}");
    }
}

#[test]
fn extreme_but_legal_views_give_a_finite_picture() {
    let mut studio = Studio::default();
    let scene =
        "[[water]]\n[[orbs]]\n[[orbs]]\nblend = 0\nspheres = [[0, 0, 0, 1], [0, 0, 0, 0]]\n[[mesh]]\nsize = [0, 0, 0]";
    for (position, size) in [([0, 5, 0], [9, 9]), ([0, -5, 0], [9, 9]), ([0, 0, 5], [9, 9]), ([3, 3, 3], [1, 1])] {
        let photo = studio.photo(scene, &[&format!("camera.position={position:?}")], size);
        let center = photo.points().nth(photo.colors.len() / 2).flatten().unwrap();
        assert!(center.length() > 0.99 && center.cross(DVec3::from(position.map(f64::from))).length() < 1e-2);
    }
}
