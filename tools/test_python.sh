#!/usr/bin/env bash
# Builds the wheel, installs it in a fresh folder, and tests it from there.
set -euo pipefail
cd "$(dirname "$0")/.."

fresh=$(mktemp -d)
trap 'rm -rf "$fresh"' EXIT
python3 -m venv "$fresh/env"
"$fresh/env/bin/pip" install --quiet maturin==1.17.3 pytest==8.4.2
"$fresh/env/bin/maturin" build --manifest-path python/Cargo.toml --interpreter "$fresh/env/bin/python" --auditwheel skip --out "$fresh"
"$fresh/env/bin/pip" install --quiet "$fresh"/meniscus-*.whl
cp -r python/tests python/examples "$fresh"
cd "$fresh"
env/bin/pytest --quiet tests
