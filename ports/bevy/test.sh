#!/usr/bin/env bash
# Checks the plugin, holds it to Meniscus, and runs its example from a fresh project outside the checkout.
set -euo pipefail
cd "$(dirname "$0")"
plugin=$PWD

(cd ../.. && cargo build --locked --bin meniscus)
cargo fmt --check
cargo clippy --all-targets --locked -- -D warnings
cargo test --locked -- --test-threads 1 --nocapture

fresh=$(mktemp -d)
trap 'rm -rf "$fresh"' EXIT
cargo new --quiet --vcs none "$fresh/game"
cd "$fresh/game"
# With the plugin's own versions and features, Bevy is not built again.
cp -r "$plugin/assets" "$plugin/Cargo.lock" .
cp "$plugin/examples/lagoon.rs" src/main.rs
cargo add --quiet --path "$plugin"
cargo add --quiet bevy@0.19 --no-default-features --features multi_threaded,png,bevy_winit,x11
sed -n '/^\[profile/,$p' "$plugin/Cargo.toml" >>Cargo.toml
picture=$plugin/target/tmp/example.png
rm -f "$picture"
CARGO_TARGET_DIR=$plugin/target xvfb-run --auto-servernum cargo run -- "$picture"
test -s "$picture"
