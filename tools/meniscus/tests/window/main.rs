//! The viewer in a real window, under Xvfb and under weston.

#![cfg(target_os = "linux")]
#![cfg(test)]

mod desk;
mod editor;

use std::process::{Command, Stdio};
use std::time::Duration;

use self::desk::Desk;

const PAINTED: &str = "# A painted box\ncamera.position = [0, 0, 3]\nsky.color = [0, 0, 0]
[[mesh]]\nunlit = true # flat\nmaterial.shader = 'paint.frag'\n";

#[test]
fn the_window_shows_the_offscreen_picture_and_obeys_the_mouse_and_keys() {
    let mut desk = Desk::new();
    let shot = "orb_pool --size 160x90 --time 1 --set render.shadow_size=256 --set render.quality=captured";
    assert!(desk.meniscus(&format!("render {shot} -o offscreen.png")).status().unwrap().success());
    let offscreen = image::open(desk.path("offscreen.png")).unwrap().into_rgb8();
    let matches = |desk: &Desk| desk.screen(160, 90) == offscreen;

    desk.view(&format!("{shot} --hide-inspector"));
    desk.wait_until("the window matches the render", matches);
    desk.input("mousemove 40 40 mousedown 1");
    desk.wait_until("a drag orbits", |desk| desk.try_input("mousemove_relative 1 0 sleep 0.1") && !matches(desk));
    desk.input("mouseup 1");
    desk.wait_until("Home restores the camera", |desk| desk.try_input("key Home sleep 0.1") && matches(desk));
    for (change, undo) in [("key period", "key comma"), ("key i", "key i")] {
        desk.input(change);
        desk.wait_until(change, |desk| !matches(desk));
        desk.input(undo);
        desk.wait_until(undo, matches);
    }
    desk.input("key p");
    desk.wait_until("a screenshot is saved", |desk| desk.path("orb_pool_1.png").exists());
    assert!(image::open(desk.path("orb_pool_1.png")).unwrap().into_rgb8() == offscreen);
    desk.quit();
}

#[test]
fn a_rate_that_is_out_of_reach_shrinks_the_scene_and_says_so_until_it_is_paused() {
    let mut desk = Desk::new();
    desk.paint("0, 1, 0");
    desk.save("box.toml", PAINTED);
    assert!(desk.meniscus("render box.toml --size 600x400 -o whole.png").status().unwrap().success());
    let whole = image::open(desk.path("whole.png")).unwrap().into_rgb8();
    let has_note = |desk: &Desk| (360..390).any(|y| desk.screen(40, 400)[(30, y)].0 != [0; 3]);
    let soft_pixels = |desk: &Desk| {
        desk.screen(600, 201).rows().next_back().unwrap().filter(|it| (9..246).contains(&it.0[1])).count()
    };

    desk.view("box.toml --size 600x400 --hide-inspector --fps 1000");
    desk.wait_until("the box's sides are soft, and a note shows", |desk| has_note(desk) && soft_pixels(desk) > 4);
    desk.wait_for_pixel("the box is still green", [300, 200], [0, 255, 0]);
    desk.input("key space");
    desk.wait_until("the paused picture is whole", |desk| desk.screen(600, 400) == whole);
    desk.quit();
}

#[test]
fn it_follows_fifty_resizes_and_comes_back_from_hiding() {
    let mut desk = Desk::new();
    desk.save("sky.toml", "sky.color = '#2040f0'");
    desk.view("sky.toml --size 64x64 --hide-inspector");
    for step in 0..50 {
        let (width, height) = (1 + (97 * step) % 400, 1 + (61 * step) % 300);
        desk.input(&format!("search --name Meniscus windowsize --sync {width} {height}"));
        desk.wait_for_pixel("the picture fills the window", [width - 1, height - 1], [0x20, 0x40, 0xf0]);
    }
    desk.input("search --name Meniscus windowunmap --sync");
    desk.wait_for_pixel("the window is hidden", [0, 0], [0; 3]);
    desk.input("search --name Meniscus windowmap --sync windowfocus --sync key v");
    desk.wait_for_pixel("the window is back", [0, 0], [0x20, 0x40, 0xf0]);
    desk.quit();
}

#[test]
fn a_broken_edit_shows_its_error_while_the_last_good_scene_runs() {
    let mut desk = Desk::new();
    let (middle, banner) =
        ([300, 200], |desk: &Desk| desk.screen(600, 60).pixels().any(|pixel| pixel.0[0] > 90 && pixel.0[1] < 40));
    desk.paint("0, 1, 0");
    desk.save("box.toml", PAINTED);
    desk.view("box.toml --size 600x400 --hide-inspector");
    desk.wait_for_pixel("the box is green", middle, [0, 255, 0]);

    desk.paint("0, oops, 1");
    desk.wait_until("the shader's error shows", banner);
    desk.wait_for_pixel("the box stays green", middle, [0, 255, 0]);
    desk.paint("0, 0, 1");
    desk.wait_for_pixel("the box turns blue", middle, [0, 0, 255]);
    desk.wait_until("the error goes", |desk| !banner(desk));

    desk.save("box.toml", "camera.position = [0, 0,");
    desk.wait_until("the scene's error shows", banner);
    desk.save("box.toml", &PAINTED.replace("[0, 0, 0]", "[1, 1, 1]"));
    desk.wait_for_pixel("the sky turns white", [5, 395], [255; 3]);

    desk.input("key ctrl+s");
    desk.quit();
    assert_eq!(std::fs::read_to_string(desk.path("box.toml")).unwrap(), PAINTED.replace("[0, 0, 0]", "[1, 1, 1]"));
}

#[test]
fn five_thousand_frames_leave_memory_flat() {
    let desk = Desk::new();
    let water = "[[water]]\nstyle = 'toon'\nsize = [1, 1]\nreflection = false";
    let orb = "[[orbs]]\nspheres = [[0, 0, 0, 1]]\nstyle = 'stylized'\nshadow = false";
    desk.save("small.toml", &format!("render = {{ msaa = false, bloom = 0, shadow_size = 0 }}\n{water}\n{orb}"));
    let peak_kibibytes = |frames: u32| {
        let mut viewer =
            desk.meniscus(&format!("view small.toml --size 32x32 --no-vsync --frames {frames}")).spawn().unwrap();
        let mut peak = 0;
        while viewer.try_wait().unwrap().is_none() {
            let status = std::fs::read_to_string(format!("/proc/{}/status", viewer.id())).unwrap_or_default();
            let resident =
                status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
            peak = resident.unwrap_or(peak);
            std::thread::sleep(Duration::from_millis(5));
        }
        assert!(viewer.wait().unwrap().success());
        peak
    };
    // The first run fills the shader caches.
    let [_, short, long]: [u64; 3] = [5, 500, 5000].map(peak_kibibytes);
    assert!(short > 0 && long < short + 4096, "{short} KiB became {long} KiB");
}

#[test]
fn it_runs_under_wayland() {
    let folder = tempfile::tempdir().unwrap();
    let in_session = |program: &str, arguments: &str| {
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).env("XDG_RUNTIME_DIR", folder.path()).env_remove("DISPLAY");
        command
    };
    let mut weston = in_session("weston", "--backend=headless-backend.so --socket=desk --no-config --use-pixman");
    let mut weston = weston.stderr(Stdio::null()).spawn().expect("run tools/setup.sh --tests");
    while !folder.path().join("desk").exists() && weston.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(20));
    }
    let arguments = "view orb_pool --size 160x90 --set render.shadow_size=256 --frames 10 --validate";
    let viewed = in_session(env!("CARGO_BIN_EXE_meniscus"), arguments).env("WAYLAND_DISPLAY", "desk").output();
    weston.kill().and_then(|()| weston.wait()).unwrap();
    let viewed = viewed.unwrap();
    assert!(viewed.status.success(), "{}", String::from_utf8_lossy(&viewed.stderr));
}
