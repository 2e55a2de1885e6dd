#!/usr/bin/env bash
# Runs every test in two processes at once. Each takes half of `cargo test --workspace` on one thread, and then the wheel's
# tests or the three.js port's.
set -euo pipefail
cd "$(dirname "$0")/.."

first_half=(light_ builtin:: extremes:: kit_replay:: meshes:: clock:: water:: skin_ liquid_)
cargo test --workspace --locked --no-run
log=$(mktemp)
trap 'rm -f "$log"' EXIT
{ cargo test --workspace --locked -- "${first_half[@]}" && tools/test_python.sh; } >"$log" 2>&1 &
status=0
{ cargo test --workspace --locked -- "${first_half[@]/#/--skip=}" && tools/test_three.sh; } || status=$?
wait $! || status=$?
cat "$log"
exit "$status"
