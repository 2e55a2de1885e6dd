//! Re-embeds the GLSL when any of it changes.

const OWNERS: [&str; 8] = [
    "renderer/graph",
    "renderer/frame",
    "compute",
    "scenes/packs/water",
    "scenes/packs/liquid",
    "scenes/packs/bar",
    "scenes/player",
    "tools/kit",
];

fn main() {
    OWNERS.iter().for_each(|owner| println!("cargo::rerun-if-changed=../{owner}/glsl"));
}
