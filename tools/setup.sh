#!/usr/bin/env bash
# Installs what Meniscus needs on Debian or Ubuntu. Running it again changes nothing.
#
#   tools/setup.sh          build and render
#   tools/setup.sh --tests  also what the tests need
set -euo pipefail
cd "$(dirname "$0")/.."

packages=(build-essential ca-certificates curl libvulkan1 mesa-vulkan-drivers vulkan-validationlayers)
case "${1:-}" in
    "") ;;
    --tests) packages+=(xvfb xdotool weston libxkbcommon-x11-0 libxcursor1 libxi6 python3-venv ffmpeg chromium) ;;
    *) echo "usage: tools/setup.sh [--tests]" >&2; exit 2 ;;
esac
shaderc_dir=.deps/shaderc
package_lists_are_fresh=

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

refresh_package_lists() {
    [ -n "$package_lists_are_fresh" ] || as_root apt-get update -qq
    package_lists_are_fresh=yes
}

install_missing() {
    local missing=()
    for package in "$@"; do
        dpkg-query -W -f='${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    refresh_package_lists
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Debian's shared shaderc fails to link, and its "combined" archive lacks glslang and SPIRV-Tools.
# Merging the static archives takes seconds, where a build from source takes ten minutes.
merge_shaderc_archives() {
    local work
    work=$(mktemp -d)
    (
        cd "$work"
        apt-get download -qq -o APT::Sandbox::User="$(id -un)" libshaderc-dev glslang-dev spirv-tools
        for deb in ./*.deb; do dpkg -x "$deb" unpacked; done
        {
            echo "create libshaderc_combined.a"
            for name in shaderc_combined glslang MachineIndependent OSDependent GenericCodeGen OGLCompiler \
                SPIRV SPIRV-Tools-opt SPIRV-Tools; do
                find unpacked -type f -name "lib$name.a" -printf 'addlib %p\n'
            done
            echo save
        } | ar -M
    )
    mkdir -p "$shaderc_dir"
    mv "$work/libshaderc_combined.a" "$shaderc_dir/"
    rm -r "$work"
}

# Gives cargo's commands a variable, and fails if they already have it.
set_for_cargo() {
    mkdir -p .cargo
    grep -qs "^$1 " .cargo/config.toml && return 1
    grep -qsx '\[env\]' .cargo/config.toml || echo '[env]' >>.cargo/config.toml
    sed -i "/^\[env\]$/a $1 = $2" .cargo/config.toml
}

# The path goes in an ignored file, so that the shaderc crate's own search still serves other systems.
point_cargo_at_shaderc() {
    set_for_cargo SHADERC_LIB_DIR "{ value = \"$shaderc_dir\", relative = true }" || return 0
    # The crate does not notice the new variable by itself.
    [ ! -d target ] || { cargo clean -q -p shaderc-sys; cargo clean -q --release -p shaderc-sys; }
}

if ! command -v apt-get >/dev/null; then
    echo "This script is for Debian and Ubuntu. docs/install.md has the steps for other systems." >&2
    exit 1
fi
if ! command -v cargo >/dev/null; then
    echo "Rust is missing. Install 1.95 or later from https://rustup.rs and run this again." >&2
    exit 1
fi

install_missing "${packages[@]}"
if [ "${1:-}" = --tests ] && ! node -e 'process.exit(process.features.require_module ? 0 : 1)' 2>/dev/null; then
    echo "The three.js port's tests need Node.js 20.19 or later. Install it from https://nodejs.org and run this again." >&2
    exit 1
fi
# Debian 12's validation layer keeps its devices in a table without a lock. A call on one thread can crash while another
# thread opens or closes a device.
set_for_cargo RUST_TEST_THREADS '"1"' || true
if [ ! -f "$shaderc_dir/libshaderc_combined.a" ]; then
    refresh_package_lists
    if ! apt-cache show libshaderc-dev >/dev/null 2>&1; then
        echo "This release has no shaderc package, so the first build compiles it (about ten minutes)." >&2
        install_missing cmake git python3
        exit 0
    fi
    merge_shaderc_archives
fi
point_cargo_at_shaderc
