//! The command line's fixed interface.

use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;

const SCENE: &str =
    "version = 1\ncamera.position = [0, 4, 0]\n[[water]]\nstyle = 'toon'\nsize = [1, 1]\nwaves.amplitude = 0.1\n";

fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().expect("a folder");
    std::fs::write(folder.path().join("pond.toml"), SCENE).expect("a writable folder");
    folder
}

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_meniscus"));
    command.current_dir(folder).args(arguments.split(' '));
    command
}

fn stdout(folder: &Path, arguments: &str) -> String {
    let Output { status, stdout, stderr } = command(folder, arguments).output().expect("it starts");
    assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
    String::from_utf8_lossy(&stdout).into()
}

/// The message for bad input.
fn refusal(folder: &Path, arguments: &str) -> String {
    let Output { status, stderr, .. } = command(folder, arguments).output().expect("it starts");
    assert_eq!(status.code(), Some(2), "{arguments}: {}", String::from_utf8_lossy(&stderr));
    String::from_utf8_lossy(&stderr).into()
}

#[test]
fn render_writes_a_picture_and_a_depth_channel_with_infinity_for_the_sky() {
    let folder = folder();
    stdout(
        folder.path(),
        "render pond.toml -o new/a.png --depth z.exr --size 33x21 --set water.0.waves.amplitude=0 --validate",
    );
    assert_eq!(image::image_dimensions(folder.path().join("new/a.png")).unwrap(), (33, 21));
    let image = exr::prelude::read_first_flat_layer_from_file(folder.path().join("z.exr")).unwrap();
    let [channel] = &image.layer_data.channel_data.list[..] else { panic!("one channel") };
    let exr::prelude::FlatSamples::F32(depths) = &channel.sample_data else { panic!("float32") };
    assert!(channel.name.eq("Z") && depths[0] == f32::INFINITY && (depths[10 * 33 + 16] - 4.0).abs() < 1e-4);
}

#[test]
fn any_split_of_a_range_gives_the_same_frames_and_resume_keeps_what_is_there() {
    let folder = folder();
    let read = |name: &str| std::fs::read(folder.path().join(name)).unwrap();
    let render = |arguments| stdout(folder.path(), &format!("render pond.toml --size 48x48 --validate {arguments}"));
    render("--frames 8..10 -o whole_###.png");
    let write = |name: &str, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
    let first = read("whole_008.png");
    write("part_8.png", b"");
    write("part_9.png", &first);
    write("part_10.png", &first[..first.len() - 20]);
    render("--frames 8..10 -o part_#.png --resume");
    assert!(read("whole_010.png") == read("part_10.png") && read("whole_008.png") != read("whole_010.png"));
    assert!(read("part_8.png") == first && read("part_9.png") == first);
    let message = refusal(folder.path(), "render pond.toml --size 9x9 --frames 8..11 -o part_#.png --resume");
    assert!(message.contains("48x48") && read("part_8.png") == first, "{message}");

    render("--frames 0..9 --every 3 -o loop.gif");
    let decoder = image::codecs::gif::GifDecoder::new(std::io::Cursor::new(read("loop.gif"))).unwrap();
    assert_eq!(image::AnimationDecoder::into_frames(decoder).count(), 4);
}

/// Sends signals once the command has begun to write, and gives its exit code and how many files it leaves.
/// `actions` is an option of `env`: a program inherits the signals that whoever runs the tests ignores.
#[cfg(target_os = "linux")]
fn signalled(folder: &Path, actions: &str, arguments: &str, signals: &str) -> (Option<i32>, usize) {
    let files = || folder.read_dir().expect("a folder").count();
    let before = files();
    let mut job = Command::new("env");
    job.current_dir(folder).args([actions, env!("CARGO_BIN_EXE_meniscus")]);
    let mut job = job.args(arguments.split(' ')).args(["--size", "8x8"]).spawn().expect("it starts");
    while files() == before && job.try_wait().expect("a child").is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    let send = format!("for it in {signals}; do kill -$it {}; done", job.id());
    Command::new("sh").args(["-c", &send]).status().expect("a shell");
    (job.wait().expect("a child").code(), files() - before)
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_or_two_ends_an_animation_or_an_export_and_leaves_no_draft() {
    let folder = folder();
    std::fs::write(
        folder.path().join("pond.toml"),
        format!("{SCENE}[[orbs]]\nspheres = [[0, 0, 0, 1]]\nmotion = {{}}"),
    )
    .unwrap();
    let (animation, export) = ("render pond.toml --frames 0..200000 -o a.gif", "export pond.toml --time 3500 -o kit");
    for (arguments, signals) in [
        (animation, "INT"),
        (animation, "INT INT"),
        (animation, "HUP"),
        (animation, "TERM"),
        (export, "INT"),
        (&animation.replace("gif", "mp4"), "INT"),
    ] {
        let ending = signalled(folder.path(), "--default-signal", arguments, signals);
        assert_eq!(ending, (Some(1), 0), "{arguments}: {signals}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_animation_started_as_nohup_starts_it_outlives_a_hang_up() {
    let animation = "render pond.toml --frames 0..100 -o a.gif";
    assert_eq!(signalled(folder().path(), "--ignore-signal=HUP", animation, "HUP"), (Some(0), 1));
}

#[test]
fn no_output_replaces_an_input_or_another_output_and_a_late_time_is_refused_at_once() {
    let folder = folder();
    image::GrayImage::new(4, 4).save(folder.path().join("foam.png")).unwrap();
    std::fs::write(folder.path().join("p.csv"), "x,z\n0,0\n").unwrap();
    std::fs::create_dir(folder.path().join("sub")).unwrap();
    let floating = "--set mesh.0.name=a --set body.0.mesh=a";
    for (arguments, words) in [
        ("render pond.toml --set water.0.foam.texture=foam.png -o sub/../foam.png", "the scene reads"),
        ("render pond.toml -o a.exr --depth ./sub/../a.exr", "a.exr"),
        (&format!("render pond.toml {floating} --frames 0..216100 -o f_#.png"), "3600"),
        ("render pond.toml --time 1e30 -o a.png", "time"),
        ("probe pond.toml --time 1e30 --points p.csv", "time"),
    ] {
        let message = refusal(folder.path(), arguments);
        assert!(message.contains(words), "{arguments}: {message}");
    }
    assert_eq!(image::image_dimensions(folder.path().join("foam.png")).unwrap(), (4, 4));
    assert_eq!(folder.path().read_dir().unwrap().count(), 4);
}

#[test]
#[cfg(target_os = "linux")]
fn amds_compiler_takes_every_pipeline_and_says_how_many_registers_it_needs() {
    let folder = folder();
    let mut check = command(folder.path(), "devices --check --device navi21");
    let Output { status, stdout, stderr } = check.env("RADV_FORCE_FAMILY", "navi21").output().unwrap();
    let report = String::from_utf8_lossy(&[stdout, stderr].concat()).into_owned();
    assert!(status.success() && report.contains("water/pbr.frag") && report.contains("Spilled VGPRs"), "{report}");
}

#[test]
fn mesh_saves_numbered_frames_at_the_cell_asked_for_and_resume_keeps_what_is_there() {
    let folder = folder();
    let scene = "[[orbs]]\nspheres = [[0, 0, 0, 1]]\nmotion = { gravity = [0, -2, 0], drag = 0 }";
    std::fs::write(folder.path().join("fall.toml"), scene).unwrap();
    let kept = "v 0 0 0\nf 1 1 1\n";
    std::fs::write(folder.path().join("m_59.obj"), kept).unwrap();
    stdout(folder.path(), "mesh fall.toml -o m_##.obj --frames 59..60 --resume --cell 0.2 --validate");
    stdout(folder.path(), "mesh fall.toml -o fine.obj --time 1 --cell 0.1");

    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let [coarse, fine] = ["m_60.obj", "fine.obj"].map(|name| {
        let height = |line: &str| line.strip_prefix("v ")?.split(' ').nth(1)?.parse::<f32>().ok();
        let heights: Vec<_> = read(name).lines().filter_map(height).collect();
        assert!(heights.iter().copied().fold(f32::MIN, f32::max).abs() < 0.05, "its top has fallen to zero");
        heights.len() as f32
    });
    assert!((3.5..4.5).contains(&(fine / coarse)) && read("m_59.obj") == kept);
}

#[test]
fn the_reports_have_their_fixed_forms() {
    let folder = folder();
    let run = |arguments| stdout(folder.path(), arguments);
    let bench: Value = serde_json::from_str(&run("bench pond.toml --size 16x16 --frames 2 --json --validate")).unwrap();
    assert!(bench["device"].is_string() && bench["frame_ms"].is_f64() && bench["passes"][0]["median_ms"].is_f64());

    let plan: Value = serde_json::from_str(&run("graph pond.toml --format json")).unwrap();
    let is_culled =
        |name| plan["passes"].as_array().unwrap().iter().find(|pass| pass["name"] == name).unwrap()["culled"] == true;
    assert!(is_culled("copy.color") && !is_culled("copy.depth"), "toon water reads only the depth capture");
    assert!(run("graph pond.toml").starts_with("digraph") && run("check pond.toml").contains("sound"));
    assert!(run("list").lines().any(|line| line.starts_with("lagoon ")) && run("devices").contains("the default"));

    std::fs::write(folder.path().join("p.csv"), "x,z\n0.25,0\n9,9\n").unwrap();
    let rows = "x,z,height,nx,ny,nz,flow_x,flow_y,flow_z\n0.25,0,2.000000,0.000000,1.000000,0.000000,0.000000,0.000000,0.000000\n9,9,,,,,,,\n";
    assert_eq!(
        run("probe pond.toml --points p.csv --set water.0.waves.amplitude=0 --set water.0.position=[0,2,0]"),
        rows
    );
}

#[test]
fn compare_exits_with_0_for_a_match_1_past_the_threshold_and_2_for_bad_input() {
    let folder = folder();
    stdout(folder.path(), "export pond.toml -o kit --size 24x16 --set water.0.waves.amplitude=0 --validate");
    assert!(stdout(folder.path(), "compare kit kit/reference").contains("matches"));
    assert!(folder.path().join("heat_map.png").is_file());

    for (name, height, grey) in [("a.png", 8, 90), ("b.png", 8, 120), ("tall.png", 9, 90)] {
        image::GrayImage::from_pixel(8, height, [grey].into()).save(folder.path().join(name)).unwrap();
    }
    std::fs::write(folder.path().join("text.exr"), "not an image").unwrap();
    for (arguments, code, words) in [
        ("a.png b.png --threshold 0.9", 0, "matches"),
        ("a.png b.png --json", 1, "\"matches\": false"),
        ("a.png tall.png", 2, "one size"),
        ("a.png b.png --mask tall.png", 2, "tall.png"),
        ("a.png text.exr", 2, "text.exr"),
        ("a.png b.png -o a.png", 2, "of its own"),
        ("kit/data kit", 2, "not a kit"),
    ] {
        let output = command(folder.path(), &format!("compare {arguments}")).output().unwrap();
        let said = String::from_utf8_lossy(if code == 2 { &output.stderr } else { &output.stdout });
        assert!(output.status.code() == Some(code) && said.contains(words), "{arguments}: {said}");
    }
}

#[test]
fn new_writes_a_sound_scene_and_never_over_another() {
    let folder = folder();
    stdout(folder.path(), "new lake.v2");
    stdout(folder.path(), "render lake.v2.toml -o lake.jpg --size 32x18 --validate");
    assert_eq!(image::image_dimensions(folder.path().join("lake.jpg")).unwrap(), (32, 18));
    assert_eq!(command(folder.path(), "new pond.toml").output().unwrap().status.code(), Some(2));
    assert_eq!(std::fs::read_to_string(folder.path().join("pond.toml")).unwrap(), SCENE);
    assert!(stdout(folder.path(), "completions bash").contains("--validate"));
}

#[test]
fn the_schema_and_the_reference_come_from_the_settings() {
    let folder = folder();
    let schema: Value = serde_json::from_str(&stdout(folder.path(), "schema")).unwrap();
    let count = &schema["properties"]["water"]["items"]["properties"]["waves"]["properties"]["count"];
    assert!(count["maximum"] == 16.0 && count["default"] == 3 && count["type"] == "integer");
    let reference = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/scenes.md")).unwrap();
    assert!(
        stdout(folder.path(), "schema --format markdown") == reference,
        "write docs/scenes.md again with that command"
    );
}

#[test]
fn bad_input_exits_with_2_and_a_missing_driver_with_1() {
    let folder = folder();
    let failure = |command: &mut Command| {
        let output = command.output().unwrap();
        assert!(output.stdout.is_empty());
        (output.status.code(), String::from_utf8_lossy(&output.stderr).into_owned())
    };
    for (arguments, words) in [
        ("render lagon -o a.png", "Did you mean `lagoon`?"),
        ("render pond.toml -o a.bmp", ".png or .exr"),
        ("render pond.toml -o a.png --frames 0..3", "####"),
        ("render pond.toml -o a.png --size 0x9", "from 1 to"),
        ("render pond.toml -o a.png --set water.0.stile=pbr", "--set water.0.stile"),
        ("render pond.toml -o a.png --device nonesuch", "no device matches"),
    ] {
        let (code, message) = failure(&mut command(folder.path(), arguments));
        assert!(code == Some(2) && message.contains(words), "{arguments}: {message}");
    }
    let no_driver = [("VK_DRIVER_FILES", "none.json"), ("VK_ICD_FILENAMES", "none.json")];
    let (code, message) = failure(command(folder.path(), "render pond.toml -o a.png").envs(no_driver));
    assert!(code == Some(1) && message.contains("Vulkan is not available"), "{message}");
    let (code, message) =
        failure(command(folder.path(), "view pond.toml").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"));
    assert!(code == Some(1) && message.contains("meniscus render"), "{message}");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1, "nothing is left behind");
}
