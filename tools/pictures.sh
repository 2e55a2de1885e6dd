#!/usr/bin/env bash
# Renders the scenes that the README and docs/ show. MENISCUS names the binary to use.
set -euo pipefail
cd "$(dirname "$0")/../docs/pictures"

render() { "${MENISCUS:-meniscus}" render "$2" --size "$1" -o "${NAME:-$2}.jpg" "${@:3}"; }

render 1600x900 waterbending
render 1600x900 glass_stages
render 1600x900 estuary --set render.samples=64
for scene in glass_of_water swimming_pool lagoon open_sea orb_pool underwater water_demo rain watercolor mask river_demo \
    buoyancy_demo sea_states storm beach surf kitchen_bar orb_kernels orb_storm splash; do
    render 1280x720 "$scene"
done
NAME=land render 1280x720 estuary --set render.samples=64 --set sky.visibility=6000 \
    --set 'camera={position=[120,45,500],target=[10,30,150],fov=34}'
