//! A virtual screen, with real input from xdotool.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use image::RgbImage;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// A virtual screen, a folder to work in, and perhaps a viewer.
pub struct Desk {
    server: Child,
    viewer: Option<Child>,
    display: String,
    folder: tempfile::TempDir,
}

impl Desk {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().expect("a folder");
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1100x700x24", "-fbdir"])
            .arg(folder.path());
        let mut server =
            server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("run tools/setup.sh --tests");
        let number =
            BufReader::new(server.stdout.take().expect("a pipe")).lines().next().expect("a display").expect("text");
        Self { server, viewer: None, display: format!(":{number}"), folder }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).current_dir(self.folder.path());
        command.env("DISPLAY", &self.display).env("WINIT_X11_SCALE_FACTOR", "1").env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn meniscus(&self, arguments: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_meniscus"), arguments)
    }

    /// Starts the viewer, and gives it the keyboard once it has drawn a frame.
    pub fn view(&mut self, arguments: &str) {
        self.viewer = Some(self.meniscus(&format!("view {arguments} --validate")).spawn().expect("it starts"));
        self.wait_until("the window opens", |desk| desk.try_input("search --name .-.Meniscus windowfocus --sync"));
    }

    pub fn try_input(&self, script: &str) -> bool {
        self.command("xdotool", script).stdout(Stdio::null()).status().expect("run tools/setup.sh --tests").success()
    }

    pub fn input(&self, script: &str) {
        assert!(self.try_input(script), "{script}");
    }

    /// Saves as editors do: to another name, which then replaces the file.
    pub fn save(&self, name: &str, text: &str) {
        std::fs::write(self.path("draft"), text)
            .and_then(|()| std::fs::rename(self.path("draft"), self.path(name)))
            .expect("saved");
    }

    pub fn paint(&self, color: &str) {
        self.save(
            "paint.frag",
            &format!("#include \"frame/material.glsl\"\nvec4 shade(Surface s) {{ return vec4({color}, 1); }}"),
        );
    }

    /// The top left of the screen, from the XWD file that Xvfb keeps.
    pub fn screen(&self, width: u32, height: u32) -> RgbImage {
        let file = std::fs::read(self.path("Xvfb_screen0")).expect("the screen");
        let word = |index: usize| u32::from_be_bytes(file.as_chunks().0[index]);
        let (start, row) = (word(0) + 12 * word(19), word(12));
        RgbImage::from_fn(width, height, |x, y| {
            image::Rgb([2, 1, 0].map(|channel| file[(start + y * row + 4 * x + channel) as usize]))
        })
    }

    pub fn wait_until(&mut self, what: &str, is_so: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_so(self) {
            let is_running = self.viewer.as_mut().is_some_and(|viewer| matches!(viewer.try_wait(), Ok(None)));
            assert!(is_running && start.elapsed() < PATIENCE, "it never happened that {what}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    pub fn wait_for_pixel(&mut self, what: &str, [x, y]: [u32; 2], color: [u8; 3]) {
        self.wait_until(what, |desk| desk.screen(x + 1, y + 1)[(x, y)].0 == color);
    }

    /// With `--validate`, success means that there was no validation message.
    pub fn quit(&mut self) {
        self.input("key ctrl+q");
        assert!(self.viewer.take().expect("a viewer").wait().expect("it ends").success());
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        for child in self.viewer.iter_mut().chain([&mut self.server]) {
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}
