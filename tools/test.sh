#!/usr/bin/env bash
# Runs every test: those of `cargo test --workspace` in two processes at once, each with one thread, and then the wheel's
# beside the three.js port's.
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
tools/test_python.sh >"$log" 2>&1 &
tools/test_three.sh || status=$?
wait $! || status=$?
cat "$log"
exit "$status"
