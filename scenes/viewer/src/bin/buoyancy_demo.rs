//! Crates of several densities, a buoy and an open boat in a swell.

fn main() -> std::process::ExitCode {
    meniscus_viewer::scene_binary("buoyancy_demo", &[45, 360], 420)
}
