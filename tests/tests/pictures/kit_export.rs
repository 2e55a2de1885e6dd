//! What a kit holds, against the scene that it was made from and the formulas that it stands for.

use std::collections::HashMap;
use std::f64::consts::TAU;
use std::fs;
use std::path::Path;

use glam::DVec3;
use meniscus_kit::Exported;
use meniscus_player::{Result, Shot};
use meniscus_tests::Studio;
use serde_json::Value;

const EFFECT: &str = "// Tints <b>all</b> & `sundry`.
#include \"frame/effect.glsl\"
layout(set = 1, binding = 0) uniform Tint { float gain; vec3 tint; };
vec4 effect(vec2 uv) { return vec4(gain * tint, 0.0); }";
const SCENE: &str = "effect = [{ shader = '<i>.glsl', params = { gain = 0.5, tint = [0.25, 1, 3] } }]";

fn export(studio: &mut Studio, scene: &str, folder: &str) -> Result<Exported> {
    let (mut scene, folder) = (studio.load(scene, &[]), studio.folder().join(folder));
    meniscus_kit::export(&mut scene, &mut studio.executor, &Shot::new([8, 4].into(), 0.0), &folder)
}

fn text(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).expect("a text file")
}

#[test]
#[cfg(unix)]
fn a_kit_holds_a_scenes_own_shader_its_values_and_its_result() {
    let mut studio = Studio::default();
    studio.write("<i>.glsl", EFFECT);
    let page = text(export(&mut studio, SCENE, "kit").unwrap().page);
    let kit = studio.folder().join("kit");
    let json = text(kit.join("kit.json"));
    let manifest: Value = serde_json::from_str(&json).unwrap();
    let file = |path: &Value| kit.join(path.as_str().unwrap());

    // By std140, a vec3 after a float starts at byte 16.
    let block = &manifest["uniforms"]["tint"];
    let tint = &block["members"][1];
    assert!(tint["name"] == "tint" && tint["offset"] == 16 && tint["value"] == serde_json::json!([0.25, 1.0, 3.0]));
    let bytes = fs::read(file(&manifest["uniform_file"])).unwrap();
    let start = block["start"].as_u64().unwrap() as usize + 16;
    assert_eq!(bytes[start..start + 12], *[0.25_f32, 1.0, 3.0].map(f32::to_le_bytes).as_flattened());

    let pass = manifest["passes"].as_array().unwrap().iter().find(|pass| pass["name"] == "effect.<i>").unwrap();
    let image = exr::prelude::read_first_flat_layer_from_file(file(&pass["images"][0]["exr"])).unwrap();
    let abgr = image.layer_data.channel_data.list.iter().map(|it| it.sample_data.value_by_flat_index(0).to_f32());
    assert_eq!(Vec::from_iter(abgr), [0.0, 1.5, 0.5, 0.125]);

    for shader in manifest["shaders"].as_object().unwrap().values() {
        assert!(["spirv", "wgsl", "hlsl", "msl"].iter().all(|language| file(&shader["files"][language]).is_file()));
        let stage = shader["stage"].as_str().unwrap();
        let glsl =
            text(file(&shader["files"]["glsl"])).replacen('\n', &format!("\n#pragma shader_stage({stage})\n"), 1);
        let compiler = shaderc::Compiler::new().unwrap();
        compiler.compile_into_spirv(&glsl, shaderc::ShaderKind::InferFromSource, "GLSL", "main", None).unwrap();
    }

    let links = ["href='", "src='"].into_iter().flat_map(|start| page.split(start).skip(1));
    for link in links.filter_map(|rest| rest.split('\'').next()) {
        let target = link.strip_prefix('#').map(|id| format!("id='{id}'"));
        assert!(target.map_or_else(|| kit.join(link).is_file(), |id| page.contains(&id)), "{link} leads nowhere");
    }
    assert!(page.contains("&lt;b&gt;all&lt;/b&gt; &amp; <code>sundry</code>") && !page.contains("<i>"));
    assert!(!(json + &page).contains(studio.folder().to_str().unwrap()), "the kit names a folder of this machine");
}

#[test]
fn a_shader_that_does_not_translate_is_named_and_keeps_its_glsl() {
    let mut studio = Studio::default();
    studio.write("odd.glsl", "#include \"frame/effect.glsl\"\nvec4 effect(vec2 uv) { return vec4(isnan(uv.x)); }");
    let notes = export(&mut studio, "effect = [{ shader = 'odd.glsl' }]", "kit").unwrap().notes;
    assert!(notes.iter().any(|note| note.starts_with("odd.glsl has no WGSL")), "{notes:?}");
    assert!(text(studio.folder().join("kit/source/odd.glsl")).contains("isnan"));
}

#[test]
fn an_export_replaces_a_kit_and_nothing_else() {
    let mut studio = Studio::default();
    export(&mut studio, "[[mesh]]\nshape = 'box'\nunlit = true", "kit").unwrap();
    studio.write("kit/notes.txt", "mine");
    let kit = studio.folder().join("kit");
    assert!(kit.join("data/box.position.bin").exists());
    export(&mut studio, "version = 1", "kit").unwrap();
    assert!(!kit.join("data/box.position.bin").exists() && text(kit.join("notes.txt")) == "mine");

    fs::remove_file(kit.join("kit.json")).unwrap();
    for (folder, words) in [("kit", "is not a kit"), ("kit/notes.txt/inner", "is a file")] {
        let error = export(&mut studio, "version = 1", folder).unwrap_err();
        assert!(error.exit_code() == 2 && error.to_string().contains(words), "{error}");
    }
    assert_eq!(studio.folder().read_dir().unwrap().count(), 1, "a draft is left behind");
}

/// A row of test vectors, by column.
type Row<'a> = &'a dyn Fn(&str) -> f64;
type Formula = fn(Row) -> Vec<f64>;

#[test]
fn the_test_vectors_agree_with_their_formulas() {
    let mut studio = Studio::default();
    export(&mut studio, "version = 1", "kit").unwrap();
    let formulas: &[(_, Formula)] = &[
        ("waves", waves),
        ("foam_cutoff", foam),
        ("fresnel", fresnel),
        ("orb_sum", orb_sum),
        ("glass_shift", glass_shift),
    ];
    for (name, formula) in formulas {
        let csv = text(studio.folder().join(format!("kit/vectors/{name}.csv")));
        let (header, rows) = csv.split_once('\n').unwrap();
        assert_eq!(rows.lines().count(), 128);
        for line in rows.lines() {
            let numbers: Vec<f64> = line.split(',').map(|number| number.parse().unwrap()).collect();
            let row: HashMap<_, _> = header.split(',').zip(&numbers).collect();
            let wanted = formula(&|column| *row[column]);
            let agree = numbers.iter().rev().zip(wanted.iter().rev()).all(|(a, b)| (a - b).abs() < 1e-4);
            assert!(agree, "{name}: {line} should end with {wanted:?}");
        }
    }
}

fn glass_shift(row: Row) -> Vec<f64> {
    vec![row("e").signum() * row("e").abs().powf(row("edge_power")) * row("strength")]
}

/// Gerstner's particles, with the normal by differences.
fn waves(row: Row) -> Vec<f64> {
    let offset = |rest: DVec3| {
        let wave = |name| {
            let value = |column| row(&format!("{column}_{name}"));
            let ahead = DVec3::new(value("heading").cos(), 0.0, value("heading").sin());
            let phase = TAU * ahead.dot(rest) / value("wavelength") + value("phase");
            ahead * value("sway") * phase.cos() + DVec3::Y * value("amplitude") * phase.sin()
        };
        wave("a") + wave("b")
    };
    let rest = DVec3::new(row("rest_x"), 0.0, row("rest_z"));
    let along = |step: DVec3| 2.0 * step + offset(rest + step) - offset(rest - step);
    let normal = along(1e-5 * DVec3::Z).cross(along(1e-5 * DVec3::X)).normalize();
    [offset(rest).to_array(), normal.to_array()].concat()
}

/// The cutoff rises from 0 at a contact to 0.777 at the foam distance, and eases on to 1.1 at three times that.
fn foam(row: Row) -> Vec<f64> {
    let ease = |share: f64| share.clamp(0.0, 1.0).powi(2) * (3.0 - 2.0 * share.clamp(0.0, 1.0));
    let (reach, softness) = (row("depth") / row("foam_distance"), row("foam_softness"));
    let cutoff = 0.777 * reach.min(1.0) + 0.323 * ease((reach - 1.0) / 2.0);
    vec![ease(0.5 + (row("noise").max(2.0 * softness) - cutoff) / (2.0 * softness))]
}

/// Schlick's, and Fresnel's sine and tangent laws.
fn fresnel(row: Row) -> Vec<f64> {
    let near = row("cosine").acos().max(1e-6);
    let far = (row("ratio") * near.sin()).asin();
    let [across, along] = [f64::sin, f64::tan].map(|law| (law(near - far) / law(near + far)).powi(2));
    let schlick = row("head_on") + (1.0 - row("head_on")) * (1.0 - row("cosine")).powi(5);
    vec![schlick, if far.is_nan() { 1.0 } else { across.midpoint(along) }]
}

/// The sum of g, and its slope by differences.
fn orb_sum(row: Row) -> Vec<f64> {
    let sum = |point: DVec3| {
        let share = |name| {
            let [x, y, z, radius] = ["x", "y", "z", "radius"].map(|column| row(&format!("{name}_{column}")));
            let gap = ((point.distance(DVec3::new(x, y, z)) - radius) / row("blend")).min(1.0);
            1.0 - 3.0 * gap + 2.0 * gap.max(0.0).powf(1.5)
        };
        share("a") + share("b") + share("c")
    };
    let outward = DVec3::AXES.map(|axis| (sum(-1e-7 * axis) - sum(1e-7 * axis)) / 2e-7 * row("blend") / 3.0);
    [&[sum(DVec3::ZERO)], &outward[..]].concat()
}

#[test]
fn an_export_keeps_a_users_files_within_a_kit_and_refuses_to_replace_one_that_they_changed() {
    let mut studio = Studio::default();
    let kit = studio.folder().join("kit");
    export(&mut studio, "mesh = [{}]", "kit").unwrap();
    studio.write("kit/shaders/mine.wgsl", "mine");
    export(&mut studio, "sky.clouds = 0", "kit").unwrap();
    assert_eq!(text(kit.join("shaders/mine.wgsl")), "mine");

    studio.write("kit/index.html", "my notes");
    let refusal = export(&mut studio, "mesh = [{}]", "kit").err().unwrap().to_string();
    assert!(refusal.contains("index.html has changes of yours") && text(kit.join("index.html")) == "my notes");
}

#[test]
fn a_kit_of_water_has_its_scene_its_mask_and_notes_on_time_in_few_bytes() {
    let mut studio = Studio::default();
    let scene =
        "camera = { position = [0, 2, 0], target = [0, 2, -1] }\nwater = [{ endless = true, waves.amplitude = 0.1 }]";
    export(&mut studio, scene, "kit").unwrap();
    let kit = studio.folder().join("kit");
    let manifest: Value = serde_json::from_str(&text(kit.join("kit.json"))).unwrap();
    let file = |key: &str| kit.join(manifest[key].as_str().unwrap());

    // A level camera has the horizon across the middle of its picture.
    let mask = image::open(file("liquid_mask")).unwrap().into_luma8();
    assert!(mask.enumerate_pixels().all(|(_, row, pixel)| (pixel.0 == [255]) == (row >= 2)), "{mask:?}");

    let mut again = studio.load(&text(file("scene_file")), &[]);
    meniscus_kit::export(&mut again, &mut studio.executor, &Shot::new([8, 4].into(), 0.0), &kit.with_extension("2"))
        .unwrap();
    assert_eq!(
        fs::read(file("uniform_file")).unwrap(),
        fs::read(kit.with_extension("2").join(manifest["uniform_file"].as_str().unwrap())).unwrap()
    );

    let members =
        manifest["uniforms"].as_object().unwrap().values().flat_map(|block| block["members"].as_array().unwrap());
    let notes = Vec::from_iter(members.filter_map(|member| member["note"].as_str()));
    assert!(["metres", "time"].iter().all(|word| notes.iter().any(|note| note.contains(word))), "{notes:?}");

    let buffers = manifest["resources"].as_object().unwrap().values().filter_map(|it| it["bytes"].as_u64());
    assert!((1..2 << 20).contains(&buffers.sum::<u64>()));
}
