//! Every example of the manual, as a reader would type it, but at a small size.

#![cfg(test)]

use std::fs;
use std::path::Path;
use std::process::Command;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const SMALL: &str = "32x18";

/// The language and the text of each block of a page.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

/// The files that the manual takes its reader to have.
fn furnish(folder: &Path) {
    let write = |name: &str, bytes: &[u8]| fs::write(folder.join(name), bytes).unwrap();
    let points = Vec::from_iter((0..64_u8).map(|index| [index % 4, index / 4 % 4, index / 16].map(f32::from)));
    let rows = String::from_iter(points.iter().map(|[x, y, z]| format!("{x} {y} {z}\n")));
    let properties = "property float x\nproperty float y\nproperty float z";
    write(
        "splash.ply",
        format!("ply\nformat ascii 1.0\nelement vertex 64\n{properties}\nend_header\n{rows}").as_bytes(),
    );

    let head = "# vtk DataFile Version 3.0\n\nASCII\nDATASET POLYDATA\nPOINTS 64 float";
    let vtk = format!("{head}\n{rows}POINT_DATA 64\nVECTORS velocity float\n{rows}");
    let mut bgeo = b"BgeoV".to_vec();
    bgeo.extend([5, 64, 0, 0, 0, 2, 0, 0, 0_u32].map(u32::to_be_bytes).as_flattened());
    for (name, width) in [("velocity", 3), ("density", 1)] {
        bgeo.extend(
            [&[0, name.len() as u8], name.as_bytes(), &[0, width], &vec![0; 4 + 4 * usize::from(width)]].concat(),
        );
    }
    bgeo.extend(points.iter().flat_map(|&[x, y, z]| [x, y, z, 1.0, x, y, z, 1000.0]).flat_map(f32::to_be_bytes));
    for stem in ["splash", "fluid_0", "fluid_1"] {
        write(&format!("{stem}.vtk"), vtk.as_bytes());
        write(&format!("{stem}.bgeo"), &bgeo);
    }

    let island = serde_json::json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "name": "Lake", "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 0, 1] }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
        "buffers": [{ "uri": "island.bin", "byteLength": 36 }],
    });
    write("island.glb", island.to_string().as_bytes());
    write("island.bin", [0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 0.0].map(f32::to_le_bytes).as_flattened());

    write("harbour.hdr", &[&b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n"[..], &[128; 8]].concat());
    let is_wall =
        |x: u32, y: u32| (60..200).contains(&x) && (40..260).contains(&y) && !((66..194).contains(&x) && y < 254);
    let drawing = image::GrayImage::from_fn(260, 300, |x, y| [if is_wall(x, y) { 30 } else { 240 }].into());
    for name in ["drawing.jpg", "reference.png", "screenshot.png", "water.png"] {
        drawing.save(folder.join(name)).unwrap();
    }
    for results in ["before", "laptop", "desktop"] {
        run(folder, &format!("meniscus bench splash.ply --quality=false -o {results}"));
    }
    // A second run could be slower by chance, and fail the comparison.
    copy_files(&folder.join("before"), &folder.join("after"));
}

/// Runs one command, with fewer pixels and frames. One that needs a window or an hour must get as far as the device.
fn run(folder: &Path, line: &str) -> String {
    let mut words: Vec<_> = line.split_whitespace().skip(1).map(|word| word.trim_matches('\'')).collect();
    let verb = words[0];
    let mut set = |option, value, is_needed: bool| match words.iter().position(|word| *word == option) {
        Some(place) => words[place + 1] = value,
        None if is_needed => words.extend([option, value]),
        None => {}
    };
    let is_timed = verb == "bench" && !line.contains("--compare") && !line.contains("--report");
    let stops = verb == "view" || line.contains("--suite");
    set("--size", SMALL, is_timed || ["render", "export"].contains(&verb));
    set("--frames", if is_timed { "1" } else { "0..1" }, is_timed || line.contains(".mp4"));
    set("--device", "none such", line.contains("--suite"));
    // Each sample casts thousands of photons, however small the picture is.
    if verb == "render" {
        words.extend(["--set", "render.samples=2"]);
    } else if is_timed && line.contains("render.quality") {
        words.push("--quality=false");
    }

    let mut command = Command::new(env!("CARGO_BIN_EXE_meniscus"));
    let output =
        command.current_dir(folder).args(words).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    let has_got_there = said.contains("no device matches") || said.contains("meniscus render");
    assert!(if stops { has_got_there } else { output.status.success() }, "{line}: {said}");
    String::from_utf8_lossy(&output.stdout).into()
}

/// Follows a page from top to bottom. The blocks of the page on writing add up to one scene, and others' stand alone.
fn follow(folder: &Path, page: &Path) {
    let (text, mut scene) = (fs::read_to_string(page).unwrap(), String::new());
    for (language, block) in blocks(&text) {
        let lines = block.lines().flat_map(|line| line.split(" #").next().unwrap().split("&&")).map(str::trim);
        match language {
            "glsl" => fs::write(folder.join("grey.glsl"), block).unwrap(),
            "toml" if !block.contains("[dependencies]") => {
                scene = if page.ends_with("writing.md") { scene + block } else { block.into() };
                fs::write(folder.join("first.toml"), &scene).unwrap();
                run(folder, "meniscus render first.toml -o first.png");
            }
            "sh" => lines.for_each(|line| match line.split(' ').next().unwrap() {
                "meniscus" => _ = run(folder, line.split(" > ").next().unwrap()),
                "touch" => fs::write(folder.join(&line["touch ".len()..]), "").unwrap(),
                // The replay has tests of its own. A perfect port stands in for it.
                "meniscus-replay" => copy_files(&folder.join("kit/reference"), &folder.join("port")),
                _ => {}
            }),
            _ => {}
        }
    }
    assert!(!page.ends_with("writing.md") || run(folder, "meniscus graph first.toml").contains("effect.grey"));
}

fn copy_files(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().flatten() {
        fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
    }
}

#[test]
fn every_example_works() {
    let (folder, root) = (tempfile::tempdir().unwrap(), Path::new(ROOT));
    furnish(folder.path());
    let pages = root.join("docs").read_dir().unwrap().flatten().map(|entry| entry.path());
    let mut pages: Vec<_> = pages.filter(|page| page.extension() == Some("md".as_ref())).collect();
    pages.sort();
    assert!(pages.len() > 10);
    pages.iter().chain([&root.join("README.md")]).for_each(|page| follow(folder.path(), page));
}
