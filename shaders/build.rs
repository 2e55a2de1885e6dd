//! Re-embeds the GLSL when any of it changes.

fn main() {
    println!("cargo::rerun-if-changed=glsl");
}
