//! Sky images, lamps, and what a model brings of them and of glass.

use std::f32::consts::{PI, TAU};

use glam::{DVec3, Vec3};
use meniscus_tests::Studio;
use serde_json::json;

const QUALITIES: [&str; 3] = ["render.quality=captured", "render.quality=traced", "render.quality=reference"];
const FROM_ABOVE: &str =
    "camera = { position = [0, 9, 0.0001], target = [0, 0, 0], ortho_height = 4 }\nrender.samples = 16\n";
const FLOOR: &str = "[[mesh]]\nshape = 'plane'\nsize = [18, 1, 18]\ncolor = [1, 1, 1]\nroughness = 1\n";

fn write_sky(studio: &Studio, name: &str, light: impl Fn(Vec3) -> Vec3) {
    let texel = |x: u32, y: u32| {
        let ((east, north), (level, up)) =
            ((TAU * (x as f32 + 0.5) / 256.0 - PI).sin_cos(), (PI * (y as f32 + 0.5) / 128.0).sin_cos());
        image::Rgb(light(Vec3::new(level * east, up, -level * north)).to_array())
    };
    image::DynamicImage::from(image::Rgb32FImage::from_fn(256, 128, texel)).save(studio.folder().join(name)).unwrap();
}

#[test]
fn a_sky_image_is_the_backdrop_and_lights_a_floor_as_its_integral_says() {
    let mut studio = Studio::default();
    let light = |direction: Vec3| Vec3::splat(0.5) + 0.4 * direction;
    write_sky(&studio, "sky.hdr", light);
    write_sky(&studio, "sky.exr", light);
    let radiance = std::fs::read(studio.folder().join("sky.hdr")).unwrap();
    studio.write("other.HDR", [b"#?RGBE", radiance.strip_prefix(b"#?RADIANCE").unwrap()].concat());
    for (name, rotation) in [("sky.hdr", 0.0_f32), ("sky.exr", 90.0), ("other.HDR", -30.0)] {
        let sky = format!("sky = {{ image = '{name}', rotation = {rotation}, visibility = 1e9 }}\n");
        for quality in QUALITIES {
            let view = "camera = { position = [1, 0.4, 2], target = [0, 0, 0], fov = 90 }\nrender.samples = 1";
            let backdrop = studio.photo(&format!("{sky}{view}"), &[quality], [16, 16]);
            for ((_, direction), seen) in backdrop.rays().zip(&backdrop.light) {
                let expected =
                    light(glam::Quat::from_rotation_y(rotation.to_radians()) * direction.normalize().as_vec3());
                assert!(seen.abs_diff_eq(expected, 0.01), "{name} {quality}: {seen} for {expected}");
            }
            let lit = studio.photo(&format!("{sky}{FROM_ABOVE}{FLOOR}"), &[quality], [16, 16]).mean_light();
            assert!(lit.abs_diff_eq(light(Vec3::Y * 2.0 / 3.0), 0.04), "{name} {quality}: {lit}");
        }
    }
}

#[test]
fn the_sun_in_a_sky_image_casts_the_shadows_with_its_own_light() {
    let mut studio = Studio::default();
    let sun = Vec3::new(0.6, 0.8, 0.0);
    write_sky(&studio, "sky.exr", |direction| Vec3::splat(if direction.distance(sun) < 0.05 { 400.0 } else { 0.1 }));
    let scene =
        format!("sky.image = 'sky.exr'\n{FROM_ABOVE}{FLOOR}[[mesh]]\nposition = [0, 1.6, 0]\nsize = [0.6, 0.1, 0.6]");
    for quality in QUALITIES {
        let photo = studio.photo(&scene, &[quality], [32, 32]);
        let [shaded, lit] = [-1.2, 1.2].map(|x| photo.light_at([x, 0.0, 0.0]).x);
        assert!(
            shaded < 0.14 && (lit - 0.1 - 400.0 * 0.05 * 0.05 * sun.y).abs() < 0.08,
            "{quality}: {shaded} and {lit}"
        );
    }
}

#[test]
fn a_bad_sky_lathe_or_light_is_refused_with_the_place_and_the_remedy() {
    let mut studio = Studio::default();
    image::RgbImage::new(8, 8).save(studio.folder().join("square.png")).unwrap();
    studio.write("vast.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 100000 +X 200000\n");
    studio.write("cut.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 64 +X 128\nabc");
    let cases = [
        ("sky.image = 'square.png'", ["square.png", "equirectangular"]),
        ("sky.image = 'vast.hdr'", ["vast.hdr", "Scale it down"]),
        ("sky.image = 'cut.hdr'", ["cut.hdr", "Save the sky again"]),
        ("light = [{ position = [1, 1, 1], target = [1, 1, 1] }]", ["line 1", "Move one"]),
        ("mesh = [{ shape = 'lathe' }]", ["line 1", "2 to 256"]),
        ("mesh = [{ shape = 'lathe', profile = [[0, 0], [-1, 1]] }]", ["negative", "[radius, height]"]),
        ("mesh = [{ profile = [[0, 0], [1, 1]] }]", ["profile", "lathe"]),
        ("render.transparent = true", ["line 1", "`traced`"]),
    ];
    for (scene, words) in cases {
        let message = studio.try_load(scene, &[]).err().unwrap().to_string();
        assert!(words.iter().all(|word| message.contains(word)), "{message}");
    }
}

#[test]
fn a_lamp_falls_off_with_the_square_keeps_to_its_beam_and_with_rays_casts_a_shadow() {
    let mut studio = Studio::default();
    let lamp = "sky.color = [0, 0, 0]\nsun.strength = 0\nlight = [{ position = [0, 1, 0], strength = 0.5 }]\n";
    let scene = format!("{lamp}{FROM_ABOVE}{FLOOR}");
    for quality in QUALITIES {
        let point = studio.photo(&scene, &[quality], [32, 32]);
        let spot = studio.photo(&scene, &[quality, "light.0.target=[0,0,0]", "light.0.angle=90"], [32, 32]);
        for ((place, point), spot) in point.points().flatten().zip(&point.light).zip(&spot.light) {
            let expected = 0.5 / place.distance(DVec3::Y).powi(3);
            assert!((f64::from(point.x) / expected - 1.0).abs() < 0.07, "{quality}: {point} for {expected}");
            assert!(place.length() > 0.6 || spot.abs_diff_eq(*point, 1e-3), "{quality}");
            assert!(place.length() < 1.1 || *spot == Vec3::ZERO, "{quality}");
        }
        let screen = "mesh.1={ position = [0.5, 0.5, 0], size = [0.3, 0.01, 0.3], color = [0, 0, 0], metallic = 1 }";
        let behind = studio.photo(&scene, &[quality, screen], [32, 32]).light_at([1.0, 0.0, 0.0]).x;
        assert_eq!(behind < 0.01, quality != QUALITIES[0], "{quality}: {behind}");
    }
}

#[test]
fn a_models_glass_and_lamps_are_those_of_the_same_keys() {
    let mut studio = Studio::default();
    let cube = meniscus_frame::shapes::cuboid().faceted();
    studio.write(
        "cube.bin",
        Vec::from_iter(cube.positions.iter().flat_map(|it| it.to_array()).flat_map(f32::to_le_bytes)),
    );
    let glass = json!({
        "KHR_materials_transmission": { "transmissionFactor": 1 },
        "KHR_materials_ior": { "ior": 1.7 },
        "KHR_materials_volume": { "thicknessFactor": 1, "attenuationColor": [0.5, 1, 1], "attenuationDistance": 0.5 },
    });
    let spot = json!({ "type": "spot", "intensity": 683.0 * PI * 3.0, "spot": { "innerConeAngle": PI / 8.0, "outerConeAngle": PI / 4.0 } });
    let file = json!({
        "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0, 1] }], "extensionsRequired": ["KHR_materials_volume"],
        "nodes": [
            { "mesh": 0, "translation": [0, 1, 0] },
            { "translation": [1, 2, 0], "rotation": [-0.5_f32.sqrt(), 0, 0, 0.5_f32.sqrt()], "extensions": { "KHR_lights_punctual": { "light": 0 } } },
        ],
        "extensions": { "KHR_lights_punctual": { "lights": [spot] } },
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "material": 0 }] }],
        "materials": [{ "pbrMetallicRoughness": { "metallicFactor": 0, "roughnessFactor": 0 }, "extensions": glass }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 36, "type": "VEC3", "min": [-0.5, -0.5, -0.5], "max": [0.5, 0.5, 0.5] }],
        "bufferViews": [{ "buffer": 0, "byteLength": 432 }], "buffers": [{ "uri": "cube.bin", "byteLength": 432 }],
    });
    studio.write("model.gltf", file.to_string());
    let stage = format!(
        "camera = {{ position = [2, 4, 3], target = [0, 0.5, 0] }}\nsun.strength = 0\nrender = {{ quality = 'traced', samples = 1 }}\n{FLOOR}"
    );
    let keys = "[[mesh]]\nposition = [0, 1, 0]\ntransmission = 1\nior = 1.7\ncolor = [0.7354, 1, 1]\ntint_depth = 0.5
        [[light]]\nposition = [1, 2, 0]\ntarget = [1, 0, 0]\nstrength = 3\nangle = 90\nsoftness = 0.5";
    let [model, written, bare] =
        ["[[mesh]]\nfile = 'model.gltf'", keys, ""].map(|rest| studio.photo(&format!("{stage}{rest}"), &[], [48, 48]));
    assert!(model.difference(&written) < 0.001 && model.difference(&bare) > 0.03, "{}", model.difference(&written));
}
