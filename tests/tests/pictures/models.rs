//! Users' models.

use glam::{DVec2, DVec3, Vec3};
use meniscus_tests::Studio;
use serde_json::{Value, json};

/// A glTF file whose one mesh is a unit square that faces up, with a texture whose top row is red and bottom blue.
fn write_gltf(studio: &Studio, nodes: Value) {
    let positions = [[-0.5, 0.0, -0.5], [-0.5, 0.0, 0.5], [0.5, 0.0, -0.5], [0.5, 0.0, 0.5_f32]];
    let uvs = positions.map(|[x, _, z]| [x + 0.5, z + 0.5]);
    let numbers = positions.as_flattened().iter().chain(uvs.as_flattened());
    studio.write("square.bin", numbers.flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>());
    let rows = image::RgbImage::from_fn(8, 8, |_, y| image::Rgb(if y < 4 { [255, 0, 0] } else { [0, 0, 255] }));
    rows.save(studio.folder().join("two rows.png")).unwrap();
    let roots: Vec<_> = (0..nodes.as_array().unwrap().len()).filter(|index| nodes[index]["name"] != "child").collect();
    let file = json!({
        "asset": { "version": "2.0" }, "scenes": [{ "nodes": roots }], "nodes": nodes,
        "cameras": [{ "type": "perspective", "perspective": { "yfov": 0.5, "znear": 0.1 } }],
        "extensions": { "KHR_lights_punctual": { "lights": [{ "type": "directional" }] } },
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "TEXCOORD_0": 1 }, "mode": 5, "material": 0 }] }],
        "materials": [{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 }, "metallicFactor": 0 } }],
        "textures": [{ "source": 0 }], "images": [{ "uri": "two%20rows.png" }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "min": positions[0], "max": positions[3] },
            { "bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC2" },
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": 80 }], "buffers": [{ "uri": "square.bin", "byteLength": 80 }],
    });
    studio.write("model.gltf", file.to_string());
}

const MODEL: &str = "sky.color = [0, 0, 0]\n[[mesh]]\nfile = 'model.gltf'\n";
const LOOKING_DOWN: [f32; 4] = [-std::f32::consts::FRAC_1_SQRT_2, 0.0, 0.0, std::f32::consts::FRAC_1_SQRT_2];

#[test]
fn gltf_keeps_its_transforms_textures_camera_and_sun() {
    let mut studio = Studio::default();
    write_gltf(
        &studio,
        json!([
            { "translation": [5, 1, 0], "children": [1] },
            { "name": "child", "mesh": 0, "scale": [-2, 1, 2] },
            { "camera": 0, "translation": [5, 9, 0], "rotation": LOOKING_DOWN },
            { "rotation": LOOKING_DOWN, "extensions": { "KHR_lights_punctual": { "light": 0 } } },
        ]),
    );
    let photo = studio.photo(MODEL, &["sun={ color = [1, 1, 1], strength = 0.4 }"], [32, 32]);
    assert_eq!(photo.camera.position, DVec3::new(5.0, 9.0, 0.0));
    assert!(photo.points().flatten().all(|point| (point.y - 1.0).abs() < 1e-3 && (point.x - 5.0).abs() < 1.0));
    for (z, color) in [(-0.5, Vec3::X), (0.5, Vec3::Z)] {
        assert!(
            photo.light[photo.index_of([5.0, 1.0, z])].abs_diff_eq(0.4 * color, 0.02),
            "under a sun straight overhead"
        );
    }
}

#[test]
fn a_tagged_node_becomes_water_that_the_scene_can_tune() {
    let mut studio = Studio::default();
    for tag in [json!(true), json!(1), json!("Toon")] {
        write_gltf(
            &studio,
            json!([{ "name": "Lake", "mesh": 0, "translation": [0, 2, 0], "scale": [4, 1, 6], "extras": { "meniscus_water": tag } }]),
        );
        let scene = studio.load(MODEL, &[]);
        assert!((scene.surface(DVec2::new(1.9, 2.9), 0.0).unwrap().height - 2.0).abs() <= 0.2);
        assert_eq!(scene.surface(DVec2::new(2.1, 0.0), 0.0), None);
    }
    let photo = studio.photo(MODEL, &["water.0.node=Lake", "water.0.deep=[0,1,0]"], [16, 16]);
    assert_eq!(photo.color_at([0.0, 2.0, 0.0]), Vec3::Y, "the node's style with the scene's colour");
    assert!(studio.try_load(MODEL, &["water.0.node=lak"]).err().unwrap().to_string().contains("Did you mean `Lake`?"));
}

#[test]
fn an_obj_is_centred_and_scaled_by_size() {
    let mut studio = Studio::default();
    studio.write("a.mtl", "newmtl green\nKd 0 1 0\n");
    studio.write("a.obj", "mtllib a.mtl\nusemtl green\nv 10 0 0\nv 11 0 0\nv 11 1 0\nv 10 1 0\nf 1 2 3 4\n");
    let scene =
        "camera = { position = [0, 0, 5], ortho_height = 4 }\n[[mesh]]\nfile = 'a.obj'\nsize = [2, 1, 1]\nunlit = true";
    let photo = studio.photo(scene, &[], [16, 16]);
    assert_eq!((photo.points().flatten().count(), photo.color_at([0.0; 3])), (32, Vec3::Y));
}

/// The JSON pointer of every value in a document.
fn pointers(value: &Value, pointer: &str) -> Vec<String> {
    let children: Vec<_> = match value {
        Value::Object(members) => members.iter().map(|(key, child)| (key.clone(), child)).collect(),
        Value::Array(items) => items.iter().enumerate().map(|(index, child)| (index.to_string(), child)).collect(),
        _ => Vec::new(),
    };
    children
        .iter()
        .flat_map(|(key, child)| pointers(child, &format!("{pointer}/{key}")))
        .chain([pointer.into()])
        .collect()
}

#[test]
fn a_damaged_gltf_is_read_or_refused_but_never_a_panic() {
    let mut studio = Studio::default();
    write_gltf(&studio, json!([{ "mesh": 0, "scale": [1, 1, 1] }, { "camera": 0, "translation": [0, 1, 3] }]));
    let sound: Value = serde_json::from_slice(&std::fs::read(studio.folder().join("model.gltf")).unwrap()).unwrap();
    let wrong = json!([null, 0, 1, 7, -1, 5120, 5125, 4_000_000_000_u64, u64::MAX, 1e300, "VEC4", "", [], {}]);
    let mut files = vec![b"glTF\x02\0\0\0\x04\0\0\0".to_vec(), b"glTF\x02\0\0\0\0\0\0\xf0".to_vec()];
    for (pointer, value) in
        pointers(&sound, "").iter().flat_map(|it| wrong.as_array().unwrap().iter().map(move |to| (it, to)))
    {
        let mut damaged = sound.clone();
        *damaged.pointer_mut(pointer).unwrap() = value.clone();
        files.push(damaged.to_string().into());
    }
    for (number, bytes) in files.iter().enumerate() {
        let name = format!("{number}.gltf");
        studio.write(&name, bytes);
        let error = studio.try_load(&format!("[[mesh]]\nfile = '{name}'"), &[]).err();
        assert!(error.is_none_or(|error| error.exit_code() == 2 && error.to_string().contains(&name)));
    }
}

/// Changes the file that `write_gltf` wrote.
fn amend_gltf(studio: &Studio, change: impl FnOnce(&mut Value)) {
    write_gltf(studio, json!([{ "mesh": 0 }]));
    let mut file = serde_json::from_slice(&std::fs::read(studio.folder().join("model.gltf")).unwrap()).unwrap();
    change(&mut file);
    studio.write("model.gltf", Value::to_string(&file));
}

/// Down the square: `r` for red, `b` for blue, and `-` for a blend of both.
fn stripes(studio: &mut Studio, mesh: &str) -> String {
    let scene =
        format!("camera = {{ position = [0, 5, 0], ortho_height = 1 }}\n[[mesh]]\nunlit = true\nfile = '{mesh}'");
    let photo = studio.photo(&scene, &[], [64, 64]);
    let letter = |color: Vec3| {
        [('r', Vec3::X), ('b', Vec3::Z)].iter().find(|it| color.abs_diff_eq(it.1, 0.05)).map_or('-', |it| it.0)
    };
    [0.125, 0.375, 0.49, 0.625, 0.875].map(|v| letter(photo.color_at([0.0, 0.0, v - 0.5]))).iter().collect()
}

#[test]
fn gltf_textures_are_placed_wrapped_and_filtered_as_the_file_says() {
    const CLAMP: u32 = 33071;
    const MIRROR: u32 = 33648;
    const NEAREST: u32 = 9728;
    let mut studio = Studio::default();
    for (transform, sampler, expected) in [
        (json!({}), json!({}), "rr-bb"),
        (json!({}), json!({ "magFilter": NEAREST }), "rrrbb"),
        (json!({ "offset": [0, 0.5] }), json!({}), "bb-rr"),
        (json!({ "scale": [1, 2] }), json!({}), "rb-rb"),
        (json!({ "scale": [1, 2] }), json!({ "wrapT": CLAMP }), "rbbbb"),
        (json!({ "scale": [1, 2] }), json!({ "wrapT": MIRROR }), "rbbbr"),
        (json!({ "rotation": std::f64::consts::PI }), json!({}), "bb-rr"),
    ] {
        amend_gltf(&studio, |file| {
            file["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] =
                json!({ "KHR_texture_transform": transform });
            file["extensionsRequired"] = json!(["KHR_texture_transform"]);
            (file["textures"][0]["sampler"], file["samplers"]) = (json!(0), json!([sampler]));
        });
        assert_eq!(stripes(&mut studio, "model.gltf"), expected, "{transform} {sampler}");
    }
}

#[test]
fn each_gltf_map_has_its_own_coordinates_and_a_normal_map_its_scale() {
    let mut studio = Studio::default();
    let flipped = [[0.0, 1.0], [0.0, 0.0], [1.0, 1.0], [1.0, 0.0_f32]];
    studio.write("flipped.bin", Vec::from_iter(flipped.as_flattened().iter().flat_map(|number| number.to_le_bytes())));
    let with_second_set = |file: &mut Value| {
        let mut push = |list: &str, item| file[list].as_array_mut().unwrap().push(item);
        push("buffers", json!({ "uri": "flipped.bin", "byteLength": 32 }));
        push("bufferViews", json!({ "buffer": 1, "byteLength": 32 }));
        push("accessors", json!({ "bufferView": 1, "componentType": 5126, "count": 4, "type": "VEC2" }));
        file["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_1"] = json!(2);
    };
    amend_gltf(&studio, |file| {
        with_second_set(file);
        file["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["texCoord"] = json!(1);
    });
    assert_eq!(stripes(&mut studio, "model.gltf"), "bb-rr");

    let leaning =
        image::RgbImage::from_fn(8, 8, |_, y| image::Rgb(if y < 4 { [218, 128, 218] } else { [128, 128, 255] }));
    leaning.save(studio.folder().join("lean.png")).unwrap();
    let mut brightness = |map: Value| {
        amend_gltf(&studio, |file| {
            with_second_set(file);
            (file["images"][0]["uri"], file["materials"][0]) = (json!("lean.png"), json!({ "normalTexture": map }));
            file["materials"][0]["pbrMetallicRoughness"] = json!({ "metallicFactor": 0 });
        });
        let photo =
            studio.photo(MODEL, &["camera={ position = [0, 5, 0], ortho_height = 1 }", "sun.elevation=90"], [16, 16]);
        let [far, near] = [-0.25, 0.25].map(|z| photo.light[photo.index_of([0.0, 0.0, z])].y);
        far / near
    };
    let cosine = std::f32::consts::FRAC_1_SQRT_2;
    for (map, expected) in [
        (json!({ "index": 0 }), cosine),
        (json!({ "index": 0, "scale": 0 }), 1.0),
        (json!({ "index": 0, "texCoord": 1 }), 1.0 / cosine),
    ] {
        let found = brightness(map.clone());
        assert!((found - expected).abs() < 0.05, "{map}: {found}");
    }
}

#[test]
fn a_gltf_ignores_exif_and_names_what_it_cannot_read() {
    use image::ImageEncoder;
    let mut studio = Studio::default();
    amend_gltf(&studio, |file| file["images"][0]["uri"] = json!("turned.png"));
    let rows = image::open(studio.folder().join("two rows.png")).unwrap().into_rgb8();
    let mut turned = Vec::new();
    let mut encoder = image::codecs::png::PngEncoder::new(&mut turned);
    // Its one tag says to turn the picture upside down.
    encoder.set_exif_metadata(b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x03\0\0\0\0\0\0\0".into()).unwrap();
    encoder.write_image(&rows, 8, 8, image::ExtendedColorType::Rgb8).unwrap();
    studio.write("turned.png", turned);
    assert_eq!(stripes(&mut studio, "model.gltf"), "rr-bb");

    let mut refusal = |key: &str, value: Value| {
        amend_gltf(&studio, |file| file[key] = value);
        studio.try_load(MODEL, &[]).err().unwrap().to_string()
    };
    assert!(refusal("images", json!([{ "uri": "caf%E9.png" }])).contains("caf"));
    let [other, draco] =
        ["EXT_other", "KHR_draco_mesh_compression"].map(|it| refusal("extensionsRequired", json!([it])));
    assert!(
        other.contains("EXT_other") && !other.contains("compress") && draco.contains("compress"),
        "{other}\n{draco}"
    );
}

#[test]
fn an_obj_may_have_a_grey_options_on_its_map_and_any_bytes_in_comments() {
    let mut studio = Studio::default();
    write_gltf(&studio, json!([]));
    let square = "mtllib a.mtl\nusemtl m\nv -.5 0 -.5\nv -.5 0 .5\nv .5 0 .5\nv .5 0 -.5\nvt 0 1\nvt 0 0\nvt 1 0\nvt 1 1\nf 1/1 2/2 3/3 4/4\n";
    studio.write("a.obj", [b"# caf\xe9\n", square.as_bytes()].concat());
    for (material, expected) in [
        ("Kd 1\nmap_Kd two rows.png", "rr-bb"),
        ("map_Kd -s 2 2 1 two rows.png", "rb-rb"),
        ("map_Kd -o 0 0.5 -bm 1 two rows.png", "bb-rr"),
        ("Kd 0 0 1", "bbbbb"),
    ] {
        studio.write("a.mtl", [b"# caf\xe9\nnewmtl m\n", material.as_bytes()].concat());
        assert_eq!(stripes(&mut studio, "a.obj"), expected, "{material}");
    }
}

#[test]
fn a_bare_model_with_no_material_stands_out_from_its_floor() {
    let mut studio = Studio::default();
    studio.write("a.obj", "v 0 0 0\nv 0 0.3 1\nv 1 0.3 1\nv 1 0 0\nf 1 2 3 4\n");
    let source = meniscus_player::Source::find(&studio.folder().join("a.obj"), &studio.library).unwrap();
    let mut scene = studio.library.load(source).unwrap();
    let photo = studio.shoot(&mut scene, [48, 48], 0.0);
    assert!((photo.color_at([0.5, 0.15, 0.5]) - photo.colors[48 * 48 - 1]).abs().max_element() > 0.2);
}
