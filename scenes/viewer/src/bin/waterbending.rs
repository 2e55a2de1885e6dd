//! A rope of water rises from a pool, coils, breaks into drops and gathers into one orb.

fn main() -> std::process::ExitCode {
    meniscus_viewer::scene_binary("waterbending", &[90, 230, 370, 600], 600)
}
