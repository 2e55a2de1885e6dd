//! Videos, as ffmpeg reads them back.

#![cfg(test)]

use std::path::Path;
use std::process::{Command, Output};

const SCENE: &str =
    "duration = 0.2\ncamera = { position = [0, 0, 5], ortho_height = 2 }\nsky = { color = '#2040e0', visibility = 1e9 }
mesh = [{ position = [-2, 0, 0], size = [4, 4, 1], color = '#e03010', unlit = true }]";

fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("flag.toml"), SCENE).unwrap();
    folder
}

fn render(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_meniscus"));
    command.current_dir(folder).args(format!("render flag.toml --validate {arguments}").split(' '));
    command
}

fn output_of(command: &mut Command) -> Vec<u8> {
    let Output { status, stdout, stderr } = command.output().unwrap();
    assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
    stdout
}

fn failure_of(command: &mut Command) -> (Option<i32>, String) {
    let Output { status, stderr, .. } = command.output().unwrap();
    (status.code(), String::from_utf8_lossy(&stderr).into())
}

/// A pixel in the left half and one in the right of each frame, by the file's own tags.
fn halves(folder: &Path, name: &str) -> Vec<[[u8; 4]; 2]> {
    // ffmpeg's own VP9 decoder leaves alpha out.
    let decoder = if name.ends_with("webm") { "-c:v libvpx-vp9 " } else { "" };
    let arguments = format!("-v error {decoder}-i {name} -sws_flags accurate_rnd -f rawvideo -pix_fmt rgba -");
    let bytes = output_of(Command::new("ffmpeg").current_dir(folder).args(arguments.split(' ')));
    bytes.as_chunks().0.chunks(64 * 32).map(|frame| [16, 48].map(|x| frame[64 * 16 + x])).collect()
}

fn is_near(found: [u8; 4], expected: [u8; 4]) -> bool {
    std::iter::zip(found, expected).all(|(a, b)| a.abs_diff(b) <= 3)
}

#[test]
fn each_format_keeps_the_colours_the_rate_and_the_scenes_duration() {
    let folder = folder();
    for name in ["a.mp4", "a.webm", "a.MOV"] {
        output_of(&mut render(folder.path(), &format!("--size 64x32 --every 2 -o {name}")));
        let frames = halves(folder.path(), name);
        let is_flag = |&[left, right]: &[[u8; 4]; 2]| {
            is_near(left, [0xe0, 0x30, 0x10, 255]) && is_near(right, [0x20, 0x40, 0xe0, 255])
        };
        assert!(frames.len() == 6 && frames.iter().all(is_flag), "{name}: {frames:?}");

        let tags = output_of(Command::new("ffprobe").current_dir(&folder).args(["-show_streams", name]));
        let tags = String::from_utf8_lossy(&tags);
        for tag in ["color_space=bt709", "color_primaries=bt709", "color_transfer=iec61966-2-1", "r_frame_rate=30/1"] {
            assert!(tags.contains(tag), "{name} lacks {tag}: {tags}");
        }
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 4);
}

#[test]
fn a_transparent_scene_has_alpha_where_the_format_does() {
    let folder = folder();
    let clear =
        "--size 64x32 --frames 0..1 --set render.transparent=true --set render.quality=traced --set render.samples=1";
    for (name, alpha) in [("a.mp4", 255), ("a.webm", 0), ("a.mov", 0)] {
        output_of(&mut render(folder.path(), &format!("{clear} -o {name}")));
        let [left, right] = halves(folder.path(), name)[1];
        assert!(
            is_near(left, [0xe0, 0x30, 0x10, 255]) && is_near(right, [0, 0, 0, alpha]),
            "{name}: {left:?} {right:?}"
        );
    }
}

#[test]
#[cfg(unix)]
fn a_missing_or_failing_ffmpeg_is_named_and_the_earlier_video_stays() {
    use std::os::unix::fs::PermissionsExt;
    let (folder, programs) = (folder(), tempfile::tempdir().unwrap());
    std::fs::write(folder.path().join("a.mp4"), "earlier").unwrap();
    let attempt = || failure_of(render(folder.path(), "--size 256x128 -o a.mp4").env("PATH", programs.path()));
    let (code, message) = attempt();
    assert!(code == Some(1) && message.contains("a.mp4") && message.contains("apt install ffmpeg"), "{message}");

    let broken = programs.path().join("ffmpeg");
    std::fs::write(&broken, "#!/bin/sh\necho 'Unknown encoder' >&2\nexit 8").unwrap();
    std::fs::set_permissions(&broken, PermissionsExt::from_mode(0o755)).unwrap();
    let (code, message) = attempt();
    assert!(code == Some(1) && message.contains("Unknown encoder"), "{message}");

    let (code, message) = failure_of(&mut render(folder.path(), "--size 33x32 -o a.mp4"));
    assert!(code == Some(2) && message.contains("even"), "{message}");
    assert_eq!(std::fs::read(folder.path().join("a.mp4")).unwrap(), b"earlier");
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}
