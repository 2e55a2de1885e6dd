#!/usr/bin/env bash
# Type-checks the command, with its viewer, for Windows and macOS from any system.
set -euo pipefail
cd "$(dirname "$0")/.."

targets=(x86_64-pc-windows-gnu aarch64-apple-darwin)
rustup target add "${targets[@]}"
options=()
for target in "${targets[@]}"; do
    # Nothing is linked, so shaderc need not be found, and no C need be compiled.
    options+=(--target "$target" --config "target.$target.shaderc.rustc-link-lib=[]")
    export "CC_${target//-/_}=true" "CXX_${target//-/_}=true" "AR_${target//-/_}=true"
done
cargo check --package meniscus --locked "${options[@]}"
