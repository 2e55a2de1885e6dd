//! Kits replayed on wgpu, by a program that knows nothing else of Meniscus.

use std::fs;
use std::path::{Path, PathBuf};

use meniscus_kit::Report;
use meniscus_player::{Shot, output};
use meniscus_tests::{Studio, strict_comparer};

/// High enough for bloom to have two levels.
const SIZE: [u32; 2] = [176, 100];

/// Exports a scene, and saves beside its kit the picture that `render` gives.
fn export(studio: &mut Studio, scene: &str, time: f64) -> PathBuf {
    // A kit shades water as it is drawn, and `water_deferred` compares that with the default.
    let changes = ["render.shadow_size=512", "render.quality=captured", "render.defer=false"];
    let (mut scene, shot) = (studio.load(scene, &changes), Shot::new(SIZE.into(), time));
    let kit = studio.folder().join("kit");
    meniscus_kit::export(&mut scene, &mut studio.executor, &shot, &kit).expect("a kit");
    let frame = scene.render(&mut studio.executor, &shot).expect("a frame");
    assert!(studio.take(&mut scene, shot).coverage() > 0.05, "there is something to replay");
    output::save_png(&kit.with_file_name("rendered.png"), &frame.display).expect("a writable folder");
    kit
}

fn replay(kit: &Path) -> Report {
    let port = kit.with_file_name("port");
    meniscus_replay::replay(kit, &port).unwrap_or_else(|error| panic!("{error}"));
    strict_comparer().compare(kit, &port).expect("a report")
}

fn assert_replays(scene: &str, time: f64) {
    assert_replays_near(scene, time, 0.01);
}

/// The replay must match the kit closely, and be within `most_flip` of what `render` gives.
fn assert_replays_near(scene: &str, time: f64, most_flip: f64) {
    let mut studio = Studio::default();
    let kit = export(&mut studio, scene, time);
    let report = replay(&kit);
    assert!(report.matches && report.missing.is_empty(), "{report}");

    let last = kit.with_file_name("port").join(&report.images.last().expect("an image").image);
    let whole = strict_comparer().compare(&kit.with_file_name("rendered.png"), &last).expect("a report");
    assert!(whole.images[0].flip < most_flip, "{whole}");
}

#[test]
fn water_demo_replays() {
    assert_replays("water_demo", 1.0);
}

#[test]
fn orb_rope_replays() {
    assert_replays("orb_rope", 1.5);
}

#[test]
fn river_demo_replays() {
    assert_replays("river_demo", 1.5);
}

#[test]
fn kitchen_bar_replays() {
    assert_replays("kitchen_bar", 2.9);
}

#[test]
fn a_spectral_sea_replays_with_its_shore_its_whitecaps_and_a_wake() {
    let scene = "camera = { position = [0, 9, 30], target = [0, 0, 0] }
        wind.speed = 15
        floating.wake_cells = 64
        mesh = [{ name = 'it', position = [0, 0, 18] }, { shape = 'island', position = [0, -2, 0], size = [50, 6, 30] }]
        body = [{ mesh = 'it' }]
        water = [{ endless = true, tessellation = false, waves = { kind = 'spectrum', height = 1, resolution = 256 } }]";
    // A kit's waves lie on a lighter mesh, whose glitter and foam fall in other pixels.
    assert_replays_near(scene, 0.3, 0.03);
}

#[test]
fn a_coloured_skin_replays() {
    let workload = "workload = { kind = 'splash', count = 20000 }";
    assert_replays(&format!("floor = true\n[[orbs]]\n{workload}\nkernel = 'skin'\ncolors = ['#80c0ff']"), 0.0);
}

#[test]
fn an_error_planted_in_one_pass_is_traced_to_it() {
    let scene = "camera = { position = [0, 2, 4], target = [0, 0, 0] }
        mesh = [{ shape = 'box', position = [0, -0.5, 0], size = [2, 1.5, 2], unlit = true }]
        water = [{ style = 'toon', size = [5, 5] }]
        orbs = [{ spheres = [[1.2, 0.6, 0, 0.1]], kernel = 'trace', shadow = false }]";
    let mut studio = Studio::default();
    let kit = export(&mut studio, scene, 0.0);
    assert!(replay(&kit).matches);

    for (pass, shader, sound, planted) in [
        ("copy.depth", "frame_copy_depth.comp", "farthest = 0f;", "farthest = 4.5f;"),
        // This orb covers less than a hundredth of the picture.
        ("orbs.surface", "orbs_surface.comp", "textureStore(hit_depth, ", "textureStore(hit_depth, 1 + "),
        ("water.toon", "water_surface.vert", "gl_Position.y = -", "gl_Position.y = -0.8 * "),
        ("tonemap", "post_tonemap.comp", "1.055f", "0.9f"),
    ] {
        let names =
            kit.join("shaders").read_dir().unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
        let name = names.filter(|name| name.starts_with(shader) && name.ends_with(".wgsl")).min().unwrap();
        let file = kit.join("shaders").join(name);
        let code = fs::read_to_string(&file).unwrap();
        assert!(code.contains(sound), "{shader} has no `{sound}`");
        fs::write(&file, code.replace(sound, planted)).unwrap();
        let report = replay(&kit);
        assert!(report.first_divergence.as_ref().is_some_and(|id| id.ends_with(pass)), "{pass}: {report}");
        fs::write(&file, code).unwrap();
    }
}

#[test]
fn a_damaged_kit_is_refused_by_name() {
    let mut studio = Studio::default();
    let kit = export(&mut studio, "[[mesh]]\nshape = 'box'\nunlit = true", 0.0);
    let manifest = fs::read_to_string(kit.join("kit.json")).unwrap();
    for (sound, damaged, words) in [
        ("\"version\": 1", "\"version\": 3", "not a kit of version 1 to 2"),
        ("data/uniform-blocks.bin", "data/gone.bin", "gone.bin"),
        ("\"view\":\"view\"", "\"view\":\"nonesuch\"", "`nonesuch`"),
        ("\"count\": 36", "\"count\": 3600", "wgpu refuses"),
        ("\"passes\"", "", "kit.json"),
    ] {
        assert!(manifest.contains(sound), "kit.json has no {sound}");
        fs::write(kit.join("kit.json"), manifest.replace(sound, damaged)).unwrap();
        let refusal = meniscus_replay::replay(&kit, &kit.with_file_name("port"));
        assert!(matches!(&refusal, Err(meniscus_replay::Error::Kit(why)) if why.contains(words)), "{refusal:?}");
    }
}
