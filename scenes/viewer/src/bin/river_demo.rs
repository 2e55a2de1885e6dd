//! A winding watercolour river with rocks and drifting paper boats.

fn main() -> std::process::ExitCode {
    meniscus_viewer::scene_binary("river_demo", &[120, 420], 480)
}
