//! Rebuilds the crate when a built-in scene is added, changed or removed.

fn main() {
    println!("cargo::rerun-if-changed=builtin");
}
