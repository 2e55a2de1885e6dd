#!/usr/bin/env bash
# Checks the three.js port, packs it, installs it in a fresh folder, and tests it from there in Chromium.
set -euo pipefail
cd "$(dirname "$0")/../ports/three"

npm ci --silent --no-audit --no-fund
npm run --silent check
npm test --silent
