#!/usr/bin/env bash
# Runs every test, as `cargo test --workspace` does, but in two processes at once. Each has one thread.
set -euo pipefail
cd "$(dirname "$0")/.."

first_half=(light_ builtin:: extremes:: kit_replay:: meshes:: clock:: water::)
cargo test --workspace --locked --no-run
log=$(mktemp)
trap 'rm -f "$log"' EXIT
cargo test --workspace --locked -- "${first_half[@]}" >"$log" 2>&1 &
status=0
cargo test --workspace --locked -- "${first_half[@]/#/--skip=}" || status=$?
wait $! || status=$?
cat "$log"
exit "$status"
