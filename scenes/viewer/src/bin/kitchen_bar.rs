//! A bar to play at: choose a cup, add ice and a garnish, and pour to the line.

fn main() -> std::process::ExitCode {
    meniscus_viewer::scene_binary("kitchen_bar", &[150, 330], 340)
}
