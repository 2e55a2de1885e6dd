//! Meniscus's own answers, from its command line.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use bevy::prelude::*;
use bevy_meniscus::Particles;

/// A folder with a scene of `ports/scenes`, as `scene.toml`. It stays in `target/tmp`, to be looked at.
pub struct Reference {
    pub folder: PathBuf,
    pub text: String,
    pub size: UVec2,
}

fn path_from(variable: &str, otherwise: &str) -> PathBuf {
    env::var_os(variable).map_or_else(|| Path::new(env!("CARGO_MANIFEST_DIR")).join(otherwise), PathBuf::from)
}

impl Reference {
    pub fn new(name: &str, text: &str) -> Self {
        let folder = path_from("PICTURES", env!("CARGO_TARGET_TMPDIR")).join(name);
        _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("scene.toml"), text).unwrap();
        let rows = env::var("ROWS").map_or(360, |rows| rows.parse().unwrap());
        Self { folder, text: text.into(), size: UVec2::new(rows * 16 / 9, rows) }
    }

    pub fn meniscus(&self, words: &str) -> String {
        let mut command = Command::new(path_from("MENISCUS", "../../target/debug/meniscus"));
        let output = command.args(words.split(' ')).current_dir(&self.folder).output().expect("Meniscus is built");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// Those of `wave.toml`.
    pub fn particles(&self) -> Particles {
        fs::write(self.folder.join("wave.toml"), include_str!("../../../scenes/wave.toml")).unwrap();
        self.meniscus("simulate wave.toml -o wave_####.ply --frames 36..36");
        let (file, end) = (fs::read(self.folder.join("wave_0036.ply")).unwrap(), b"end_header\n");
        let start = file.windows(end.len()).position(|it| it == end).unwrap() + end.len();
        let rows =
            file[start..].chunks_exact(24).map(|row| bytemuck::pod_read_unaligned::<[f32; 3]>(&row[..12]).into());
        let mut particles = Particles::new(rows.collect());
        particles.spacing = Some(0.024);
        particles
    }

    /// Saves the finished picture of the scene's kit.
    pub fn draw(&self, picture: &str) {
        self.meniscus(&format!("export scene.toml -o kit --size {}x{}", self.size.x, self.size.y));
        let mut references =
            fs::read_dir(self.folder.join("kit/reference")).unwrap().map(|entry| entry.unwrap().path());
        let finished = references.find(|path| path.to_string_lossy().ends_with("display.png"));
        fs::copy(finished.unwrap(), self.folder.join(picture)).unwrap();
    }

    pub fn flip(&self, first: &str, second: &str) -> f64 {
        let report: serde_json::Value =
            serde_json::from_str(&self.meniscus(&format!("compare {first} {second} --json --threshold 1"))).unwrap();
        report["images"][0]["flip"].as_f64().unwrap()
    }
}
