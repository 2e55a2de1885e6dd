//! Realistic and toon water side by side, from above and from below.

fn main() -> std::process::ExitCode {
    meniscus_viewer::scene_binary("water_demo", &[70, 150], 170)
}
